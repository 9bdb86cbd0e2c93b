//! The supervisor: a second, small copy of the tool, which starts programs for it and outlives them.
//!
//! It is a process and not a thread for three reasons. A child's peak memory starts from its
//! parent's, and a supervisor's stays tiny. Whatever a program leaves running falls to the supervisor that
//! started it. And however the tool dies, the supervisor is there to end the program.
//!
//! It reads one [`Job`] a line, as JSON, and writes one [`Reply`] a line.

use super::dialogue;
use super::guard::{Guard, TICK, length};
use crate::os::Supervisor;
use crate::program::{Limits, Outcome, Program};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// The hidden argument that makes the tool a supervisor.
pub const COMMAND: &str = "--supervisor";

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub limits: Limits,
    pub partner: Partner,
    pub output: PathBuf,
}

/// What is at the other end of a program's standard input.
#[derive(Serialize, Deserialize)]
pub enum Partner {
    Input(Option<PathBuf>),
    Interactor(Program),
}

/// How the program ended, then its interactor if it had one; or why it could not be run.
pub type Reply = Result<Vec<Outcome>, String>;

pub fn serve(scratch: &Path) -> Result<()> {
    let mut supervisor = Supervisor::new()?;
    let stderr: [File; 2] = [tempfile::tempfile()?, tempfile::tempfile()?];
    while supervisor.await_job()? {
        let mut line = String::new();
        if io::stdin().read_line(&mut line)? == 0 {
            break;
        }
        let reply: Reply = run(&mut supervisor, serde_json::from_str(&line)?, &stderr)
            .map_err(|error| format!("{error:#}"));
        supervisor.end_strays();
        if io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes()).is_err() {
            break;
        }
    }
    // The tool does this too, unless it was interrupted.
    let _ = fs::remove_dir_all(scratch);
    Ok(())
}

fn run(supervisor: &mut Supervisor, job: Job, stderr: &[File; 2]) -> Result<Vec<Outcome>> {
    // Output goes to a file, which unlike a pipe never blocks the program and needs no reader. It
    // is a new file, because ext4 hurries one that was overwritten to the disk.
    let _ = fs::remove_file(&job.output);
    let output = File::create(&job.output)
        .with_context(|| format!("cannot write {}", job.output.display()))?;
    let input: Stdio = match &job.partner {
        Partner::Input(None) => Stdio::null(),
        Partner::Input(Some(path)) => {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
        }
        Partner::Interactor(interactor) => {
            return dialogue::hold(supervisor, &job, interactor, stderr, &output);
        }
    };
    let printed = || length(&output);
    let mut guard = Guard::start(
        &job.program,
        job.limits,
        input,
        output.try_clone()?.into(),
        &printed,
        &stderr[0],
    )?;
    loop {
        supervisor.wait(&guard.process, TICK)?;
        if let Some(outcome) = guard.poll(false)? {
            return Ok(vec![outcome]);
        }
    }
}
