//! Makes one file of a puzzle and the libraries that it uses: [`load`] → [`prune`] → [`render`].

mod cache;
mod leetcode;
mod load;
mod prune;
mod refusal;
mod render;
mod rustc;
mod syntax;
mod tree;

use crate::run::Program;
use crate::site::{Edition, Facts, Takes};
use crate::size::Size;
use crate::workspace::{Puzzle, Workspace};
use crate::{os, report};
use anyhow::Result;
use cache::Cache;
use load::Unit;
use load::graph::{self, AUTHOR, Crate, Role};
use prune::Roots;
use rustc::{Options, Rustc};
use std::collections::BTreeSet;
use syntax::Token;
use tree::{Tree, UnitId};

/// A file to paste, and the program that was compiled from it.
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    pub program: Program,
    /// Crates in it that ask for a newer compiler than the site may have, each with that version.
    pub too_new: Vec<(String, String)>,
    /// Holds the program's file.
    pub rustc: Rustc,
}

/// Why this puzzle cannot be bundled, as opposed to a fault in the set-up.
pub type Refusal = String;

/// Bundles `puzzle` for the site in its settings, and compiles the result as that site would.
pub fn make(
    workspace: &Workspace,
    puzzle: &Puzzle,
    readable: bool,
) -> Result<Result<Bundle, Refusal>> {
    let (site, edition) = (puzzle.settings.facts(), edition(puzzle));
    let rustc = Rustc::find(Cache::open(workspace.target_dir.join("judge"))?)?;
    let crates = match graph::resolve(puzzle, &site, rustc.fact("host"))? {
        Ok(crates) => crates,
        Err(errors) => return Ok(Err(format!("it does not compile:\n{errors}"))),
    };
    let mut progress = report::Progress::start();
    progress.show("inlining and pruning");
    let units = load::units(&crates, edition, &rustc)?;
    let tokens: Vec<Vec<Token>> =
        units.iter().map(|unit| syntax::lex(&unit.source)).collect::<Result<_>>()?;
    let tree = Tree::new(&tokens);
    let is_leetcode = site.takes == Takes::ImplSolution;
    let whole = || {
        Some(Roots {
            used: vec![tree.roots[0]],
            optional: BTreeSet::new(),
            dropped: Vec::new(),
            stand_in: "",
        })
    };
    let Some(roots) = (if is_leetcode { leetcode::roots(&tree) } else { whole() }) else {
        return Ok(Err(format!("{} takes an `impl Solution` block, and it has none", site.title)));
    };

    // Procedural macros are linked while pruning, so that one which nothing needs is no obstacle.
    let probe = options(&crates, &site, edition, &[Role::Provided, Role::ProceduralMacro]);
    let pruned = prune::prune(&tree, &roots, reach(&units, &crates), &rustc, probe)?;
    let kept = &pruned.kept;
    if let Some(refusal) = refusal::find(&units, &crates, &tree, kept) {
        return Ok(Err(refusal));
    }
    if !pruned.errors.is_empty() {
        let errors = pruned.errors[..pruned.errors.len().min(10)].join("\n");
        return Ok(Err(format!("it does not compile as one file of edition {edition}:\n{errors}")));
    }

    let author = if is_leetcode {
        &leetcode::submission(&units[0].source, &tokens[0], &tree, kept)
    } else {
        &units[0].source
    };
    let text = render::file(author, &units, &crates, &tree, &pruned, readable)?;
    if let Some(limit) = puzzle.settings.source_limit().filter(|&limit| Size::of(&text) > limit) {
        return Ok(Err(format!("it takes {}, and the limit is {limit}", Size::of(&text))));
    }

    progress.show("compiling the bundle");
    let mut proof = options(&crates, &site, edition, &[Role::Provided]);
    proof.flags.extend(os::stack_link_flag(puzzle.settings.limits().stack));
    let mut source = text.clone();
    if is_leetcode {
        source = leetcode::program(
            &text,
            &load::flatten(&crates[AUTHOR], &crates[AUTHOR])?,
            &crates[AUTHOR],
            &tree,
            kept,
        )?;
        proof.externs.extend(crates[AUTHOR].externs(&crates));
    }
    let program = match rustc.build(puzzle.name(), &source, &proof)? {
        Ok(binary) => Program::new(binary, puzzle.package.dir()),
        Err(errors) => return Ok(Err(format!("the bundle does not compile:\n{errors}"))),
    };
    let inlined = units
        .iter()
        .zip(&tree.roots)
        .filter(|&(_, &root)| kept.has(root))
        .map(|(unit, _)| &crates[unit.id]);
    let too_new =
        inlined.filter_map(|krate| Some((krate.title(), krate.package.rust_version.clone()?)));
    let too_new = too_new.filter(|(_, version)| {
        version.split('.').nth(1).and_then(|minor| minor.parse().ok()) > Some(site.rustc_minor)
    });
    Ok(Ok(Bundle { text, edition, program, too_new: too_new.collect(), rustc }))
}

/// The setting, else the crate's own edition if the site offers it, else the site's nearest.
fn edition(puzzle: &Puzzle) -> Edition {
    let offered = puzzle.settings.facts().editions;
    puzzle
        .settings
        .edition
        .unwrap_or(puzzle.binary.edition.clamp(offered[0], offered[offered.len() - 1]))
}

fn options(crates: &[Crate], site: &Facts, edition: Edition, linked: &[Role]) -> Options {
    let externs = crates
        .iter()
        .filter(|krate| linked.contains(&krate.role))
        .map(|krate| (krate.name(), krate.built.clone()));
    Options {
        edition,
        flags: site.rustc_flags.iter().map(|&flag| flag.into()).collect(),
        externs: externs.collect(),
    }
}

/// For each unit: itself, and all that it depends on.
fn reach(units: &[Unit], crates: &[Crate]) -> Vec<BTreeSet<UnitId>> {
    let from = |start: UnitId| {
        let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(unit) = pending.pop() {
            let used = crates[units[unit].id]
                .dependencies
                .values()
                .filter_map(|&id| units.iter().position(|unit| unit.id == id));
            pending.extend(used.filter(|&unit| reached.insert(unit)));
        }
        reached
    };
    (0..units.len()).map(from).collect()
}
