//! Asks the compiler about a source text, and remembers its answers.

use crate::cargo::Diagnostic;
use crate::store::digest;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::Hash;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::SystemTime;

/// What the compiler calls the text that it reads from its standard input.
pub const FILE_NAME: &str = "<anon>";

pub struct Rustc<'a> {
    program: &'a Path,
    cache: &'a Path,
    /// Stands for the compiler, the libraries and the tool, on which every answer depends.
    identity: String,
}

impl<'a> Rustc<'a> {
    /// `libraries` are the files that a text may be linked with.
    pub fn new(
        program: &'a Path,
        cache: &'a Path,
        libraries: impl Iterator<Item = PathBuf>,
    ) -> Result<Self> {
        fs::create_dir_all(cache).with_context(|| format!("cannot create {}", cache.display()))?;
        let version = Command::new(program).arg("-vV").output().context("cannot start rustc")?;
        let files = libraries.chain(std::env::current_exe());
        let dates: Vec<Option<SystemTime>> =
            files.map(|file| file.metadata().ok()?.modified().ok()).collect();
        Ok(Self { program, cache, identity: digest((version.stdout, dates)) })
    }

    /// Checks `source` without building it.
    pub fn check(&self, source: &str, flags: &[String]) -> Result<Vec<Diagnostic>> {
        self.remember((source, flags), || self.run(source, flags, "metadata", self.cache))
    }

    /// Checks several sources at once, each with its flags.
    pub fn check_all<'f>(
        &self,
        runs: impl IntoIterator<Item = (&'f str, &'f [String])>,
    ) -> Result<Vec<Vec<Diagnostic>>> {
        thread::scope(|scope| {
            let start = |(source, flags): (&'f str, &'f [String])| {
                scope.spawn(move || self.check(source, flags))
            };
            let threads: Vec<_> = runs.into_iter().map(start).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().expect("checking never panics"))
                .collect()
        })
    }

    /// Also gives the lines of its MIR, each once and as `plain` makes it. An error leaves none.
    pub fn mir(
        &self,
        source: &str,
        flags: &[String],
        plain: fn(&str) -> String,
    ) -> Result<(Vec<Diagnostic>, BTreeSet<String>)> {
        self.remember(("mir", source, flags), || {
            let folder = tempfile::tempdir()?;
            let diagnostics = self.run(source, flags, "mir", folder.path())?;
            let file = fs::read_dir(&folder)?.next().transpose()?;
            let text = file.map_or(Ok(String::new()), |file| fs::read_to_string(file.path()))?;
            Ok((diagnostics, text.lines().map(plain).collect()))
        })
    }

    /// What `ask` has said the first time that it came with this `key`.
    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        key: impl Hash,
        ask: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let path = self.cache.join(digest((&self.identity, key)));
        // A file that is cut short is not valid JSON, and so is written again.
        if let Some(known) =
            fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok())
        {
            let _ = File::options()
                .write(true)
                .open(&path)
                .and_then(|file| file.set_modified(SystemTime::now()));
            return Ok(known);
        }
        let answer = ask()?;
        let _ = fs::write(path, serde_json::to_vec(&answer)?);
        Ok(answer)
    }

    fn run(
        &self,
        source: &str,
        flags: &[String],
        emit: &str,
        folder: &Path,
    ) -> Result<Vec<Diagnostic>> {
        let mut rustc = Command::new(self.program)
            .args(["-", "--emit", emit, "--error-format=json", "--json=diagnostic-short"])
            .arg("--out-dir")
            .arg(folder)
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot start rustc")?;
        // It reads all of its input before it says anything. If it ends early, it says why.
        let _ = rustc.stdin.take().expect("it is piped").write_all(source.as_bytes());
        let output = rustc.wait_with_output()?;
        let diagnostics = Diagnostic::all(&output.stderr);
        ensure!(
            output.status.success() || diagnostics.iter().any(Diagnostic::is_error),
            "rustc failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(diagnostics)
    }
}
