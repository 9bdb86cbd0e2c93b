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

pub use refusal::Refusal;

use crate::os;
use crate::program::Program;
use crate::report::Progress;
use crate::site::{Edition, Facts, Takes};
use crate::size::Size;
use crate::workspace::Puzzle;
use anyhow::{Result, bail};
use cache::Cache;
use load::graph::{self, AUTHOR, Crate, Role};
use prune::Roots;
use rustc::{Options, Rustc};
use syntax::Token;
use tree::Tree;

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

/// Bundles `puzzle` for the site in its settings, and compiles the result as that site would.
/// The error is a [`Refusal`] where the puzzle, and not the set-up, is the cause.
pub fn make(builder: &crate::build::Builder, puzzle: &Puzzle, readable: bool) -> Result<Bundle> {
    let site = puzzle.settings.facts();
    let is_leetcode = site.takes == Takes::ImplSolution;
    let rustc =
        Rustc::find(Cache::open(builder.workspace.store().shelf(crate::store::Shelf::Bundler))?)?;
    let crates = match builder.libraries(puzzle, rustc.fact("host"))? {
        Ok(libraries) => graph::resolve(puzzle, &site, libraries)?,
        Err(errors) => bail!(Refusal(format!("it does not compile:\n{errors}"))),
    };
    let edition = puzzle.settings.edition.unwrap_or_else(|| edition(&crates, &site));
    let mut progress = Progress::start();

    progress.show("inlining and pruning");
    let units = load::units(&crates, edition, &rustc)?;
    let tokens: Vec<Vec<Token>> =
        units.iter().map(|unit| syntax::lex(&unit.source)).collect::<Result<_>>()?;
    let tree = Tree::new(&tokens);
    let roots = if is_leetcode { leetcode::roots(&tree)? } else { Roots::whole(&tree) };
    // Procedural macros are linked while pruning, so that one which nothing needs is no obstacle.
    let probe = options(&crates, &site, edition, &[Role::Provided, Role::ProceduralMacro]);
    let pruned = prune::prune(&tree, &roots, load::dependencies(&units, &crates), &rustc, probe)?;
    refusal::check(&units, &crates, &tree, &pruned, &site, edition)?;

    let submission = is_leetcode
        .then(|| leetcode::submission(&units[0].source, &tokens[0], &tree, &pruned.kept));
    let author = submission.as_ref().unwrap_or(&units[0].source);
    let text = render::file(author, &units, &crates, &tree, &pruned, readable)?;
    if let Some(limit) = puzzle.settings.source_limit().filter(|&limit| Size::of(&text) > limit) {
        bail!(Refusal(format!("it takes {}, and the limit is {limit}", Size::of(&text))));
    }

    progress.show("compiling the bundle");
    let (mut source, mut proof) =
        (text.clone(), options(&crates, &site, edition, &[Role::Provided]));
    proof.flags.extend(os::stack_link_flag(puzzle.settings.limits().stack));
    if is_leetcode {
        let diagnostics = rustc.check(&leetcode::as_on_site(&text, &tree), &proof)?;
        if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            bail!(Refusal(format!(
                "it does not compile beside LeetCode's types: {}",
                error.message
            )));
        }
        source = leetcode::program(&text, &crates[AUTHOR], &tree, &pruned.kept)?;
        proof.externs.extend(crates[AUTHOR].externs(&crates));
    }
    let program = Program::new(rustc.build(puzzle.name(), &source, &proof)?, puzzle.package.dir());
    let inlined = units.iter().zip(&tree.roots).filter(|&(_, &root)| pruned.kept.has(root));
    let too_new = inlined.filter_map(|(unit, _)| too_new(&crates[unit.id], &site)).collect();
    Ok(Bundle { text, edition, program, too_new, rustc })
}

/// The newest edition among the crates, since the compiler helps only with moving to a newer one,
/// or the nearest that the site offers. Our `common` is tested to mean the same in both.
fn edition(crates: &[Crate], site: &Facts) -> Edition {
    let counted =
        crates.iter().filter(|krate| krate.role == Role::Inlined && !krate.package.is_our_common());
    let newest = counted.fold(site.editions[0], |newest, krate| newest.max(krate.target.edition));
    newest.min(site.editions[site.editions.len() - 1])
}

fn options(crates: &[Crate], site: &Facts, edition: Edition, linked: &[Role]) -> Options {
    let externs = crates
        .iter()
        .filter(|krate| linked.contains(&krate.role))
        .map(|krate| (krate.name(), krate.built.clone()));
    Options {
        edition,
        flags: site
            .cfgs
            .iter()
            .map(|cfg| format!("--cfg={cfg}"))
            .chain([format!("-Copt-level={}", site.opt_level)])
            .chain(
                crates
                    .iter()
                    .flat_map(|krate| krate.built.parent())
                    .map(|dir| format!("-Ldependency={}", dir.display())),
            )
            .collect(),
        externs: externs.collect(),
    }
}

fn too_new(krate: &Crate, site: &Facts) -> Option<(String, String)> {
    let version = krate.package.rust_version.clone()?;
    let minor: u32 = version.split('.').nth(1)?.parse().ok()?;
    (minor > site.rust.0).then(|| (krate.title(), version))
}
