//! Keeps the meaning of code that goes into a file of another edition.
//!
//! The compiler's migration lints find the places, in the selected code only. A library is given their
//! fixes. Where the meaning would change and there is no fix, the bundle is refused if it needs that
//! place. [`drops`] looks for what no lint sees.

use super::marks::Uses;
use super::trial::{Failure, Trial, Trials, written};
use super::{Selection, drops};
use crate::bundle::load::graph::{AUTHOR, CrateId};
use crate::bundle::refusal::Reason;
use crate::bundle::syntax::{Edits, Span, lex};
use crate::bundle::tree::{Kind, NodeId, ROOT, Tree};
use crate::bundle::write::Layout;
use crate::cargo::{Diagnostic, Place};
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

/// Replacements in a trial's text.
type Fix<'a> = Vec<(Span, &'a str)>;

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
            for &id in kept.iter().filter(|&&id| edition(id) < together) {
                let trial = trials.alone(tree, layout, id, &lints(edition(id), together))?;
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
            linted.or_else(|| drops::unlinted(tree, selection, self.has_unseen_macros))?;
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
        let mut fixes: BTreeMap<NodeId, (Span, Fix)> = BTreeMap::new();
        for diagnostic in &trial.diagnostics {
            let Some(&(_, edition, changes_meaning)) =
                LINTS.iter().find(|lint| lint.0 == diagnostic.code())
            else {
                continue;
            };
            let Some(at) = diagnostic.places().find_map(written).map(|span| span.start) else {
                continue;
            };
            let (head, id) = trial.node_at(at);
            let (from, to) =
                (tree.loader.crates[tree[id].krate].target.edition, tree.loader.edition);
            if (from < edition) == (to < edition) {
                continue;
            }
            let known = fixes.get(&id).map_or(&[][..], |(_, known)| known);
            match fix(diagnostic).filter(|fix| id != ROOT && from < to && fits(fix, &head, known)) {
                Some(mut fix) => {
                    // A macro's rule is reported once for each call.
                    fix.retain(|change| !known.contains(change));
                    fixes.entry(id).or_insert((head, Vec::new())).1.extend(fix);
                }
                None if changes_meaning
                    && drops::is_observable(diagnostic, trial, tree, selection, id) =>
                {
                    let (place, change) = (trial.line_at(at), diagnostic.message.clone());
                    self.changed.push((id, Reason::ChangedMeaning { from, to, place, change }));
                }
                None => {}
            }
        }
        if fixes.keys().any(|&id| tree[id].kind == Kind::Rule && layout.shortened.contains_key(&id))
        {
            return Err(Halt::Again(layout.folded.iter().collect()));
        }
        for (id, (head, changes)) in fixes {
            let mut edits = Edits::new(&trial.text[head.clone()]);
            for (span, text) in changes {
                edits.replace(span.start - head.start..span.end - head.start, text);
            }
            tree[id].migrated = lex(&edits.apply()).ok();
        }
        Ok(())
    }
}

/// Those for the editions after `from`, up to `to`.
fn lints(from: Edition, to: Edition) -> Vec<&'static str> {
    LINTS.iter().filter(|lint| from < lint.1 && lint.1 <= to).map(|lint| lint.0).collect()
}

/// The first suggestion that can be trusted, as replacements.
fn fix(diagnostic: &Diagnostic) -> Option<Fix<'_>> {
    // In a macro the compiler doubts these, but they change nothing unless they fail to compile.
    let is_harmless = LINTS
        .iter()
        .any(|&(lint, _, changes_meaning)| lint == diagnostic.code() && !changes_meaning);
    let mut suggestions = diagnostic.children.iter().filter(|child| !child.spans.is_empty());
    suggestions.find_map(|suggestion| {
        suggestion.spans.iter().map(|place| replacement(place, is_harmless)).collect()
    })
}

fn replacement(place: &Place, is_harmless: bool) -> Option<(Span, &str)> {
    let is_trusted = match place.suggestion_applicability.as_deref()? {
        "MaybeIncorrect" => is_harmless,
        applicability => applicability == "MachineApplicable",
    };
    let span = written(place).filter(|span| is_trusted && span.start == place.byte_start)?;
    Some((span, place.suggested_replacement.as_deref()?))
}

/// Whether a fix lies in a node's `head`, and is clear of the `known` ones.
fn fits(fix: &[(Span, &str)], head: &Span, known: &[(Span, &str)]) -> bool {
    let overlap = |a: &Span, b: &Span| a.start < b.end && b.start < a.end;
    fix.iter().all(|new| {
        head.start <= new.0.start
            && new.0.end <= head.end
            && known.iter().all(|old| old == new || !overlap(&old.0, &new.0))
    })
}
