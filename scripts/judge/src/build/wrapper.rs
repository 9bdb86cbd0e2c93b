//! The tool as Cargo's `RUSTC_WRAPPER`: Cargo says how to compile a crate, and the store says whether.
//!
//! Cargo goes by dates, which a moved file or a symbolic link can fool. But it takes a crate that
//! left no dep-info for out of date. So for each local crate we leave none, are asked every time,
//! and answer from the store, which goes by content.

use super::compile::{Compilation, Source, VERSION_EXTENSION};
use crate::cargo::Diagnostic;
use crate::store::Store;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Holds the [`Request`], as JSON.
pub const VARIABLE: &str = "JUDGE_BUILD_REQUEST";

/// What the tool wants of one run of Cargo.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    pub store: PathBuf,
    /// For every local crate, since a bundle makes one crate of them all.
    pub flags: Vec<String>,
    /// For binaries and examples. Without these, only libraries are wanted.
    pub program_flags: Option<Vec<String>>,
    pub keeps_features: bool,
    pub may_be_quick: bool,
}

/// What became of one local crate. Cargo passes it on to the tool with its own messages.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub package_dir: PathBuf,
    /// The name of the binary or the example, if it is one.
    pub program: Option<String>,
    /// The program, or the folder with the library.
    pub made: Option<PathBuf>,
    pub is_quick: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// Why rustc failed, if the code was not the cause.
    pub fault: Option<String>,
    pub sources: BTreeSet<PathBuf>,
}

pub fn is_called() -> bool {
    env::var_os(VARIABLE).is_some()
}

/// Returns whether Cargo may go on.
pub fn serve(rustc: &OsStr, args: &[OsString]) -> Result<bool> {
    let request: Request = serde_json::from_str(&env::var(VARIABLE)?)?;
    let mut args: Vec<String> = one_word_each(args.iter().map(|arg| arg.to_string_lossy().into()));
    // Libraries get both machine code and bitcode, so that a program may or may not use LTO.
    take(&mut args, "-Cembed-bitcode=no");
    take(&mut args, "-Clinker-plugin-lto");
    let package_dir = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let has = |prefix: &str| args.iter().any(|arg| arg.starts_with(prefix));
    // Cargo and build scripts also ask rustc questions, and only a real crate has `--json`.
    if !has("--json=") || has("--cap-lints") && is_downloaded(&package_dir) {
        return Ok(Command::new(rustc)
            .args(args)
            .status()
            .context("cannot start rustc")?
            .success());
    }

    let program: Option<String> = env::var("CARGO_BIN_NAME").ok();
    let out_dir = PathBuf::from(take(&mut args, "--out-dir=").context("Cargo gave no --out-dir")?);
    take(&mut args, "--json=");
    take(&mut args, "--diagnostic-width=");
    args.extend(request.flags);
    if program.is_some() {
        let Some(flags) = request.program_flags else { return Ok(true) };
        args.extend(flags);
        if !request.keeps_features {
            take(&mut args, "--cfg=feature=");
        }
    }
    let source = Source::Files(&env::current_dir()?);
    let compilation = Compilation { rustc: rustc.as_ref(), args, source };
    let mut reply = Reply {
        package_dir,
        program,
        made: None,
        is_quick: false,
        diagnostics: Vec::new(),
        fault: None,
        sources: BTreeSet::new(),
    };
    match compilation.run(&Store(request.store), request.may_be_quick && reply.program.is_some()) {
        Ok(compiled) => {
            (reply.made, reply.is_quick) = (compiled.folder, compiled.is_quick);
            (reply.diagnostics, reply.sources) = (compiled.diagnostics, compiled.sources);
        }
        Err(error) => reply.fault = Some(format!("{error:#}")),
    }
    match (&mut reply.made, &reply.program) {
        (Some(folder), Some(_)) => *folder = compilation.executable(folder),
        (Some(folder), None) => hand_over(folder, &out_dir)?,
        (None, _) => {}
    }
    io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    // Cargo has no use for a program, so one that fails need not stop the others.
    Ok(reply.made.is_some() || reply.program.is_some())
}

/// From a registry or from git, and so never edited.
fn is_downloaded(package_dir: &Path) -> bool {
    let is_marked = |dir: &Path| {
        [".cargo-ok", ".cargo-checksum.json"].iter().any(|mark| dir.join(mark).exists())
    };
    package_dir.ancestors().any(is_marked)
}

/// Puts a library's or a build script's files where Cargo expects them.
fn hand_over(folder: &Path, out_dir: &Path) -> io::Result<()> {
    let version = folder.to_string_lossy();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (from, to) = (entry.path(), out_dir.join(entry.file_name()));
        if from.is_file() {
            let _ = fs::remove_file(&to);
            fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))?;
            fs::write(to.with_extension(VERSION_EXTENSION), version.as_bytes())?;
        }
    }
    Ok(())
}

/// Joins each option that we look at to its value: `-C x` becomes `-Cx`, and `--cfg x` `--cfg=x`.
fn one_word_each(mut args: impl Iterator<Item = String>) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    while let Some(arg) = args.next() {
        words.push(match &*arg {
            "-C" => arg + &args.next().unwrap_or_default(),
            "--cfg" | "--crate-name" | "--extern" | "--out-dir" => {
                format!("{arg}={}", args.next().unwrap_or_default())
            }
            _ => arg,
        });
    }
    words
}

/// Removes the options that start with `prefix`, and returns the rest of the last one.
fn take(args: &mut Vec<String>, prefix: &str) -> Option<String> {
    let last = args.extract_if(.., |arg| arg.starts_with(prefix)).last()?;
    Some(last[prefix.len()..].to_owned())
}
