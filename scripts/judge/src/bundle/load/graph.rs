//! The crates that a puzzle is made of, exactly as Cargo resolved and built them.

use crate::build::Libraries;
use crate::cargo::{BuildScript, Package, Target};
use crate::site::Facts;
use crate::workspace::Puzzle;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// An index into the list of crates.
pub type CrateId = usize;
/// The puzzle's own binary.
pub const AUTHOR: CrateId = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Inlined,
    /// The site has it.
    Provided,
    ProceduralMacro,
}

pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub role: Role,
    pub features: Vec<String>,
    /// What Cargo made of it.
    pub built: PathBuf,
    pub script: Option<BuildScript>,
    /// By the name that its code knows them under.
    pub dependencies: BTreeMap<String, CrateId>,
}

/// The puzzle first, then all that it may reach.
pub fn resolve(puzzle: &Puzzle, site: &Facts, log: Libraries) -> Result<Vec<Crate>> {
    let metadata = &log.metadata;
    let resolved = metadata.resolve.as_ref().context("Cargo did not resolve the dependencies")?;
    // Without an artifact, it is an optional dependency that is switched off.
    let built = |id: &str, is_binary: bool| {
        let wanted = |target: &Target| target.is("bin") == is_binary && !target.is("custom-build");
        // A crate that a build script or a macro uses too is also built without optimisation.
        let artifacts = log
            .artifacts
            .iter()
            .filter(|artifact| artifact.package_id == id && wanted(&artifact.target));
        let artifact = artifacts.max_by_key(|artifact| artifact.profile.opt_level != "0")?;
        let package = metadata.packages.iter().find(|package| package.id == id)?;
        Some(Crate {
            role: role(package, &artifact.target, site),
            package: package.clone(),
            target: artifact.target.clone(),
            features: artifact.features.clone(),
            built: artifact.filenames.first().cloned().unwrap_or_default(),
            script: log.scripts.iter().find(|script| script.package_id == id).cloned(),
            dependencies: BTreeMap::new(),
        })
    };
    let mut crates: Vec<Crate> =
        vec![built(&puzzle.package.id, true).context("Cargo built no binary")?];
    let mut next: CrateId = AUTHOR;
    while let Some(user) = crates.get(next) {
        let node = resolved
            .nodes
            .iter()
            .find(|node| node.id == user.package.id)
            .filter(|_| user.role == Role::Inlined);
        let edges = node.into_iter().flat_map(|node| &node.deps).filter(|edge| edge.is_normal());
        let mut used: Vec<(String, Crate)> =
            edges.filter_map(|edge| Some((edge.name.clone(), built(&edge.pkg, false)?))).collect();
        if next == AUTHOR {
            used.extend(built(&puzzle.package.id, false).map(|library| (library.name(), library)));
        }
        for (name, dependency) in used {
            let known = crates.iter().position(|known| known.built == dependency.built);
            let id = known.unwrap_or_else(|| {
                crates.push(dependency);
                crates.len() - 1
            });
            crates[next].dependencies.insert(name, id);
        }
        next += 1;
    }
    Ok(crates)
}

fn role(package: &Package, target: &Target, site: &Facts) -> Role {
    let is_published = package.source.as_ref().is_some_and(|source| !source.starts_with("git+"));
    let matches = |(name, version): (&str, &str)| {
        package.name == name && package.version.starts_with(&format!("{version}."))
    };
    if target.is("proc-macro") {
        Role::ProceduralMacro
    } else if is_published && site.crates().any(matches) {
        Role::Provided
    } else {
        Role::Inlined
    }
}

impl Crate {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn title(&self) -> String {
        format!("{} {}", self.package.name, self.package.version)
    }

    /// Its dependencies, for linking them with bare `rustc`.
    pub fn externs(&self, crates: &[Crate]) -> Vec<(String, PathBuf)> {
        self.dependencies
            .iter()
            .map(|(name, &id)| (name.clone(), crates[id].built.clone()))
            .collect()
    }
}
