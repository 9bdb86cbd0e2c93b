//! Looks for integer overflow, which a release build hides, behind a failed case.

use super::{Judge, Ruling, Verdict, failure};
use crate::build::{self, Profile};
use crate::run::Runner;
use crate::workspace::cases::Case;
use crate::workspace::{Puzzle, Workspace};
use anyhow::Result;
use std::fs;

pub struct Overflow {
    /// As Rust words it: "attempt to add with overflow".
    pub message: String,
    /// `file:line:column`
    pub place: String,
    pub source_line: Option<String>,
}

/// Runs failed cases again, with a build that checks for overflow and is made on first need.
pub struct Probe<'a> {
    workspace: &'a Workspace,
    puzzle: &'a Puzzle,
    judge: &'a Judge,
    checked: Option<build::Built>,
}

impl<'a> Probe<'a> {
    pub fn new(workspace: &'a Workspace, puzzle: &'a Puzzle, judge: &'a Judge) -> Self {
        Self { workspace, puzzle, judge, checked: None }
    }

    pub fn examine(
        &mut self,
        runner: &mut Runner,
        case: &Case,
        ruling: &Ruling,
    ) -> Result<Option<Overflow>> {
        if !matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            return Ok(None);
        }
        if self.checked.is_none() {
            self.checked = Some(build::solution(self.puzzle, Profile::OverflowChecks)?);
        }
        let Some(Ok(checked)) = &self.checked else { return Ok(None) };
        let mut judge = Judge { solution: checked.clone().with_backtrace(), ..self.judge.clone() };
        // The checks and the backtrace need room that the real run did not.
        judge.limits = judge.limits.for_helper();
        let stderr = String::from_utf8_lossy(&judge.case(runner, case)?.stderr).into_owned();
        let Some((place, message)) =
            failure::panic(&stderr).filter(|(_, message)| message.ends_with("with overflow"))
        else {
            return Ok(None);
        };
        // In `sum` or `pow` the panic's place is in the standard library, and the caller is the
        // first frame of the backtrace that is ours.
        let frames = stderr.lines().filter_map(|line| line.trim().strip_prefix("at "));
        let own = [place].into_iter().chain(frames).find_map(|place| self.quote(place));
        let (place, source_line) =
            own.map_or((place.to_owned(), None), |(place, line)| (place, Some(line)));
        Ok(Some(Overflow { message: message.to_owned(), place, source_line }))
    }

    /// A place from the workspace's root, and its line of source, if it is in the workspace.
    fn quote(&self, place: &str) -> Option<(String, String)> {
        let (rest, column) = place.rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        // A backtrace's `./` is where the program ran; a panic's path starts at the root.
        let file = match file.strip_prefix("./").or(file.strip_prefix(".\\")) {
            Some(file) => self.puzzle.package.dir().join(file),
            None => self.workspace.root.join(file),
        };
        let shown = file.strip_prefix(&self.workspace.root).ok()?.display();
        let source = fs::read_to_string(&file).ok()?;
        let text = source.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some((format!("{shown}:{line}:{column}"), text.trim().to_owned()))
    }
}
