//! Makes one file of a program and the libraries that it uses: [`load`] → [`prune`] → [`render`].
//!
//! Between the steps the code is a [`tree`], which [`write`] turns back into text.

mod load;
mod macros;
mod prune;
mod refusal;
mod render;
mod rustc;
mod syntax;
mod tree;
mod write;

pub use load::graph::{AUTHOR, Crate, Role, crates, link_flags};
pub use refusal::Refusal;
pub use render::Bundle;

use crate::site::Edition;
use anyhow::Result;
use load::Loader;
use prune::Trials;
use refusal::Reason;
use rustc::Rustc;
use std::cell::Cell;
use std::path::Path;
use syntax::lex;
use tree::Tree;
use write::Style;

pub struct Options<'a> {
    pub edition: Edition,
    /// The libraries keep their layout, and are not compacted.
    pub is_readable: bool,
    /// The names that the judge passes to `--cfg`.
    pub cfgs: &'a [&'a str],
    pub is_windows: bool,
    /// The last file for this code did not compile, so nothing is taken over from before the last edit.
    pub is_retry: bool,
    /// Code that the judge compiles beside the file.
    pub surroundings: &'a str,
    /// The compiler that built the crates.
    pub rustc: &'a Path,
    /// A folder for the compiler's answers. Any file in it may be deleted at any time.
    pub cache: &'a Path,
    pub progress: &'a dyn Fn(&str),
}

/// The author's code as one text, without its tests and with no feature switched on.
pub fn author(crates: &[Crate]) -> Result<String> {
    let edition = crates[AUTHOR].target.edition;
    // Cargo has not compiled it, so what cannot be read is a mistake in the code.
    Loader::new(crates, &[], edition, true, &[]).text(AUTHOR).map_err(|error| {
        let errors = format!("\n  {error:#}");
        Refusal::new(crates, AUTHOR, Reason::DoesNotCompile { edition, errors }).into()
    })
}

/// The newest edition among the crates that `author` leads into, since the compiler helps only with
/// moving to a newer one, or the nearest that is `offered`.
pub fn edition(crates: &[Crate], author: &str, offered: &[Edition]) -> Result<Edition> {
    let needed = |krate: &Crate| match krate.role {
        // Ours is tested to mean the same in both.
        Role::Inlined if !krate.package.is_our_common() => {
            krate.target.edition.clamp(offered[0], offered[offered.len() - 1])
        }
        _ => offered[0],
    };
    let own = needed(&crates[AUTHOR]);
    if crates.iter().all(|krate| needed(krate) <= own) {
        return Ok(own);
    }
    let loader = Loader::new(crates, lex(author)?, own, true, &[]);
    let (mut tree, _) = Tree::new(&loader, author, "")?;
    Ok(prune::entered(&mut tree).map(|id| needed(&crates[id])).fold(own, Edition::max))
}

/// All of `author`, followed by the library code that it needs.
/// The error is a [`Refusal`] where the code, and not the set-up, is the cause.
pub fn make(crates: &[Crate], author: &str, options: &Options) -> Result<Bundle> {
    (options.progress)("inlining and pruning");
    attempt(crates, author, options, true)
}

/// With `may_fix`, code that is refused as it stands is tried again with what can be fixed in it.
fn attempt(crates: &[Crate], author: &str, options: &Options, may_fix: bool) -> Result<Bundle> {
    let surrounded = |text: &str| format!("{text}\n{}", options.surroundings);
    let unlinked = surrounded(author);
    let is_whole_file = options.surroundings.is_empty();
    let loader = Loader::new(crates, lex(&unlinked)?, options.edition, is_whole_file, options.cfgs);
    let (mut tree, pasted) = Tree::new(&loader, author, options.surroundings)?;
    let linked = surrounded(&pasted);

    let rustc =
        Rustc::new(options.rustc, options.cache, crates.iter().map(|krate| krate.built.clone()))?;
    let Options { cfgs, is_windows, is_retry, .. } = *options;
    let (unlinked, has_reused) = (&*unlinked, Cell::new(false));
    let trials =
        Trials { rustc, unlinked, author: &linked, cfgs, is_windows, is_retry, has_reused };
    let style = if options.is_readable { Style::Readable("    ") } else { Style::Compact };
    let error = match prune::prune(&mut tree, &trials, style) {
        Ok(pruned) => return Ok(render::file(&pasted, &tree, &pruned, style)),
        // The fault may be one that an edit has since mended.
        Err(_) if trials.has_reused.get() => {
            return attempt(crates, author, &Options { is_retry: true, ..*options }, may_fix);
        }
        Err(error) if may_fix && error.is::<Refusal>() => error,
        Err(error) => return Err(error),
    };
    let Some(fixed) = prune::fixed(&mut tree, &trials, author)? else { return Err(error) };
    Ok(Bundle { is_fixed: true, ..attempt(crates, &fixed, options, false)? })
}
