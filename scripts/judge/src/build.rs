//! Step 2: has Cargo build solutions and helpers, and learns where it put them.

use crate::os;
use crate::report::Progress;
use crate::run::Program;
use crate::workspace::metadata::{PackageId, Target, cargo};
use crate::workspace::settings::Helper;
use crate::workspace::{Puzzle, unknown};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;
use std::slice;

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
        let mut command = command(if flag.is_some() { "rustc" } else { "build" }, profile);
        for puzzle in batch {
            command.args(["--package", &puzzle.package.id, "--bin", &puzzle.binary.name]);
        }
        command.args(flag.iter().flat_map(|flag| ["--", flag]));
        let log = Log::of(command)?;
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
    let mut command = command("rustc", Profile::Release);
    command.args(["--package", &puzzle.package.id, "--example", name, "--"]).args(flag);
    Log::of(command)?
        .program(puzzle, target)
        .map_err(|errors| anyhow!("does not compile:\n{errors}"))
}

fn external(puzzle: &Puzzle, words: &[String]) -> Result<Program> {
    let [first, args @ ..] = words else { bail!("the command is empty") };
    let dir = puzzle.package.dir();
    // Systems disagree on which folder `./check.sh` starts from.
    let path = if first.contains(['/', '\\']) { dir.join(first) } else { first.into() };
    Ok(Program::new(path, dir).with_args(args))
}

/// A Cargo command whose output [`Log`] can read.
pub fn command(subcommand: &str, profile: Profile) -> Command {
    let mut command = cargo();
    command.args([subcommand, "--keep-going", "--message-format=json", "--color=never"]);
    command.env("CARGO_TERM_PROGRESS_WHEN", "never");
    match profile {
        Profile::Release => command.arg("--release"),
        Profile::OverflowChecks => command.args([
            "--profile=overflow",
            "--config=profile.overflow.inherits='release'",
            "--config=profile.overflow.overflow-checks=true",
            "--config=profile.overflow.debug='line-tables-only'",
            "--config=profile.overflow.strip=false",
        ]),
    };
    command
}

/// What one run of Cargo reported.
#[derive(Default)]
pub struct Log {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    errors: Vec<(PackageId, String)>,
}

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: PackageId,
    pub target: Target,
    pub features: Vec<String>,
    pub filenames: Vec<PathBuf>,
    pub profile: ArtifactProfile,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
pub struct ArtifactProfile {
    pub opt_level: String,
}

/// What a build script asked for.
#[derive(Clone, Deserialize)]
pub struct BuildScript {
    pub package_id: PackageId,
    pub cfgs: Vec<String>,
    pub linked_libs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact(Artifact),
    BuildScriptExecuted(BuildScript),
    #[serde(rename = "compiler-message")]
    Diagnostic {
        package_id: PackageId,
        message: Diagnostic,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

impl Log {
    /// Runs Cargo. It is an error only if Cargo fails for a reason other than the code.
    pub fn of(mut command: Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut cargo = command
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .context("cannot start cargo")?;
        drop(command); // It holds the pipe open.
        let (mut log, mut remarks, mut progress) =
            (Self::default(), String::new(), Progress::start());
        for line in BufReader::new(reader).split(b'\n') {
            let line = line?;
            match serde_json::from_slice(&line) {
                Ok(Message::CompilerArtifact(artifact)) => log.artifacts.push(artifact),
                Ok(Message::BuildScriptExecuted(script)) => log.scripts.push(script),
                Ok(Message::Diagnostic { package_id, message }) if message.level == "error" => {
                    log.errors.push((package_id, message.rendered));
                }
                Ok(_) => {}
                Err(_) => {
                    let remark = String::from_utf8_lossy(&line);
                    if !remark.trim().starts_with("Finished") {
                        progress.show(remark.trim());
                    }
                    remarks.extend([&remark, "\n"]);
                }
            }
        }
        ensure!(
            cargo.wait()?.success() || !log.errors.is_empty(),
            "cargo failed:\n{}",
            remarks.trim_end()
        );
        Ok(log)
    }

    pub fn program(&self, puzzle: &Puzzle, target: &Target) -> Built {
        let id = &puzzle.package.id;
        let made = |artifact: &&Artifact| {
            artifact.package_id == *id && artifact.target.src_path == target.src_path
        };
        if let Some(path) =
            self.artifacts.iter().filter(made).find_map(|artifact| artifact.executable.clone())
        {
            return Ok(Program::new(path, puzzle.package.dir()));
        }
        // With no errors of its own, it was a dependency that failed.
        let has_own = self.errors.iter().any(|(package, _)| package == id);
        let errors = self.errors.iter().filter(|(package, _)| package == id || !has_own);
        Err(errors.map(|(_, text)| text.as_str()).collect())
    }
}
