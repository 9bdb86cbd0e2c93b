//! Step 1: finds the puzzles of a Cargo workspace.

pub mod cases;
mod compete;
mod puzzle;
mod select;
pub mod settings;

pub use puzzle::{Binary, Puzzle};
pub use select::{Selection, matches, one, several, unknown};

use crate::cargo::{Metadata, Package};
use crate::store::Store;
use anyhow::{Context, Result};
use serde_json::Value;
use settings::{Layout, Settings, Table};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

const TABLE: &str = "Cargo.toml: [workspace.metadata.judge]";

pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    /// Sorted by name.
    pub members: Vec<Arc<Package>>,
    /// Those of all members, sorted by name.
    pub binaries: Vec<Binary>,
    table: Value,
    /// The root or, if the tool was started above that, the current folder.
    shown_from: PathBuf,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn load() -> Result<Self> {
        Self::around(&env::current_dir()?)
    }

    pub fn around(dir: &Path) -> Result<Self> {
        let Metadata { workspace_root: root, target_directory, mut packages, metadata, .. } =
            Metadata::load(dir, &["--no-deps"])?;
        packages.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        let members: Vec<Arc<Package>> = packages.into_iter().map(Arc::new).collect();
        let testdata = root.join("testdata");
        let mut binaries: Vec<Binary> =
            members.iter().flat_map(|member| Binary::all_of(member, &testdata)).collect();
        binaries.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        let table = metadata["judge"].clone();
        let shown_from =
            Some(env::current_dir()?).filter(|here| root.starts_with(here)).unwrap_or(root.clone());
        Ok(Self { shown_from, root, target_dir: target_directory, members, binaries, table })
    }

    pub fn testdata(&self) -> PathBuf {
        self.root.join("testdata")
    }

    /// For the tool's own files, which can be deleted at any time.
    pub fn store(&self) -> Store {
        Store(self.target_dir.join("judge"))
    }

    pub fn layout(&self) -> Result<Layout> {
        Layout::parse(&self.table).context(TABLE)
    }

    /// What holds for every puzzle that does not say otherwise.
    pub fn settings(&self) -> Result<Settings> {
        Settings::parse(&self.shared()?)
    }

    pub fn open(&self, binary: &Binary) -> Result<Puzzle> {
        binary.open(&self.shared()?, &self.shown_from, self.store())
    }

    fn shared(&self) -> Result<Table> {
        settings::table(&self.table, &Layout::KEYS).context(TABLE)
    }

    /// Cases and settings that belong to no binary, and so would silently go unused.
    pub fn orphans(&self) -> Vec<String> {
        let folders: HashSet<&Path> =
            self.binaries.iter().flat_map(|binary| binary.testdata.ancestors().take(2)).collect();
        let shared: HashSet<&Path> = (self.binaries.iter().filter(|binary| !binary.is_default()))
            .filter_map(|binary| binary.testdata.parent())
            .collect();
        let testdata = self.testdata();
        let entries =
            shared.into_iter().chain([&*testdata]).flat_map(fs::read_dir).flatten().flatten();
        let mut orphans: Vec<String> = (entries.map(|entry| entry.path()))
            .filter(|path| !folders.contains(&**path) && path.is_dir())
            .map(|path| self.relative(&path).display().to_string())
            .collect();
        let stems: HashSet<(&str, &str)> =
            self.binaries.iter().map(|binary| (&*binary.package.id, &*binary.stem)).collect();
        for member in &self.members {
            let tables = member.metadata["judge"]["bin"].as_object().into_iter().flatten();
            for (stem, _) in tables.filter(|(stem, _)| !stems.contains(&(&*member.id, &***stem))) {
                let manifest = self.relative(&member.manifest_path).display();
                orphans.push(format!("[package.metadata.judge.bin.{stem}] in {manifest}"));
            }
        }
        orphans.sort();
        orphans
    }

    /// `path` as a user at the workspace's root, or above it, would type it.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.shown_from).unwrap_or(path)
    }
}
