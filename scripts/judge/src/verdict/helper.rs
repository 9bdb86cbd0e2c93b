//! Calls checkers and interactors, and reads their opinion of a solution.
//!
//! | | Checker | Interactor | Accepts with | Rejects with |
//! |---|---|---|---|---|
//! | testlib | `INPUT OUTPUT ANSWER` | `INPUT OUTPUT [ANSWER]` | 0, 7 | 1, 2, 4, 8 |
//! | Kattis | `INPUT ANSWER FEEDBACK/ < OUTPUT` | `INPUT ANSWER FEEDBACK/` | 42 | 43 |
//!
//! A helper is called in testlib's way first. One written for Kattis then gives itself away: it
//! breaks down for lack of a feedback folder, or it is a checker that reads its standard input,
//! or an interactor that ends with 42 or 43. It is then called again in Kattis's way, and that
//! call counts if it ends with 42 or 43.

use super::excerpt::{self, Excerpt};
use super::failure;
use crate::program::{Ending, Limits, Program};
use crate::run::{Input, Job, Outcome, Runner};
use anyhow::{Context, Result};
use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

/// What interpreters print when a script cannot be run, or crashes. They then exit with 1 or 2,
/// which would otherwise read as a rejection.
const CRASH_MARKS: [&str; 14] = [
    "\nTraceback (most recent call last):", // Python
    "\n  File \"",
    ": can't open file '",
    ": Syntax error: ", // sh
    ": syntax error",
    ": cannot open ",
    "\nNode.js v",
    "\nException in thread \"", // Java
    "\nError: Could not find or load main class",
    "\nError: Unable to access jarfile",
    "\nerror: compilation failed",
    "Error)\n",           // Ruby
    "\nstack traceback:", // Lua
    "\ngoroutine 1 [",    // Go
];
/// A Python script may reject an output with `assert`, or by finding it cut short.
const REJECTING_EXCEPTIONS: [&str; 2] = ["\nAssertionError", "\nEOFError"];

pub struct CaseFiles<'a> {
    pub input: &'a Path,
    /// What the checker judges, and what the interactor may write.
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

pub struct Opinion {
    pub accepts: bool,
    pub remarks: String,
}

impl Opinion {
    /// The remark that gives the score or says what is wrong, or else the last one.
    pub fn summary(&self) -> String {
        let lines = || self.remarks.lines().map(str::trim).filter(|line| !line.is_empty());
        let keyword = if self.accepts { "score" } else { "wrong" };
        let telling = lines().rfind(|line| line.to_lowercase().contains(keyword));
        format!("{:.200}", telling.or(lines().next_back()).unwrap_or_default())
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::tail(self.remarks.as_bytes())
    }
}

/// Fails if the checker does.
pub fn check(
    runner: &mut Runner,
    checker: &Program,
    limits: Limits,
    files: &CaseFiles,
) -> Result<Opinion> {
    let (blank, stdout) = (runner.scratch("blank"), runner.scratch("checker"));
    let no_answer = runner.scratch("no-answer");
    if !blank.exists() {
        fs::write(&no_answer, "")?;
        fs::write(&blank, "\n")?;
    }
    let call = |runner: &mut Runner, checker: Program, stdin: &Path| -> Result<Outcome> {
        let job = Job::new(checker, limits, Input::File(stdin.to_owned()), stdout.clone());
        let (outcome, _) = runner.run(&job).context("the checker")?;
        let printed = String::from_utf8_lossy(&excerpt::end_of(&stdout)?).into_owned();
        Ok(Outcome { stderr: format!("{}\n{}", printed.trim_end(), outcome.stderr), ..outcome })
    };
    let arguments = [files.input, files.output, files.answer.unwrap_or(&no_answer)];
    let first = call(runner, checker.with_args(arguments), &blank)?;
    if first.has_read_input || has_broken_down(&first) {
        let (checker, feedback) = for_kattis(runner, checker, files)?;
        if let Some(opinion) = kattis_opinion(&call(runner, checker, files.output)?, &feedback) {
            return Ok(opinion);
        }
    }
    opinion(&first).ok_or_else(|| failure::of_helper("checker", &first, limits))
}

/// Runs `job` with `interactor` as its input. There is no opinion if the solution failed first.
pub fn interact(
    runner: &mut Runner,
    job: &mut Job,
    interactor: &Program,
    files: &CaseFiles,
) -> Result<(Outcome, Option<Opinion>)> {
    let mut call = |runner: &mut Runner, interactor: Program| -> Result<(Outcome, Outcome)> {
        job.input = Input::Interactor(interactor);
        let (solution, interactor) = runner.run(job)?;
        Ok((solution, interactor.expect("the job has an interactor")))
    };
    fs::write(files.output, "")?;
    let arguments = [files.input, files.output].into_iter().chain(files.answer);
    let (solution, first) = call(runner, interactor.with_args(arguments))?;
    if first.ending == Ending::Stopped {
        return Ok((solution, None));
    }
    let wrote_nothing = fs::metadata(files.output)?.len() == 0;
    if has_broken_down(&first) || matches!(first.ending, Ending::Exited(42 | 43) if wrote_nothing) {
        let (interactor, feedback) = for_kattis(runner, interactor, files)?;
        let (solution, second) = call(runner, interactor)?;
        let opinion = kattis_opinion(&second, &feedback);
        // With a feedback folder to use, it was sound until the solution failed.
        let has_survived = second.ending == Ending::Stopped && solution.ending != Ending::Stopped;
        if opinion.is_some() || has_survived {
            fs::write(files.output, "")?;
            return Ok((solution, opinion));
        }
    }
    match opinion(&first) {
        Some(opinion) => Ok((solution, Some(opinion))),
        None => Err(failure::of_helper("interactor", &first, job.limits.for_helper())),
    }
}

/// `None` if the helper itself has failed.
fn opinion(outcome: &Outcome) -> Option<Opinion> {
    let Ending::Exited(status) = outcome.ending else { return None };
    let remarks = format!("\n{}\n", outcome.stderr.trim_end());
    let has_any = |marks: &[&str]| marks.iter().any(|mark| remarks.contains(mark));
    let accepts = match status {
        // testlib's `_pc(N)` exits with N, which can be any status, even 0.
        _ if has_any(&["\npartially correct ("]) => false,
        0 | 42 => true,
        // testlib's `quitp`, which says "points 12.5".
        7 => remarks.rsplit_once("\npoints ").is_none_or(|(_, rest)| {
            rest.split_whitespace().next().and_then(|points| points.parse().ok()) != Some(0.0)
        }),
        1 | 2 if has_any(&["\nwrong answer ", "\nwrong output format "]) => false,
        1 | 2 if has_any(&CRASH_MARKS) && !has_any(&REJECTING_EXCEPTIONS) => return None,
        1 | 2 | 4 | 8 | 43 => false,
        _ => return None,
    };
    Some(Opinion { accepts, remarks })
}

/// In a way that the wrong arguments could explain.
fn has_broken_down(outcome: &Outcome) -> bool {
    // 3 is testlib's own `_fail`.
    !matches!(outcome.ending, Ending::Exceeded(_) | Ending::Exited(3)) && opinion(outcome).is_none()
}

/// The helper with Kattis's arguments, and its feedback folder.
fn for_kattis(runner: &Runner, helper: &Program, files: &CaseFiles) -> Result<(Program, PathBuf)> {
    // A copy, since an interactor written for testlib would overwrite its second argument.
    let answer = runner.scratch("answer-copy");
    match files.answer {
        Some(original) => fs::copy(original, &answer).map(drop)?,
        None => fs::write(&answer, "")?,
    }
    let feedback = runner.empty_folder("feedback")?;
    let mut folder = feedback.clone().into_os_string();
    folder.push(MAIN_SEPARATOR_STR);
    Ok((helper.with_args([files.input.as_os_str(), answer.as_os_str(), &folder]), feedback))
}

fn kattis_opinion(outcome: &Outcome, feedback: &Path) -> Option<Opinion> {
    let Ending::Exited(status @ (42 | 43)) = outcome.ending else { return None };
    let mut remarks = outcome.stderr.clone();
    for (name, label) in
        [("teammessage.txt", ""), ("judgemessage.txt", ""), ("score.txt", "score ")]
    {
        if let Ok(text) = excerpt::end_of(&feedback.join(name)) {
            remarks += &format!("\n{label}{}", String::from_utf8_lossy(&text).trim_end());
        }
    }
    Some(Opinion { accepts: status == 42, remarks })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(status: i32, stderr: &str) -> Option<Opinion> {
        opinion(&Outcome {
            ending: Ending::Exited(status),
            cpu: Default::default(),
            memory: Default::default(),
            stderr: stderr.into(),
            has_read_input: false,
            is_as_expected: false,
        })
    }

    #[test]
    fn a_status_and_its_remarks_accept_reject_or_are_the_helper_s_fault() {
        let python = "Traceback (most recent call last):\n  File \"c.py\", line 3, in <module>\n";
        for (status, stderr, accepts) in [
            (0, "ok 3 numbers", Some(true)),
            (42, "", Some(true)),
            (7, "points 12.5 half", Some(true)),
            (7, "points 0.0 none", Some(false)),
            (0, "partially correct (0) no path", Some(false)),
            (50, "partially correct (50) no path", Some(false)),
            (43, "", Some(false)),
            (1, "Error: the sum is wrong", Some(false)),
            (2, "wrong output format Expected integer: syntax error", Some(false)),
            (8, "", Some(false)),
            (1, &format!("{python}AssertionError: too long"), Some(false)),
            (1, &format!("{python}NameError: name 'x' is not defined"), None),
            (1, "  File \"c.py\", line 1\n    if\nSyntaxError: invalid syntax", None),
            (2, "c.sh: 3: Syntax error: end of file unexpected", None),
            (1, "Exception in thread \"main\" java.lang.NullPointerException", None),
            (3, "FAIL the jury is wrong", None),
            (101, "thread 'main' panicked", None),
        ] {
            assert_eq!(read(status, stderr).map(|read| read.accepts), accepts, "{status} {stderr}");
        }
    }

    #[test]
    fn the_summary_is_the_score_or_else_the_last_remark() {
        assert_eq!(read(0, "Score = 5\nall done\n").unwrap().summary(), "Score = 5");
        assert_eq!(read(1, "score so far: 5\ntoo far\n\n").unwrap().summary(), "too far");
        assert_eq!(read(0, "").unwrap().summary(), "");
    }
}
