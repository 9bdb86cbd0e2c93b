//! `run`: builds a solution, and shows all that it prints.

use super::Status;
use super::judging::Judging;
use crate::build::Mode;
use crate::program::Program;
use crate::run::{Input, Runner};
use crate::verdict::{Judge, Streams};
use crate::workspace::cases::{self, Case};
use crate::workspace::{self, Puzzle, matches, unknown};
use crate::{os, report};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, IsTerminal};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
    /// Run on this case's input, or on each that fits a pattern with `*`
    #[arg(long, short, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
    /// Build with debug assertions, overflow checks and default features, and without the site's cfg
    #[arg(long)]
    debug: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let (workspace, puzzle) = workspace::one(args.puzzle.as_deref())?;
    let cases: Option<Vec<Case>> = args.case.map(|name| choose(&puzzle, &name)).transpose()?;
    let builder = super::builder(&workspace)?;
    let solution =
        match builder.solution(&puzzle, if args.debug { Mode::Debug } else { Mode::Quick })? {
            Ok(solution) => solution,
            Err(errors) => return Ok(Status::failed(errors)),
        };
    let (program, mut runner) = (solution.program.clone(), Runner::new()?);
    let Some(cases) = cases else { return on_typed_input(&puzzle, &program, &runner) };
    let judging = match puzzle.settings.interactor {
        Some(_) => Some(Judging::new(&builder, &puzzle, solution)?),
        None => None,
    };
    let mut all_pass = true;
    for case in &cases {
        if cases.len() > 1 {
            report::note(format!("{}:", case.name));
        }
        let status = match &judging {
            Some(judging) => with_interactor(judging.judge.clone(), &mut runner, case)?,
            None => {
                let input = cases::normalised(&case.input, &runner.scratch("input"))?;
                on_file(&puzzle, &program, &runner, &input)?
            }
        };
        all_pass &= status == Status::Passed;
    }
    Ok(Status::of(all_pass))
}

fn choose(puzzle: &Puzzle, pattern: &str) -> Result<Vec<Case>> {
    let all = puzzle.cases()?.cases;
    if !all.iter().any(|case| matches(pattern, &case.name)) {
        bail!(unknown("case", pattern, all.iter().map(|case| &*case.name)));
    }
    Ok(all.into_iter().filter(|case| matches(pattern, &case.name)).collect())
}

fn on_typed_input(puzzle: &Puzzle, program: &Program, runner: &Runner) -> Result<Status> {
    let is_typed = io::stdin().is_terminal();
    if is_typed {
        let (name, key) = (puzzle.name(), os::END_OF_INPUT);
        report::note(format!("{name} is reading what you type; {key} ends the input"));
    }
    if puzzle.settings.input_file.is_some() || puzzle.settings.output_file.is_some() {
        let input = runner.scratch("input");
        os::copy_typed(&mut File::create(&input)?)?;
        return on_file(puzzle, program, runner, &input);
    }
    let mut command = command(puzzle, program)?;
    if !is_typed {
        return Ok(ending(puzzle, command.status().context("cannot start the solution")?));
    }
    // What is typed passes through us, since the solution would not notice a line that was cut.
    let mut solution =
        command.stdin(Stdio::piped()).spawn().context("cannot start the solution")?;
    let (mut stdin, (sender, copied)) =
        (solution.stdin.take().expect("it is piped"), mpsc::channel());
    thread::spawn(move || sender.send(os::copy_typed(&mut stdin)));
    let status = solution.wait()?;
    match copied.try_recv() {
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ending(puzzle, status)),
    }
}

fn on_file(puzzle: &Puzzle, program: &Program, runner: &Runner, input: &Path) -> Result<Status> {
    // A LeetCode puzzle prints its result when it is given no file for it.
    let streams = Streams { has_result_file: false, ..Streams::new(&puzzle.settings) };
    let job = streams.job(runner, "solution", program, puzzle.settings.limits(), input)?;
    let stdin: Stdio = match &job.input {
        Input::File(input) => File::open(input)?.into(),
        _ => Stdio::null(),
    };
    let status = command(puzzle, &job.program)?.stdin(stdin).status();
    let status = ending(puzzle, status.context("cannot start the solution")?);
    match job.output_file.zip(streams.output_file) {
        Some((file, _)) if file.is_file() => show(&file)?,
        Some((_, name)) => report::note(format!("it wrote no {name}")),
        None => {}
    }
    Ok(status)
}

/// The limits apply here, or a deadlock would never end.
fn with_interactor(mut judge: Judge, runner: &mut Runner, case: &Case) -> Result<Status> {
    judge.shows_stderr = true;
    let judgement = judge.case(runner, case);
    if Judge::transcript(runner).exists() {
        show(&Judge::transcript(runner))?;
    }
    let judgement = judgement?;
    report::note(format!("{} {}", judgement.verdict.code(), judgement.cause));
    Ok(Status::of(judgement.is_accepted()))
}

fn command(puzzle: &Puzzle, program: &Program) -> Result<Command> {
    os::set_stack(puzzle.settings.limits().stack)?;
    let mut command = program.command();
    os::end_with_tool(&mut command);
    Ok(command)
}

fn ending(puzzle: &Puzzle, status: ExitStatus) -> Status {
    if status.success() {
        return Status::Passed;
    }
    Status::failed(format!("{} ended with {status}", puzzle.name()))
}

fn show(file: &Path) -> io::Result<()> {
    let mut file = cases::open(file)?;
    while let piece @ [_, ..] = file.fill_buf()? {
        report::verbatim(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(())
}
