//! Comparing and reporting, named files, LeetCode's result file, and `run`.

use crate::sandbox::{Ran, SCRIPTED, Sandbox};

#[test]
fn each_site_compares_in_its_own_way_and_a_near_miss_names_its_setting() {
    let sandbox = Sandbox::new();
    for (settings, split, yes) in [
        ("", "WA", "WA"),
        ("site = 'baekjoon'", "WA", "WA"),
        ("site = 'atcoder'", "AC", "WA"),
        ("site = 'library-checker'\nignore-case = true", "AC", "AC"),
        ("site = 'codeforces'", "AC", "AC"),
        ("site = 'codeforces'\ncompare = 'lines'\nignore-case = false", "WA", "WA"),
    ] {
        let source =
            "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";
        sandbox.puzzle("p", source, settings);
        sandbox.expect_verdicts(&[("1\n2", "1 2", split, ""), ("Yes", "YES", yes, "")]);
    }
    sandbox.case("p/2", "1.4142135623730951", "1.41421356237");
    sandbox.case("p/3", "1", "2");
    let hint = "under [package.metadata.judge] in p/Cargo.toml:\n    tolerance = 1e-6\n";
    let ran = sandbox.judge(&["check"]).expect(1, &["would pass with compare = \"tokens\"", hint]);
    assert!(!ran.stdout.contains("checker"));
    sandbox.case("p/2", "1", "3");
    let ran = sandbox.judge(&["check", "-c", "2", "-c", "3"]).expect(1, &["2 WA"]);
    assert_eq!(ran.stdout.matches("`checker`").count(), 1);
}

#[test]
fn a_failure_is_shown_briefly_and_run_shows_the_rest() {
    let sandbox = Sandbox::with(SCRIPTED, "");
    let numbers: String = (1..=200_000).map(|number| format!("{number}\n")).collect();
    let printed = numbers.replacen("\n50001\n", "\n50 001\n", 1);
    sandbox.case("p/my case", format!("cat\n{printed}"), &numbers);
    sandbox.case("p/wide", format!("cat\n{}b", "a".repeat(1 << 20)), "a".repeat(1 << 21));
    let parts = [
        "line 50001 differs",
        "50000 │ 50000",
        "50001 │ 50001⏎",
        "50001 │ 50␣001⏎",
        "aab⏎",
        "rerun: judge check p --case 'my case'",
        "all of the output: judge run p --case 'my case'",
    ];
    assert!(sandbox.judge(&["check"]).expect(1, &parts).stdout.len() < 2500);
    assert_eq!(sandbox.judge(&["run", "p", "--case", "my case"]).expect(0, &[]).stdout, printed);
    sandbox.judge(&["run", "p", "--case", "wid"]).expect(2, &["did you mean `wide`?"]);
    let mut through_cargo = sandbox.command(&["check", "--case", "wide"]);
    through_cargo.env("CARGO_PKG_NAME", "judge");
    Ran::of(through_cargo, "").expect(1, &["rerun: cargo judge check p --case wide"]);

    sandbox.case("p/talk", "chatter 1", "ok");
    sandbox.judge(&["check", "-c", "talk"]).expect(0, &["stderr\n", "│ debugging", "run p --case"]);
    let ran = sandbox.judge(&["run", "p", "-c", "talk"]);
    assert_eq!(ran.stderr.matches("debugging").count(), 1000);

    sandbox.case("p/ตัวอย่างที่", "say 1", "2");
    sandbox.judge(&["check", "-c", "ตัว*"]).expect(1, &["check p --case 'ตัวอย่างที่'"]);
    sandbox.case("p/odd\x1b", b"cat\n\x1b[2J\xff\xc2\xa0", b"\xfe");
    let escaped = [r"\u{1b}[2J\xff\u{a0}", r"\xfe", r"odd\u{1b}", "--case 'odd*'"];
    assert!(!sandbox.judge(&["check", "-c", "odd*"]).expect(1, &escaped).stdout.contains('\x1b'));
}

#[test]
fn a_crash_shows_what_was_printed_and_overflow_is_traced_to_its_line() {
    let sandbox = Sandbox::with(SCRIPTED, "");
    sandbox.case("p/add", "add 1", "2147483648");
    sandbox.case("p/sum", "sum 1", "2147483648");
    sandbox.case("p/sound", "add 0", "0");
    sandbox.case("p/late", "exit 3", "");
    let lines = ["│ \"add\" => println!", "│ \"sum\" => println!", "stdout\n        │ ok\n"];
    let ran = sandbox.judge(&["check"]).expect(1, &lines);
    assert_eq!(ran.stdout.matches("it panics at p/src/main.rs:").count(), 2);
    assert!(!sandbox.judge(&["check", "-c", "add"]).expect(1, &[]).stdout.contains("`checker`"));
    sandbox.judge(&["run", "p", "-c", "add"]).expect(0, &["-2147483648"]);
    sandbox.judge(&["run", "p", "-c", "add", "--debug"]).expect(1, &["add with overflow"]);
}

#[test]
fn named_files_are_in_a_new_folder_for_each_run() {
    let source = r#"fn main() {
        let input = std::fs::read_to_string("in.txt").unwrap();
        println!("not judged");
        match input.trim() {
            "nothing" => {}
            "flood" => std::fs::write("out.txt", vec![b'1'; 2 << 20]).unwrap(),
            _ => std::fs::write("out.txt", input).unwrap(),
        }
    }"#;
    let files = "input-file = 'in.txt'\noutput-file = 'out.txt'\noutput-limit-mb = 1";
    let helpers = "generator = ['sh', '-c', 'echo $0']\nbrute = ['sh', 'brute.sh']";
    let sandbox = Sandbox::with(source, &format!("{files}\n{helpers}"));
    sandbox.expect_verdicts(&[
        ("7\r\n", "7", "AC", ""),
        ("8", "7", "WA", "line 1"),
        ("flood", "", "OLE", ""),
        ("nothing", "7", "WA", "it wrote no out.txt"),
    ]);
    sandbox.judge(&["check", "-j1"]).expect(1, &["it wrote no out.txt"]);
    assert_eq!(sandbox.judge(&["run", "p", "-c", "0"]).stdout, "not judged\n7\n");
    assert_eq!(Ran::of(sandbox.command(&["run", "p"]), "9\n").stdout, "not judged\n9\n");
    for brute in ["cat", "cp in.txt out.txt"] {
        sandbox.write("p/brute.sh", brute);
        sandbox.judge(&["stress", "p", "--cases", "4"]).expect(0, &["4 cases passed"]);
    }
    assert!(!sandbox.path("p/out.txt").exists());
}

#[test]
fn a_leetcode_result_is_judged_apart_from_what_is_printed() {
    let sandbox = Sandbox::with(SCRIPTED, "site = 'leetcode'");
    sandbox.expect_verdicts(&[
        ("tree [1,2]", "[1, null, 2]", "WA", "line 1"),
        ("result [2.00000,1]", "[2.0, 1]", "AC", ""),
        ("result [2,1]", "[1,2]", "WA", "compare = \"unordered\""),
        ("say [1,2]", "[1, 2]", "AC", ""),
    ]);
    let ran = sandbox.judge(&["check", "-j1"]).expect(1, &["2 AC", "1─┐ ", "│ looking for"]);
    assert_eq!(ran.stdout.matches("expected tree").count(), 1);
    sandbox.puzzle("p", SCRIPTED, "site = 'leetcode'\ncompare = 'unordered'");
    sandbox.judge(&["check", "--case", "2"]).expect(0, &["1 AC"]);
}

#[test]
fn output_lost_in_a_buffer_is_named() {
    let source = r#"use std::io::*;
    fn main() {
        let mut out = BufWriter::new(stdout());
        writeln!(out, "1").unwrap();
        println!("2");
        if read_to_string(stdin()).unwrap() == "exit\n" {
            std::process::exit(0)
        }
    }"#;
    let sandbox = Sandbox::with(source, "");
    sandbox.case("p/1", "exit", "2\n1");
    sandbox.case("p/2", "return", "1\n2");
    let ran = sandbox.judge(&["check"]).expect(1, &["`process::exit` drops", "`println!` goes"]);
    assert!(!ran.stdout.contains("unordered"));
    sandbox.write("p/src/main.rs", source.replace("println!(\"2\")", "println!()"));
    sandbox.case("p/3", "return", "1\n");
    let ran = sandbox.judge(&["check", "p", "--case", "3"]).expect(1, &["`println!` goes"]);
    assert!(!ran.stdout.contains("tokens"));
}
