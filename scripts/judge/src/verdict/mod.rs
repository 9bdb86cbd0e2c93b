//! Step 4: runs a solution on a case, and decides what that run was worth.

mod compare;
pub mod excerpt;
pub mod failure;
pub mod overflow;

use crate::program::{Ending, Limits, Outcome, Program};
use crate::run::Runner;
use crate::size::Size;
use crate::workspace::cases::{self, Case};
use crate::workspace::settings::Settings;
use anyhow::{Context, Result};
use compare::Comparison;
use excerpt::Excerpt;
use std::fs;
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    Unchecked,
}

/// A verdict, with its reasons.
pub struct Judgement {
    pub verdict: Verdict,
    /// One line; empty for an accepted run.
    pub cause: String,
    pub cpu: Duration,
    pub memory: Size,
    pub stderr: Vec<u8>,
    /// What to show a person, each part under its title.
    pub evidence: Vec<(&'static str, Excerpt)>,
}

/// All that it takes to judge one solution on any case.
#[derive(Clone)]
pub struct Judge {
    pub solution: Program,
    pub limits: Limits,
    comparison: Comparison,
    checker: Option<Program>,
    interactor: Option<Program>,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unchecked => "UNCHECKED",
        }
    }
}

impl Judgement {
    /// For a case that was never run.
    pub fn new(verdict: Verdict, cause: impl Into<String>) -> Self {
        Self {
            verdict,
            cause: cause.into(),
            cpu: Duration::ZERO,
            memory: Size(0),
            stderr: Vec::new(),
            evidence: Vec::new(),
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    fn showing(mut self, title: &'static str, excerpt: Excerpt) -> Self {
        self.evidence.push((title, excerpt));
        self
    }
}

impl Judge {
    pub fn new(
        settings: &Settings,
        solution: Program,
        checker: Option<Program>,
        interactor: Option<Program>,
    ) -> Self {
        let (limits, comparison) = (settings.limits(), Comparison::new(settings));
        Self { solution, limits, comparison, checker, interactor }
    }

    /// Fails only if the set-up is at fault: a file cannot be read, or a helper breaks down.
    pub fn case(&self, runner: &mut Runner, case: &Case) -> Result<Judgement> {
        let input = cases::normalised(&case.input, &runner.scratch("input"))?;
        let (output, dialogue) = (runner.scratch("output"), runner.scratch("dialogue"));
        let mut limits = self.limits;
        if let Some(answer) = &case.answer {
            let size = fs::metadata(answer)
                .with_context(|| format!("cannot read {}", answer.display()))?
                .len();
            limits.output = limits.output.max(Size(2 * size));
        }
        let (outcome, interactor) = match &self.interactor {
            None => (runner.run(&self.solution, limits, Some(&input), &output)?, None),
            Some(interactor) => {
                fs::write(&output, "")?;
                let interactor = interactor.with_args([&*input, &output]);
                let (outcome, interactor) =
                    runner.converse(&self.solution, limits, interactor, &dialogue)?;
                (outcome, Some(interactor))
            }
        };
        let objection = match interactor.filter(|interactor| interactor.ending != Ending::Dismissed)
        {
            Some(interactor) => self.objection("interactor", &interactor, &[])?,
            None => None,
        };
        let mut judgement = match objection.or_else(|| failure::of(&outcome, limits)) {
            Some(judgement) => judgement,
            None => self.output(runner, &input, &output, case.answer.as_deref())?,
        };
        if !judgement.is_accepted() {
            judgement.evidence.insert(0, ("input", Excerpt::head_of(&input)?));
            if self.interactor.is_some() {
                judgement.evidence.insert(1, ("dialogue", Excerpt::tail_of(&dialogue)?));
            }
        }
        if !outcome.stderr.is_empty() {
            judgement = judgement.showing("stderr", Excerpt::tail(&outcome.stderr));
        }
        Ok(Judgement {
            cpu: outcome.cpu,
            memory: outcome.memory,
            stderr: outcome.stderr,
            ..judgement
        })
    }

    /// Judges the output of a run that ended well.
    fn output(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Judgement> {
        let objection = match (&self.checker, answer) {
            (Some(checker), _) => match self.check(checker, runner, input, output, answer)? {
                Some(judgement) => Some(judgement.showing("printed", Excerpt::head_of(output)?)),
                None => None,
            },
            (None, Some(answer)) => self.comparison.files(answer, output)?.map(|difference| {
                let line = difference.printed.marked_number().expect("a difference has a place");
                Judgement::new(Verdict::WrongAnswer, format!("line {line} differs"))
                    .showing("expected", difference.expected)
                    .showing("printed", difference.printed)
            }),
            (None, None) if self.interactor.is_some() => None,
            (None, None) => Some(
                Judgement::new(Verdict::Unchecked, "there is no expected output")
                    .showing("printed", Excerpt::head_of(output)?),
            ),
        };
        Ok(objection.unwrap_or_else(|| Judgement::new(Verdict::Accepted, "")))
    }

    fn check(
        &self,
        checker: &Program,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Option<Judgement>> {
        let (spare, said) = (runner.scratch("answer"), runner.scratch("checker"));
        let answer = match answer {
            Some(answer) => cases::normalised(answer, &spare)?,
            None => fs::write(&spare, "").map(|()| spare.into())?,
        };
        let checker = checker.with_args([input, output, &answer]);
        let outcome =
            runner.run(&checker, self.limits.for_helper(), None, &said).context("the checker")?;
        self.objection("checker", &outcome, &fs::read(said)?)
    }

    /// Reads a checker's or interactor's exit status as testlib means it.
    fn objection(
        &self,
        role: &'static str,
        outcome: &Outcome,
        stdout: &[u8],
    ) -> Result<Option<Judgement>> {
        if let Ending::Exited(1 | 2 | 4 | 8) = outcome.ending {
            let remarks = Excerpt::tail(&[stdout, &outcome.stderr].concat());
            return Ok(Some(
                Judgement::new(Verdict::WrongAnswer, format!("the {role} rejects it"))
                    .showing(role, remarks),
            ));
        }
        failure::ensure_sound(role, outcome, self.limits.for_helper()).map(|()| None)
    }
}
