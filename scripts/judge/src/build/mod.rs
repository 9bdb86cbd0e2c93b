//! Step 2: has Cargo build solutions and helpers, and learns where it put them.

mod log;
mod stamp;

pub use log::BuildScript;

use crate::os;
use crate::run::Program;
use crate::workspace::metadata::{self, PackageId};
use crate::workspace::settings::Helper;
use crate::workspace::{Puzzle, unknown};
use anyhow::{Context, Result, anyhow, bail, ensure};
use log::Log;
use stamp::Stamps;
use std::collections::BTreeSet;
use std::path::Path;
use std::slice;

const SCRIPT_EXTENSIONS: [&str; 7] = ["jar", "js", "lua", "pl", "py", "rb", "sh"];

/// A program, or the compiler's errors.
pub type Built = Result<Program, String>;

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    /// Release, but integer overflow panics, and backtraces have line numbers.
    OverflowChecks,
}

/// Builds each puzzle's solution. One that does not compile doesn't stop the others.
pub fn solutions(puzzles: &[Puzzle], profile: Profile) -> Result<Vec<Built>> {
    let stack_flag = |puzzle: &Puzzle| os::stack_link_flag(puzzle.settings.limits().stack);
    // Only `cargo rustc` passes a flag to one binary alone, and it takes one package at a time.
    let at_once =
        if puzzles.iter().any(|puzzle| stack_flag(puzzle).is_some()) { 1 } else { usize::MAX };
    let mut built = Vec::new();
    for batch in puzzles.chunks(at_once) {
        let flag = stack_flag(&batch[0]);
        let mut args = vec![if flag.is_some() { "rustc" } else { "build" }];
        for puzzle in batch {
            args.extend(["--package", &puzzle.package.id, "--bin", &puzzle.binary.name]);
        }
        args.extend(flag.iter().flat_map(|flag| ["--", flag]));
        let log = cargo(&args, profile)?;
        built.extend(batch.iter().map(|puzzle| log.program(puzzle, &puzzle.binary)));
    }
    Ok(built)
}

pub fn solution(puzzle: &Puzzle, profile: Profile) -> Result<Built> {
    Ok(solutions(slice::from_ref(puzzle), profile)?.remove(0))
}

/// Builds one of a puzzle's helpers. `role` is its key in the settings.
pub fn helper(puzzle: &Puzzle, role: &str, helper: &Helper) -> Result<Program> {
    match helper {
        Helper::Example(name) => example(puzzle, name),
        Helper::Command(words) => external(puzzle, words),
    }
    .with_context(|| format!("the {role} of {}", puzzle.name()))
}

fn example(puzzle: &Puzzle, name: &str) -> Result<Program> {
    let examples = || puzzle.package.targets_of("example");
    let Some(target) = examples().find(|example| example.name == name) else {
        return Err(unknown("example", name, examples().map(|example| &*example.name)));
    };
    let flag = os::stack_link_flag(puzzle.settings.limits().for_helper().stack);
    let mut args = vec!["rustc", "--package", &puzzle.package.id, "--example", name, "--"];
    args.extend(flag.as_deref());
    cargo(&args, Profile::Release)?
        .program(puzzle, target)
        .map_err(|errors| anyhow!("does not compile:\n{errors}"))
}

fn external(puzzle: &Puzzle, words: &[String]) -> Result<Program> {
    let [first, args @ ..] = words else { bail!("the command is empty") };
    let dir = puzzle.package.dir();
    // An interpreter that misses its script exits with a status that would read as WA.
    let is_script = |word: &&String| {
        !word.contains(' ')
            && Path::new(word)
                .extension()
                .is_some_and(|end| SCRIPT_EXTENSIONS.iter().any(|known| end == *known))
    };
    if let Some(script) = args.first().filter(is_script) {
        ensure!(dir.join(script).exists(), "there is no {}", dir.join(script).display());
    }
    // Systems disagree on which folder `./check.sh` starts from.
    let path = if first.contains(['/', '\\']) { dir.join(first) } else { first.into() };
    Ok(Program::new(path, dir).with_args(args))
}

/// Runs a Cargo command that builds, and makes sure that what it gives is up to date.
pub fn cargo(args: &[&str], profile: Profile) -> Result<Log> {
    let build = || {
        let mut command = metadata::cargo();
        command.args([args[0], "--keep-going", "--message-format=json", "--color=never"]);
        command.args(profile.flags()).args(&args[1..]).env("CARGO_TERM_PROGRESS_WHEN", "never");
        Log::of(command)
    };
    let (mut log, mut stamps) = (build()?, Stamps::default());
    let mut stale: BTreeSet<&PackageId> = BTreeSet::new();
    for binary in &log.artifacts {
        for source in stamps.unnoticed(binary) {
            let owners = log.artifacts.iter().filter(|artifact| {
                artifact.manifest_path.parent().is_some_and(|dir| source.starts_with(dir))
            });
            stale.extend(owners.chain([binary]).map(|artifact| &artifact.package_id));
        }
    }
    if !stale.is_empty() {
        let mut clean = metadata::cargo();
        clean
            .arg("clean")
            .args(profile.flags())
            .args(stale.into_iter().flat_map(|id| ["--package", id]));
        Log::of(clean)?;
        log = build()?;
    }
    log.artifacts.iter().try_for_each(|artifact| stamps.record(artifact))?;
    Ok(log)
}

impl Profile {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Release => &["--release"],
            Self::OverflowChecks => &[
                "--profile=overflow",
                "--config=profile.overflow.inherits='release'",
                "--config=profile.overflow.overflow-checks=true",
                "--config=profile.overflow.debug='line-tables-only'",
                "--config=profile.overflow.strip=false",
            ],
        }
    }
}
