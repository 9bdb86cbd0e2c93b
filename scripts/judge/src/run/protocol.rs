//! What the tool and a supervisor tell each other, as one line of JSON a message.
//!
//! The supervisor first sends the path of its scratch folder. Then it answers each [`Job`] with
//! the [`Outcome`] of the program, and that of its interactor if it has one.

use crate::program::{Ending, Limits, Program};
use crate::size::Size;
use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, Write};
use std::path::PathBuf;
use std::time::Duration;

/// The hidden argument that makes the tool a supervisor.
pub const COMMAND: &str = "--supervisor";

/// One run of a program.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: Program,
    pub limits: Limits,
    pub input: Input,
    /// Gets the standard output, or the transcript of a dialogue.
    pub stdout: PathBuf,
    /// If the program prints exactly what this file holds, and ends well, `stdout` is not written.
    pub expected: Option<PathBuf>,
    /// A file that the program writes by itself, which counts towards the output limit.
    pub output_file: Option<PathBuf>,
    /// Standard error goes to the user as it is written, and not into the outcome.
    pub shows_stderr: bool,
}

/// What is at the other end of a program's standard input.
#[derive(Serialize, Deserialize)]
pub enum Input {
    Nothing,
    File(PathBuf),
    Interactor(Program),
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: Size,
    /// Its end only, which is where a panic is.
    pub stderr: String,
    /// Whether the program read anything from its [`Input::File`].
    pub has_read_input: bool,
    /// See [`Job::expected`].
    pub is_as_expected: bool,
}

impl Job {
    pub fn new(program: Program, limits: Limits, input: Input, stdout: PathBuf) -> Self {
        Self {
            program,
            limits,
            input,
            stdout,
            expected: None,
            output_file: None,
            shows_stderr: false,
        }
    }
}

pub fn send(to: &mut impl Write, message: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    Ok(to.write_all(&line)?)
}

/// Sends a result, which [`receive_reply`] takes.
pub fn send_reply(to: &mut impl Write, reply: Result<impl Serialize>) -> Result<()> {
    send(to, &reply.map_err(|error| format!("{error:#}")))
}

pub fn receive_reply<T: DeserializeOwned>(from: &mut impl BufRead) -> Result<T> {
    let mut line = String::new();
    ensure!(from.read_line(&mut line)? > 0, "the supervisor process was ended from outside");
    serde_json::from_str::<Result<T, String>>(&line)?.map_err(|message| anyhow!(message))
}
