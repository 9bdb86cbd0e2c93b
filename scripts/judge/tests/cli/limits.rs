//! Solutions that misbehave, and ones that only look as if they did.

use crate::sandbox::{ACTOR, Running, Sandbox, eventually};
use std::fs::File;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// The actor locks this file while it lives.
fn is_gone(sandbox: &Sandbox, name: &str) -> bool {
    File::open(sandbox.path(&format!("p/{name}"))).unwrap().try_lock().is_ok()
}

#[test]
fn a_bad_ending_is_named() {
    Sandbox::with(ACTOR, "").expect_verdicts(&[
        ("exit 0", "ok", "AC", ""),
        ("exit 1", "ok", "RE", "exit status 1"),
        ("panic oh no", "", "RE", ": oh no"),
        (&format!("panic {}", "long ".repeat(50_000)), "", "RE", ": long long"),
        ("abort", "", "RE", "SIGABRT"),
        ("reopen", "ok", "AC", ""),
    ]);
}

#[test]
fn time_is_limited_by_default_and_nothing_is_left_running() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.expect_verdicts(&[
        ("spin spinner", "", "TLE", "over 2000 ms of CPU time"),
        ("child child", "ok", "AC", ""),
        ("daemon daemon", "ok", "AC", ""),
    ]);
    assert!(is_gone(&sandbox, "spinner") && is_gone(&sandbox, "child"));
    assert!(is_gone(&sandbox, "daemon") || !cfg!(target_os = "linux"));
}

#[test]
fn sleep_counts_only_against_the_wall_limit() {
    Sandbox::with(ACTOR, "time-limit-ms = 200").expect_verdicts(&[
        ("sleep 300", "ok", "AC", ""),
        ("sleep 600000", "ok", "TLE", "asleep or blocked after 3 × 200 ms"),
    ]);
}

#[test]
fn a_busy_machine_does_not_cause_a_time_out() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.case("p/1", "count 200000000", "200000000");
    let needed = sandbox.rows()["1"]["time_ms"].as_u64().unwrap();
    sandbox.puzzle("p", ACTOR, &format!("time-limit-ms = {}", 4 * needed + 20));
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
    let sandbox = Sandbox::with(ACTOR, "time-limit-ms = 600000");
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
fn memory_is_limited_in_mebibytes() {
    Sandbox::with(ACTOR, "memory-limit-mb = 256").expect_verdicts(&[
        ("hold 250", "250", "AC", ""),
        ("hold 260", "260", "MLE", "256 MB"),
        ("hoard", "", "MLE", "256 MB"),
        ("hold 1000000000000", "", "MLE", "more memory than there is"),
        ("recurse 1000000", "1000000", "AC", ""),
        ("recurse 1000000000", "", "RE", "stack overflow (the main thread has 256 MB)"),
    ]);
}

#[test]
fn the_stack_is_the_site_s_unless_set() {
    let overflows = |settings: &str, size: &str| {
        Sandbox::with(ACTOR, settings).expect_verdicts(&[("recurse 1000000000", "", "RE", size)])
    };
    overflows("site = 'codeforces'", "has 256 MB");
    overflows("site = 'codeforces'\nstack-mb = 8", "has 8 MB");
}

#[test]
fn output_is_limited_but_a_long_answer_and_stderr_are_not() {
    Sandbox::with(ACTOR, "output-limit-mb = 1").expect_verdicts(&[
        ("flood", "", "OLE", "1 MB"),
        ("lines 400000", &"line\n".repeat(400_000), "AC", ""),
        ("chatter 8000", "ok", "AC", ""),
    ]);
}

#[test]
fn a_large_unread_case_neither_blocks_nor_swells_a_small_solution() {
    let sandbox = Sandbox::with(ACTOR, "");
    // With CRLF, so that the tool has to load it.
    sandbox.case("p/1", "say ok\r\n".repeat(8_000_000), "ok");
    let row = &sandbox.rows()["1"];
    assert!(
        row["verdict"] == "AC" && (1..16_000).contains(&row["memory_kb"].as_u64().unwrap()),
        "{row}"
    );
}
