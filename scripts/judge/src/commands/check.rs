//! `check`: builds puzzles, and judges them on their cases.

use super::judging::Judging;
use super::{Status, watch};
use crate::build::{Builder, Built, Mode, Solution};
use crate::report::{self, Progress, Table, Tally};
use crate::run::pool::Pool;
use crate::verdict::{Judgement, Verdict};
use crate::workspace::cases::Case;
use crate::workspace::{self, Binary, Puzzle, Selection, Workspace, matches, unknown};
use anyhow::{Context, Error, Result, ensure};
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

/// How many of a puzzle's failures are shown in full. The others have their row.
const SHOWN_IN_FULL: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Puzzles, packages, source files or patterns with `*` [default: those of this folder]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// Judge only this case, or those that fit a pattern with `*`; may be repeated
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
    /// Build with debug assertions, overflow checks and default features, and without the site's cfg
    #[arg(long)]
    debug: bool,
}

/// A puzzle, and those of its cases that were asked for.
struct Task {
    puzzle: Puzzle,
    cases: Vec<Case>,
}

struct Round {
    pool: Pool,
    table: Table,
    tally: Tally,
    without_cases: usize,
    unfinished: usize,
}

pub fn run(args: Args) -> Result<Status> {
    let select = || {
        let selections = workspace::several(&args.puzzles)?;
        ensure!(
            !selections.is_empty(),
            "there are no puzzles here yet: add one with `{} new NAME`",
            report::tool()
        );
        Ok(selections)
    };
    if args.watch {
        return watch::forever(select, |selections, sources| check(selections, &args, sources));
    }
    check(&select()?, &args, &mut BTreeSet::new())
}

/// Adds the files that the compiler read to `sources`.
fn check(
    selections: &[Result<Selection>],
    args: &Args,
    sources: &mut BTreeSet<PathBuf>,
) -> Result<Status> {
    // A puzzle or a workspace that cannot be read is reported at the end, and stops no other.
    let mut broken: Vec<String> =
        selections.iter().filter_map(|one| Some(format!("{:#}", one.as_ref().err()?))).collect();
    let mut plans: Vec<(&Workspace, Vec<Task>)> = Vec::new();
    for Selection { workspace, binaries } in selections.iter().flatten() {
        for orphan in workspace.orphans() {
            report::note(format!("{orphan} belongs to no binary, so it is not used"));
        }
        let tasks = binaries.iter().filter_map(|binary| {
            task(workspace, binary).map_err(|error| broken.push(format!("{error:#}"))).ok()
        });
        plans.push((workspace, tasks.collect()));
    }
    if broken.is_empty() {
        ensure_known(&args.cases, plans.iter().flat_map(|(_, tasks)| tasks))?;
    }
    for (_, tasks) in plans.iter_mut().filter(|_| !args.cases.is_empty()) {
        tasks.retain_mut(|task| {
            task.cases.retain(|case| args.cases.iter().any(|wanted| matches(wanted, &case.name)));
            !task.cases.is_empty()
        });
    }

    let cases = plans.iter().flat_map(|(_, tasks)| tasks).flat_map(|task| &task.cases);
    let mut round = Round {
        pool: Pool::new(args.jobs),
        table: Table::new(args.json, cases),
        tally: Tally::new(),
        without_cases: 0,
        unfinished: broken.len(),
    };
    for (workspace, tasks) in &plans {
        let builder = super::builder(workspace)?;
        let puzzles: Vec<&Puzzle> = tasks.iter().map(|task| &task.puzzle).collect();
        let built = builder.solutions(&puzzles, if args.debug { Mode::Debug } else { Mode::Quick });
        for (task, built) in tasks.iter().zip(built) {
            if let Err(error) = round.take(&builder, task, built, args.debug) {
                report::error(&error);
                round.unfinished += 1;
            }
        }
        sources.extend(builder.sources());
    }
    broken.dedup();
    for error in broken {
        report::error(&Error::msg(error));
    }
    round.table.summary(&round.tally, round.without_cases, round.unfinished);
    let all_pass = round.tally.keys().all(|&verdict| verdict == Verdict::Accepted);
    Ok(match round.unfinished {
        0 if all_pass && round.without_cases == 0 => Status::Passed,
        0 => Status::Failed,
        _ => Status::Broken,
    })
}

fn task(workspace: &Workspace, binary: &Binary) -> Result<Task> {
    let puzzle = workspace.open(binary)?;
    let folder = puzzle.cases()?;
    for stray in folder.strays {
        let stray = workspace.relative(&stray).display();
        report::note(format!("{stray} is not judged: a case is NAME.in with NAME.out"));
    }
    Ok(Task { puzzle, cases: folder.cases })
}

fn ensure_known<'a>(
    wanted: &[String],
    tasks: impl Iterator<Item = &'a Task> + Clone,
) -> Result<()> {
    let names = || tasks.clone().flat_map(|task| &task.cases).map(|case| &*case.name);
    match wanted.iter().find(|wanted| !names().any(|name| matches(wanted, name))) {
        Some(missing) => Err(unknown("case", missing, names())),
        None => Ok(()),
    }
}

impl Round {
    fn take(
        &mut self,
        builder: &Builder,
        task: &Task,
        built: Result<Built>,
        is_debug: bool,
    ) -> Result<()> {
        let Task { puzzle, cases } = task;
        self.table.heading(puzzle.name());
        if cases.is_empty() {
            self.without_cases += 1;
            let add = report::command(["add", puzzle.name()]);
            report::note(match puzzle.is_interactive() && puzzle.settings.interactor.is_none() {
                true => format!(
                    "{} is interactive, and has no `interactor` to be judged by",
                    puzzle.name()
                ),
                false => format!("{} has no cases: add one with `{add}`", puzzle.name()),
            });
        }
        match built? {
            Ok(solution) => {
                // A debug build is not the site's in any case, so it is never built again.
                let solution = Solution { is_quick: solution.is_quick && !is_debug, ..solution };
                let judging = Judging::new(builder, puzzle, solution)?;
                self.judge(builder.workspace, judging, task, is_debug)
            }
            Err(errors) => {
                self.reject(task, &errors);
                Ok(())
            }
        }
    }

    fn judge(
        &mut self,
        workspace: &Workspace,
        mut judging: Judging,
        Task { puzzle, cases }: &Task,
        is_debug: bool,
    ) -> Result<()> {
        let name = puzzle.name();
        let [mut failed, mut talkative]: [Vec<(&Case, Judgement)>; 2] = Default::default();
        let mut progress = Progress::start();
        let mut show_progress =
            |done: usize| progress.show(format_args!("judging {name}: {done} of {}", cases.len()));
        show_progress(0);
        self.pool.each(
            cases.len(),
            |runner, index| {
                judging
                    .case(runner, &cases[index])
                    .with_context(|| format!("{name} {}", cases[index].name))
            },
            |index, judgement| {
                self.table.row(name, &cases[index].name, &judgement);
                show_progress(index + 1);
                *self.tally.entry(judgement.verdict).or_default() += 1;
                let shown = if judgement.is_accepted() { &mut talkative } else { &mut failed };
                if shown.len() < SHOWN_IN_FULL && !judgement.evidence.is_empty() {
                    shown.push((
                        &cases[index],
                        Judgement { is_from_debug_build: is_debug, ..judgement },
                    ));
                }
                ControlFlow::Continue(())
            },
        )?;
        drop(progress);
        let shown = if failed.is_empty() { talkative } else { failed };
        let mut unexplained: Vec<&Judgement> = Vec::new();
        for (case, judgement) in &shown {
            let overflow = judging.overflow(self.pool.runner()?, case, judgement)?;
            unexplained.extend(overflow.is_none().then_some(judgement));
            self.table.detail(&report::evidence(name, &case.name, judgement, overflow));
        }
        if let Some(hints) = report::hints(workspace, puzzle, unexplained) {
            self.table.detail(&hints);
        }
        if !shown.is_empty() {
            self.table.detail("");
        }
        Ok(())
    }

    fn reject(&mut self, Task { puzzle, cases }: &Task, errors: &str) {
        let judgement =
            Judgement::new(Verdict::CompileError, errors.lines().next().unwrap_or_default());
        for case in cases {
            self.table.row(puzzle.name(), &case.name, &judgement);
            *self.tally.entry(judgement.verdict).or_default() += 1;
        }
        self.table.compile_errors(errors);
    }
}
