//! The command line. Each command has a module with its arguments and its `run`.

mod add;
mod bundle;
mod check;
mod deliver;
mod explain;
mod judging;
mod listen;
mod new;
mod run;
mod stress;
mod watch;

use crate::build::{Builder, Event};
use crate::report::{self, Progress};
use crate::workspace::Workspace;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::fmt::Display;
use std::sync::Mutex;

pub use report::error as show_error;

const WARNINGS_SHOWN: usize = 5;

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
#[command(name = "judge", version, after_help = examples(&[
    "check",
    "new boj_1000 --url https://acmicpc.net/problem/1000",
    "bundle yut_nori --copy",
]))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build puzzles in release, and judge them on their cases
    #[command(after_help = examples(&[
        "check",
        "check yut_nori --case sample-1",
        "check yut_nori --watch",
    ]))]
    Check(check::Args),
    /// Build a puzzle, and run it on typed or piped input
    #[command(after_help = examples(&["run yut_nori", "run yut_nori < input.txt"]))]
    Run(run::Args),
    /// Make the one file to paste, and prove it on the puzzle's cases
    #[command(after_help = examples(&[
        "bundle yut_nori --copy",
        "bundle yut_nori --for codeforces --readable -o yut.rs",
    ]))]
    Bundle(bundle::Args),
    /// Add a puzzle: its crate, its workspace entry and its testdata folder
    #[command(after_help = examples(&[
        "new boj_1000 --url https://acmicpc.net/problem/1000",
        "new two_sum --signature 'fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32>'",
    ]))]
    New(new::Args),
    /// Add cases: the samples of a pasted page, or files
    #[command(after_help = examples(&[
        "add yut_nori",
        "add yut_nori input.txt answer.txt --name corner",
        "add yut_nori downloads/",
    ]))]
    Add(add::Args),
    /// Take problems and contests from the Competitive Companion browser extension
    #[command(after_help = examples(&["listen", "listen --port 27121"]))]
    Listen(listen::Args),
    /// Compare the solution with a brute force on generated inputs
    #[command(after_help = examples(&[
        "stress yut_nori",
        "stress yut_nori --cases 10000 --seed 1",
        "stress boj_1000 --stubs",
    ]))]
    Stress(stress::Args),
    /// Draw how the answer to a case comes about
    #[command(after_help = examples(&["explain yut_nori sample-1"]))]
    Explain(explain::Args),
    /// Print a shell's completion script for the installed tool
    #[command(after_help = examples(&[
        "completions bash > ~/.local/share/bash-completion/completions/judge",
    ]))]
    Completions { shell: clap_complete::Shell },
}

impl Status {
    pub fn of(has_passed: bool) -> Self {
        if has_passed { Self::Passed } else { Self::Failed }
    }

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
        Command::New(args) => new::run(args),
        Command::Add(args) => add::run(args),
        Command::Listen(args) => listen::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Completions { shell } => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            report::verbatim(script);
            Ok(Status::Passed)
        }
    }
}

/// A builder that shows its progress, and the compiler's warnings.
fn builder(workspace: &Workspace) -> Result<Builder<'_>> {
    let progress: Mutex<Option<Progress>> = Mutex::default();
    Builder::new(workspace, move |event| {
        let mut progress = progress.lock().expect("showing never panics");
        match event {
            Event::Progress(status) => progress.get_or_insert_with(Progress::start).show(status),
            Event::Done(warnings) => {
                *progress = None;
                for warning in warnings.iter().take(WARNINGS_SHOWN) {
                    report::note(format!("warning: {warning}"));
                }
                if let more @ 1.. = warnings.len().saturating_sub(WARNINGS_SHOWN) {
                    report::note(format!("and {}", report::counted(more, "more warning")));
                }
            }
        }
    })
}

fn examples(calls: &[&str]) -> String {
    calls
        .iter()
        .fold("Examples:".into(), |text, call| format!("{text}\n  {} {call}", report::tool()))
}
