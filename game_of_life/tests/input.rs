//! Good and bad input, through the real binary.

#[path = "../../scripts/harness.rs"]
mod harness;

#[test]
fn line_ends_and_spacing_change_nothing() {
    harness::assert_spacing_is_free(&["sample-1", "outside-is-dead", "single-row"]);
}

#[test]
#[rustfmt::skip]
fn bad_rows_are_refused() {
    harness::assert_refused(&[
        ("", "line 1: expected a number of rows from 1 to 5000, found the end of input"),
        ("2 2\n1 0\n1", "line 3: expected a cell from 0 to 1, found the end of input"),
        ("1 2\n1 0\n1 1", r#"line 3: expected the end of input, found "1""#),
        ("1 2\n1 x", r#"line 2: expected a cell from 0 to 1, found "x""#),
        ("1 2\n1 2", r#"line 2: expected a cell from 0 to 1, found "2""#),
        ("0 3", r#"line 1: expected a number of rows from 1 to 5000, found "0""#),
        ("5001 1", r#"line 1: expected a number of rows from 1 to 5000, found "5001""#),
        ("1 5001", r#"line 1: expected a number of columns from 1 to 5000, found "5001""#),
    ]);
}

#[test]
#[rustfmt::skip]
fn bad_literals_are_refused() {
    harness::assert_refused(&[
        ("[]", "line 1: expected 1 to 5000 rows, found 0"),
        ("[[]]", "line 1: expected 1 to 5000 cells in row 1, found 0"),
        ("[[0,x]]", r#"line 1: expected a cell from 0 to 1, found "x""#),
        ("[[0,-1]]", r#"line 1: expected a cell from 0 to 1, found "-1""#),
        ("[[0,1],\n[1]]", "line 2: expected 2 cells in row 2, found 1 (the rows are ragged)"),
        ("[[0,0],\n[1,1,1]]",
            "line 2: expected 2 cells in row 2, found more (the rows are ragged)"),
        ("[[0,1]", r#"line 1: expected "," or "]" (unbalanced brackets), found the end of input"#),
        ("[[0,1]]]", r#"line 1: expected the end of input (unbalanced brackets), found "]""#),
        ("[[0]] [[1]]", r#"line 1: expected the end of input, found "[[1]]""#),
        (&"[".repeat(1_000_000),
            r#"line 1: expected a cell from 0 to 1 (brackets nested too deeply), found "[""#),
        (&format!("[[{}", "0,".repeat(5_001)),
            "line 1: expected 1 to 5000 cells in row 1, found more"),
        (&format!("[{}", "[0],".repeat(5_001)), "line 1: expected 1 to 5000 rows, found more"),
    ]);
}

#[test]
fn a_side_of_5000_is_taken() {
    let (line, stepped) = ("1 ".repeat(5_000), format!("0 {}0\n", "1 ".repeat(4_998)));
    harness::assert_answer(&format!("1 5000 {line}"), &stepped);
    harness::assert_answer(&format!("5000 1 {line}"), &stepped.replace(' ', "\n"));
}
