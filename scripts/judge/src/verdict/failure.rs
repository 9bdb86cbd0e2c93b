//! Names the ways in which a run can end badly.

use super::judgement::{Judgement, Verdict};
use crate::os;
use crate::program::{Ending, Limit, Limits, WALL_FACTOR};
use crate::run::Outcome;
use anyhow::{Error, anyhow};

/// The judgement on a run, unless it ended well and only its output is left to judge.
pub fn of(outcome: &Outcome, limits: Limits) -> Option<Judgement> {
    let stderr = &outcome.stderr;
    let time = limits.time.as_millis();
    // Rust's runtime says these things just before it aborts.
    let aborted = matches!(outcome.ending, Ending::Killed(_) | Ending::Exceeded(Limit::Memory));
    let (verdict, cause) = match &outcome.ending {
        Ending::Exited(0) | Ending::Stopped => return None,
        _ if aborted && stderr.contains("has overflowed its stack") => {
            let stack = os::granted_stack(limits.stack);
            (Verdict::RuntimeError, format!("stack overflow (the main thread has {stack})"))
        }
        _ if aborted && stderr.contains("memory allocation of") => {
            (Verdict::MemoryLimit, "asked for more memory than there is".into())
        }
        Ending::Exceeded(Limit::Cpu) => {
            (Verdict::TimeLimit, format!("used over {time} ms of CPU time"))
        }
        Ending::Exceeded(Limit::Wall) => {
            (Verdict::TimeLimit, format!("asleep or blocked after {WALL_FACTOR} × {time} ms"))
        }
        Ending::Exceeded(Limit::Memory) => {
            (Verdict::MemoryLimit, format!("used over {}", limits.memory))
        }
        Ending::Exceeded(Limit::Output) => {
            (Verdict::OutputLimit, format!("printed over {}", limits.output))
        }
        Ending::Killed(signal) => (Verdict::RuntimeError, format!("killed by {signal}")),
        Ending::Exited(status) => {
            let panic = panic(stderr)
                .map(|(place, message)| format!("panicked at {place}: {message:.200}"));
            (Verdict::RuntimeError, panic.unwrap_or_else(|| format!("exit status {status}")))
        }
    };
    Some(Judgement::new(verdict, cause))
}

/// A helper that ends badly is a fault of the set-up, and never the solution's.
pub fn of_helper(role: &str, outcome: &Outcome, limits: Limits) -> Error {
    let cause = of(outcome, limits).map(|judgement| judgement.cause).unwrap_or_default();
    anyhow!("the {role} failed: {cause}\n{}", outcome.stderr.trim())
}

/// The place and the message of the first panic in `stderr`.
pub fn panic(stderr: &str) -> Option<(&str, &str)> {
    let mut lines = stderr.split_once(" panicked at ")?.1.lines();
    Some((lines.next()?.strip_suffix(':')?, lines.next()?))
}
