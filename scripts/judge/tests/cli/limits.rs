//! Solutions that misbehave, and ones that only look as if they did.

use crate::sandbox::{Ran, Running, SCRIPTED, Sandbox, eventually};
use std::fs::File;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// The scripted solution locks this file while it lives.
fn is_gone(sandbox: &Sandbox, name: &str) -> bool {
    File::open(sandbox.path(&format!("p/{name}"))).unwrap().try_lock().is_ok()
}

#[test]
fn a_bad_ending_is_named_and_nothing_is_left_running() {
    let sandbox = Sandbox::with(SCRIPTED, "time-limit-ms = 200");
    sandbox.expect_verdicts(&[
        ("exit 0", "ok", "AC", ""),
        ("exit 1", "ok", "RE", "exit status 1"),
        ("panic oh no", "", "RE", ": oh no"),
        (&format!("panic {}", "long ".repeat(50_000)), "", "RE", ": long long"),
        ("abort", "", "RE", "SIGABRT"),
        ("reopen", "first\nsecond\nthird", "AC", ""),
        ("spin spinner", "", "TLE", "over 200 ms of CPU time"),
        ("sleep 300", "ok", "AC", ""),
        ("sleep 600000", "ok", "TLE", "asleep or blocked after 3 × 200 ms"),
        ("child child", "ok", "AC", ""),
        ("daemon daemon", "ok", "AC", ""),
    ]);
    assert!(is_gone(&sandbox, "spinner") && is_gone(&sandbox, "child"));
    assert!(is_gone(&sandbox, "daemon") || !cfg!(target_os = "linux"));
}

#[test]
fn the_scratch_folder_is_the_tool_s_own_and_its_faults_are_not_the_solution_s() {
    let sandbox = Sandbox::with(SCRIPTED, "");
    sandbox.case("p/1", "say 1", "1");
    sandbox.write("temporary/mine", "");
    let mut check = sandbox.command(&["check"]);
    check.env("TMPDIR", sandbox.path("temporary"));
    Ran::of(check, "").expect(0, &["1 AC"]);
    sandbox.judge(&["--supervisor", "temporary"]).expect(2, &[]);
    assert_eq!(sandbox.path("temporary").read_dir().unwrap().count(), 1);

    // A limit on the size of files stands in for a full disk.
    sandbox.case("p/1", "flood", "");
    let judge = sandbox.command(&[]);
    let mut check = Command::new("sh");
    check.args(["-c", "trap '' XFSZ; ulimit -f 40000; exec \"$0\" check"]).arg(judge.get_program());
    check.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
    check.current_dir(sandbox.path(""));
    Ran::of(check, "").expect(2, &["cannot write", "solution-stdout"]);
}

#[test]
fn a_busy_machine_does_not_cause_a_time_out() {
    let sandbox = Sandbox::with(SCRIPTED, "");
    sandbox.case("p/1", "count 50000000", "50000000");
    let needed = sandbox.rows()["1"]["time_ms"].as_u64().unwrap();
    sandbox.puzzle("p", SCRIPTED, &format!("time-limit-ms = {}", 4 * needed + 20));
    sandbox.judge(&["check"]).expect(0, &[]);
    let done = AtomicBool::new(false);
    let ran = thread::scope(|scope| {
        for _ in 0..24 * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let ran = sandbox.judge(&["check"]);
        done.store(true, Relaxed);
        ran
    });
    ran.expect(0, &["1 AC"]);
}

#[test]
fn ending_the_tool_ends_the_solution() {
    let sandbox = Sandbox::with(SCRIPTED, "time-limit-ms = 600000");
    for signal in ["-INT", "-KILL"] {
        sandbox.case("p/1", format!("spin {signal}"), "");
        let tool = Running::start(sandbox.command(&["check"]));
        eventually("it runs", || {
            std::fs::read(sandbox.path(&format!("p/{signal}"))).is_ok_and(|text| !text.is_empty())
        });
        assert!(!is_gone(&sandbox, signal));
        Command::new("kill").args([signal, &tool.child.id().to_string()]).status().unwrap();
        eventually("it is gone", || is_gone(&sandbox, signal));
    }
}

#[test]
fn memory_stack_and_output_are_limited() {
    let sandbox = Sandbox::with(SCRIPTED, "memory-limit-mb = 1");
    sandbox.expect_verdicts(&[("say 1", "1", "AC", ""), ("hold 20", "20", "MLE", "1 MB")]);
    sandbox.puzzle("p", SCRIPTED, "stack-mb = 8\noutput-limit-mb = 1");
    sandbox.expect_verdicts(&[
        ("recurse 1000000000", "", "RE", "has 8 MB"),
        ("flood", "", "OLE", "1 MB"),
        ("lines 400000", &"line\n".repeat(400_000), "AC", ""),
        ("chatter 8000", "ok", "AC", ""),
    ]);
    sandbox.puzzle("p", SCRIPTED, "memory-limit-mb = 128");
    sandbox.expect_verdicts(&[
        ("hold 122", "122", "AC", ""),
        ("hold 130", "130", "MLE", "128 MB"),
        ("hoard", "", "MLE", "128 MB"),
        ("hold 1000000000000", "", "MLE", "more memory than there is"),
        ("recurse 500000", "500000", "AC", ""),
        ("recurse 1000000000", "", "RE", "stack overflow (the main thread has 128 MB)"),
    ]);

    // With CRLF, so that the tool has to rewrite it. That memory must not count as the solution's.
    sandbox.case("p/unread", format!("say ok\r\n{}", "1".repeat(40 << 20)), "ok");
    let row = sandbox.judge(&["check", "--json", "--case", "unread"]).expect(0, &[]).stdout;
    let memory = serde_json::from_str::<serde_json::Value>(&row).unwrap()["memory_kb"].as_u64();
    assert!((1..20_000).contains(&memory.unwrap()), "{row}");

    sandbox.puzzle("p", SCRIPTED, "site = 'codeforces'");
    sandbox.judge(&["check", "--case", "5"]).expect(1, &["has 256 MB"]);
}
