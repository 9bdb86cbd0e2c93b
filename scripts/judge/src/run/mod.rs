//! Step 3: runs programs under limits, each job through a [`supervisor`] process of its own.

mod dialogue;
mod guard;
pub mod pool;
pub mod supervisor;

use crate::os;
use crate::program::{Limits, Outcome, Program};
use anyhow::{Context, Result, anyhow, ensure};
use std::env;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use tempfile::TempDir;

/// Runs one program at a time, and has a scratch folder for their files.
pub struct Runner {
    supervisor: Child,
    replies: BufReader<ChildStdout>,
    scratch: TempDir,
}

impl Runner {
    pub fn new() -> Result<Self> {
        let scratch = TempDir::with_prefix("judge-").context("cannot make a scratch folder")?;
        let mut command = Command::new(env::current_exe()?);
        command
            .arg(supervisor::COMMAND)
            .arg(scratch.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // A judge sets neither, and each changes what a solution does.
        command.env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        let mut supervisor =
            os::detach(&mut command).spawn().context("cannot start the supervisor")?;
        let replies = BufReader::new(supervisor.stdout.take().expect("it is piped"));
        Ok(Self { supervisor, replies, scratch })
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
        let partner = supervisor::Partner::Input(input.map(Path::to_owned));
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
            self.ask(program, limits, supervisor::Partner::Interactor(interactor), dialogue)?;
        Ok((outcomes.remove(0), outcomes.remove(0)))
    }

    fn ask(
        &mut self,
        program: &Program,
        limits: Limits,
        partner: supervisor::Partner,
        output: &Path,
    ) -> Result<Vec<Outcome>> {
        let job = supervisor::Job {
            program: program.clone(),
            limits,
            partner,
            output: output.to_owned(),
        };
        let mut line = serde_json::to_string(&job)? + "\n";
        self.supervisor.stdin.as_mut().expect("it is piped").write_all(line.as_bytes())?;
        line.clear();
        ensure!(
            self.replies.read_line(&mut line)? > 0,
            "the supervisor process was ended from outside"
        );
        serde_json::from_str::<supervisor::Reply>(&line)?.map_err(|message| anyhow!(message))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its input, which is its cue to leave.
        let _ = self.supervisor.wait();
    }
}
