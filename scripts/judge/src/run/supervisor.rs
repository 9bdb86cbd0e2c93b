//! The supervisor: a second, small copy of the tool, which starts programs for it.
//!
//! It is a process and not a thread for three reasons. A child's peak memory starts from its
//! parent's, and a supervisor's stays tiny. It adopts and kills any process that a program leaves
//! behind. And however the tool dies, the supervisor is there to end the program and to delete
//! the scratch folder.

use super::dialogue;
use super::monitor::{Monitor, TICK, Ticker};
pub use super::protocol::COMMAND;
use super::protocol::{self, Input, Job, Outcome};
use super::stdout::{StdoutFile, create_anew};
use crate::os::{self, Events, Pipe};
use crate::program::Ending;
use crate::size::Size;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{self, Path};
use std::process::Stdio;
use tempfile::TempDir;

pub fn serve() -> Result<()> {
    let (mut events, mut replies) = (Events::new()?, io::stdout());
    let scratch = match TempDir::with_prefix("judge-").context("cannot make a scratch folder") {
        Ok(scratch) => scratch,
        Err(error) => return protocol::send_reply(&mut replies, Err::<(), _>(error)),
    };
    // A reply that cannot be sent means that the tool has left.
    let mut sent = protocol::send_reply(&mut replies, Ok(path::absolute(&scratch)?));
    let mut line = String::new();
    while sent.is_ok() && events.await_job()? && io::stdin().read_line(&mut line)? > 0 {
        let reply = run(&mut events, &serde_json::from_str(&line)?);
        os::end_strays();
        sent = protocol::send_reply(&mut replies, reply);
        line.clear();
    }
    Ok(())
}

fn run(events: &mut Events, job: &Job) -> Result<(Outcome, Option<Outcome>)> {
    let open =
        |path: &Path| File::open(path).with_context(|| format!("cannot read {}", path.display()));
    let input: Option<File> = match &job.input {
        Input::Nothing => None,
        Input::File(path) => Some(open(path)?),
        Input::Interactor(interactor) => {
            let transcript = create_anew(&job.stdout).with_context(|| cannot_write(job))?;
            let [solution, interactor] = dialogue::run(events, job, interactor, &transcript)?;
            return Ok((solution, Some(interactor)));
        }
    };
    let stdout = StdoutFile::new(&job.stdout, job.expected.as_deref().map(open).transpose()?);
    Ok((run_alone(events, job, input, stdout)?, None))
}

/// The program prints into a pipe, as on a judge. In a file, one that opens `/dev/stdout` again
/// would overwrite its own output, and a full disk would look like its own crash.
fn run_alone(
    events: &mut Events,
    job: &Job,
    input: Option<File>,
    mut to: StdoutFile,
) -> Result<Outcome> {
    let (mut pipe, stdout) = Pipe::new()?;
    let stdin: Stdio = match &input {
        Some(file) => file.try_clone()?.into(),
        None => Stdio::null(),
    };
    let mut monitor =
        Monitor::start(&job.program, job.limits, stdin, stdout.into(), job.shows_stderr)?;
    let (mut ticker, mut piped) = (Ticker::start(), 0);
    loop {
        events.wait(&monitor.process, [Some(&pipe), monitor.stderr_pipe()], TICK)?;
        // Asked first, so that nothing printed before the end is left in a pipe.
        let has_ended = monitor.process.has_ended()?;
        piped += pipe.drain(&mut to).with_context(|| cannot_write(job))?;
        monitor.collect_stderr()?;
        let written = job.output_file.as_ref().and_then(|file| fs::metadata(file).ok());
        monitor.printed = Size(piped.max(written.map_or(0, |file| file.len())));
        if has_ended || monitor.must_stop() {
            break;
        }
        if let Some(elapsed) = ticker.tick() {
            monitor.measure();
            if !monitor.is_busy {
                monitor.idle += elapsed;
            }
        }
    }
    let outcome = monitor.finish()?;
    let is_as_expected = outcome.ending == Ending::Exited(0) && to.is_as_expected()?;
    if !is_as_expected {
        to.store().with_context(|| cannot_write(job))?;
    }
    // The program's copy of the file shares its position with ours.
    let position = input.map_or(Ok(0), |mut file| file.stream_position())?;
    Ok(Outcome { has_read_input: position > 0, is_as_expected, ..outcome })
}

fn cannot_write(job: &Job) -> String {
    format!("cannot write {}", job.stdout.display())
}
