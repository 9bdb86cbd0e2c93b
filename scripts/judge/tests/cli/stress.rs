//! `stress` and `explain`.

use crate::sandbox::{Ran, SCRIPTED, Sandbox};

#[test]
fn the_explainer_gets_a_case_as_a_solution_would() {
    let sandbox = Sandbox::with("", "");
    sandbox.case("p/sample-1", "\u{feff}a\r\nb", "");
    sandbox.judge(&["explain", "p", "sample-1"]).expect(2, &["no `explainer`"]);
    sandbox.puzzle("p", "", "explainer = ['tr', 'ab', 'AB']");
    assert_eq!(sandbox.judge(&["explain", "p", "sample-1"]).expect(0, &[]).stdout, "A\nB\n");
    sandbox.judge(&["explain", "p", "sample-9"]).expect(2, &["did you mean `sample-1`?"]);
    sandbox.puzzle("p", "", "explainer = ['false']");
    sandbox.judge(&["explain", "p", "sample-1"]).expect(2, &["the explainer ended with"]);
}

/// Runs `stress` with two shell scripts. In the generator, the seed is `$0` and the size `$1`.
fn stress(sandbox: &Sandbox, [generator, brute, settings]: [&str; 3], args: &str) -> Ran {
    let mut settings = format!("generator = ['sh', '-c', {generator:?}]\n{settings}");
    if !brute.is_empty() {
        settings += &format!("\nbrute = ['sh', '-c', {brute:?}]");
    }
    sandbox.puzzle("p", SCRIPTED, &settings);
    sandbox.judge(&["stress", "p"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

#[test]
fn the_smallest_input_that_fails_alike_is_saved_once() {
    let sandbox = Sandbox::new();
    // One input in seven is wrong from size 5 on, and the shorter one of size 3 crashes.
    let generator = "[ $1 = 3 ] && echo abort && exit
        [ $(($0 % 7)) = 0 -a $1 -ge 5 ] && echo say $(seq $1) || echo say ok $(printf %99s)";
    let helpers = [generator, "echo ok", ""];
    let found = stress(&sandbox, helpers, "--seed 13 --cases 2");
    let found = found.expect(1, &["WA at seed 14, size 100", "saved as testdata/p/stress-1.in"]);
    assert_eq!(sandbox.read("testdata/p/stress-1.in"), "say 1 2 3 4 5\n");
    assert_eq!(sandbox.read("testdata/p/stress-1.out"), "ok\n");
    for label in ["rerun: judge ", "replay: judge "] {
        let command = found.stdout.split_once(label).unwrap().1.lines().next().unwrap();
        sandbox.judge(&command.split(' ').collect::<Vec<_>>()).expect(1, &["WA p stress-1"]);
    }
}

#[test]
fn stress_judges_as_check_does_and_names_a_helper_that_fails() {
    let sandbox = Sandbox::new();
    for helpers in [
        ["echo say 0.5001", "echo 0.5", "tolerance = 1e-3"],
        [r"printf 'say 6\r\n'", "wc -c | tr -d ' '", ""],
        ["echo say 1", "echo 2", "checker = ['true']"],
    ] {
        stress(&sandbox, helpers, "--cases 5").expect(0, &["5 cases passed"]);
    }
    stress(&sandbox, ["exit 3", "cat", ""], "--seed 4")
        .expect(2, &["seed 4, size 1", "the generator failed"]);
    stress(&sandbox, ["echo say 1", "echo lost >&2; exit 1", ""], "--seed 4")
        .expect(2, &["the brute force failed", "lost"]);

    let slow_from_40 = "read verb size; [ $size -lt 40 ] || exec sleep 600; echo $size";
    stress(&sandbox, ["echo say $1", slow_from_40, ""], "--cases 100")
        .expect(0, &["100 cases passed", "too slow at size 40", "only up to 38"]);
}

#[test]
fn with_only_a_generator_the_largest_size_is_tried() {
    let sandbox = Sandbox::new();
    let slowest_at_3 = "[ $0$1 = 3100 ] && echo count 100000000 || echo say 1";
    stress(&sandbox, [slowest_at_3, "", ""], "--seed 1 --cases 5")
        .expect(0, &["5 cases ran", "ms of 2000 ms, at seed 3, size 100"]);
    let hints = ["add with overflow", "│ \"add\" =>", "--case stress-1 --debug", "--size 1 "];
    stress(&sandbox, ["echo add 1", "", ""], "--size 1").expect(1, &hints);
    let sleeps = "[ $1 = 100 ] && echo sleep 9999 || echo say ok $(seq 9)";
    stress(&sandbox, [sleeps, "", "time-limit-ms = 100"], "--cases 1").expect(1, &["TLE"]);
    assert!(!sandbox.path("testdata/p/stress-2.out").exists());
}

#[test]
fn stubs_are_offered_and_compile() {
    let sandbox = Sandbox::with(SCRIPTED, "# mine");
    sandbox.judge(&["stress", "p"]).expect(2, &["`judge stress p --stubs`"]);
    sandbox
        .judge(&["stress", "p", "--stubs"])
        .expect(0, &["p/examples/p_generator.rs", "p/examples/p_brute.rs"]);
    assert!(sandbox.read("p/Cargo.toml").contains("# mine"));
    sandbox.judge(&["stress", "p"]).expect(2, &["the brute force failed", "the answer to \"1\\n"]);
    sandbox.judge(&["stress", "--stubs", "p"]).expect(2, &["has those helpers already"]);
    sandbox.case("p/1", "say 7|", "8");
    for (stub, to_do) in [("checker", "reject \"7\" unless"), ("interactor", "reply to \"7\"")] {
        sandbox.judge(&["stress", "p", &format!("--stubs={stub}")]).expect(0, &["judge check p"]);
        sandbox.judge(&["check"]).expect(2, &[&format!("the {stub} failed"), to_do]);
    }
}
