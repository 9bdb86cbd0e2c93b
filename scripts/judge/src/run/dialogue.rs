//! An interactive run: a solution and its interactor, with a relay that notes what they say.
//!
//! Each side spends much of its time waiting for the other, which is no fault. Only a *silence*,
//! when neither computes nor speaks, is lost time, and it is charged to the side that ends it.

use super::monitor::{Monitor, TICK, Ticker};
use super::protocol::{Job, Outcome};
use crate::os::{self, Events};
use crate::program::{Ending, Limit, Program, WALL_FACTOR};
use crate::size::Size;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, PipeReader, PipeWriter, Read, Seek, Write};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{mem, thread};

/// An index into each pair below.
type Side = usize;
const SOLUTION: Side = 0;
const INTERACTOR: Side = 1;
const LABELS: [&str; 2] = ["solution > ", "judge    < "];
/// The exit statuses with which each side has no objection: testlib's 0 and 7, and Kattis's 42.
const GOOD_STATUSES: [&[i32]; 2] = [&[0], &[0, 7, 42]];

/// How long an interactor may take to object after the solution has crashed. The usual cause of
/// that is a reply such as `-1` to a wrong move, and then the wrong move is the verdict.
const TIME_TO_OBJECT: Duration = Duration::from_millis(200);
/// A transcript starts again past this length. A report shows only its end.
const LONGEST_TRANSCRIPT: Size = Size::mb(64);

struct Dialogue<'a, 'file> {
    events: &'a mut Events,
    monitors: [Monitor; 2],
    /// Keeps the other side from seeing the end of this side's output.
    held_open: [Option<PipeWriter>; 2],
    transcript: &'a Mutex<Transcript<'file>>,
}

struct Transcript<'file> {
    file: BufWriter<&'file File>,
    length: u64,
    /// Who is in the middle of a line.
    speaking: Option<Side>,
    /// Who spoke first since this was last taken.
    first_speaker: Option<Side>,
    said: [Size; 2],
}

/// How the solution ended, then the interactor.
pub fn run(
    events: &mut Events,
    job: &Job,
    interactor: &Program,
    mut transcript: &File,
) -> Result<[Outcome; 2]> {
    // A long silence is nearly always a deadlock, which should be reported soon. If it was the
    // interactor's sleep instead, the dialogue is run again, with the time that a helper may take.
    let outcomes = attempt(events, job, interactor, transcript, job.limits.time * WALL_FACTOR)?;
    if outcomes[SOLUTION].ending != Ending::Stopped
        || outcomes[INTERACTOR].ending != Ending::Exceeded(Limit::Wall)
    {
        return Ok(outcomes);
    }
    transcript.set_len(0)?;
    transcript.rewind()?;
    attempt(events, job, interactor, transcript, job.limits.for_helper().time)
}

fn attempt(
    events: &mut Events,
    job: &Job,
    interactor: &Program,
    file: &File,
    longest_silence: Duration,
) -> Result<[Outcome; 2]> {
    let start = |program: &Program, limits| -> Result<(Monitor, PipeWriter, PipeReader)> {
        let ((stdin, to), (from, stdout)) = (io::pipe()?, io::pipe()?);
        Ok((
            Monitor::start(program, limits, stdin.into(), stdout.into(), job.shows_stderr)?,
            to,
            from,
        ))
    };
    let (solution, to_solution, from_solution) = start(&job.program, job.limits)?;
    let (interactor, to_interactor, from_interactor) =
        start(interactor, job.limits.for_helper()).context("the interactor")?;
    let transcript = &Mutex::new(Transcript {
        file: BufWriter::new(file),
        length: 0,
        speaking: None,
        first_speaker: None,
        said: [Size(0); 2],
    });
    let held_open = [Some(to_interactor.try_clone()?), Some(to_solution.try_clone()?)];
    let dialogue = Dialogue { events, monitors: [solution, interactor], held_open, transcript };
    thread::scope(|scope| {
        scope.spawn(move || relay(from_solution, to_interactor, SOLUTION, transcript));
        scope.spawn(move || relay(from_interactor, to_solution, INTERACTOR, transcript));
        let outcomes = dialogue.follow(longest_silence);
        // The relays go on while anything holds their pipes.
        os::end_strays();
        outcomes
    })
}

impl Dialogue<'_, '_> {
    /// Waits for both sides. One sees the end of its input only if the other has ended well, so
    /// that a crash is never mistaken for the failure that it would cause across the pipe.
    fn follow(mut self, longest_silence: Duration) -> Result<[Outcome; 2]> {
        let mut outcomes: [Option<Outcome>; 2] = [None, None];
        // Once one side has failed, when to stop the other.
        let mut deadline: Option<Instant> = None;
        let (mut ticker, mut silence) = (Ticker::start(), Duration::ZERO);
        loop {
            let running: &[Side] = match outcomes {
                [Some(solution), Some(interactor)] => return Ok([solution, interactor]),
                [None, None] => &[SOLUTION, INTERACTOR],
                [None, _] => &[SOLUTION],
                [_, None] => &[INTERACTOR],
            };
            self.wait(running[0])?;
            if let Some(elapsed) = ticker.tick() {
                let is_silent = self.measure(running, &mut silence);
                match *running {
                    _ if !is_silent => {}
                    [alone] => self.monitors[alone].idle += elapsed,
                    _ if silence > longest_silence => return self.end_silence(longest_silence),
                    _ => silence += elapsed,
                }
            }
            for &side in running {
                let monitor = &mut self.monitors[side];
                // An interactor that is computing, or waiting for a core, may still object.
                let is_late = deadline.is_some_and(|deadline| deadline <= Instant::now())
                    && !(side == INTERACTOR && monitor.is_busy);
                if !(is_late || monitor.process.has_ended()? || monitor.must_stop()) {
                    continue;
                }
                monitor.collect_stderr()?;
                match outcomes[side].insert(monitor.finish()?).ending {
                    Ending::Exited(status) if GOOD_STATUSES[side].contains(&status) => {
                        self.held_open[side] = None;
                    }
                    _ if side == SOLUTION => deadline = Some(Instant::now() + TIME_TO_OBJECT),
                    _ => deadline = Some(Instant::now()),
                }
            }
        }
    }

    fn wait(&mut self, side: Side) -> Result<()> {
        let pipes = self.monitors.each_ref().map(Monitor::stderr_pipe);
        self.events.wait(&self.monitors[side].process, pipes, TICK)?;
        let said = lock(self.transcript).said;
        for side in [SOLUTION, INTERACTOR] {
            self.monitors[side].printed = said[side];
            self.monitors[side].collect_stderr()?;
        }
        Ok(())
    }

    /// Tells whether all was silent since the last call. If a side spoke, it is charged for the
    /// `silence` before that.
    fn measure(&mut self, running: &[Side], silence: &mut Duration) -> bool {
        running.iter().for_each(|&side| self.monitors[side].measure());
        if let Some(side) = lock(self.transcript).first_speaker.take() {
            self.monitors[side].idle += mem::take(silence);
            return false;
        }
        !self.monitors.iter().any(|monitor| monitor.is_busy) && !os::has_busy_thread()
    }

    /// Finds out whose fault an endless silence is, by closing the interactor's input. If it was
    /// waiting for the solution, it wakes at once. If not, it is asleep.
    fn end_silence(mut self, silence: Duration) -> Result<[Outcome; 2]> {
        let solution = self.monitors[SOLUTION].finish()?;
        self.held_open[SOLUTION] = None;
        // Short, so that a sleep is unlikely to end just then.
        let time_to_wake = (silence / 100).max(3 * TICK);
        let (mut ticker, mut waited, mut is_asleep) = (Ticker::start(), Duration::ZERO, true);
        while is_asleep && waited < time_to_wake {
            self.wait(INTERACTOR)?;
            let interactor = &mut self.monitors[INTERACTOR];
            interactor.measure();
            is_asleep = !interactor.is_busy && !interactor.process.has_ended()?;
            waited += ticker.tick().filter(|_| !os::has_busy_thread()).unwrap_or_default();
        }
        let mut outcomes = [solution, self.monitors[INTERACTOR].finish()?];
        let at_fault = if is_asleep { INTERACTOR } else { SOLUTION };
        outcomes[at_fault].ending = Ending::Exceeded(Limit::Wall);
        outcomes[1 - at_fault].ending = Ending::Stopped;
        Ok(outcomes)
    }
}

fn relay(mut from: PipeReader, mut to: PipeWriter, side: Side, transcript: &Mutex<Transcript>) {
    let mut buffer = [0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        // The dialogue can go on without its transcript.
        let _ = lock(transcript).note(side, &buffer[..length]);
        // A side that has left is no error: the other may still have a line to finish.
        let _ = to.write_all(&buffer[..length]);
    }
}

fn lock<'a, 'file>(transcript: &'a Mutex<Transcript<'file>>) -> MutexGuard<'a, Transcript<'file>> {
    transcript.lock().expect("no relay panics")
}

impl Transcript<'_> {
    fn note(&mut self, side: Side, said: &[u8]) -> io::Result<()> {
        self.first_speaker.get_or_insert(side);
        self.said[side].0 += said.len() as u64;
        if self.length > LONGEST_TRANSCRIPT.0 {
            self.file.rewind()?;
            self.file.get_ref().set_len(0)?;
            self.length = 0;
        }
        let mut text: Vec<u8> = Vec::new();
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(side) {
                text.extend(self.speaking.map(|_| b'\n'));
                text.extend_from_slice(LABELS[side].as_bytes());
            }
            text.extend_from_slice(line);
            self.speaking = (!line.ends_with(b"\n")).then_some(side);
        }
        self.length += text.len() as u64;
        self.file.write_all(&text)
    }
}
