//! `run`: builds a solution, and lends it the terminal.

use super::Status;
use crate::build::{self, Profile};
use crate::workspace::Workspace;
use crate::{os, report};
use anyhow::{Context, Result};
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
}

pub fn run(args: Args) -> Result<Status> {
    let puzzle = Workspace::load()?.puzzle(args.puzzle.as_deref())?;
    let solution = match build::solution(&puzzle, Profile::Release)? {
        Ok(solution) => solution,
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
