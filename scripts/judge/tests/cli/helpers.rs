//! Checkers and interactors.

use crate::sandbox::{ACTOR, Sandbox};

/// Runs the solution's output as a shell script, so that each case says what the checker does.
const OBEDIENT_CHECKER: &str = r#"checker = ['sh', '-c', '. "$2"', 'checker']"#;

#[test]
fn a_checker_has_the_last_word() {
    let sandbox = Sandbox::with(ACTOR, OBEDIENT_CHECKER);
    sandbox.write("testdata/p/no-answer.in", r#"say grep -q say "$1""#);
    sandbox.expect_verdicts(&[
        (r#"say grep -qx answer "$3""#, "answer\r\n", "AC", ""),
        ("say echo too short >&2; exit 1", "", "WA", "the checker rejects it"),
        ("say exit 2", "", "WA", ""),
        ("say exit 8", "", "WA", ""),
    ]);
    sandbox.judge(&["check"]).expect(1, &["│ too short", "2 AC, 3 WA"]);
}

#[test]
fn a_broken_checker_is_not_a_wrong_answer() {
    let sandbox = Sandbox::with(ACTOR, OBEDIENT_CHECKER);
    for (script, cause) in
        [("echo bad jury >&2; exit 3", "exit status 3\nbad jury"), ("kill -SEGV $$", "SIGSEGV")]
    {
        sandbox.case("p/1", format!("say {script}"), "");
        assert!(
            !sandbox
                .judge(&["check"])
                .expect(2, &["the checker failed", cause])
                .stdout
                .contains("WA")
        );
    }
    sandbox.puzzle("p", ACTOR, "checker = ['./missing.sh']");
    sandbox.judge(&["check"]).expect(2, &["the checker", "missing.sh"]);
    sandbox.puzzle("p", ACTOR, "checker = ['sh', 'mistyped.sh']");
    sandbox.judge(&["check"]).expect(2, &["there is no", "mistyped.sh"]);
}

#[test]
fn a_checker_may_be_an_example() {
    let sandbox = Sandbox::with(ACTOR, "checker = 'lenient'");
    sandbox.case("p/1", "say 1", "2");
    sandbox.judge(&["check"]).expect(2, &["no example is named `lenient`"]);
    sandbox.write("p/examples/lenient.rs", "fn main() { assert_eq!(std::env::args().len(), 4) }");
    sandbox.judge(&["check"]).expect(0, &["1 AC"]);
}

/// Runs the case's input as a shell script, with OUTPUT as `$2`.
const SCRIPTED_INTERACTOR: &str =
    "output-limit-mb = 1\ntime-limit-ms = 300\ninteractor = ['sh', '-c', '. \"$1\"', 'interactor']";

#[test]
fn an_interactor_and_a_solution_are_each_blamed_for_their_own_faults() {
    let sandbox = Sandbox::with(ACTOR, SCRIPTED_INTERACTOR);
    sandbox.expect_verdicts(&[
        (r#"echo 'say 7|'; read x; echo $x > "$2""#, "7", "AC", ""),
        (r#"echo 'say 7|'; read x; echo $x > "$2""#, "8", "WA", "line 1"),
        ("echo 'say 7|'; read x; echo too low >&2; exit 1", "", "WA", "the interactor rejects it"),
        ("echo 'panic lost'; read x || exit 1", "", "RE", "lost"),
        ("echo 'panic at -1'; exit 1", "", "WA", ""),
        ("echo 'say '; read x || exit 1", "", "WA", ""),
        ("echo show; yes '' | head -200000", "", "AC", ""),
        ("read x", "", "TLE", "asleep or blocked"),
        ("echo flood; cat > /dev/null", "", "OLE", ""),
    ]);
    sandbox
        .judge(&["check", "--case", "2"])
        .expect(1, &["judge    < say 7|\n", "solution > 7\n", "│ too low"]);
    sandbox.write("testdata/p/no-answer.in", "echo 'say 7|'; read x");
    sandbox.judge(&["check", "--case", "no-answer"]).expect(0, &["1 AC"]);
    sandbox.write("testdata/p/no-answer.in", "exit 3");
    sandbox.judge(&["check", "--case", "no-answer"]).expect(2, &["the interactor failed"]);
}
