//! An interactive run: a solution and its interactor, with a relay that notes what they say.

use super::guard::{Guard, TICK, empty};
use super::supervisor::Job;
use crate::os::Supervisor;
use crate::program::{Ending, Outcome, Program};
use crate::size::Size;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// How long an interactor may take to object after the solution has crashed. The usual cause of
/// that is a reply such as `-1` to a wrong move, and then the wrong move is the verdict.
const LAST_WORD: Duration = Duration::from_millis(200);

const TRANSCRIPT_ROOM: Size = Size::mb(64);

type Speaker = &'static str;
const SOLUTION: Speaker = "solution > ";
const INTERACTOR: Speaker = "judge    < ";

struct Transcript<'a> {
    file: &'a File,
    /// Who is in the middle of a line.
    speaking: Option<Speaker>,
    length: u64,
}

pub fn hold(
    supervisor: &mut Supervisor,
    job: &Job,
    interactor: &Program,
    stderr: &[File; 2],
    file: &File,
) -> Result<Vec<Outcome>> {
    let ((solution_in, to_solution), (from_solution, solution_out)) = (io::pipe()?, io::pipe()?);
    let ((interactor_in, to_interactor), (from_interactor, interactor_out)) =
        (io::pipe()?, io::pipe()?);
    let counts @ [by_solution, by_interactor] = [&AtomicU64::new(0), &AtomicU64::new(0)];
    let meters = counts.map(|count| move || Ok(Size(count.load(Relaxed))));
    let guards: [Guard; 2] = [
        Guard::start(
            &job.program,
            job.limits,
            solution_in.into(),
            solution_out.into(),
            &meters[0],
            &stderr[0],
        )?,
        Guard::start(
            interactor,
            job.limits.for_helper(),
            interactor_in.into(),
            interactor_out.into(),
            &meters[1],
            &stderr[1],
        )
        .context("the interactor")?,
    ];
    let held_open = [to_interactor.try_clone()?, to_solution.try_clone()?];
    let transcript = &Mutex::new(Transcript { file, speaking: None, length: 0 });
    thread::scope(|scope| {
        scope.spawn(move || relay(from_solution, to_interactor, SOLUTION, by_solution, transcript));
        scope.spawn(move || {
            relay(from_interactor, to_solution, INTERACTOR, by_interactor, transcript)
        });
        let outcomes = watch(supervisor, guards, held_open);
        // The relays go on while anything holds their pipes.
        supervisor.end_strays();
        outcomes
    })
}

/// Waits for both sides. One sees the end of its input only if the other has ended well, so
/// that a crash is never mistaken for the failure that it would cause across the pipe.
fn watch(
    supervisor: &mut Supervisor,
    mut guards: [Guard; 2],
    held_open: [PipeWriter; 2],
) -> Result<Vec<Outcome>> {
    let mut held_open = held_open.map(Some);
    let mut outcomes: [Option<Outcome>; 2] = [None, None];
    let mut deadline: Option<Instant> = None;
    while let Some(running) = outcomes.iter().position(Option::is_none) {
        supervisor.wait(&guards[running].process, TICK)?;
        for (side, grace) in [(0, LAST_WORD), (1, Duration::ZERO)] {
            if outcomes[side].is_some() {
                continue;
            }
            // An interactor that is waiting for a core has not had its say.
            let may_object = side == 1 && guards[side].busy;
            outcomes[side] =
                if deadline.is_some_and(|deadline| deadline <= Instant::now()) && !may_object {
                    Some(guards[side].finish()?)
                } else {
                    guards[side].poll(guards[1 - side].busy || supervisor.has_busy_thread())?
                };
            match &outcomes[side] {
                Some(outcome) if outcome.ending == Ending::CLEAN => held_open[side] = None,
                Some(_) => deadline = Some(Instant::now() + grace),
                None => {}
            }
        }
    }
    Ok(outcomes.into_iter().flatten().collect())
}

fn relay(
    mut from: PipeReader,
    mut to: PipeWriter,
    speaker: Speaker,
    count: &AtomicU64,
    transcript: &Mutex<Transcript>,
) {
    let mut buffer = [0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        count.fetch_add(length as u64, Relaxed);
        transcript.lock().expect("no relay panics").note(speaker, &buffer[..length]);
        // A side that has left is no error: the other may still have a line to finish.
        let _ = to.write_all(&buffer[..length]);
    }
}

impl Transcript<'_> {
    fn note(&mut self, speaker: Speaker, said: &[u8]) {
        let mut text = Vec::new();
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(speaker) {
                text.extend(self.speaking.map(|_| b'\n'));
                text.extend(speaker.as_bytes());
            }
            text.extend(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(speaker);
        }
        // Only its end is ever shown, and the dialogue can go on without it.
        self.length += text.len() as u64;
        if self.length > TRANSCRIPT_ROOM.0 {
            let _ = empty(self.file);
            self.length = 0;
        }
        let _ = self.file.write_all(&text);
    }
}
