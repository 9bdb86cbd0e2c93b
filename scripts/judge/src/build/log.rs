//! Runs Cargo with the tool as its compiler, and collects what both report.

use super::wrapper::{self, Reply, Request};
use crate::cargo::{Artifact, BuildScript, Diagnostic, Message, PackageId};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// What one run of Cargo reported.
#[derive(Default)]
pub struct Log {
    pub replies: Vec<Reply>,
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    /// Those in downloaded crates.
    pub errors: Vec<(PackageId, Diagnostic)>,
    /// What Cargo printed for a person. A build script's failure is only here.
    pub remarks: String,
}

impl Log {
    /// It is an error only if Cargo does not get as far as compiling.
    pub fn of(mut cargo: Command, request: &Request, progress: &dyn Fn(&str)) -> Result<Self> {
        // A folder of our own leaves the user's build as it is.
        let target_dir = request.store.join("cargo");
        let (reader, writer) = io::pipe()?;
        let mut child = cargo
            .args(["--message-format=json", "--color=never"])
            .env("CARGO_TARGET_DIR", &target_dir)
            .env("CARGO_BUILD_BUILD_DIR", &target_dir)
            .env("CARGO_TERM_PROGRESS_WHEN", "never")
            .env("RUSTC_WRAPPER", env::current_exe()?)
            .env(wrapper::VARIABLE, serde_json::to_string(request)?)
            .env_remove("CARGO_BIN_NAME")
            .env_remove("OUT_DIR")
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .context("cannot start cargo")?;
        drop(cargo); // It holds the pipe open.
        let (mut log, mut has_compiled) = (Self::default(), false);
        for line in BufReader::new(reader).split(b'\n') {
            let line = line?;
            match Message::parse(&line) {
                Some(Message::Artifact(artifact)) => log.artifacts.push(artifact),
                Some(Message::BuildScript(script)) => log.scripts.push(script),
                Some(Message::Diagnostic(said)) if said.message.is_error() => {
                    log.errors.push((said.package_id, said.message));
                }
                Some(Message::Diagnostic(_)) => {}
                Some(Message::Finished) => has_compiled = true,
                None => match serde_json::from_slice(&line) {
                    Ok(reply) => log.replies.push(reply),
                    Err(_) => {
                        let remark = String::from_utf8_lossy(&line);
                        if remark.starts_with(' ') && !remark.trim().starts_with("Finished") {
                            progress(remark.trim());
                        }
                        log.remarks.extend([&remark, "\n"]);
                    }
                },
            }
        }
        ensure!(
            child.wait()?.success() || has_compiled,
            "cargo failed:\n{}",
            log.remarks.trim_end()
        );
        Ok(log)
    }

    /// Gives each local library its file in the store, which unlike Cargo's no command replaces.
    pub fn point_into_store(&mut self) {
        let folders = self.replies.iter().flat_map(|reply| &reply.made);
        let files = folders.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let linkable = files.filter(|file| {
            file.extension().is_some_and(|end| end == "rlib" || end == DLL_EXTENSION)
        });
        let by_stem: HashMap<OsString, PathBuf> =
            linkable.filter_map(|file| Some((file.file_stem()?.into(), file))).collect();
        for artifact in &mut self.artifacts {
            if let Some(file) =
                artifact.filenames.iter().find_map(|file| by_stem.get(file.file_stem()?))
            {
                artifact.filenames = vec![file.clone()];
            }
        }
    }

    /// The libraries and build scripts of ours that did not compile.
    pub fn failed(&self) -> impl Iterator<Item = &Reply> {
        self.replies.iter().filter(|reply| reply.made.is_none() && reply.program.is_none())
    }

    /// Why a program was never reached, given the `failed` crates that it needs.
    pub fn obstacle<'a>(&self, failed: impl Iterator<Item = &'a Reply>) -> Result<String> {
        let mut text: String = failed.map(errors).collect::<Result<_>>()?;
        text.extend(self.errors.iter().filter_map(|(_, error)| error.rendered.as_deref()));
        if text.is_empty() {
            text += &self.remarks[self.remarks.find("error").unwrap_or(0)..];
        }
        Ok(text)
    }
}

/// The compiler's errors as it prints them.
pub fn errors(reply: &Reply) -> Result<String> {
    ensure!(reply.fault.is_none(), "{}", reply.fault.as_deref().unwrap_or_default());
    let errors = reply.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    Ok(errors.filter_map(|error| error.rendered.as_deref()).collect())
}
