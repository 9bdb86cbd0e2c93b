//! Comparing, reporting, and choosing what to judge.

use crate::sandbox::{ACTOR, Ran, Running, Sandbox, utf16};

#[test]
fn lines_follow_baekjoon_s_rule() {
    Sandbox::with(ACTOR, "").expect_verdicts(&[
        ("say 1 ", "1", "AC", ""),
        ("say 1 |2|||", "1\n2  \n", "AC", ""),
        ("say ", "\n", "AC", ""),
        ("say ", "1", "WA", "line 1"),
        ("say 1|2", "1 2", "WA", "line 1"),
        ("say |1 2", "1 2", "WA", "line 1"),
        ("say  1", "1", "WA", "line 1"),
        ("say 1|2|", "1", "WA", "line 2"),
        ("say 1.0", "1", "WA", "line 1"),
        ("say [1,2]", "[1, 2]", "WA", "line 1"),
    ]);
}

#[test]
fn tokens_ignore_spacing_and_exact_ignores_nothing() {
    Sandbox::with(ACTOR, "compare = 'tokens'").expect_verdicts(&[
        ("say | 1|2", "1 2", "AC", ""),
        ("say 12", "1 2", "WA", ""),
        ("say 1 2 3", "1 2", "WA", ""),
    ]);
    Sandbox::with(ACTOR, "compare = 'exact'").expect_verdicts(&[
        ("say 1|2|", "1\r\n2", "AC", ""),
        ("say 1 |", "1\n", "WA", ""),
        ("say 1", "1\n", "WA", ""),
        ("say 1", "1", "WA", ""),
    ]);
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    Sandbox::with(ACTOR, "tolerance = 1e-6").expect_verdicts(&[
        ("say 2", "2.0", "AC", ""),
        ("say x 0.500001", "x 0.5", "AC", ""),
        ("say 1000000.9", "1e6", "AC", ""),
        ("say 0.500002", "0.5", "WA", ""),
        ("say nan", "0.5", "WA", ""),
        ("say inf", "0.5", "WA", ""),
        ("say y 0.5", "x 0.5", "WA", ""),
        ("say 0.5|0.5", "0.5 0.5", "WA", ""),
    ]);
}

#[test]
fn spacing_in_a_leetcode_literal_does_not_count() {
    Sandbox::with(ACTOR, "site = 'leetcode'\ntolerance = 1e-5").expect_verdicts(&[
        ("say [[1,2],[3]]", "[ [1, 2],\n  [3 ] ]", "AC", ""),
        ("say [0.50000,2.00000]", "[0.5, 2.0]", "AC", ""),
        ("say [12]", "[1 2]", "WA", ""),
        (r#"say ["a\",b"]"#, r#"["a\", b"]"#, "WA", ""),
    ]);
}

#[test]
fn case_files_are_taken_as_people_save_them() {
    let sandbox = Sandbox::with(ACTOR, "compare = 'exact'");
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
    let sandbox = Sandbox::with(ACTOR, "");
    for name in ["10", "2", "예제 1", "a.b"] {
        sandbox.write(&format!("testdata/p/{name}.in"), "say ok");
        sandbox.write(&format!("testdata/p/{name}.ans"), "ok");
    }
    for stray in ["p/notes.md", "p/3.in.txt", "p/4.out", "gone/1.in"] {
        sandbox.write(&format!("testdata/{stray}"), "");
    }
    let ran = sandbox.judge(&["check"]).expect(
        0,
        &["4 AC", "3.in.txt is not judged", "4.out is not judged", "gone belongs to no crate"],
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
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.judge(&["check"]).expect(1, &["p has no cases"]);
    sandbox.write("testdata/p/3.in", "say 42");
    sandbox.judge(&["check"]).expect(1, &["UNCHECKED", "│ 42"]);
}

#[test]
fn a_failure_shows_the_difference_briefly() {
    let sandbox = Sandbox::with(ACTOR, "");
    let numbers: String = (1..=1_500_000).map(|number| format!("{number}\n")).collect();
    sandbox.case(
        "p/my case",
        format!("cat\n{}", numbers.replacen("\n501\n", "\n50 1\n", 1)),
        &numbers,
    );
    sandbox.case("p/wide", format!("cat\n{}b", "a".repeat(1 << 20)), "a".repeat(1 << 21));
    let parts = [
        "line 501 differs",
        "500 │ 500",
        "501 │ 501⏎",
        "501 │ 50␣1⏎",
        "aab⏎",
        "rerun: judge check p --case 'my case'",
    ];
    assert!(sandbox.judge(&["check"]).expect(1, &parts).stdout.len() < 2000);
    let mut through_cargo = sandbox.command(&["check", "--case", "wide"]);
    through_cargo.env("CARGO_PKG_NAME", "judge");
    Ran::of(through_cargo, "")
        .expect(1, &["1 case: 1 WA", "rerun: cargo judge check p --case wide"]);
}

#[test]
fn odd_bytes_are_shown_escaped() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.case("p/\x1b[1m", b"cat\n\x1b[2J\xff\xc2\xa0", b"\xfe");
    let ran = sandbox.judge(&["check"]).expect(1, &[r"\u{1b}[2J\xff\u{a0}", r"\xfe", r"\u{1b}[1m"]);
    assert!(!ran.stdout.contains('\x1b'));
}

#[test]
fn stderr_is_shown_apart_from_an_accepted_answer() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.case("p/1", "chatter 1", "ok");
    sandbox.judge(&["check"]).expect(0, &["stderr\n", "│ debugging"]);
}

#[test]
fn hidden_overflow_is_traced_to_its_line() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.case("p/add", "add 1", "2147483648");
    sandbox.case("p/sum", "sum 1", "2147483648");
    sandbox.case("p/sound", "add 0", "0");
    let ran = sandbox.judge(&["check"]).expect(
        1,
        &["attempt to add with overflow", "│ \"add\" => println!", "│ \"sum\" => println!"],
    );
    assert_eq!(ran.stdout.matches("it panics at p/src/main.rs:").count(), 2);
}

#[test]
fn a_compile_error_does_not_stop_the_other_puzzles() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.puzzle("broken", ACTOR, "");
    sandbox.case("p/fine", "say 1", "1");
    sandbox.case("broken/stale", "say 1", "1");
    sandbox.judge(&["check"]).expect(0, &[]);
    sandbox.write("broken/src/main.rs", "fn main() { missing }");
    sandbox.judge(&["check"]).expect(1, &["cannot find value `missing`", "1 AC, 1 CE"]);
}

#[test]
fn a_failing_build_script_is_a_compile_error() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.puzzle("scripted", ACTOR, "");
    sandbox.write("scripted/build.rs", "fn main() { panic!(\"no luck\") }");
    sandbox.case("p/1", "say 1", "1");
    sandbox.case("scripted/1", "say 1", "1");
    sandbox.judge(&["check"]).expect(1, &["no luck", "1 AC, 1 CE"]);
}

#[test]
fn an_older_file_moved_into_place_is_the_one_judged() {
    let main = |own: u8| format!("fn main() {{ print!(\"{{}}\", lib::N + {own}) }}");
    let sandbox = Sandbox::with(&main(0), "[dependencies]\nlib.path = '../lib'");
    sandbox.member("lib", "2024", "");
    sandbox.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    sandbox.write("old main.rs", main(10));
    sandbox.write("old lib.rs", "pub const N: u8 = 2;");
    sandbox.case("p/1", "", "1");
    sandbox.judge(&["check"]).expect(0, &[]);
    for (old, place, printed) in
        [("old main.rs", "p/src/main.rs", "│ 11"), ("old lib.rs", "lib/src/lib.rs", "│ 12")]
    {
        std::fs::rename(sandbox.path(old), sandbox.path(place)).unwrap();
        sandbox.judge(&["check"]).expect(1, &[printed]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_are_no_success() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.case("p/1", "say 1", "1");
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = sandbox.command(&["check", "--json"]).stdout(full).output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("cannot write")
    );
}

#[test]
fn puzzles_are_chosen_by_name_or_by_folder() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.puzzle("knapsack", ACTOR, "");
    sandbox.case("knapsack/sample", "say 1", "1");
    sandbox.judge(&["check", "knapsack/"]).expect(0, &["1 AC"]);
    sandbox.judge(&["check", "knapsak"]).expect(2, &["did you mean `knapsack`?"]);
    sandbox.judge(&["check", "--case", "sampel"]).expect(2, &["did you mean `sample`?"]);
    sandbox.judge(&["run"]).expect(2, &["name a puzzle"]);
    let inside = |args: &[&str], input: &str| {
        let mut command = sandbox.command(args);
        command.current_dir(sandbox.path("knapsack/src"));
        Ran::of(command, input)
    };
    inside(&["check"], "").expect(0, &["1 AC"]);
    assert_eq!(inside(&["run"], "recurse 1000000\n").expect(0, &[]).stdout, "1000000\n");
    inside(&["run"], "exit 3\n").expect(1, &["exit status: 3"]);
}

#[test]
fn a_wrong_setting_is_named() {
    for (settings, part) in [
        ("time-limit = 5", "unknown field `time-limit`"),
        ("time-limit-ms = 0", "time-limit-ms"),
        ("memory-limit-mb = '1'", "memory-limit-mb"),
        ("site = 'boj'", "baekjoon"),
        ("tolerance = nan", "tolerance"),
        ("tolerance = -1.0", "tolerance"),
        ("checker = 1", "the name of an example"),
        ("[[bin]]\nname = 'q'\npath = 'src/main.rs'", "both have a binary named `q`"),
    ] {
        let sandbox = Sandbox::with(ACTOR, settings);
        sandbox.puzzle("q", ACTOR, "");
        sandbox.judge(&["check"]).expect(2, &[part]);
    }
}

#[test]
fn watching_judges_again_after_each_change() {
    let sandbox = Sandbox::with(
        "fn main() { println!(\"{}\", lib::N) }",
        "[dependencies]\nlib.path = '../lib'",
    );
    sandbox.member("lib", "2024", "");
    sandbox.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    sandbox.case("p/1", "", "2");
    let watcher = Running::start(sandbox.command(&["check", "--watch"]));
    watcher.await_line("1 case: 1 WA");
    sandbox.write("lib/src/lib.rs", "pub const N: u8 = 2;");
    watcher.await_line("1 case: 1 AC");
    sandbox.case("p/2", "", "2");
    watcher.await_line("2 cases: 2 AC");
    sandbox.write("p/src/main.rs", "fn main() {");
    watcher.await_line("2 cases: 2 CE");
}
