//! Judges a puzzle's cases, and makes the further builds that some verdicts call for.

use crate::build::{Builder, Built, Mode, Solution};
use crate::program::Program;
use crate::run::Runner;
use crate::verdict::overflow::{self, Overflow};
use crate::verdict::{Judge, Judgement, Verdict};
use crate::workspace::Puzzle;
use crate::workspace::cases::Case;
use crate::workspace::settings::Helper;
use anyhow::{Result, anyhow};
use std::sync::OnceLock;

/// A quick build gets this fraction of the time limit. Beyond that, its time might mislead.
const QUICK_SHARE: u32 = 10;

pub struct Judging<'a> {
    builder: &'a Builder<'a>,
    puzzle: &'a Puzzle,
    pub judge: Judge,
    /// Makes the site's exact build, if the judge has only a quick one.
    rebuild: Option<Box<dyn Fn() -> Result<Built> + Sync + 'a>>,
    exact: OnceLock<Result<Program>>,
    with_overflow_checks: Option<Built>,
}

impl<'a> Judging<'a> {
    /// Builds the checker and the interactor, if the puzzle has them.
    pub fn new(builder: &'a Builder, puzzle: &'a Puzzle, solution: Solution) -> Result<Self> {
        Self::rebuilding(builder, puzzle, solution, || builder.solution(puzzle, Mode::Site))
    }

    /// `rebuild` makes the exact build of a quick `solution`.
    pub fn rebuilding(
        builder: &'a Builder,
        puzzle: &'a Puzzle,
        solution: Solution,
        rebuild: impl Fn() -> Result<Built> + Sync + 'a,
    ) -> Result<Self> {
        let settings = &puzzle.settings;
        let build = |role: &str, helper: &Option<Helper>| {
            helper.as_ref().map(|helper| builder.helper(puzzle, role, helper)).transpose()
        };
        let checker = build("checker", &settings.checker)?;
        let interactor = build("interactor", &settings.interactor)?;
        Ok(Self {
            builder,
            puzzle,
            judge: Judge::new(puzzle, solution.program, checker, interactor),
            rebuild: solution.is_quick.then(|| Box::new(rebuild) as _),
            exact: OnceLock::new(),
            with_overflow_checks: None,
        })
    }

    /// A quick build decides only what does not depend on its speed, its memory or its stack.
    pub fn case(&self, runner: &mut Runner, case: &Case) -> Result<Judgement> {
        let Some(rebuild) = &self.rebuild else { return self.judge.case(runner, case) };
        let mut judge = self.judge.clone();
        if self.exact.get().is_none() {
            judge.limits.time /= QUICK_SHARE;
            if let Ok(judgement) = judge.case(runner, case)
                && !matches!(judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
                && (judgement.verdict != Verdict::RuntimeError
                    || judgement.cause.starts_with("panicked"))
            {
                return Ok(judgement);
            }
        }
        let exact =
            self.exact.get_or_init(|| Ok(rebuild()?.map_err(|errors| anyhow!(errors))?.program));
        judge.solution = exact.as_ref().map_err(|error| anyhow!("{error:#}"))?.clone();
        judge.limits = self.judge.limits;
        judge.case(runner, case)
    }

    /// Looks for integer overflow, which a release build hides, behind a failed case.
    pub fn overflow(
        &mut self,
        runner: &mut Runner,
        case: &Case,
        judgement: &Judgement,
    ) -> Result<Option<Overflow>> {
        if !matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            return Ok(None);
        }
        let Some(checked) = self.with_overflow_checks()? else { return Ok(None) };
        overflow::find(&self.judge, &checked, &self.builder.workspace.root, runner, case)
    }

    /// The solution as built to panic on overflow, unless it does not compile that way.
    pub fn with_overflow_checks(&mut self) -> Result<Option<Program>> {
        let built = match &mut self.with_overflow_checks {
            Some(built) => built,
            unbuilt => unbuilt.insert(self.builder.solution(self.puzzle, Mode::OverflowChecks)?),
        };
        Ok(built.as_ref().ok().map(|solution| solution.program.clone()))
    }
}
