//! A local judge for competitive programming.
//!
//! Data goes one way: `workspace` → `build` → `run` → `verdict` → `report`. Each of the `commands`
//! strings those steps together. docs/architecture.md describes the other modules.

mod build;
mod bundle;
mod cargo;
mod commands;
mod companion;
mod files;
mod leetcode;
mod os;
mod paste;
mod program;
mod proof;
mod report;
mod run;
mod scaffold;
mod site;
mod size;
mod store;
mod stress;
mod verdict;
mod workspace;

use commands::Status;
use run::supervisor;
use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

/// The tool also starts copies of itself: as a supervisor of runs, and as Cargo's compiler.
pub fn main() -> ExitCode {
    let result = match &env::args_os().collect::<Vec<OsString>>()[..] {
        [_, rustc, args @ ..] if build::wrapper::is_called() => {
            build::wrapper::serve(rustc, args).map(Status::of)
        }
        [_, command] if command == supervisor::COMMAND => {
            supervisor::serve().map(|()| Status::Passed)
        }
        _ => commands::dispatch(),
    };
    let status = result.inspect_err(commands::show_error).unwrap_or(Status::Broken);
    ExitCode::from(status as u8)
}
