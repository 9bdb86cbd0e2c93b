//! Measures one running program, and compares what it has used with its limits.

use super::protocol::Outcome;
use super::stderr::StderrTail;
use crate::os::{self, Pipe, Process, Usage};
use crate::program::{Ending, Limit, Limits, Program, WALL_FACTOR};
use crate::size::Size;
use anyhow::{Context, Result};
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(10);
/// A program is stopped only this far past its memory limit, so that endless recursion on a stack
/// as large as that limit is still reported as a stack overflow.
const MEMORY_SLACK: Size = Size::mb(32);
/// The supervisor's own memory shows in every measurement, so no limit counts as lower than that
/// plus this.
const LEAST_MEMORY: Size = Size::mb(2);

pub struct Monitor {
    pub process: Process,
    /// Whether it was running, or waiting for a core, when last measured.
    pub is_busy: bool,
    /// Clock time spent asleep or blocked. Waiting for a core is not the program's fault.
    pub idle: Duration,
    pub printed: Size,
    limits: Limits,
    peak: Usage,
    stderr_pipe: Option<Pipe>,
    stderr: StderrTail,
}

/// Tells when the next measurement is due.
pub struct Ticker(Instant);

impl Ticker {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// If a measurement is due, the time that it stands for.
    pub fn tick(&mut self) -> Option<Duration> {
        let elapsed = Some(self.0.elapsed()).filter(|&elapsed| elapsed >= TICK)?;
        self.0 += elapsed;
        // A late measurement says nothing about the time before it.
        Some(elapsed.min(2 * TICK))
    }
}

impl Monitor {
    pub fn start(
        program: &Program,
        limits: Limits,
        stdin: Stdio,
        stdout: Stdio,
        shows_stderr: bool,
    ) -> Result<Self> {
        let mut command = program.command();
        command.stdin(stdin).stdout(stdout);
        let mut stderr_pipe: Option<Pipe> = None;
        if !shows_stderr {
            let (pipe, stderr) = Pipe::new()?;
            command.stderr(stderr);
            stderr_pipe = Some(pipe);
        }
        os::set_stack(limits.stack)?;
        let process = Process::spawn(&mut command)
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self {
            process,
            is_busy: true,
            idle: Duration::ZERO,
            printed: Size(0),
            limits,
            peak: Usage::default(),
            stderr_pipe,
            stderr: StderrTail::default(),
        })
    }

    pub fn stderr_pipe(&self) -> Option<&Pipe> {
        self.stderr_pipe.as_ref()
    }

    pub fn collect_stderr(&mut self) -> Result<()> {
        if let Some(pipe) = &mut self.stderr_pipe {
            pipe.drain(&mut self.stderr)?;
        }
        Ok(())
    }

    pub fn measure(&mut self) {
        let usage = self.process.usage();
        (self.peak, self.is_busy) = (self.peak.max(usage), usage.is_busy);
    }

    pub fn must_stop(&self) -> bool {
        self.exceeded(MEMORY_SLACK).is_some()
    }

    /// Ends the program and all that it started. Standard error is as last collected.
    pub fn finish(&mut self) -> Result<Outcome> {
        let was_running = !self.process.has_ended()?;
        let (ending, usage) = self.process.finish()?;
        (self.peak, self.is_busy, self.stderr_pipe) = (self.peak.max(usage), false, None);
        let ending = match self.exceeded(Size(0)) {
            Some(limit) => Ending::Exceeded(limit),
            None if was_running => Ending::Stopped,
            None => ending,
        };
        Ok(Outcome {
            ending,
            cpu: self.peak.cpu,
            memory: self.peak.memory,
            stderr: self.stderr.text(),
            has_read_input: false,
            is_as_expected: false,
        })
    }

    fn exceeded(&self, memory_slack: Size) -> Option<Limit> {
        let Limits { time, memory, output, .. } = self.limits;
        let used = self.peak.memory.0;
        if self.printed > output {
            Some(Limit::Output)
        } else if used > memory.0 + memory_slack.0 && used > os::own_memory().0 + LEAST_MEMORY.0 {
            Some(Limit::Memory)
        } else if self.peak.cpu > time {
            Some(Limit::Cpu)
        } else if self.peak.cpu + self.idle > time * WALL_FACTOR {
            Some(Limit::Wall)
        } else {
            None
        }
    }
}
