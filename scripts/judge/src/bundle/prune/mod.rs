//! Bundling, step 2: chooses the nodes to keep. docs/architecture.md has a worked example.
//!
//! - [`reach`] keeps what the author's code *mentions*, and so on from there. A path is followed
//!   exactly, but a method is known by its name alone.
//! - [`implied`] keeps an `impl` once its *subjects* are kept: the libraries' types and traits in its
//!   header.
//! - A first [`trial`], the [`probe`], has the compiler check that selection. With [`marks`] on its functions
//!   and `impl`s, the compiler reports who uses each. The selection is made again, and now a *marked*
//!   node is kept only with one of its users. A probe holds until an edit changes the author's [`demands`].
//! - A node loses its mark if [`unchecked`] code may need it, which a `cfg` hides from the compiler here.
//!   A few `impl`s are [`spared`] for other reasons.
//!
//! If a selection does not compile, more is kept, down to everything. A compact one gets short names for
//! its [`own_words`].

mod author;
mod constants;
mod demands;
mod drops;
mod edition;
mod fixes;
mod implied;
mod marks;
mod mentions;
mod obstacle;
mod own_words;
mod probe;
mod reach;
mod spared;
mod subjects;
mod trial;
mod unchecked;
mod unlinted;

pub use author::fixed;
pub use trial::Trials;

use super::load::graph::CrateId;
use super::refusal::{Reason, Refusal};
use super::tree::{NodeId, NodeSet, ROOT, Set, Tree};
use super::write::{Folding, Layout, Style};
use anyhow::{Result, bail};
use edition::Migration;
use marks::Uses;
use reach::Memory;
use std::collections::BTreeSet;
use std::mem;
use trial::{Confirmed, Failure, Trial};

pub struct Pruned {
    pub layout: Layout,
    /// Lints that the libraries set off, some of which are errors by default.
    pub lints: BTreeSet<String>,
}

/// The nodes that are kept, and what was seen on the way to them.
#[derive(Default)]
struct Selection {
    kept: NodeSet,
    unchecked: NodeSet,
    /// Those that a `cfg` may change, or put in the place of another, as other code sees them.
    swappable: NodeSet,
    /// Each node with a rule of a macro that it calls.
    calls: Vec<(NodeId, NodeId)>,
    /// Each node with a crate of procedural macros that it needs, and perhaps which of them.
    procedural: Vec<(NodeId, CrateId, Option<&'static str>)>,
}

/// What earlier trials have taught.
#[derive(Default)]
struct Hints {
    caution: Caution,
    /// `uses` has come from the probe.
    is_probed: bool,
    uses: Uses,
    /// Macro calls to keep with all that they make.
    whole: NodeSet,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Caution {
    #[default]
    Normal,
    /// Keeps `impl`s whatever their generic arguments.
    AllImpls,
    /// Also keeps all members of what is kept.
    AllMembers,
    /// Keeps all of each library that is entered.
    Everything,
}

struct Pruner<'a, 't> {
    tree: &'a mut Tree<'t>,
    trials: &'a Trials<'a>,
    memory: Memory,
    migration: Migration,
    hints: Hints,
}

/// The crates that the author's code may lead into.
pub fn entered(tree: &mut Tree) -> impl Iterator<Item = CrateId> {
    let (mut memory, authors) = (Memory::new(tree.loader.crates), tree.family(ROOT));
    let kept = reach::select(tree, &mut memory, &Hints::default(), authors).kept;
    tree.libraries().filter(move |&(_, root)| kept.has(root)).map(|(id, _)| id)
}

/// The layout compiles when it is written in `style`.
pub fn prune(tree: &mut Tree, trials: &Trials, style: Style) -> Result<Pruned> {
    let (memory, (migration, hints)) = (Memory::new(tree.loader.crates), Default::default());
    let mut pruner = Pruner { tree, trials, memory, migration, hints };
    let mut first: Option<Refusal> = None;
    for caution in [Caution::Normal, Caution::AllImpls, Caution::AllMembers, Caution::Everything] {
        pruner.hints = Hints { caution, ..Hints::default() };
        match pruner.attempt(style) {
            Ok(Ok(pruned)) => return Ok(pruned),
            Ok(Err(failure)) if first.is_none() => {
                // Keeping more does not help a program that is itself wrong.
                if let Some(own) = trials.author_alone(pruner.tree)? {
                    bail!(own.refusal(pruner.tree));
                }
                first = Some(failure.refusal(pruner.tree));
            }
            Ok(Err(_)) => {}
            // What stands in the way now was not needed before, so it is not the cause.
            Err(error) if first.is_some() && error.is::<Refusal>() => break,
            Err(error) => return Err(error),
        }
    }
    Err(first.expect("an attempt has failed").into())
}

impl Pruner<'_, '_> {
    /// The outer error is a refusal or a fault. The inner one may go away with more caution.
    fn attempt(&mut self, style: Style) -> Result<Result<Pruned, Failure>> {
        let is_whole = self.hints.caution == Caution::Everything;
        let mut folding = if is_whole { Folding::Most } else { Folding::Least };
        let (wide, (trial, uses)) = loop {
            let (selection, layout) = self.select(folding)?;
            match self.migration.run(self.tree, self.trials, &selection, &layout)? {
                Ok(probe) => break (selection, probe),
                Err(edition::Halt::Again(calls)) => _ = self.hints.whole.extend(calls),
                Err(edition::Halt::Failed(failure)) => {
                    self.check_obstacles(&selection)?;
                    return Ok(Err(failure));
                }
            }
        };
        if !is_whole {
            (self.hints.uses, self.hints.is_probed, folding) = (uses, true, Folding::Shortest);
        }
        loop {
            let (selection, mut layout) = self.select(folding)?;
            if style == Style::Compact && folding == Folding::Shortest {
                let Self { tree, memory, hints, .. } = self;
                let own = own_words::find(tree, memory, &hints.uses, &selection, &layout);
                layout.shorten_words(tree, own);
            }
            let failure = match self.confirm(&mut layout, style, &trial)? {
                Ok(lints) => {
                    self.check_obstacles(&selection)?;
                    return Ok(Ok(Pruned { layout, lints }));
                }
                Err(failure) => failure,
            };
            if !self.doubt(&failure, &mut folding) {
                self.check_obstacles(&wide)?;
                return Ok(Err(failure));
            }
        }
    }

    /// If the layout compiles only without its short names, it loses those that the errors name.
    fn confirm(&self, layout: &mut Layout, style: Style, probe: &Trial) -> Result<Confirmed> {
        let confirm = |layout: &Layout| self.trials.confirm(self.tree, layout, style, probe);
        loop {
            let failure = match confirm(layout)? {
                Err(failure) if !layout.names.is_empty() => failure,
                outcome => return Ok(outcome),
            };
            let unnamed = confirm(&layout.without_names())?;
            let (words, count) = (Set::from_iter(failure.words().flatten()), layout.names.len());
            layout.names.retain(|_, short| !words.contains(short));
            if unnamed.is_err() || layout.names.len() == count {
                layout.names.clear();
                return Ok(unnamed);
            }
        }
    }

    /// Gives up the least that may have caused a failure. False if nothing is left to give up.
    fn doubt(&mut self, failure: &Failure, folding: &mut Folding) -> bool {
        let named = spared::for_errors(self.tree, &self.hints, failure);
        if self.hints.uses.marked.remove(named) {
            return true;
        }
        let broken = failure.nodes().flat_map(|id| self.tree.family(id));
        if self.hints.uses.unchecked.extend(broken) {
            return true;
        }
        if mem::replace(folding, Folding::Least) != Folding::Least {
            return true;
        }
        !mem::take(&mut self.hints.uses.marked).is_empty()
    }

    fn select(&mut self, folding: Folding) -> Result<(Selection, Layout)> {
        loop {
            let authors = self.tree.family(ROOT);
            let selection = reach::select(self.tree, &mut self.memory, &self.hints, authors);
            self.tree.link(&selection.kept, &selection.calls);
            self.tree.ensure_read()?;
            if self.unmark_what_has_to_stay(&selection) {
                continue;
            }
            match Layout::new(self.tree, &selection.kept, &selection.calls, folding) {
                Ok(layout) => return Ok((selection, layout)),
                Err(calls) => {
                    // Whole calls may be all of a crate, so it is not worth going on past an obstacle.
                    self.check_obstacles(&selection)?;
                    if !self.hints.whole.extend(calls.iter().copied()) {
                        let (krate, name) = (self.tree[calls[0]].krate, self.tree[calls[0]].name());
                        bail!(Refusal::new(self.tree.loader.crates, krate, Reason::Macro(name)));
                    }
                }
            }
        }
    }

    /// False if there was nothing.
    fn unmark_what_has_to_stay(&mut self, selection: &Selection) -> bool {
        let Self { tree, memory, hints, .. } = self;
        if hints.uses.marked.is_empty() {
            return false;
        }
        let mut staying = unchecked::needs(tree, memory, hints, selection);
        staying.extend(spared::for_folding(tree, hints, selection));
        staying.extend(spared::for_equality(tree, memory, hints, selection));
        if staying.is_empty() {
            staying = spared::for_inference(tree, hints, selection);
        }
        hints.uses.marked.remove(staying)
    }

    fn check_obstacles(&self, selection: &Selection) -> Result<(), Refusal> {
        let known = obstacle::find(self.tree, selection, self.trials.is_windows);
        match known.or_else(|| self.migration.obstacle(self.tree, selection)) {
            Some((krate, reason)) => Err(Refusal::new(self.tree.loader.crates, krate, reason)),
            None => Ok(()),
        }
    }
}
