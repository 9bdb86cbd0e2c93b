//! Good and bad input, through the real binary.

#[path = "../../scripts/harness.rs"]
mod harness;

#[test]
fn line_ends_and_spacing_change_nothing() {
    harness::assert_spacing_is_free(&["sample-1", "sample-3"]);
}

#[test]
#[rustfmt::skip]
fn bad_dice_are_refused() {
    harness::assert_refused(&[
        ("", "line 1: expected a die roll from 1 to 5, found the end of input"),
        ("1 2 3 4 5 1 2 3 4", "line 1: expected a die roll from 1 to 5, found the end of input"),
        ("1 2 3 4 5 1 2 3 4 5\n1", r#"line 2: expected the end of input, found "1""#),
        ("1 2 three", r#"line 1: expected a die roll from 1 to 5, found "three""#),
        ("1 2\n7", r#"line 2: expected a die roll from 1 to 5, found "7""#),
        ("0", r#"line 1: expected a die roll from 1 to 5, found "0""#),
        ("-1", r#"line 1: expected a die roll from 1 to 5, found "-1""#),
        ("257", r#"line 1: expected a die roll from 1 to 5, found "257""#),
        ("1,2,3", r#"line 1: expected a die roll from 1 to 5, found "1,2,3""#),
        ("1\u{a0}2",
            r#"line 1: expected a die roll from 1 to 5, found "1\u{a0}2" (it holds a no-break space)"#),
    ]);
}

#[test]
fn an_endless_token_is_refused() {
    harness::assert_refused(&[(&"1".repeat(257 << 20), "line 1: a token or line is over 256 MiB")]);
}
