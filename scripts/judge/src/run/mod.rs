//! Step 3: runs programs under limits. A [`Runner`] has a [`supervisor`] process do that for it, and a
//! [`pool::Pool`] has a runner for each core.

mod dialogue;
mod monitor;
pub mod pool;
mod protocol;
mod stderr;
mod stdout;
pub mod supervisor;

pub use protocol::{Input, Job, Outcome};

use crate::os;
use anyhow::{Context, Result};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

/// Runs one program at a time, and has a scratch folder for their files.
pub struct Runner {
    supervisor: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

impl Runner {
    pub fn new() -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(protocol::COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped());
        // A judge sets neither, and each changes what a solution does.
        command.env_remove("RUST_BACKTRACE").env_remove("RUST_MIN_STACK");
        let mut supervisor =
            os::detach(&mut command).spawn().context("cannot start the supervisor process")?;
        let mut replies = BufReader::new(supervisor.stdout.take().expect("it is piped"));
        let scratch = protocol::receive_reply(&mut replies)?;
        Ok(Self { supervisor, replies, scratch })
    }

    /// A path for a scratch file.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }

    /// A scratch folder, emptied of what the last run left in it.
    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.scratch(name);
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(folder)
    }

    /// Fails if the scratch folder's disk is full, which makes a sound program fail too.
    pub fn ensure_room(&self) -> Result<()> {
        let file = self.scratch("room");
        fs::write(&file, [0; 1 << 14])
            .and_then(|()| fs::remove_file(&file))
            .with_context(|| format!("cannot write in {}", self.scratch.display()))
    }

    /// How the program ended, and how its interactor did if it has one.
    pub fn run(&mut self, job: &Job) -> Result<(Outcome, Option<Outcome>)> {
        protocol::send(self.supervisor.stdin.as_mut().expect("it is piped"), job)?;
        protocol::receive_reply(&mut self.replies)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes its input, which tells it to leave. It tidies up unless it was killed.
        if !self.supervisor.wait().is_ok_and(|status| status.success()) {
            let _ = fs::remove_dir_all(&self.scratch);
        }
    }
}
