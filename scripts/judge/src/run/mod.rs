//! Step 3: runs programs under limits, each job through a [`warden`] process of its own.

mod dialogue;
mod guard;
pub mod warden;

use crate::os;
use crate::size::Size;
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use std::env;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// A program that sleeps or blocks is stopped after this many time limits on the clock.
pub const WALL_FACTOR: u32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    path: PathBuf,
    args: Vec<String>,
    dir: PathBuf,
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

/// Runs one program at a time, and has a scratch folder for their files.
pub struct Runner {
    warden: Child,
    replies: BufReader<ChildStdout>,
    scratch: TempDir,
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

impl Runner {
    pub fn new() -> Result<Self> {
        let scratch = TempDir::with_prefix("judge-").context("cannot make a scratch folder")?;
        let mut command = Command::new(env::current_exe()?);
        command
            .arg(warden::COMMAND)
            .arg(scratch.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // A judge sets neither, and each changes what a solution does.
        command.env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        let mut warden = os::detach(&mut command).spawn().context("cannot start the warden")?;
        let replies = BufReader::new(warden.stdout.take().expect("it is piped"));
        Ok(Self { warden, replies, scratch })
    }

    /// A path for a scratch file.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs `program` with `input`, or nothing, to read, and its output sent to the file `output`.
    pub fn run(
        &mut self,
        program: &Program,
        limits: Limits,
        input: Option<&Path>,
        output: &Path,
    ) -> Result<Outcome> {
        let partner = warden::Partner::Input(input.map(Path::to_owned));
        Ok(self.ask(program, limits, partner, output)?.remove(0))
    }

    /// Runs `program` piped to `interactor`, notes what they say in the file `dialogue`, and
    /// returns how each of them ended.
    pub fn converse(
        &mut self,
        program: &Program,
        limits: Limits,
        interactor: Program,
        dialogue: &Path,
    ) -> Result<(Outcome, Outcome)> {
        let mut outcomes =
            self.ask(program, limits, warden::Partner::Interactor(interactor), dialogue)?;
        Ok((outcomes.remove(0), outcomes.remove(0)))
    }

    fn ask(
        &mut self,
        program: &Program,
        limits: Limits,
        partner: warden::Partner,
        output: &Path,
    ) -> Result<Vec<Outcome>> {
        let job =
            warden::Job { program: program.clone(), limits, partner, output: output.to_owned() };
        let mut line = serde_json::to_string(&job)? + "\n";
        self.warden.stdin.as_mut().expect("it is piped").write_all(line.as_bytes())?;
        line.clear();
        ensure!(
            self.replies.read_line(&mut line)? > 0,
            "the warden process was ended from outside"
        );
        serde_json::from_str::<warden::Reply>(&line)?.map_err(|message| anyhow!(message))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its input, which is its cue to leave.
        let _ = self.warden.wait();
    }
}
