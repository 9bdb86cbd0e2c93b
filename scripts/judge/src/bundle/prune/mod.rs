//! Bundling, step 2: chooses the nodes to keep. docs/architecture.md has a worked example.
//!
//! - [`reach`] keeps what the author's code *mentions*, and so on from there. A path is followed
//!   exactly, but a method is known by its name alone.
//! - [`implied`] keeps an `impl` once its *subjects* are kept: the libraries' types and traits in its
//!   header. So no override or `Drop` is ever lost.
//! - A [`trial`] has the compiler check that selection. Its lints call some nodes *dead*, which is how
//!   one `len` is told from another, and the selection is made again without those.
//! - That verdict does not hold for the mentions of *unchecked* code, which the compiler has not seen
//!   in use, such as code under a `cfg` that is off here.
//!
//! In a large bundle, the functions that cannot run then become [`stubs`].
//!
//! If a selection does not compile, more is kept, down to everything.

mod callers;
mod drops;
mod edition;
mod implied;
mod mentions;
mod obstacle;
mod reach;
mod stubs;
mod subjects;
mod trial;

pub use trial::Trials;

use super::load::graph::CrateId;
use super::refusal::{Reason, Refusal};
use super::tree::{NodeId, NodeSet, Tree};
use super::write::{Folding, Layout, Style};
use anyhow::{Result, bail};
use edition::Migration;
use reach::Memory;
use std::collections::BTreeSet;
use trial::{Failure, Trial};

/// Past this many bytes of compact libraries, it is worth the time to look for stubs.
const MOST_WITHOUT_STUBS: usize = 32 << 10;

pub struct Pruned {
    pub layout: Layout,
    /// Lints that the libraries set off, some of which are errors by default.
    pub lints: BTreeSet<String>,
}

/// The nodes that are kept, and what was seen on the way to them.
#[derive(Default)]
struct Selection {
    kept: NodeSet,
    /// Each node with a rule of a macro that it calls.
    calls: Vec<(NodeId, NodeId)>,
    /// Each node with a crate of procedural macros that it needs, and perhaps which of them.
    procedural: Vec<(NodeId, CrateId, Option<&'static str>)>,
}

/// What earlier trials have taught.
#[derive(Default)]
struct Hints {
    caution: Caution,
    dead: NodeSet,
    /// Besides those that are unchecked by their nature.
    unchecked: NodeSet,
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
        let (wide, wide_layout, trial) = loop {
            let (selection, layout) = self.select(Folding::Least)?;
            match self.migration.run(self.tree, self.trials, &selection, &layout)? {
                Ok(trial) => break (selection, layout, trial),
                Err(edition::Halt::Again(calls)) => _ = self.hints.whole.extend(calls),
                Err(edition::Halt::Failed(failure)) => {
                    self.check_obstacles(&selection)?;
                    return Ok(Err(failure));
                }
            }
        };
        if self.hints.caution < Caution::Everything {
            self.hints.dead = trial.dead(self.tree);
        }
        // The compiler's words on what a call makes cannot be traced to a node.
        self.hints
            .unchecked
            .extend(wide_layout.folded.iter().flat_map(|call| self.tree.family(call)));
        let mut folding = if self.hints.caution < Caution::Everything {
            Folding::Shortest
        } else {
            Folding::Most
        };
        loop {
            let (selection, layout) = self.select(folding)?;
            let failure = match self.trials.confirm(self.tree, &layout, style, &trial)? {
                Ok(lints) => {
                    self.check_obstacles(&selection)?;
                    let stubbed = self.with_stubs(&layout, folding, style, &trial)?;
                    return Ok(Ok(stubbed.unwrap_or(Pruned { layout, lints })));
                }
                Err(failure) => failure,
            };
            // The verdicts may be what has broken these nodes, or else the folding may.
            if self.hints.unchecked.extend(failure.nodes().flat_map(|id| self.tree.family(id))) {
                continue;
            } else if folding != Folding::Least {
                folding = Folding::Least;
            } else if self.hints.dead.iter().next().is_some() {
                self.hints.dead = NodeSet::default();
            } else {
                self.check_obstacles(&wide)?;
                return Ok(Err(failure));
            }
        }
    }

    /// A smaller bundle than `layout`, if that is large and one can be had.
    fn with_stubs(
        &mut self,
        layout: &Layout,
        folding: Folding,
        style: Style,
        probe: &Trial,
    ) -> Result<Option<Pruned>> {
        let size = |tree: &Tree, layout: &Layout| -> usize {
            layout
                .libraries(tree)
                .map(|(_, root)| layout.write(tree, root, Style::Compact, false).text.len())
                .sum()
        };
        let before = size(self.tree, layout);
        if before <= MOST_WITHOUT_STUBS || folding == Folding::Most {
            return Ok(None);
        }
        let (_, unfolded) = self.select(Folding::Least)?;
        let stubs = stubs::unreachable(self.tree, self.trials, &unfolded)?;
        for &id in &stubs {
            self.tree[id].is_stub = true;
            self.memory.forget(id);
        }
        let (_, layout) = self.select(folding)?;
        if size(self.tree, &layout) < before
            && let Ok(lints) = self.trials.confirm(self.tree, &layout, style, probe)?
        {
            return Ok(Some(Pruned { layout, lints }));
        }
        stubs.into_iter().for_each(|id| self.tree[id].is_stub = false);
        Ok(None)
    }

    fn select(&mut self, folding: Folding) -> Result<(Selection, Layout)> {
        loop {
            let selection = reach::select(self.tree, &mut self.memory, &self.hints);
            self.tree.ensure_read()?;
            callers::link(self.tree, &selection);
            match Layout::new(self.tree, &selection.kept, folding) {
                Ok(layout) => return Ok((selection, layout)),
                Err(calls) if self.hints.whole.extend(calls.iter().copied()) => {}
                Err(calls) => {
                    self.check_obstacles(&selection)?;
                    let (krate, name) = (self.tree[calls[0]].krate, self.tree[calls[0]].name());
                    bail!(Refusal::new(self.tree.loader.crates, krate, Reason::Macro(name)));
                }
            }
        }
    }

    fn check_obstacles(&self, selection: &Selection) -> Result<(), Refusal> {
        let known = obstacle::find(self.tree, selection, self.trials.is_windows);
        match known.or_else(|| self.migration.obstacle(self.tree, selection)) {
            Some((krate, reason)) => Err(Refusal::new(self.tree.loader.crates, krate, reason)),
            None => Ok(()),
        }
    }
}
