//! Errors end the process, so each test runs itself again as a child on each of its inputs.

use common::{Grid, Ranged, Reader, Writer};
use proconio::input;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

const CHILD: &str = "COMMON_TEST_CHILD";

fn is_child() -> bool {
    std::env::var_os(CHILD).is_some()
}

fn spawn(test: &str) -> Child {
    Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("errors::{test}"), "--nocapture"])
        .env(CHILD, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn assert_refused(test: &str, input: &[u8], message: &str) {
    let mut child = spawn(test);
    // The child may refuse the input before it has all been sent.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), format!("{message}\n"));
    assert_eq!(output.status.code(), Some(1));
    assert!(!String::from_utf8_lossy(&output.stdout).contains("half an answer"));
}

macro_rules! refusals {
    ($($test:ident($reader:ident) $read:block $($input:expr => $message:expr,)*;)*) => {$(
        #[test]
        fn $test() {
            if is_child() {
                let (mut $reader, mut out) = (Reader::stdin(), Writer::stdout());
                out.line("half an answer");
                $read;
                return $reader.finish();
            }
            $(assert_refused(stringify!($test), $input.as_ref(), &$message);)*
        }
    )*};
}

const ROLL: &str = "expected a die roll from 1 to 5, found";
const U64: &str = "line 1: expected an integer from 0 to 18446744073709551615, found";

/// Counts on its token not being empty.
struct Initial;

impl std::str::FromStr for Initial {
    type Err = ();

    fn from_str(token: &str) -> Result<Self, ()> {
        token.as_bytes()[0].is_ascii_uppercase().then_some(Self).ok_or(())
    }
}

refusals! {
    parsed(reader) { reader.parse::<Initial>("a name") }
    "" => "line 1: expected a name, found the end of input",
    "ann" => r#"line 1: expected a name, found "ann""#,
    ;
    dice(reader) { reader.ranged_row(Ranged::new("a die roll", 1..=5), 2) }
    "" => format!("line 1: {ROLL} the end of input"),
    "1\n" => format!("line 1: {ROLL} the end of input"),
    "1 7" => format!(r#"line 1: {ROLL} "7""#),
    "\u{feff}\r\n1\r\n\r\n0\r\n" => format!(r#"line 4: {ROLL} "0""#),
    "\n".repeat(200_000) + "one\n\n" => format!(r#"line 200001: {ROLL} "one""#),
    "\x1b[2J" => format!(r#"line 1: {ROLL} "\u{{1b}}[2J""#),
    "윷".repeat(99_999) => format!(r#"line 1: {ROLL} "{}"..."#, "윷".repeat(40)),
    "1\u{a0}2" => format!(r#"line 1: {ROLL} "1\u{{a0}}2" (it holds a no-break space)"#),
    b"1\xb5" => format!(r#"line 1: {ROLL} "1�" (it holds bytes that are not UTF-8)"#),
    b"1\0 \x002\0" => format!(r#"line 1: {ROLL} "1\0" (it holds a zero byte, as in UTF-16)"#),
    b"\xff\xfe1\0" => "line 1: expected UTF-8, found UTF-16",
    "1 2\n3" => r#"line 2: expected the end of input, found "3""#,
    "1\n\x1a\n2" => format!(r#"line 2: {ROLL} "\u{{1a}}""#),
    "1\n\x1a" => format!("line 1: {ROLL} the end of input"),
    ;
    checked_types(reader) {
        input! {
            from &mut reader,
            _dice: with Ranged::new("a die roll", 1..=5).times(2),
            _board: with Grid::square(1..=40, Ranged::new("a cell", 0..=1)),
        }
    }
    "1" => format!("{ROLL} the end of input"),
    "1\n7" => format!(r#"{ROLL} "7""#),
    "1 2 1 5" => r#"expected a cell from 0 to 1, found "5""#,
    "1 2 [[0, 1], [1]]" => "expected 2 cells in row 2, found 1 (the rows are ragged)",
    "1 2 [[0]]7" => r#"expected whitespace after the board, found "7""#,
    ;
    two_readers(reader) { Reader::stdin() }
    "1" => "a second `Reader::stdin()` while the first is in use: pass `&mut reader` instead",
    ;
    no_wrapping(reader) { reader.read::<u64>() }
    "18446744073709551616" => format!(r#"{U64} "18446744073709551616""#),
    "100000000000000000000000001" => format!(r#"{U64} "100000000000000000000000001""#),
    "-1" => format!(r#"{U64} "-1""#),
    "-0" => format!(r#"{U64} "-0""#),
    "1x" => format!(r#"{U64} "1x""#),
    ;
    false_count(reader) { reader.rows::<i8>(usize::MAX, usize::MAX) }
    "-" => r#"line 1: expected an integer from -128 to 127, found "-""#,
    "-129" => r#"line 1: expected an integer from -128 to 127, found "-129""#,
    "128" => r#"line 1: expected an integer from -128 to 127, found "128""#,
    ;
    text(reader) { (reader.read::<f64>(), reader.bytes(), reader.line()) }
    "1,5" => r#"line 1: expected a number, found "1,5""#,
    "1 a\u{3000}b" => r#"line 1: expected a word, found "a\u{3000}b" (it holds a Unicode space)"#,
    format!("1\n{}\n", "a".repeat(200_000)) => "line 2: expected a line, found the end of input",
    "1.2.3" => r#"line 1: expected a number, found "1.2.3""#,
    "-." => r#"line 1: expected a number, found "-.""#,
    "1 a\n" => "line 1: expected a line, found the end of input",
    ;
    square(reader) { reader.board(Grid::square(1..=40, Ranged::new("a cell", 0..=1))) }
    "41" => r#"line 1: expected a number of rows from 1 to 40, found "41""#,
    "2\n0 1\n1" => "line 3: expected a cell from 0 to 1, found the end of input",
    format!("40\n0 0 2 {}", "0 ".repeat(40)) => r#"line 2: expected a cell from 0 to 1, found "2""#,
    format!("[[0,0,2,{}", "0,".repeat(30)) => r#"line 1: expected a cell from 0 to 1, found "2""#,
    format!("[[{}", "0,".repeat(99)) => "line 1: expected 1 to 40 cells in row 1, found more",
    "[]" => "line 1: expected 1 to 40 rows, found 0",
    "[[]]" => "line 1: expected 1 to 40 cells in row 1, found 0",
    "[[0,1],\n[1]]" => "line 2: expected 2 cells in row 2, found 1 (the rows are ragged)",
    "[[0,1],[1,1,1" => "line 1: expected 2 cells in row 2, found more (the rows are ragged)",
    "[[0,1]]" => "line 1: expected 2 rows, found 1 (the board is not square)",
    "[[0],[1]]" => "line 1: expected 1 row, found more (the board is not square)",
    "[[0],]" => r#"line 1: expected "[", found "]""#,
    "[[0]" => r#"line 1: expected "," or "]" (unbalanced brackets), found the end of input"#,
    "[[0]]]" => r#"line 1: expected the end of input (unbalanced brackets), found "]""#,
    "[[0]]\n]" => r#"line 2: expected the end of input (unbalanced brackets), found "]""#,
    "[".repeat(1 << 20) => r#"line 1: expected a cell from 0 to 1 (brackets nested too deeply), found "[""#,
    "[[0 1]]" => r#"line 1: expected "," or "]", found "1""#,
    "board [[0]]" => r#"line 1: expected "=", found "[""#,
    ;
    arguments(reader) { (reader.argument::<Vec<char>>("marks"), reader.argument::<bool>("flag")) }
    "flag = true" => r#"line 1: expected "marks =" or a value, found "flag""#,
    "[], true" => r#"line 1: expected "flag =", found "true""#,
    "[]\n1" => r#"line 2: expected true or false, found "1""#,
    "[]\ntrue]" => r#"line 2: expected the end of input (unbalanced brackets), found "]""#,
    "[a]" => r#"line 1: expected text in quotes, found "a""#,
    r#"["ab"]"# => "line 1: expected one character, found 2",
    r#"["a\"]"# => "line 1: expected a closing quote, found the end of the line",
    r#"["\ud83d"]"# => r#"line 1: expected text with JSON escapes, found "\\ud83d""#,
    r#"["\q"]"# => r#"line 1: expected text with JSON escapes, found "\\q""#,
    ;
}

#[test]
fn a_later_reader_of_standard_input_goes_on_where_the_last_stopped() {
    if is_child() {
        let next = || Reader::stdin().read::<u8>();
        assert_eq!([next(), std::thread::spawn(next).join().unwrap(), next()], [1, 2, 3]);
        return Reader::stdin().finish();
    }
    assert_refused(
        "a_later_reader_of_standard_input_goes_on_where_the_last_stopped",
        b"1 2\n3\n4",
        r#"line 3: expected the end of input, found "4""#,
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    if is_child() {
        let mut out = Writer::stdout();
        (0..u64::MAX).for_each(|n| out.line(n));
    }
    let mut child = spawn("a_closed_pipe_ends_quietly");
    child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn lost_output_is_an_error() {
    if is_child() {
        return Writer::new(&mut [0u8; 2][..]).line(100);
    }
    let message = "cannot write the output: failed to write whole buffer";
    assert_refused("lost_output_is_an_error", b"", message);
}
