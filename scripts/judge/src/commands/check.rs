//! `check`: builds puzzles, and judges them on their cases.

use super::{Status, watch};
use crate::build::{self, Profile};
use crate::report::{self, Progress, Table, Tally};
use crate::run::Program;
use crate::verdict::overflow::Probe;
use crate::verdict::pool::Pool;
use crate::verdict::{Judge, Ruling, Verdict};
use crate::workspace::cases::{self, Case};
use crate::workspace::{Puzzle, Workspace, unknown};
use anyhow::{Context, Result};
use std::iter;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

/// How many of a puzzle's failures are shown in full. The others have their row.
const SHOWN_IN_FULL: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in, or else all
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// Judge only this case; may be repeated
    #[arg(long = "case", short, value_name = "NAME", allow_hyphen_values = true)]
    cases: Vec<String>,
    /// Cases to run at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Judge again whenever a source file or a case changes
    #[arg(long, short)]
    watch: bool,
    /// Print one JSON object a line for each case
    #[arg(long)]
    json: bool,
}

struct Round<'a> {
    workspace: &'a Workspace,
    pool: Pool,
    table: Table,
    tally: Tally,
}

pub fn run(args: Args) -> Result<Status> {
    if args.watch {
        return watch::forever(&args.puzzles, |workspace| check(workspace, &args));
    }
    check(&Workspace::load()?, &args)
}

fn check(workspace: &Workspace, args: &Args) -> Result<Status> {
    let (puzzles, cases) = select(workspace, args)?;
    for orphan in workspace.orphans() {
        report::note(format!(
            "{} belongs to no crate, so it is not judged",
            workspace.relative(&orphan).display()
        ));
    }
    let built = build::solutions(&puzzles, Profile::Release)?;
    let table = Table::new(args.json, cases.iter().flatten());
    let mut round = Round { workspace, pool: Pool::new(args.jobs), table, tally: Tally::new() };
    let mut unfinished = 0;
    for ((puzzle, cases), built) in iter::zip(&puzzles, &cases).zip(built) {
        table.heading(puzzle.name());
        if cases.is_empty() {
            report::note(format!(
                "{} has no cases: add one with `{}`",
                puzzle.name(),
                report::command(["add", puzzle.name()])
            ));
        }
        match built {
            Err(errors) => round.reject(puzzle, cases, &errors),
            Ok(solution) => {
                if let Err(error) = round.judge(puzzle, cases, solution) {
                    report::error(&error);
                    unfinished += 1;
                }
            }
        }
    }
    let without_cases = cases.iter().filter(|cases| cases.is_empty()).count();
    table.summary(&round.tally, without_cases, unfinished);
    let all_pass = round.tally.keys().all(|&verdict| verdict == Verdict::Accepted);
    Ok(match unfinished {
        0 if all_pass && without_cases == 0 => Status::Passed,
        0 => Status::Failed,
        _ => Status::Broken,
    })
}

/// The puzzles to judge, and the cases of each.
fn select(workspace: &Workspace, args: &Args) -> Result<(Vec<Puzzle>, Vec<Vec<Case>>)> {
    let mut chosen: Vec<(Puzzle, Vec<Case>)> = Vec::new();
    for puzzle in workspace.puzzles(&args.puzzles)? {
        let folder = cases::list(&puzzle.testdata)?;
        for stray in folder.strays {
            report::note(format!(
                "{} is not judged: a case is NAME.in with NAME.out",
                workspace.relative(&stray).display()
            ));
        }
        chosen.push((puzzle, folder.cases));
    }
    if !args.cases.is_empty() {
        let names = || chosen.iter().flat_map(|(_, cases)| cases).map(|case| &*case.name);
        if let Some(missing) = args.cases.iter().find(|&wanted| names().all(|name| name != wanted))
        {
            return Err(unknown("case", missing, names()));
        }
        chosen.retain_mut(|(_, cases)| {
            cases.retain(|case| args.cases.contains(&case.name));
            !cases.is_empty()
        });
    }
    Ok(chosen.into_iter().unzip())
}

impl Round<'_> {
    fn judge(&mut self, puzzle: &Puzzle, cases: &[Case], solution: Program) -> Result<()> {
        let (name, judge) = (puzzle.name(), Judge::new(puzzle, solution)?);
        let [mut failed, mut talkative]: [Vec<(&Case, Ruling)>; 2] = Default::default();
        let mut progress = Progress::start();
        let mut show_progress =
            |done: usize| progress.show(format_args!("judging {name}: {done} of {}", cases.len()));
        show_progress(0);
        self.pool.each(
            cases.len(),
            |runner, index| {
                judge
                    .case(runner, &cases[index])
                    .with_context(|| format!("{name} {}", cases[index].name))
            },
            |index, ruling| {
                self.table.row(name, &cases[index].name, &ruling);
                show_progress(index + 1);
                *self.tally.entry(ruling.verdict).or_default() += 1;
                let shown = if ruling.is_accepted() { &mut talkative } else { &mut failed };
                if shown.len() < SHOWN_IN_FULL && !ruling.evidence.is_empty() {
                    shown.push((&cases[index], ruling));
                }
                ControlFlow::Continue(())
            },
        )?;
        drop(progress);
        let mut probe = Probe::new(self.workspace, puzzle, &judge);
        let shown = if failed.is_empty() { talkative } else { failed };
        for (case, ruling) in &shown {
            let overflow = probe.examine(self.pool.runner()?, case, ruling)?;
            self.table.detail(&report::evidence(name, &case.name, ruling, overflow));
        }
        if !shown.is_empty() {
            self.table.detail("");
        }
        Ok(())
    }

    fn reject(&mut self, puzzle: &Puzzle, cases: &[Case], errors: &str) {
        let ruling = Ruling::new(Verdict::CompileError, errors.lines().next().unwrap_or_default());
        for case in cases {
            self.table.row(puzzle.name(), &case.name, &ruling);
            *self.tally.entry(ruling.verdict).or_default() += 1;
        }
        self.table.compile_errors(errors);
    }
}
