//! Generates one input, and judges the solution on it.

use super::plan::Recipe;
use crate::program::{Ending, Limit, Limits, Program};
use crate::run::{Input, Job, Runner};
use crate::verdict::{Judge, Judgement, Streams, Verdict, failure, overflow};
use crate::workspace::cases::{self, Case};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone)]
pub struct Stress {
    pub judge: Judge,
    pub generator: Program,
    pub brute: Option<Program>,
    /// The brute force is too slow past this, at any size but the first.
    pub brute_time: Duration,
    /// The solution with overflow checks, for when nothing can tell that an answer is wrong.
    pub checked_solution: Option<Program>,
    pub helper_limits: Limits,
}

pub enum Attempt {
    Passed(Judgement),
    Failed(Counterexample),
    TooLong,
    BruteTooSlow,
}

pub struct Counterexample {
    pub recipe: Recipe,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub judgement: Judgement,
}

impl Stress {
    /// Skips an input of more than `most_bytes`.
    pub(super) fn attempt(
        &self,
        runner: &mut Runner,
        recipe: Recipe,
        most_bytes: u64,
    ) -> Result<Attempt> {
        let input = self.generate(runner, recipe)?;
        if fs::metadata(&input)?.len() > most_bytes {
            return Ok(Attempt::TooLong);
        }
        let mut answer: Option<PathBuf> = None;
        if let Some(brute) = &self.brute {
            answer = self.solve(runner, brute, &input, recipe.size)?;
            if answer.is_none() {
                return Ok(Attempt::BruteTooSlow);
            }
        }
        let case = Case { name: String::new(), input, answer };
        let mut judgement = self.judge.case(runner, &case)?;
        if matches!(judgement.verdict, Verdict::Accepted | Verdict::Unchecked) {
            match self.overflow(runner, &case)? {
                Some(overflow) => judgement = overflow,
                None => return Ok(Attempt::Passed(judgement)),
            }
        }
        let answer = case.answer.as_deref().map(cases::read).transpose()?;
        Ok(Attempt::Failed(Counterexample {
            recipe,
            input: fs::read(case.input)?,
            answer,
            judgement,
        }))
    }

    fn generate(&self, runner: &mut Runner, recipe: Recipe) -> Result<PathBuf> {
        let generator =
            self.generator.with_args([recipe.seed.to_string(), recipe.size.to_string()]);
        let job =
            Job::new(generator, self.helper_limits, Input::Nothing, runner.scratch("generated"));
        let (outcome, _) = runner.run(&job).context("the generator")?;
        if outcome.ending != Ending::Exited(0) {
            return Err(failure::of_helper("generator", &outcome, job.limits));
        }
        Ok(cases::normalised(&job.stdout, &runner.scratch("normalised"))?.into_owned())
    }

    /// The file with the brute force's answer, unless the input is too much for it.
    fn solve(
        &self,
        runner: &mut Runner,
        brute: &Program,
        input: &Path,
        size: u8,
    ) -> Result<Option<PathBuf>> {
        let time = if size > 1 { self.brute_time } else { self.helper_limits.time };
        let limits = Limits { time, ..self.helper_limits };
        let mut job = self.judge.streams.job(runner, "brute", brute, limits, input)?;
        // It may use the standard streams even where the solution has named files.
        job.input = Input::File(input.to_owned());
        let (outcome, _) = runner.run(&job).context("the brute force")?;
        match outcome.ending {
            Ending::Exited(0) => Ok(Some(Streams::output_of(&job).to_owned())),
            Ending::Exceeded(Limit::Cpu | Limit::Wall | Limit::Memory) if size > 1 => Ok(None),
            _ => Err(failure::of_helper("brute force", &outcome, limits)),
        }
    }

    fn overflow(&self, runner: &mut Runner, case: &Case) -> Result<Option<Judgement>> {
        let Some(checked) = &self.checked_solution else { return Ok(None) };
        let mut judge = self.judge.clone();
        (judge.solution, judge.limits) = (checked.clone(), self.helper_limits);
        let judgement = Judgement { is_from_debug_build: true, ..judge.case(runner, case)? };
        Ok(overflow::panic(&judgement.stderr).is_some().then_some(judgement))
    }
}

impl Counterexample {
    /// With the same verdict, hint and ending, and for a panic at the same place.
    pub(super) fn fails_like(&self, other: &Judgement) -> bool {
        let own = &self.judgement;
        let [own_panic, other_panic] = [own, other].map(|one| Some(failure::panic(&one.stderr)?.0));
        (own.verdict, &own.hint, &own.ending, own_panic)
            == (other.verdict, &other.hint, &other.ending, other_panic)
    }
}
