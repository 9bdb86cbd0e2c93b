//! A program to run, its limits, and how a run of it ended.

use crate::size::Size;
use serde::{Deserialize, Serialize};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// A program that sleeps or blocks is stopped after this many time limits on the clock.
pub const WALL_FACTOR: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub path: PathBuf,
    args: Vec<String>,
    pub dir: PathBuf,
    backtrace: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: Size,
    pub output: Size,
    pub stack: Size,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By a signal or an exception, which this names.
    Killed(String),
    Exceeded(Limit),
    /// Stopped because the other side of a dialogue had failed.
    Dismissed,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: Size,
    /// Its end only, which is where a panic is.
    pub stderr: Vec<u8>,
}

impl Program {
    pub fn new(path: PathBuf, dir: &Path) -> Self {
        Self { path, args: Vec::new(), dir: dir.to_owned(), backtrace: false }
    }

    pub fn with_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        program
            .args
            .extend(args.into_iter().map(|arg| arg.as_ref().to_string_lossy().into_owned()));
        program
    }

    pub fn with_backtrace(self) -> Self {
        Self { backtrace: true, ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args).current_dir(&self.dir);
        if self.backtrace {
            command.env("RUST_BACKTRACE", "1");
        }
        command
    }
}

impl Limits {
    /// Generators, brute forces and checkers may be slow and large, but not endless.
    pub fn for_helper(self) -> Self {
        Self {
            time: self.time * 10,
            memory: self.memory.max(Size::mb(2048)),
            output: self.output.max(Size::mb(1024)),
            stack: self.stack.max(Size::mb(256)),
        }
    }
}

impl Ending {
    pub const CLEAN: Self = Self::Exited(0);
}
