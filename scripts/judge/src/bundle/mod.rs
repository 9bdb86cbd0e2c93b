//! Makes one file of a program and the libraries that it uses: [`load`] → [`prune`] → [`render`].

mod cache;
mod load;
mod prune;
mod refusal;
mod render;
mod rustc;
mod syntax;
mod tree;

pub use load::graph::{AUTHOR, Crate, CrateId, Role, crates, edition, link_flags};
pub use refusal::Refusal;

use crate::site::Edition;
use anyhow::Result;
use cache::Cache;
use prune::Roots;
use rustc::Rustc;
use std::path::Path;
use syntax::Token;
use tree::Tree;

pub struct Options<'a> {
    pub edition: Edition,
    /// The libraries keep their layout, and are not compacted.
    pub is_readable: bool,
    /// The names that the judge passes to `--cfg`.
    pub cfgs: &'a [&'a str],
    pub is_windows: bool,
    /// Code that the judge compiles beside the file.
    pub surroundings: &'a str,
    /// The compiler that built the crates.
    pub rustc: &'a Path,
    /// A folder for the compiler's answers. Any file in it may be deleted at any time.
    pub cache: &'a Path,
    pub progress: &'a dyn Fn(&str),
}

pub struct Bundle {
    pub text: String,
    /// Each crate in the text, with its first line, counted from 1. The author's comes first.
    pub parts: Vec<(CrateId, usize)>,
}

/// The author's code as one text, without its tests and with no feature switched on.
pub fn author(crates: &[Crate]) -> Result<String> {
    load::flatten(&crates[AUTHOR], &crates[AUTHOR])
}

/// All of `author`, followed by the library code that it needs.
/// The error is a [`Refusal`] where the code, and not the set-up, is the cause.
pub fn make(crates: &[Crate], author: &str, options: &Options) -> Result<Bundle> {
    (options.progress)("inlining and pruning");
    let rustc = Rustc::find(options.rustc, Cache::open(options.cache.to_owned())?)?;
    let units = load::units(crates, author, options.edition, &rustc)?;
    let tokens: Vec<Vec<Token>> =
        units.iter().map(|unit| syntax::lex(&unit.source)).collect::<Result<_>>()?;
    let tree = Tree::new(&tokens);
    let roots = Roots { stand_in: options.surroundings.to_owned(), ..Roots::whole(&tree) };
    let mut flags = link_flags(crates, |id| crates[id].role != Role::Inlined);
    flags.extend(options.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
    flags.push("-O".into());
    let probe = rustc::Options { edition: options.edition, flags, externs: Vec::new() };
    let pruned = prune::prune(&tree, &roots, load::dependencies(&units, crates), &rustc, probe)?;
    refusal::check(&units, crates, &tree, &pruned, options.is_windows, options.edition)?;
    render::file(&units, crates, &tree, &pruned, options.is_readable)
}

impl Bundle {
    /// The crate that a line of the text comes from.
    pub fn crate_at(&self, line: usize) -> CrateId {
        self.parts.iter().rfind(|&&(_, first)| first <= line).map_or(AUTHOR, |&(id, _)| id)
    }
}
