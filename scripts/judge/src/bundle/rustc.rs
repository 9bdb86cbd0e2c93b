//! Asks the compiler about a source text, and remembers its answers.

use super::cache::Cache;
use super::syntax::Span;
use crate::site::Edition;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, iter};

const FILE_NAME: &str = "bundle.rs";

pub struct Rustc {
    program: OsString,
    /// What `rustc -vV` prints.
    identity: String,
    pub cache: Cache,
}

/// How to compile one file.
#[derive(Hash)]
pub struct Options {
    pub edition: Edition,
    pub flags: Vec<String>,
    /// Crates that Cargo has built, each with the name to link it under.
    pub externs: Vec<(String, PathBuf)>,
}

#[derive(Serialize, Deserialize)]
pub struct Diagnostic {
    pub message: String,
    level: String,
    code: Option<Code>,
    spans: Vec<Place>,
    children: Vec<Diagnostic>,
}

#[derive(Serialize, Deserialize)]
struct Code {
    code: String,
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Serialize, Deserialize)]
struct Expansion {
    span: Place,
}

impl Rustc {
    /// The compiler that Cargo would use.
    pub fn find(program: &Path, cache: Cache) -> Result<Self> {
        let program = program.as_os_str().to_owned();
        let output = Command::new(&program).arg("-vV").output().context("cannot start rustc")?;
        ensure!(
            output.status.success(),
            "rustc failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(Self { program, identity: String::from_utf8(output.stdout)?, cache })
    }

    /// Checks `source` without building it.
    pub fn check(&self, source: &str, options: &Options) -> Result<Vec<Diagnostic>> {
        self.cache.value(self.key(source, options), || {
            let mut command = self.command(source, options)?;
            let output = command
                .args(["--emit=metadata", "--error-format=json", "--json=diagnostic-short"])
                .output()?;
            let stderr = String::from_utf8_lossy(&output.stderr);
            let diagnostics: Vec<Diagnostic> =
                stderr.lines().flat_map(serde_json::from_str).collect();
            ensure!(
                output.status.success() || diagnostics.iter().any(Diagnostic::is_error),
                "rustc failed: {stderr}"
            );
            Ok(diagnostics)
        })
    }

    fn key(&self, source: &str, options: &Options) -> impl Hash {
        let stamps = options
            .externs
            .iter()
            .map(|(_, library)| fs::metadata(library).and_then(|file| file.modified()).ok());
        (&self.identity, source, options, stamps.collect::<Vec<_>>())
    }

    fn command(&self, source: &str, options: &Options) -> Result<Command> {
        let (dir, mut command) = (self.cache.scratch.path(), Command::new(&self.program));
        fs::write(dir.join(FILE_NAME), source)?;
        command
            .arg(dir.join(FILE_NAME))
            .arg("--out-dir")
            .arg(dir)
            .arg(format!("--remap-path-prefix={}=", dir.display()));
        command.arg(format!("--edition={}", options.edition)).args(&options.flags);
        for (name, library) in &options.externs {
            let folder = library.parent().unwrap_or(Path::new("."));
            command
                .arg(format!("--extern={name}={}", library.display()))
                .arg(format!("-Ldependency={}", folder.display()));
        }
        Ok(command)
    }
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.level == "error" && !self.message.starts_with("aborting due to")
    }

    /// `E0432`, or a lint's name.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.spans.iter().filter(|place| place.is_primary)
    }

    /// The places of the notes that have `words` in them.
    pub fn notes(&self, words: &str) -> impl Iterator<Item = &Place> {
        self.children
            .iter()
            .filter(move |note| note.message.contains(words))
            .flat_map(|note| &note.spans)
    }

    /// The first suggestion that the compiler vouches for, as replacements.
    pub fn fix(&self) -> Option<Vec<(Span, &str)>> {
        let mut suggestions = self.children.iter().filter(|child| !child.spans.is_empty());
        suggestions.find_map(|suggestion| suggestion.spans.iter().map(Place::replacement).collect())
    }
}

impl Place {
    /// Where the text stands, which may be in a macro's definition. `None` outside our file.
    pub fn written(&self) -> Option<Span> {
        self.file_name.ends_with(FILE_NAME).then_some(self.byte_start..self.byte_end)
    }

    /// The place itself or, if it came from a macro, the outermost call.
    pub fn origin(&self) -> Option<Span> {
        iter::successors(Some(self), |place| Some(&place.expansion.as_ref()?.span))
            .last()?
            .written()
    }

    pub fn is_in_std(&self) -> bool {
        ["/rustc/", "rustlib"].iter().any(|folder| self.file_name.contains(folder))
    }

    pub fn is_expanded(&self) -> bool {
        self.expansion.is_some()
    }

    fn replacement(&self) -> Option<(Span, &str)> {
        let certain = self.suggestion_applicability.as_deref() == Some("MachineApplicable");
        Some((self.written()?, self.suggested_replacement.as_deref().filter(|_| certain)?))
    }
}
