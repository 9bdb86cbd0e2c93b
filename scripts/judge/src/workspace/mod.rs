//! Step 1: finds the puzzles of the Cargo workspace around the current folder.

pub mod cases;
pub mod metadata;
pub mod settings;

use crate::report;
use anyhow::{Context, Result, anyhow, bail, ensure};
use metadata::{Metadata, Package, Target};
use settings::Settings;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    /// Sorted by name.
    pub members: Vec<Package>,
}

#[derive(Clone)]
pub struct Puzzle {
    pub package: Package,
    pub binary: Target,
    pub settings: Settings,
    pub testdata: PathBuf,
}

impl Workspace {
    pub fn load() -> Result<Self> {
        let mut metadata = Metadata::load(&["--no-deps"])?;
        metadata.packages.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(Self {
            root: metadata.workspace_root,
            target_dir: metadata.target_directory,
            members: metadata.packages,
        })
    }

    pub fn testdata(&self) -> PathBuf {
        self.root.join("testdata")
    }

    /// For the tool's own files, which can be deleted at any time.
    pub fn own_dir(&self) -> PathBuf {
        self.target_dir.join("judge")
    }

    /// The puzzle of this name or, without a name, the one whose folder we are in.
    pub fn puzzle(&self, name: Option<&str>) -> Result<Puzzle> {
        let package = match name {
            Some(name) => self.named(name)?,
            None => {
                self.current().context("name a puzzle, or run this inside a puzzle's folder")?
            }
        };
        self.open(package)
    }

    /// The puzzles of these names or, without any, the one whose folder we are in, or else all.
    pub fn puzzles(&self, names: &[String]) -> Result<Vec<Puzzle>> {
        let named: Vec<&Package> =
            names.iter().map(|name| self.named(name)).collect::<Result<_>>()?;
        let chosen: Vec<&Package> = match self.current() {
            Some(current) if named.is_empty() => vec![current],
            _ if named.is_empty() => self.candidates().collect(),
            _ => {
                self.candidates().filter(|one| named.iter().any(|name| name.id == one.id)).collect()
            }
        };
        ensure!(
            !chosen.is_empty(),
            "this workspace has no puzzles yet: add one with `{} new NAME`",
            report::tool()
        );
        chosen.into_iter().map(|package| self.open(package)).collect()
    }

    /// Folders in `testdata` that belong to no crate, and so would never be judged.
    pub fn orphans(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.testdata()).into_iter().flatten().flatten();
        let mut orphans: Vec<PathBuf> = entries
            .filter(|entry| !self.members.iter().any(|member| entry.file_name() == *member.name))
            .map(|entry| entry.path())
            .filter(|path| path.is_dir())
            .collect();
        orphans.sort();
        orphans
    }

    /// `path` as a user at the workspace's root would type it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    fn candidates(&self) -> impl Iterator<Item = &Package> {
        self.members.iter().filter(|member| {
            member.metadata.get("judge").is_some() || self.testdata().join(&member.name).is_dir()
        })
    }

    fn named(&self, name: &str) -> Result<&Package> {
        // A shell completes a puzzle's folder with a slash.
        let name = name.trim_start_matches("./").trim_end_matches(['/', '\\']);
        if let Some(puzzle) = self.candidates().find(|puzzle| puzzle.name == name) {
            return Ok(puzzle);
        }
        if self.members.iter().any(|member| member.name == name) {
            bail!("{name} is not a puzzle: it has no [package.metadata.judge] or testdata folder");
        }
        Err(unknown("puzzle", name, self.candidates().map(|puzzle| &*puzzle.name)))
    }

    fn current(&self) -> Option<&Package> {
        let here = env::current_dir().ok().filter(|here| *here != self.root);
        let inside = |dir: &Path| here.as_ref().is_some_and(|here| here.starts_with(dir));
        self.candidates()
            .filter(|puzzle| inside(puzzle.dir()) || inside(&self.testdata().join(&puzzle.name)))
            .max_by_key(|puzzle| puzzle.dir().components().count())
    }

    fn open(&self, package: &Package) -> Result<Puzzle> {
        let manifest = self.relative(&package.manifest_path).display();
        let settings = (package.metadata.get("judge").map(Settings::parse).transpose())
            .with_context(|| format!("{manifest}: [package.metadata.judge]"))?;
        let binaries: Vec<&Target> = package.targets_of("bin").collect();
        let wanted = package.default_run.as_ref().unwrap_or(&package.name);
        let binary = (binaries.iter().find(|binary| binaries.len() == 1 || binary.name == *wanted))
            .with_context(|| format!("{manifest}: a puzzle needs one binary, or `default-run`"))?;
        // Cargo would write both to one file, and we might judge the wrong one.
        let clashes = |other: &&Package| {
            other.id != package.id && other.targets_of("bin").any(|bin| bin.name == binary.name)
        };
        if let Some(other) = self.members.iter().find(clashes) {
            bail!(
                "{} and {} both have a binary named `{}`: rename one",
                package.name,
                other.name,
                binary.name
            );
        }
        Ok(Puzzle {
            package: package.clone(),
            binary: (*binary).clone(),
            settings: settings.unwrap_or_default(),
            testdata: self.testdata().join(&package.name),
        })
    }
}

impl Puzzle {
    pub fn name(&self) -> &str {
        &self.package.name
    }
}

/// The error for a mistyped name, with the closest real one.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    let scored = known.map(|known| (strsim::jaro_winkler(name, known), known));
    match scored.filter(|(score, _)| *score > 0.7).min_by(|a, b| b.0.total_cmp(&a.0)) {
        Some((_, closest)) => anyhow!("no {what} is named `{name}`; did you mean `{closest}`?"),
        None => anyhow!("no {what} is named `{name}`"),
    }
}
