//! Judges one solution on one case.

use super::compare::Comparison;
use super::excerpt::Excerpt;
use super::helper::{self, CaseFiles, Opinion};
use super::judgement::{Judgement, Verdict};
use super::streams::Streams;
use super::{failure, mismatch};
use crate::program::{Ending, Limit, Limits, Program};
use crate::run::{Job, Outcome, Runner};
use crate::site::Compare;
use crate::size::Size;
use crate::workspace::Puzzle;
use crate::workspace::cases::{self, Case};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// All that it takes to judge one solution on any case.
#[derive(Clone)]
pub struct Judge {
    pub solution: Program,
    pub limits: Limits,
    pub streams: Streams,
    /// Standard error goes straight to the user, and is no part of the evidence.
    pub shows_stderr: bool,
    comparison: Comparison,
    checker: Option<Program>,
    interactor: Option<Program>,
    source: PathBuf,
}

impl Judge {
    pub fn new(
        puzzle: &Puzzle,
        solution: Program,
        checker: Option<Program>,
        interactor: Option<Program>,
    ) -> Self {
        Self {
            solution,
            limits: puzzle.settings.limits(),
            streams: Streams::new(&puzzle.settings),
            shows_stderr: false,
            comparison: Comparison::new(&puzzle.settings),
            checker,
            interactor,
            source: puzzle.binary.src_path.clone(),
        }
    }

    /// Where the last case's dialogue is, if the puzzle is interactive.
    pub fn transcript(runner: &Runner) -> PathBuf {
        runner.scratch("dialogue")
    }

    /// Fails only if the set-up is at fault: a file cannot be read, or a helper breaks down.
    pub fn case(&self, runner: &mut Runner, case: &Case) -> Result<Judgement> {
        let input = cases::normalised(&case.input, &runner.scratch("input"))?;
        let answer = case.answer.as_deref();
        let mut limits = self.limits;
        if let Some(answer) = answer {
            let file = fs::metadata(answer)
                .with_context(|| format!("cannot read {}", answer.display()))?;
            limits.output = limits.output.max(Size(2 * file.len()));
        }
        let mut job = self.streams.job(runner, "solution", &self.solution, limits, &input)?;
        job.shows_stderr = self.shows_stderr;
        let (outcome, mut judgement) = match &self.interactor {
            Some(interactor) => self.dialogue(runner, job, interactor, &input, answer)?,
            None => self.single_run(runner, job, &input, answer)?,
        };
        if !judgement.is_accepted() {
            runner.ensure_room()?;
            judgement.evidence.insert(0, ("input", Excerpt::head_of(&input)?));
        }
        if !outcome.stderr.is_empty() {
            judgement = judgement.showing("stderr", Excerpt::tail(outcome.stderr.as_bytes()));
        }
        let Outcome { ending, cpu, memory, stderr, .. } = outcome;
        Ok(Judgement { ending, cpu, memory, stderr, ..judgement })
    }

    fn single_run(
        &self,
        runner: &mut Runner,
        mut job: Job,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<(Outcome, Judgement)> {
        // Under `exact`, the answer's file may hold bytes that normalising takes out.
        let is_plain = self.checker.is_none() && self.comparison.compare != Compare::Exact;
        if is_plain && job.output_file.is_none() {
            job.expected = answer.map(Path::to_owned);
        }
        let (outcome, _) = runner.run(&job)?;
        if outcome.is_as_expected {
            return Ok((outcome, Judgement::new(Verdict::Accepted, "")));
        }
        let output = Streams::output_of(&job);
        let failure = failure::of(&outcome, job.limits);
        let is_stdout_judged = failure.is_none() && output == job.stdout;
        let (mut judgement, shows_stdout) = match (failure, &self.streams.output_file) {
            (Some(failure), _) => (failure, true),
            (None, Some(name)) if is_stdout_judged => {
                (Judgement::new(Verdict::WrongAnswer, format!("it wrote no {name}")), true)
            }
            (None, _) => (self.output(runner, input, output, answer)?, !is_stdout_judged),
        };
        if shows_stdout && fs::metadata(&job.stdout)?.len() > 0 {
            judgement = judgement.showing("stdout", Excerpt::tail_of(&job.stdout)?);
        }
        Ok((outcome, judgement))
    }

    fn dialogue(
        &self,
        runner: &mut Runner,
        mut job: Job,
        interactor: &Program,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<(Outcome, Judgement)> {
        let (output, answer) = (runner.scratch("interactor-output"), normalised(runner, answer)?);
        let files = CaseFiles { input, output: &output, answer: answer.as_deref() };
        job.stdout = Self::transcript(runner);
        let (outcome, opinion) = helper::interact(runner, &mut job, interactor, &files)?;
        let has_output = fs::metadata(&output)?.len() > 0 && answer.is_some();
        let of_interactor = opinion.map(|opinion| judgement_of("interactor", &opinion));
        let mut judgement = match (of_interactor, failure::of(&outcome, job.limits)) {
            (Some(rejection), _) if !rejection.is_accepted() => rejection,
            (_, Some(failure)) => failure,
            (Some(acceptance), None) if self.checker.is_none() && !has_output => acceptance,
            (acceptance, None) => {
                let of_output = self.output(runner, input, &output, answer.as_deref())?;
                // Unless there is more to say, the interactor's remark stands: it may be a score.
                acceptance.filter(|_| of_output.cause.is_empty()).unwrap_or(of_output)
            }
        };
        if outcome.ending == Ending::Exceeded(Limit::Wall)
            && judgement.verdict == Verdict::TimeLimit
        {
            judgement.cause += ": is each query flushed?";
        }
        if !judgement.is_accepted() {
            judgement.evidence.insert(0, ("dialogue", Excerpt::tail_of(&job.stdout)?));
        }
        Ok((outcome, judgement))
    }

    /// Judges the output of a run that ended well.
    fn output(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Judgement> {
        let judgement = match (&self.checker, answer) {
            (Some(checker), _) => {
                let answer = normalised(runner, answer)?;
                let files = CaseFiles { input, output, answer: answer.as_deref() };
                let opinion = helper::check(runner, checker, self.limits.for_helper(), &files)?;
                judgement_of("checker", &opinion)
            }
            (None, Some(answer)) => {
                return mismatch::judge(runner, self.comparison, answer, output, &self.source);
            }
            (None, None) => Judgement::new(Verdict::Unchecked, "there is no expected output"),
        };
        if judgement.is_accepted() {
            return Ok(judgement);
        }
        Ok(judgement.showing("printed", Excerpt::head_of(output)?))
    }
}

fn normalised(runner: &Runner, answer: Option<&Path>) -> Result<Option<PathBuf>> {
    let Some(answer) = answer else { return Ok(None) };
    Ok(Some(cases::normalised(answer, &runner.scratch("answer"))?.into_owned()))
}

fn judgement_of(role: &'static str, opinion: &Opinion) -> Judgement {
    let summary = opinion.summary();
    if opinion.accepts {
        return Judgement::new(Verdict::Accepted, summary);
    }
    let rejection = format!("the {role} rejects it");
    if summary.is_empty() {
        return Judgement::new(Verdict::WrongAnswer, rejection);
    }
    Judgement::new(Verdict::WrongAnswer, format!("{rejection}: {summary}"))
        .showing(role, opinion.excerpt())
}
