//! `explain`: has a puzzle's explainer draw one case.

use super::Status;
use crate::os;
use crate::workspace::{self, cases};
use anyhow::{Context, Result, ensure};
use std::io::{Seek, Write};

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
    /// The case's name, such as sample-1
    case: String,
}

pub fn run(args: Args) -> Result<Status> {
    let (workspace, puzzle) = workspace::one(args.puzzle.as_deref())?;
    let explainer = puzzle.settings.explainer.as_ref().with_context(|| {
        format!("{} has no `explainer` in its [package.metadata.judge]", puzzle.name())
    })?;
    let case = puzzle.case(&args.case)?;
    let builder = super::builder(&workspace)?;
    let explainer = builder.helper(&puzzle, "explainer", explainer)?;
    let mut input = tempfile::tempfile()?;
    input.write_all(&cases::read(&case.input)?)?;
    input.rewind()?;
    os::set_stack(puzzle.settings.limits().for_helper().stack)?;
    // It gets the terminal itself, so that it can tell whether to use colour.
    let status = os::end_with_tool(explainer.command().stdin(input))
        .status()
        .context("cannot start the explainer")?;
    ensure!(status.success(), "the explainer ended with {status}");
    Ok(Status::Passed)
}
