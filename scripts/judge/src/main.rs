//! A local judge for competitive programming.
//!
//! Data goes one way: [`workspace`] → [`build`] → [`run`] → [`verdict`] → [`report`]. Each of the
//! [`commands`] strings those steps together.

mod build;
mod bundle;
mod commands;
mod companion;
mod os;
mod report;
mod run;
mod scaffold;
mod site;
mod size;
mod verdict;
mod workspace;

use commands::Status;
use run::warden;
use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match &env::args_os().collect::<Vec<OsString>>()[..] {
        [_, command, scratch] if command == warden::COMMAND => {
            warden::serve(scratch.as_ref()).map(|()| Status::Passed)
        }
        _ => commands::dispatch(),
    };
    let status = result.inspect_err(report::error).unwrap_or(Status::Broken);
    ExitCode::from(status as u8)
}
