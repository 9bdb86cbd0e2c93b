//! Holds one running program to its limits.

use crate::os::{self, Process, Usage};
use crate::program::{Ending, Limit, Limits, Outcome, Program, WALL_FACTOR};
use crate::size::Size;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(10);
/// A program is stopped only this far past its memory limit, so that endless recursion on a stack
/// as large as that limit always gets to name itself.
const MEMORY_SLACK: Size = Size::mb(32);
/// Standard error is never a verdict. It is emptied whenever it grows past this.
const STDERR_ROOM: Size = Size::mb(64);
const STDERR_KEPT: Size = Size::kb(16);

/// Tells how much a program has printed so far.
pub type Meter<'a> = &'a dyn Fn() -> io::Result<Size>;

pub struct Guard<'a> {
    pub process: Process,
    /// Whether it was running, or waiting for a core, when last measured.
    pub busy: bool,
    limits: Limits,
    printed: Meter<'a>,
    stderr: &'a File,
    peak: Usage,
    measured: Instant,
    /// Clock time spent asleep or blocked. Waiting for a core is not the program's fault.
    idle: Duration,
}

impl<'a> Guard<'a> {
    pub fn start(
        program: &Program,
        limits: Limits,
        stdin: Stdio,
        stdout: Stdio,
        printed: Meter<'a>,
        stderr: &'a File,
    ) -> Result<Self> {
        let mut command = program.command();
        command.stdin(stdin).stdout(stdout).stderr(stderr.try_clone()?);
        os::set_stack(limits.stack)?;
        let process = Process::spawn(&mut command)
            .with_context(|| format!("cannot start {}", program.path.display()))?;
        Ok(Self {
            process,
            busy: true,
            limits,
            printed,
            stderr,
            peak: Usage::default(),
            measured: Instant::now(),
            idle: Duration::ZERO,
        })
    }

    /// The outcome, once the program has ended or passed a limit. While its partner is busy, time
    /// spent waiting is excused.
    pub fn poll(&mut self, partner_busy: bool) -> Result<Option<Outcome>> {
        if self.process.has_ended()? {
            return self.finish().map(Some);
        }
        let elapsed = self.measured.elapsed();
        if elapsed >= TICK {
            self.measured += elapsed;
            let usage = self.process.usage();
            (self.peak, self.busy) = (self.peak.max(usage), usage.busy);
            if !self.busy && !partner_busy {
                // A late measurement says nothing about the time before it.
                self.idle += elapsed.min(2 * TICK);
            }
            if length(self.stderr)? > STDERR_ROOM {
                empty(self.stderr)?;
            }
        }
        self.exceeded(MEMORY_SLACK)?.map(|_| self.finish()).transpose()
    }

    /// Ends the program and all that it started.
    pub fn finish(&mut self) -> Result<Outcome> {
        let was_running = !self.process.has_ended()?;
        let (ending, usage) = self.process.finish()?;
        (self.peak, self.busy) = (self.peak.max(usage), false);
        let ending = match self.exceeded(Size(0))? {
            Some(limit) => Ending::Exceeded(limit),
            None if was_running => Ending::Dismissed,
            None => ending,
        };
        let has_failed = ending != Ending::CLEAN;
        Ok(Outcome {
            ending,
            cpu: self.peak.cpu,
            memory: self.peak.memory,
            stderr: take_tail(self.stderr, has_failed)?,
        })
    }

    fn exceeded(&self, memory_slack: Size) -> io::Result<Option<Limit>> {
        let Limits { time, memory, output, .. } = self.limits;
        let passed = [
            (Limit::Output, (self.printed)()? > output),
            (Limit::Memory, self.peak.memory.0 > memory.0 + memory_slack.0),
            (Limit::Cpu, self.peak.cpu > time),
            (Limit::Wall, self.peak.cpu + self.idle > time * WALL_FACTOR),
        ];
        Ok(passed.into_iter().find_map(|(limit, passed)| passed.then_some(limit)))
    }
}

pub fn length(file: &File) -> io::Result<Size> {
    Ok(Size(file.metadata()?.len()))
}

pub fn empty(mut file: &File) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()
}

/// The end of standard error, after the start of a panic if its message has pushed that out.
fn take_tail(mut file: &File, has_failed: bool) -> io::Result<Vec<u8>> {
    let Size(length @ 1..) = length(file)? else { return Ok(Vec::new()) };
    let mut window = |start: u64| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(start))?;
        file.take(STDERR_KEPT.0).read_to_end(&mut bytes).map(|_| bytes)
    };
    let last = length.saturating_sub(STDERR_KEPT.0);
    let mut tail = window(last)?;
    // In small windows, so that the supervisor stays small.
    for back in
        (0..last + STDERR_KEPT.0 / 2).step_by(STDERR_KEPT.0 as usize / 2).filter(|_| has_failed)
    {
        let start = last.saturating_sub(back);
        if let Some(at) = memchr::memmem::find(&window(start)?, b" panicked at ") {
            if start + (at as u64) < last {
                let head = window(start + at as u64)?;
                tail = [&head[..STDERR_KEPT.0 as usize / 16], "…\n…".as_bytes(), &tail].concat();
            }
            break;
        }
    }
    empty(file)?;
    Ok(tail)
}
