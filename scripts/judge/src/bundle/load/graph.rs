//! The crates that a program is made of, exactly as Cargo resolved and built them.

use crate::build::Libraries;
use crate::cargo::{BuildScript, Package, Target};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// An index into the list of crates.
pub type CrateId = usize;
/// The program's own crate.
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

/// The binary that `log` is about, then all that it may reach. `is_provided` tells the published
/// crates that the judge has.
pub fn crates(log: &Libraries, is_provided: &dyn Fn(&Package) -> bool) -> Result<Vec<Crate>> {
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
            role: role(package, &artifact.target, is_provided),
            package: package.clone(),
            target: artifact.target.clone(),
            features: artifact.features.clone(),
            built: artifact.filenames.first().cloned().unwrap_or_default(),
            script: log.scripts.iter().find(|script| script.package_id == id).cloned(),
            dependencies: BTreeMap::new(),
        })
    };
    let binary = log.artifacts.iter().find(|artifact| artifact.target.is("bin"));
    let own = &binary.context("Cargo built no binary")?.package_id;
    let author = built(own, true).context("Cargo does not know the binary's package")?;
    let mut crates: Vec<Crate> = vec![Crate { features: Vec::new(), ..author }];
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
            used.extend(built(own, false).map(|library| (library.name(), library)));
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

fn role(package: &Package, target: &Target, is_provided: &dyn Fn(&Package) -> bool) -> Role {
    if is_published(package) && is_provided(package) {
        Role::Provided
    } else if target.is("proc-macro") {
        Role::ProceduralMacro
    } else {
        Role::Inlined
    }
}

/// The flags with which bare `rustc` finds the `chosen` crates, each under its own name.
pub fn link_flags(crates: &[Crate], chosen: impl Fn(CrateId) -> bool) -> Vec<String> {
    let libraries = || crates.iter().enumerate().skip(1);
    let folders = libraries().filter_map(|(_, krate)| krate.built.parent());
    let mut flags: Vec<String> =
        folders.map(|folder| format!("-Ldependency={}", folder.display())).collect();
    for (_, krate) in libraries().filter(|&(id, _)| chosen(id)) {
        flags.push(format!("--extern={}={}", krate.name(), krate.built.display()));
    }
    flags.sort();
    flags.dedup();
    flags
}

impl Crate {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn title(&self) -> String {
        format!("{} {}", self.package.name, self.package.version)
    }

    /// It comes from a registry, and so is nobody's own code.
    pub fn is_published(&self) -> bool {
        is_published(&self.package)
    }
}

/// The author's own dependency through which a crate comes in.
pub fn direct_dependency(crates: &[Crate], mut id: CrateId) -> CrateId {
    // The list is in order of distance from the author.
    let user = |id: CrateId| {
        crates.iter().position(|krate| krate.dependencies.values().any(|&used| used == id))
    };
    while let Some(user) = user(id).filter(|&user| user != AUTHOR) {
        id = user;
    }
    id
}

fn is_published(package: &Package) -> bool {
    package.source.as_ref().is_some_and(|source| !source.starts_with("git+"))
}
