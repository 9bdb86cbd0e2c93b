//! The command line. Each command has a module with its arguments and its `run`.

mod bundle;
mod check;
mod run;
mod watch;

use crate::report;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::fmt::Display;

/// The tool's exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Passed = 0,
    /// The solution is at fault.
    Failed = 1,
    /// The call or the set-up is at fault.
    Broken = 2,
}

/// Judges, bundles and stress-tests the puzzles of a Cargo workspace.
#[derive(Parser)]
#[command(name = "judge", version, after_help = examples(&["check", "new two_sum --site leetcode", "bundle yut_nori --copy"]))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build puzzles in release, and judge them on their cases
    #[command(after_help = examples(&["check", "check yut_nori --case sample-1", "check yut_nori --watch"]))]
    Check(check::Args),
    /// Build a puzzle, and run it on typed or piped input
    #[command(after_help = examples(&["run yut_nori", "run yut_nori < input.txt"]))]
    Run(run::Args),
    /// Make the one file to paste, and prove it on the puzzle's cases
    #[command(after_help = examples(&["bundle yut_nori --copy", "bundle yut_nori --for codeforces --readable -o yut.rs"]))]
    Bundle(bundle::Args),
    /// Print a shell's completion script for the installed tool
    #[command(after_help = examples(&["completions bash > ~/.local/share/bash-completion/completions/judge"]))]
    Completions { shell: clap_complete::Shell },
}

impl Status {
    /// Says why, and fails.
    fn failed(reason: impl Display) -> Self {
        report::note(reason);
        Self::Failed
    }
}

pub fn dispatch() -> Result<Status> {
    match Cli::from_arg_matches(&Cli::command().bin_name(report::tool()).get_matches())?.command {
        Command::Check(args) => check::run(args),
        Command::Run(args) => run::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Completions { shell } => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            report::verbatim(script)?;
            Ok(Status::Passed)
        }
    }
}

fn examples(calls: &[&str]) -> String {
    calls
        .iter()
        .fold("Examples:".into(), |text, call| format!("{text}\n  {} {call}", report::tool()))
}
