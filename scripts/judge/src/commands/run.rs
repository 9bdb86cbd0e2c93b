//! `run`: builds a solution, and lends it the terminal.

use super::Status;
use crate::build::Mode;
use crate::workspace;
use crate::{os, report};
use anyhow::{Context, Result};
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
}

pub fn run(args: Args) -> Result<Status> {
    let (workspace, puzzle) = workspace::one(args.puzzle.as_deref())?;
    let builder = super::builder(&workspace)?;
    let solution = match builder.solution(&puzzle, Mode::Quick)? {
        Ok(solution) => solution.program,
        Err(errors) => return Ok(Status::failed(errors)),
    };
    if io::stdin().is_terminal() {
        report::note(format!(
            "{} is reading what you type; {} ends the input",
            puzzle.name(),
            os::END_OF_INPUT
        ));
    }
    os::set_stack(puzzle.settings.limits().stack)?;
    let status = os::tie(&mut solution.command()).status().context("cannot start the solution")?;
    Ok(if status.success() {
        Status::Passed
    } else {
        Status::failed(format!("{} ended with {status}", puzzle.name()))
    })
}
