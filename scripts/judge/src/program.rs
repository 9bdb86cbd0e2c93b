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
    env: Vec<(String, String)>,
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
    Stopped,
}

impl Program {
    pub fn new(path: PathBuf, dir: &Path) -> Self {
        Self { path, args: Vec::new(), dir: dir.to_owned(), env: Vec::new() }
    }

    pub fn with_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        program
            .args
            .extend(args.into_iter().map(|arg| arg.as_ref().to_string_lossy().into_owned()));
        program
    }

    pub fn with_env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.to_owned(), value.as_ref().to_string_lossy().into_owned()));
        self
    }

    /// Has it run in another folder. Arguments that name files in the old one still do.
    pub fn in_folder(mut self, dir: PathBuf) -> Self {
        for arg in &mut self.args {
            if self.dir.join(&arg).is_file() {
                *arg = self.dir.join(&arg).to_string_lossy().into_owned();
            }
        }
        Self { dir, ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args).envs(self.env.iter().cloned()).current_dir(&self.dir);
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
