//! The parts of `cargo metadata` that the tool reads.

use crate::site::Edition;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct Metadata {
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    pub packages: Vec<Package>,
    /// `[workspace.metadata]`
    pub metadata: serde_json::Value,
    /// Absent with `--no-deps`.
    pub resolve: Option<Resolve>,
}

#[derive(Deserialize)]
pub struct Resolve {
    pub nodes: Vec<Node>,
}

#[derive(Deserialize)]
pub struct Node {
    pub id: PackageId,
    pub deps: Vec<Edge>,
}

#[derive(Deserialize)]
pub struct Edge {
    /// As the dependent's code calls it.
    pub name: String,
    pub pkg: PackageId,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    /// `None` for a normal dependency, else "dev" or "build".
    kind: Option<String>,
}

pub type PackageId = String;

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: PackageId,
    pub name: String,
    pub version: String,
    /// `None` for a crate in a local folder.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub features: BTreeMap<String, Vec<String>>,
    pub default_run: Option<String>,
    pub rust_version: Option<String>,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub metadata: serde_json::Value,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: Edition,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
}

/// As a manifest declares it.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct Dependency {
    pub name: String,
    source: Option<String>,
    rename: Option<String>,
    req: String,
    kind: Option<String>,
    optional: bool,
    uses_default_features: bool,
    features: Vec<String>,
    target: Option<String>,
    pub path: Option<PathBuf>,
}

impl Metadata {
    /// Asks Cargo about the workspace around `dir`.
    pub fn load(dir: &Path, flags: &[&str]) -> Result<Self> {
        let output = super::command(dir)
            .args(["metadata", "--format-version=1", "--color=never"])
            .args(flags)
            .output()
            .context("cannot start cargo")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
        serde_json::from_slice(&output.stdout).context("cannot read Cargo's metadata")
    }
}

impl Edge {
    pub fn is_normal(&self) -> bool {
        self.dep_kinds.iter().any(|edge| edge.kind.is_none())
    }
}

impl Dependency {
    /// Its name in code, if it stands under `[target.….dependencies]` for more than a kind of processor.
    pub fn only_for_a_system(&self) -> Option<String> {
        let name = self.rename.as_ref().unwrap_or(&self.name);
        let is_of_processor = |word: &str| {
            matches!(word, "" | "all" | "any" | "cfg" | "not" | "target_arch")
                || word.starts_with('"')
        };
        let is_for_all = self
            .target
            .iter()
            .flat_map(|target| target.split(['(', ')', ',', ' ', '=']))
            .all(is_of_processor);
        (!is_for_all && self.kind.is_none()).then(|| name.replace('-', "_"))
    }
}

impl Package {
    pub fn dir(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest lies in a folder")
    }

    /// For Cargo's `--package`.
    pub fn spec(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }

    pub fn is_our_common(&self) -> bool {
        self.name == "common" && self.metadata["judge-io"] == true
    }

    pub fn targets_of(&self, kind: &'static str) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(move |target| target.is(kind))
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}
