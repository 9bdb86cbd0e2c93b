//! Words a refusal in terms of what the user has written.

use super::Draft;
use super::file::Fault;
use crate::build::{Builder, Mode};
use crate::bundle::{AUTHOR, Refusal};
use crate::site::Edition;
use crate::workspace::Puzzle;
use anyhow::Error;

const FAULTS_SHOWN: usize = 3;
/// How much of a compacted line is shown on either side of a fault.
const CONTEXT_CHARS: usize = 60;

impl Draft<'_> {
    /// The user never sees the file's line numbers, so each fault comes with its code and its crate.
    pub(super) fn describe(&self, faults: &[Fault]) -> String {
        let mut text = String::new();
        for Fault { message, place, .. } in faults.iter().take(FAULTS_SHOWN) {
            text += &format!("  {message}\n");
            if let Some((line, byte)) = *place
                && let Some(code) = around(&self.bundle.text, byte)
            {
                let owner = match self.bundle.crate_at(line) {
                    AUTHOR => "your code".into(),
                    id => self.crates[id].title(),
                };
                text += &format!("    in {owner}: {code}\n");
            }
        }
        text
    }
}

/// A solution that does not compile by itself is best explained in its own files' terms.
pub fn explain(error: Error, builder: &Builder, puzzle: &Puzzle) -> Error {
    match builder.solution(puzzle, Mode::Quick) {
        Ok(Err(errors)) => Refusal(format!("it does not compile:\n{errors}")).into(),
        _ => error,
    }
}

/// Adds a way out to a refusal that is about the file's edition.
pub fn advise(error: Error, puzzle: &Puzzle, edition: Edition) -> Error {
    let own = puzzle.binary.edition;
    let may_help = own > edition && puzzle.settings.edition.is_none();
    match error.downcast_ref::<Refusal>() {
        Some(Refusal(reason)) if may_help && reason.contains(&format!("edition {edition}")) => {
            let hint =
                format!("If the judge offers your crate's edition, set `edition = \"{own}\"`.");
            Refusal(format!("{}\n{hint}", reason.trim_end())).into()
        }
        _ => error,
    }
}

/// The line at `byte`, or as much of it as is near.
fn around(text: &str, byte: usize) -> Option<String> {
    let (before, after) = text.split_at_checked(byte)?;
    let (before, after) = (before.rsplit('\n').next()?, after.lines().next()?);
    let start = before.char_indices().rev().nth(CONTEXT_CHARS).map_or(0, |(index, _)| index);
    Some(format!("{}{after:.CONTEXT_CHARS$}", &before[start..]).trim().to_owned())
}
