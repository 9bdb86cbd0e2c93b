//! Feeds a puzzle's real binary. Each puzzle's `tests/input.rs` includes this file.

use assert_cmd::{Command, assert::Assert};
use std::fs;

fn run(input: &str) -> Assert {
    let program = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
    let mut command = Command::new(program);
    let shown: String = input.chars().take(200).collect();
    command.write_stdin(input).assert().append_context("input", shown)
}

pub fn assert_answer(input: &str, answer: &str) {
    run(input).success().stdout(answer.to_owned()).stderr("");
}

/// Each input gets exactly its one line of complaint, and no output.
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (input, message) in cases {
        run(input).code(1).stdout("").stderr(format!("{message}\n"));
    }
}

/// Each of the puzzle's named cases gets its answer, however it is saved or spaced.
pub fn assert_spacing_is_free(cases: &[&str]) {
    let variations: [fn(&str) -> String; 8] = [
        |text| text.into(),
        |text| text.trim_end().into(),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| format!("\n \n{}", text.replace('\n', "\n\n")),
        |text| text.replace('\n', " "),
        |text| text.replace(' ', "\n").replace("],", "],\n"),
        |text| text.replace(' ', " \t ").replace(',', " , "),
    ];
    let (package, puzzle) = (env!("CARGO_MANIFEST_DIR"), env!("CARGO_PKG_NAME"));
    for case in cases {
        let read =
            |kind| fs::read_to_string(format!("{package}/../testdata/{puzzle}/{case}.{kind}"));
        for vary in variations {
            assert_answer(&vary(&read("in").unwrap()), &read("out").unwrap());
        }
    }
}
