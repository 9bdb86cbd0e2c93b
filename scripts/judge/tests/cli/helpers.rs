//! Checkers and interactors.

use crate::sandbox::{SCRIPTED, Sandbox};

/// Runs the solution's output as a shell script, so that each case says what the checker does.
const OBEDIENT_CHECKER: &str = r#"checker = ['sh', '-c', '. "$2"', 'checker']"#;

#[test]
fn a_checker_decides_unless_it_is_broken() {
    let sandbox = Sandbox::with(SCRIPTED, OBEDIENT_CHECKER);
    sandbox.write("testdata/p/no-answer.in", r#"say grep -q say "$1""#);
    sandbox.expect_verdicts(&[
        (r#"say grep -qx answer "$3""#, "answer\r\n", "AC", ""),
        ("say echo Score = 12", "", "AC", "Score = 12"),
        ("say echo points 2.5 >&2; exit 7", "", "AC", "points 2.5"),
        ("say seq 300000; exit 42", "", "AC", "300000"),
        ("say echo too short >&2; exit 1", "", "WA", "the checker rejects it: too short"),
        ("say exit 43", "", "WA", ""),
    ]);
    sandbox.judge(&["check"]).expect(1, &["│ too short", "5 AC, 2 WA"]);

    for (script, cause) in [
        ("echo bad jury >&2; exit 3", "exit status 3\nbad jury"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("if then", "yntax error"),
    ] {
        sandbox.case("p/0", format!("say {script}"), "");
        let ran = sandbox.judge(&["check", "-c", "0"]).expect(2, &["the checker failed", cause]);
        assert!(!ran.stdout.contains("WA"));
    }
    sandbox.puzzle("p", SCRIPTED, "checker = ['./missing.sh']");
    sandbox.judge(&["check"]).expect(2, &["the checker", "missing.sh"]);
    sandbox.puzzle("p", SCRIPTED, "checker = ['sh', 'mistyped.sh']");
    sandbox.judge(&["check"]).expect(2, &["there is no", "mistyped.sh"]);
}

#[test]
fn helpers_written_for_kattis_are_called_in_its_way() {
    let sandbox = Sandbox::new();
    let compare = r#"read x; [ "$x" = "$(cat "$2")" ] && exit 42; exit 43"#;
    let feedback = r#"echo it is not that > "$3/judgemessage.txt" || exit 5"#;
    for (role, script, message) in [
        ("checker", compare.to_owned(), ""),
        ("checker", format!("{feedback}; {compare}"), "it is not that"),
        ("interactor", format!(r#"cat "$1"; {compare}"#), ""),
        ("interactor", format!(r#"{feedback}; cat "$1"; {compare}"#), "it is not that"),
    ] {
        sandbox.puzzle("p", SCRIPTED, &format!("{role} = ['sh', 'helper.sh']"));
        sandbox.write("p/helper.sh", script);
        sandbox.expect_verdicts(&[
            ("say 7|", "7", "AC", ""),
            ("say 8|", "7", "WA", message),
            ("say ", "7", "WA", message),
            ("panic lost", "7", "RE", "lost"),
        ]);
    }
}

#[test]
fn a_checker_may_be_an_example() {
    let sandbox = Sandbox::with(SCRIPTED, "checker = 'lenient'");
    sandbox.case("p/1", "say 1", "2");
    sandbox.judge(&["check"]).expect(2, &["no example is named `lenient`"]);
    sandbox.write("p/examples/lenient.rs", "fn main() { assert_eq!(std::env::args().len(), 4) }");
    sandbox.judge(&["check"]).expect(0, &["1 AC"]);
}

/// Runs the case's input as a shell script, with OUTPUT as `$2`.
const OBEDIENT_INTERACTOR: &str =
    "output-limit-mb = 1\ntime-limit-ms = 300\ninteractor = ['sh', '-c', '. \"$1\"', 'interactor']";

#[test]
fn an_interactor_and_a_solution_are_each_blamed_for_their_own_faults() {
    let sandbox = Sandbox::with(SCRIPTED, OBEDIENT_INTERACTOR);
    sandbox.expect_verdicts(&[
        (r#"echo 'say 7|'; read x; echo $x > "$2""#, "7", "AC", ""),
        (r#"echo 'say 7|'; read x; echo $x > "$2""#, "8", "WA", "line 1"),
        ("echo 'say 7|'; read x; echo too low >&2; exit 1", "", "WA", "the interactor rejects it"),
        ("echo 'panic lost'; read x || exit 1", "", "RE", "lost"),
        ("echo 'panic at -1'; exit 1", "", "WA", ""),
        ("echo 'say '; read x || exit 1", "", "WA", ""),
        (r#"echo 'say 7|'; read x; grep -qx $x "$3""#, "7", "AC", ""),
        ("sleep 1.3; echo 'say 7|'; read x", "7", "AC", ""),
        ("echo 'sleep 600000'; read x", "", "TLE", "asleep or blocked"),
        ("echo show; yes '' | head -200000", "", "AC", ""),
        ("read x", "", "TLE", "is each query flushed?"),
        ("echo flood; cat > /dev/null", "", "OLE", ""),
    ]);
    sandbox
        .judge(&["check", "--case", "2"])
        .expect(1, &["judge    < say 7|\n", "solution > 7\n", "│ too low"]);
    let whole = sandbox.judge(&["run", "p", "--case", "2"]).expect(1, &["too low", "WA"]);
    assert_eq!(whole.stdout, "judge    < say 7|\nsolution > 7\n");
    sandbox.write("testdata/p/no-answer.in", "echo 'say 7|'; read x");
    sandbox.judge(&["check", "--case", "no-answer"]).expect(0, &["1 AC"]);
    sandbox.write("testdata/p/no-answer.in", "exit 3");
    sandbox.judge(&["check", "--case", "no-answer"]).expect(2, &["the interactor failed"]);
    sandbox.write("testdata/p/no-answer.in", "sleep 600");
    sandbox.judge(&["check", "--case", "no-answer"]).expect(2, &["the interactor failed: asleep"]);
}
