//! Runs rustc once for each content of a crate's sources, and keeps what it made in the store.

use crate::cargo::Diagnostic;
use crate::store::{self, Shelf, Store, digest};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};
use walkdir::WalkDir;

/// Beside a library in Cargo's folder, a file with this extension names its version in the store.
pub const VERSION_EXTENSION: &str = "version";
/// The name under which [`Source::Text`] is compiled.
pub const TEXT_FILE: &str = "bundle.rs";

/// Incremental, and without optimising across codegen units, an edit compiles in a third of the time.
const QUICK_FLAGS: [&str; 2] = ["-Clto=off", "-Ccodegen-units=256"];

/// A call of rustc, without its output folder.
pub struct Compilation<'a> {
    pub rustc: &'a Path,
    /// Each option is one word, and they ask for dep-info and for errors as JSON.
    pub args: Vec<String>,
    pub source: Source<'a>,
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The files that `args` name, from this folder.
    Files(&'a Path),
    Text(&'a str),
}

pub struct Compiled {
    /// The folder with the compiler's outputs, unless there were errors.
    pub folder: Option<PathBuf>,
    pub is_quick: bool,
    /// Empty if the store had it already.
    pub diagnostics: Vec<Diagnostic>,
    pub sources: BTreeSet<PathBuf>,
}

/// What rustc read.
#[derive(Default, PartialEq, Debug, Serialize, Deserialize)]
struct Inputs {
    files: BTreeSet<PathBuf>,
    variables: BTreeSet<String>,
}

/// One way of compiling one crate, and its folder in the store.
struct Build<'a> {
    compilation: &'a Compilation<'a>,
    folder: PathBuf,
    /// Where rustc runs.
    dir: PathBuf,
    incremental: Option<PathBuf>,
}

impl Compilation<'_> {
    /// With `may_be_quick`, the program may be less optimised, unless the exact one is there already.
    pub fn run(&self, store: &Store, may_be_quick: bool) -> Result<Compiled> {
        let exact = Build::new(self, store, false);
        if may_be_quick && !exact.is_stored() {
            return Build::new(self, store, true).run();
        }
        exact.run()
    }

    /// The value of the last option that starts with `prefix`.
    pub fn option(&self, prefix: &str) -> Option<&str> {
        self.args.iter().rev().find_map(|arg| arg.strip_prefix(prefix))
    }

    /// The name of the compiler's outputs, without an extension.
    fn stem(&self) -> String {
        ["--crate-name=", "-Cextra-filename="].iter().filter_map(|key| self.option(key)).collect()
    }

    pub fn executable(&self, folder: &Path) -> PathBuf {
        folder.join(self.stem() + env::consts::EXE_SUFFIX)
    }
}

impl<'a> Build<'a> {
    fn new(compilation: &'a Compilation, store: &Store, is_quick: bool) -> Self {
        let dir = match compilation.source {
            Source::Files(dir) => Some(dir),
            Source::Text(_) => None,
        };
        let name = digest((compilation.rustc, &compilation.args, dir, is_quick));
        let folder = store.shelf(Shelf::Builds).join(&name);
        Self {
            compilation,
            dir: dir.unwrap_or(&folder).to_owned(),
            incremental: is_quick.then(|| store.shelf(Shelf::Incremental).join(name)),
            folder,
        }
    }

    fn is_stored(&self) -> bool {
        self.version(&self.last_inputs()).exists()
    }

    fn last_inputs(&self) -> Inputs {
        let json = fs::read(self.folder.join("inputs")).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    /// Where the outputs belong if they were made from `inputs` as these are now.
    fn version(&self, inputs: &Inputs) -> PathBuf {
        let Compilation { rustc, args, source } = self.compilation;
        let date = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        let mut files: Vec<PathBuf> = inputs.files.iter().cloned().collect();
        let mut text: &str = "";
        match source {
            Source::Text(own) => text = own,
            // A build script's work may be a native library, which dep-info does not list.
            Source::Files(_) => {
                let made = env::var_os("OUT_DIR").map(|dir| WalkDir::new(dir).sort_by_file_name());
                files.extend(made.into_iter().flatten().flatten().map(|entry| entry.into_path()));
            }
        }
        let contents: Vec<String> = files.iter().map(|file| digest(fs::read(file).ok())).collect();
        let values: Vec<_> = inputs.variables.iter().map(env::var_os).collect();
        // Only the compiler writes a library from a registry, so there a date is proof enough.
        let libraries: Vec<Result<Vec<u8>, Option<SystemTime>>> = (args.iter())
            .filter_map(|arg| Some(Path::new(arg.strip_prefix("--extern=")?.split_once('=')?.1)))
            .map(|file| fs::read(file.with_extension(VERSION_EXTENSION)).map_err(|_| date(file)))
            .collect();
        let all = (files, contents, text, &inputs.variables, values, libraries, date(rustc));
        self.folder.join("versions").join(digest(all))
    }

    fn run(&self) -> Result<Compiled> {
        let _lock = store::lock(&self.folder.join("lock"))?;
        store::touch(&self.folder);
        // Always the same folder, which lets rustc reuse more and leaves nothing behind.
        let work = self.folder.join("work");
        let mut inputs = self.last_inputs();
        let mut diagnostics: Vec<Diagnostic> = Vec::new();
        let folder: Option<PathBuf> = loop {
            let (version, start) = (self.version(&inputs), SystemTime::now());
            if version.exists() {
                store::touch(&version);
                break Some(version);
            }
            diagnostics = self.compile(&work)?;
            let was_steady = self.version(&inputs) == version;
            let dep_info = work.join(self.compilation.stem() + ".d");
            if let Ok(text) = fs::read_to_string(&dep_info) {
                inputs = Inputs::parse(&text, &self.dir);
                inputs.files.remove(&self.folder.join(TEXT_FILE));
                fs::write(self.folder.join("inputs"), serde_json::to_vec(&inputs)?)?;
                fs::remove_file(dep_info)?;
            }
            if diagnostics.iter().any(Diagnostic::is_error) {
                break None;
            }
            // If a file was saved meanwhile, nobody knows which of its contents rustc saw.
            let version = self.version(&inputs);
            if was_steady && !inputs.files.iter().any(|file| changed_since(file, start)) {
                if !version.exists() {
                    fs::create_dir_all(self.folder.join("versions"))?;
                    fs::rename(&work, &version)?;
                }
                break Some(version);
            }
        };
        let is_quick = self.incremental.is_some();
        Ok(Compiled { folder, is_quick, diagnostics, sources: inputs.files })
    }

    /// Fails only if the code is not the cause, as on a full disk or without a linker.
    fn compile(&self, work: &Path) -> Result<Vec<Diagnostic>> {
        let _ = fs::remove_dir_all(work);
        fs::create_dir_all(work).with_context(|| format!("cannot create {}", work.display()))?;
        let mut rustc = Command::new(self.compilation.rustc);
        rustc.args(&self.compilation.args).arg("--out-dir").arg(work).current_dir(&self.dir);
        if let Source::Text(text) = self.compilation.source {
            fs::write(self.folder.join(TEXT_FILE), text)?;
            rustc.arg(TEXT_FILE);
        }
        if let Some(state) = &self.incremental {
            rustc.args(QUICK_FLAGS).arg(format!("-Cincremental={}", state.display()));
            store::touch(state);
        }
        let output = rustc.output().context("cannot start rustc")?;
        let diagnostics = Diagnostic::all(&output.stderr);
        let errors = || diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        ensure!(
            output.status.success()
                || errors().any(|error| !error.spans.is_empty() || error.code.is_some()),
            "rustc failed: {}",
            (errors().next().and_then(|error| error.rendered.clone())).unwrap_or_else(|| format!(
                "{}\n{}",
                output.status,
                String::from_utf8_lossy(&output.stderr)
            ))
        );
        Ok(diagnostics)
    }
}

fn changed_since(file: &Path, start: SystemTime) -> bool {
    let date = fs::metadata(file).and_then(|file| file.modified());
    date.is_ok_and(|date| (start..=SystemTime::now()).contains(&date))
}

impl Inputs {
    /// Dep-info is a makefile with an empty rule for each file, and a comment for each variable.
    fn parse(dep_info: &str, dir: &Path) -> Self {
        let mut inputs = Self::default();
        for line in dep_info.lines() {
            if let Some(variable) = line.strip_prefix("# env-dep:") {
                inputs.variables.extend(variable.split('=').next().map(String::from));
            } else if let Some(file) = line.strip_suffix(':') {
                inputs.files.insert(dir.join(file.replace("\\ ", " ")));
            }
        }
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dep_info_gives_files_and_variables() {
        let text =
            "p.d: a.rs b\\ c.txt\n\na.rs:\nb\\ c.txt:\n\n# env-dep:SET=x:\n# env-dep:UNSET\n";
        let inputs = Inputs::parse(text, Path::new("root"));
        assert_eq!(inputs.files, ["root/a.rs", "root/b c.txt"].map(PathBuf::from).into());
        assert_eq!(inputs.variables, ["SET", "UNSET"].map(String::from).into());
    }
}
