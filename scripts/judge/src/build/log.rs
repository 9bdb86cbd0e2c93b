//! Runs Cargo, and reads its messages.

use super::Built;
use crate::report::Progress;
use crate::run::Program;
use crate::workspace::Puzzle;
use crate::workspace::metadata::{PackageId, Target};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;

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
    pub executable: Option<PathBuf>,
    pub manifest_path: PathBuf,
    /// Cargo found nothing to do for it.
    pub fresh: bool,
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
    BuildFinished {
        success: bool,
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
    pub(super) fn of(mut command: Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut cargo = command
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .context("cannot start cargo")?;
        drop(command); // It holds the pipe open.
        let (mut log, mut remarks, mut progress) =
            (Self::default(), String::new(), Progress::start());
        let mut build_failed = false;
        for line in BufReader::new(reader).split(b'\n') {
            let line = line?;
            match serde_json::from_slice(&line) {
                Ok(Message::CompilerArtifact(artifact)) => log.artifacts.push(artifact),
                Ok(Message::BuildScriptExecuted(script)) => log.scripts.push(script),
                Ok(Message::Diagnostic { package_id, message }) if message.level == "error" => {
                    log.errors.push((package_id, message.rendered));
                }
                Ok(Message::BuildFinished { success }) => build_failed = !success,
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
        ensure!(cargo.wait()?.success() || build_failed, "cargo failed:\n{}", remarks.trim_end());
        // A build script's failure is only in the remarks.
        if build_failed && log.errors.is_empty() {
            log.errors
                .push((PackageId::new(), remarks.split_off(remarks.find("error").unwrap_or(0))));
        }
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
