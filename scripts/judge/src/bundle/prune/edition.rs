//! Keeps the meaning of code that goes into a file of another edition.
//!
//! The compiler's migration lints find the places, in the selected code only. A library is given their
//! fixes, and so is the author's code if it cannot do without. Where the meaning would change and there
//! is no fix, the bundle is refused if it needs that place. [`unlinted`] looks for what no lint sees.

use super::fixes::Fixes;
use super::marks::Uses;
use super::trial::{Failure, Trial, Trials, written};
use super::{Selection, drops, unlinted};
use crate::bundle::load::graph::{AUTHOR, CrateId};
use crate::bundle::refusal::Reason;
use crate::bundle::syntax::lex;
use crate::bundle::tree::{Kind, NodeId, ROOT, Tree};
use crate::bundle::write::Layout;
use crate::cargo::Diagnostic;
use crate::site::Edition::{self, E2021, E2024};
use anyhow::Result;
use std::collections::BTreeMap;

/// Each lint with its edition, and whether the code would still compile there and do something else.
const LINTS: [(&str, Edition, bool); 18] = [
    ("array_into_iter", E2021, true),
    ("bare_trait_objects", E2021, false),
    ("ellipsis_inclusive_range_patterns", E2021, false),
    ("non_fmt_panics", E2021, true),
    ("rust_2021_incompatible_closure_captures", E2021, true),
    ("rust_2021_prefixes_incompatible_syntax", E2021, false),
    ("rust_2021_prelude_collisions", E2021, false),
    ("boxed_slice_into_iter", E2024, true),
    ("dependency_on_unit_never_type_fallback", E2024, false),
    ("deprecated_safe_2024", E2024, false),
    ("if_let_rescope", E2024, true),
    ("impl_trait_overcaptures", E2024, false),
    ("keyword_idents_2024", E2024, false),
    ("missing_unsafe_on_extern", E2024, false),
    ("rust_2024_incompatible_pat", E2024, false),
    ("rust_2024_prelude_collisions", E2024, false),
    ("tail_expr_drop_order", E2024, true),
    ("unsafe_attr_outside_unsafe", E2024, false),
];

#[derive(Default)]
pub struct Migration {
    /// The nodes whose meaning changes.
    changed: Vec<(NodeId, Reason)>,
    /// The author's code compiles only in edition 2024, so no lint has seen the macros that it calls.
    has_unseen_macros: bool,
}

pub enum Halt {
    /// A rule has to be fixed, so these calls must not shorten it.
    Again(Vec<NodeId>),
    Failed(Failure),
}

impl Migration {
    /// Migrates the nodes of a layout, and returns the probe of them all together.
    pub fn run(
        &mut self,
        tree: &mut Tree,
        trials: &Trials,
        selection: &Selection,
        layout: &Layout,
    ) -> Result<Result<(Trial, Uses), Halt>> {
        let (crates, to) = (tree.loader.crates, tree.loader.edition);
        let libraries = layout.libraries(tree).map(|(id, _)| id);
        let kept: Vec<CrateId> = libraries.chain([AUTHOR]).collect();
        let edition = |id: CrateId| crates[id].target.edition;
        if kept == [AUTHOR] && edition(AUTHOR) == to {
            return Ok(Ok(Default::default()));
        }
        // The lints of 2024 run only in 2021.
        let crosses = kept.iter().any(|&id| (edition(id) == E2024) != (to == E2024));
        for together in if crosses && to == E2024 { vec![E2021, E2024] } else { vec![to] } {
            let older: Vec<CrateId> =
                kept.iter().copied().filter(|&id| edition(id) < together).collect();
            // The first round has brought all libraries to 2021, so the second can take them as one.
            for group in older.chunk_by(|_, &next| together == E2024 && next != AUTHOR) {
                let from = if together == E2024 { E2021 } else { edition(group[0]) };
                let trial = trials.apart(tree, layout, group, from, &lints(from, together))?;
                if let Err(halt) = self.apply(tree, &trial, selection, layout) {
                    return Ok(Err(halt));
                }
            }
            let wanted = if crosses { lints(together, E2024) } else { Vec::new() };
            let (trial, uses) = trials.probe(tree, layout, together, &wanted)?;
            match self.apply(tree, &trial, selection, layout) {
                Err(Halt::Failed(_)) if together < to => self.has_unseen_macros = true,
                result => return Ok(result.map(|()| (trial, uses))),
            }
        }
        unreachable!("the last trial is in the bundle's edition")
    }

    /// Why the selection would mean something else, and in which crate.
    pub fn obstacle(&self, tree: &Tree, selection: &Selection) -> Option<(CrateId, Reason)> {
        let linted = self.changed.iter().find(|(id, _)| selection.kept.has(*id)).cloned();
        let (id, reason) =
            linted.or_else(|| unlinted::find(tree, selection, self.has_unseen_macros))?;
        Some((tree[id].krate, reason))
    }

    fn apply(
        &mut self,
        tree: &mut Tree,
        trial: &Trial,
        selection: &Selection,
        layout: &Layout,
    ) -> Result<(), Halt> {
        if let Some(failure) = trial.failure() {
            return Err(Halt::Failed(failure));
        }
        let mut fixes: BTreeMap<NodeId, Fixes> = BTreeMap::new();
        for diagnostic in &trial.diagnostics {
            let Some((_, edition, changes_meaning)) = lint_of(diagnostic) else { continue };
            let Some(at) = diagnostic.places().find_map(written).map(|span| span.start) else {
                continue;
            };
            let (head, id) = trial.node_at(at);
            let (from, to) =
                (tree.loader.crates[tree[id].krate].target.edition, tree.loader.edition);
            if (from < edition) == (to < edition) {
                continue;
            }
            let own = fixes.entry(id).or_insert(Fixes::new(head));
            let is_fixed = id != ROOT && from < to && own.add(diagnostic, !changes_meaning);
            if !is_fixed
                && changes_meaning
                && drops::is_observable(diagnostic, trial, tree, selection, id)
            {
                let (place, change) = (trial.line_at(at), diagnostic.message.clone());
                self.changed.push((id, Reason::ChangedMeaning { from, to, place, change }));
            }
        }
        fixes.retain(|_, own| !own.is_empty());
        if fixes.keys().any(|&id| tree[id].kind == Kind::Rule && layout.shortened.contains_key(&id))
        {
            return Err(Halt::Again(layout.folded.iter().collect()));
        }
        for (id, own) in fixes {
            tree[id].migrated = lex(&own.apply(&trial.text)).ok();
        }
        Ok(())
    }
}

/// The `author`'s code with the fixes for the bundle's edition, as `cargo fix --edition` makes them.
pub fn migrated(tree: &Tree, trials: &Trials, author: &str) -> Result<String> {
    let (mut from, mut text) = (tree.loader.crates[AUTHOR].target.edition, author.to_owned());
    for to in [E2021, E2024].into_iter().filter(|&to| to <= tree.loader.edition) {
        if from < to {
            let surrounded = [&text, &trials.unlinked[author.len()..]].concat();
            let trial = trials.beside_libraries(tree, &surrounded, from, &lints(from, to))?;
            let mut fixes = Fixes::new(0..text.len());
            for diagnostic in &trial.diagnostics {
                if let Some((.., changes_meaning)) = lint_of(diagnostic) {
                    fixes.add(diagnostic, !changes_meaning);
                }
            }
            (from, text) = (to, fixes.apply(&trial.text));
        }
    }
    Ok(text)
}

fn lint_of(diagnostic: &Diagnostic) -> Option<(&'static str, Edition, bool)> {
    LINTS.into_iter().find(|lint| lint.0 == diagnostic.code())
}

/// Those for the editions after `from`, up to `to`.
fn lints(from: Edition, to: Edition) -> Vec<&'static str> {
    LINTS.iter().filter(|lint| from < lint.1 && lint.1 <= to).map(|lint| lint.0).collect()
}
