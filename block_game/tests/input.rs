//! Good and bad input, through the real binary.

#[path = "../../scripts/harness.rs"]
mod harness;

#[test]
fn line_ends_and_spacing_change_nothing() {
    harness::assert_spacing_is_free(&["sample-1", "freed-by-a-later-removal"]);
}

#[test]
#[rustfmt::skip]
fn bad_rows_are_refused() {
    harness::assert_refused(&[
        ("", "line 1: expected a number of rows from 1 to 5000, found the end of input"),
        ("2\n0 0\n0", "line 3: expected a cell from 0 to 2147483647, found the end of input"),
        ("2\n0 0 0\n0 0 0", r#"line 3: expected the end of input, found "0""#),
        ("1\nx", r#"line 2: expected a cell from 0 to 2147483647, found "x""#),
        ("1\n-1", r#"line 2: expected a cell from 0 to 2147483647, found "-1""#),
        ("1\n2147483648", r#"line 2: expected a cell from 0 to 2147483647, found "2147483648""#),
        ("0", r#"line 1: expected a number of rows from 1 to 5000, found "0""#),
        ("5001", r#"line 1: expected a number of rows from 1 to 5000, found "5001""#),
    ]);
}

#[test]
#[rustfmt::skip]
fn bad_literals_are_refused() {
    harness::assert_refused(&[
        ("[]", "line 1: expected 1 to 5000 rows, found 0"),
        ("[[0,0],\n[0]]", "line 2: expected 2 cells in row 2, found 1 (the rows are ragged)"),
        ("[[0,0]]", "line 1: expected 2 rows, found 1 (the board is not square)"),
        ("[[0,0],[0,0],[0,0]]", "line 1: expected 2 rows, found more (the board is not square)"),
        ("[[0]", r#"line 1: expected "," or "]" (unbalanced brackets), found the end of input"#),
        ("[[0]]]", r#"line 1: expected the end of input (unbalanced brackets), found "]""#),
        (&"[".repeat(1_000_000),
            r#"line 1: expected a cell from 0 to 2147483647 (brackets nested too deeply), found "[""#),
        (&format!("[[{}", "0,".repeat(5_001)),
            "line 1: expected 1 to 5000 cells in row 1, found more"),
    ]);
}

#[test]
#[rustfmt::skip]
fn illegal_blocks_are_refused() {
    harness::assert_refused(&[
        ("[[0,0],[0,7]]", "row 2, column 2: number 7 marks cells that are not one L, J or T"),
        ("[[7,7],[7,7]]", "row 1, column 1: number 7 marks cells that are not one L, J or T"),
        ("[[0,7,7],[7,7,0],[0,0,0]]",
            "row 1, column 2: number 7 marks cells that are not one L, J or T"),
        ("[[0,7,0],[7,7,7],[0,7,0]]",
            "row 1, column 2: number 7 marks cells that are not one L, J or T"),
        ("4  7 7 7 7  0 0 0 0  0 0 0 0  0 0 0 0",
            "row 1, column 1: number 7 marks cells that are not one L, J or T"),
        ("4  7 7 7 7  0 7 0 0  0 0 0 0  0 0 0 0",
            "row 1, column 4: number 7 marks cells that are not one L, J or T"),
        ("4  7 0 0 0  7 7 7 0  0 0 0 0  0 0 0 7",
            "row 4, column 4: number 7 marks cells that are not one L, J or T"),
        ("5  7 0 0 0 0  7 7 7 0 0  0 0 0 0 0  0 0 0 7 0  0 0 7 7 7",
            "row 4, column 4: number 7 is used by two blocks"),
    ]);
}

#[test]
fn any_positive_number_may_name_a_block() {
    let board = "board = [[N,0,0],[N,N,N],[0,0,0]]".replace('N', &i32::MAX.to_string());
    harness::assert_answer(&board, "1\n");
}
