//! The parts of `cargo metadata` that the tool reads.

use crate::site::Edition;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Deserialize)]
pub struct Metadata {
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    pub packages: Vec<Package>,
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
}

#[derive(Clone, Deserialize)]
pub struct Dependency {
    pub path: Option<PathBuf>,
}

/// The Cargo that started the tool, if one did.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

impl Metadata {
    /// Asks Cargo about the workspace around the current folder.
    pub fn load(flags: &[&str]) -> Result<Self> {
        let output = cargo()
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

impl Package {
    pub fn dir(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest lies in a folder")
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
