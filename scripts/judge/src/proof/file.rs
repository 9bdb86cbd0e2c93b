//! Compiles one file as its site would: with bare rustc, the site's flags and only the site's crates.

use crate::build::compile::{Compilation, Compiled, Source, TEXT_FILE};
use crate::cargo::Diagnostic;
use crate::site::{Edition, Facts, RustVersion};
use crate::store::{self, Shelf, Store};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const TOO_NEW: &str = "clippy::incompatible_msrv";

/// A file, and how its site compiles it.
#[derive(Clone)]
pub struct File<'a> {
    pub store: Store,
    /// The puzzle's, so that each has incremental state of its own.
    pub name: &'a str,
    pub text: String,
    pub edition: Edition,
    pub site: &'a Facts,
    /// The flags that link crates which Cargo has built.
    pub links: Vec<String>,
}

/// An error in the file.
pub struct Fault {
    pub message: String,
    /// It compiles here, but needs a newer standard library than the site has.
    pub is_too_new: bool,
    /// The line and the byte that it points to.
    pub place: Option<(usize, usize)>,
}

impl File<'_> {
    /// Gives the program, and whether it is a quick build.
    pub fn build(
        &self,
        rustc: &Path,
        link_flag: Option<String>,
        may_be_quick: bool,
    ) -> Result<Result<(PathBuf, bool), Vec<Fault>>> {
        let mut args: Vec<String> = self.args();
        args.extend(["--emit=dep-info,link", "-Awarnings", "-Cstrip=debuginfo"].map(String::from));
        args.extend([
            format!("-Copt-level={}", self.site.opt_level),
            format!("-Cmetadata={}", self.name),
        ]);
        args.extend(link_flag);
        let compilation = Compilation { rustc, args, source: Source::Text(&self.text) };
        let Compiled { folder, is_quick, diagnostics, .. } =
            compilation.run(&self.store, may_be_quick)?;
        Ok(folder
            .map(|folder| (compilation.executable(&folder), is_quick))
            .ok_or_else(|| faults(&diagnostics, &self.text)))
    }

    /// The errors that `program` finds, without building anything. If that is clippy, it also
    /// finds what the file uses of the standard library that is newer than `oldest`.
    pub fn check(&self, program: &Path, oldest: Option<RustVersion>) -> Result<Vec<Fault>> {
        let date = fs::metadata(program)?.modified()?;
        let key = store::digest((program, date, oldest, self.args(), &self.text));
        let dir = self.store.shelf(Shelf::Checks).join(key);
        let (_lock, passed) = (store::lock(&dir.join("lock"))?, dir.join("passed"));
        if passed.exists() {
            return Ok(Vec::new());
        }
        fs::write(dir.join(TEXT_FILE), &self.text)?;
        let mut command = Command::new(program);
        command.args(self.args()).args([TEXT_FILE, "--emit=metadata"]).current_dir(&dir);
        if let Some(version) = oldest {
            fs::write(dir.join("clippy.toml"), format!("msrv = \"{version}\""))?;
            command.args(["--cap-lints=allow", "--force-warn", TOO_NEW]);
            command.env("CLIPPY_CONF_DIR", &dir).env_remove("CARGO_PKG_RUST_VERSION");
        }
        let output =
            command.output().with_context(|| format!("cannot start {}", program.display()))?;
        let diagnostics = Diagnostic::all(&output.stderr);
        let is_explained = output.status.success() || diagnostics.iter().any(Diagnostic::is_error);
        ensure!(
            is_explained,
            "{} failed: {}",
            program.display(),
            String::from_utf8_lossy(&output.stderr)
        );
        let faults = faults(&diagnostics, &self.text);
        if faults.is_empty() {
            fs::write(passed, "")?;
        }
        Ok(faults)
    }

    fn args(&self) -> Vec<String> {
        let mut args: Vec<String> = vec![
            "--crate-name=bundle".into(),
            "--error-format=json".into(),
            format!("--edition={}", self.edition),
        ];
        args.extend(self.site.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        args.extend(self.links.iter().cloned());
        args
    }
}

fn faults(diagnostics: &[Diagnostic], text: &str) -> Vec<Fault> {
    let fault = |diagnostic: &Diagnostic| {
        let places = diagnostic.places().flat_map(|place| [place, place.outermost()]);
        let place = places.into_iter().find(|place| place.file_name == TEXT_FILE);
        let mut message = diagnostic.message.clone();
        // Clippy's message has the versions, but not the name.
        if let Some(place) = place.filter(|_| diagnostic.code() == TOO_NEW) {
            let name = text
                .get(place.byte_start..place.byte_end)
                .unwrap_or_default()
                .split(['(', '\n'])
                .next();
            message = format!("`{:.60}`: {message}", name.unwrap_or_default());
        }
        Fault {
            message,
            is_too_new: diagnostic.code() == TOO_NEW,
            place: place.map(|place| (place.line_start, place.byte_start)),
        }
    };
    diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error() || diagnostic.code() == TOO_NEW)
        .map(fault)
        .collect()
}
