//! Cases as people store them, and `check --watch`.

use crate::sandbox::{Running, SCRIPTED, Sandbox, utf16};

#[test]
fn case_files_are_taken_as_people_save_them() {
    let sandbox = Sandbox::with(SCRIPTED, "compare = 'exact'");
    let (input, answer) = ("show\n한\nb\n", "\"한\\nb\\n\"\n");
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| utf16(&text.replace('\n', "\r\n")),
    ];
    for (index, save) in ways.iter().enumerate() {
        sandbox.case(&format!("p/{index}"), save(input), save(answer));
    }
    sandbox.judge(&["check"]).expect(0, &["5 cases: 5 AC"]);
}

#[test]
fn cases_have_any_name_and_come_in_natural_order() {
    let sandbox = Sandbox::with(SCRIPTED, "");
    for name in ["10", "2", "예제 1", "a.b"] {
        sandbox.write(&format!("testdata/p/{name}.in"), "say ok");
        sandbox.write(&format!("testdata/p/{name}.ans"), "ok");
    }
    for stray in ["p/notes.md", "p/3.in.txt", "p/4.out", "gone/1.in"] {
        sandbox.write(&format!("testdata/{stray}"), "");
    }
    let ran = sandbox.judge(&["check"]).expect(
        0,
        &["4 AC", "3.in.txt is not judged", "4.out is not judged", "gone belongs to no binary"],
    );
    assert!(
        ["  2 ", "  10 ", "  a.b ", "  예제 1 "]
            .map(|name| ran.stdout.find(name).unwrap())
            .is_sorted()
    );
    assert!(!ran.stderr.contains("notes.md"));
    sandbox.write("testdata/p/2.out", "other");
    sandbox.judge(&["check"]).expect(2, &["2.out", "2.ans", "disagree"]);
}

#[test]
fn nothing_to_compare_with_is_not_a_pass() {
    let sandbox = Sandbox::with(SCRIPTED, "");
    sandbox.judge(&["check"]).expect(1, &["p has no cases"]);
    sandbox.write("testdata/p/3.in", "say 42");
    sandbox.judge(&["check"]).expect(1, &["UNCHECKED", "│ 42"]);
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_are_no_success() {
    let sandbox = Sandbox::with(SCRIPTED, "");
    sandbox.case("p/1", "say 1", "1");
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = sandbox.command(&["check", "--json"]).stdout(full).output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("cannot write")
    );
}

#[test]
fn watching_judges_again_after_each_change() {
    let source = r#"#[path = "../../shared.rs"] mod shared;
        fn main() { println!("{}{}{}", lib::N, shared::N, include_str!("../note.txt")) }"#;
    let sandbox = Sandbox::with(source, "[dependencies]\nlib.path = '../lib'");
    sandbox.member("lib", "2024", "");
    sandbox.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    sandbox.write("shared.rs", "pub const N: u8 = 1;");
    sandbox.write("p/note.txt", "1");
    sandbox.case("p/1", "", "111");
    let watcher = Running::start(sandbox.command(&["check", "--watch"]));
    watcher.await_line("1 case: 1 AC");
    for (file, text, printed) in [
        ("lib/src/lib.rs", "pub const N: u8 = 2;", "│ 211"),
        ("shared.rs", "pub const N: u8 = 3;", "│ 231"),
        ("p/note.txt", "4", "│ 234"),
        ("testdata/p/1.out", "234", "1 case: 1 AC"),
        ("testdata/p/2.in", "", "2 cases"),
        ("p/src/main.rs", "fn main() {", "2 cases: 2 CE"),
    ] {
        watcher.await_line("watching");
        sandbox.write(file, text);
        watcher.await_line(printed);
    }
}
