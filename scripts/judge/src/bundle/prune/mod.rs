//! Bundling, step 2: leaves out all that the solution cannot reach.
//!
//! A round marks what may be reached by name, and asks the compiler about the result: it alone
//! knows which `next` or `get` a call means. What its lints call dead is left out of the next
//! round. Rounds go on while they remove anything.
//!
//! An `impl` goes only with one of the types or traits that it is about. Nothing goes because its
//! *body* stopped compiling, which could silently drop an override or a `Drop`. Such a node becomes
//! a suspect, and the round is done again with all that it names.

mod mentions;
mod names;
mod probe;
mod reach;

use super::rustc::{Options, Rustc};
use super::syntax::peek;
use super::tree::{Kept, Kind, NodeId, Tree, UnitId};
use anyhow::Result;
use names::Names;
use probe::{Findings, Probe};
use reach::Reach;
use std::collections::BTreeSet;

/// "Cannot find" a type, trait, import or the like.
const UNRESOLVED: [&str; 6] = ["E0404", "E0405", "E0412", "E0425", "E0432", "E0433"];
/// "Is not a member of trait".
const NOT_A_MEMBER: [&str; 3] = ["E0407", "E0437", "E0438"];

/// What has to stay of the author's code.
pub struct Roots {
    /// These count as used, with all that is in them.
    pub used: Vec<NodeId>,
    /// These may go if nothing uses them. Other nodes of the author's go only with their parent.
    pub optional: BTreeSet<NodeId>,
    /// These go in any case, and `stand_in` takes their place for the compiler.
    pub dropped: Vec<NodeId>,
    pub stand_in: String,
}

pub struct Pruned {
    pub kept: Kept,
    /// Lints that the library code sets off, some of which are errors by default.
    pub lints: BTreeSet<String>,
    /// If there are any, no selection compiled, and `kept` is the last one tried.
    pub errors: Vec<String>,
}

impl Roots {
    /// All of it.
    pub fn whole(tree: &Tree) -> Self {
        Self {
            used: vec![tree.roots[0]],
            optional: BTreeSet::new(),
            dropped: Vec::new(),
            stand_in: String::new(),
        }
    }

    fn may_remove(&self, tree: &Tree, id: NodeId) -> bool {
        tree[id].unit != 0 || self.optional.contains(&id)
    }
}

/// `dependencies` has, for each unit, itself and all that it depends on.
pub fn prune(
    tree: &Tree,
    roots: &Roots,
    dependencies: Vec<BTreeSet<UnitId>>,
    rustc: &Rustc,
    options: Options,
) -> Result<Pruned> {
    let (reach, probe) = (
        Reach::new(tree, roots, Names::new(tree, dependencies)),
        Probe::new(tree, roots, rustc, options),
    );
    let mut kept = Kept::all(tree);
    roots.dropped.iter().for_each(|&id| kept.remove(tree, id));
    let mut suspects: BTreeSet<NodeId> = BTreeSet::new();
    // About `kept`, once a selection has compiled.
    let mut verdict: Option<Findings> = None;
    loop {
        let mut alive = kept.clone();
        let dead = verdict.iter().flat_map(|verdict| &verdict.dead).copied();
        dead.chain(tree.ids().filter(|&id| only_refuses(tree, id)))
            .for_each(|id| alive.remove(tree, id));
        let mut trial = reach.mark(&kept, &alive, &suspects);
        let findings = mend(&mut trial, &probe, tree, roots)?;
        let known = suspects.len();
        suspects.extend(findings.errors.iter().filter_map(|error| error.node));
        if findings.errors.is_empty() && (trial != kept || verdict.is_none()) {
            (kept, verdict) = (trial, Some(findings));
        } else if suspects.len() == known {
            let errors = findings.errors.into_iter().map(|error| error.message).collect();
            return Ok(match verdict {
                Some(verdict) => Pruned { kept, lints: verdict.lints, errors: Vec::new() },
                None => Pruned { kept: trial, lints: BTreeSet::new(), errors },
            });
        }
    }
}

/// No lint reports a macro's rule that is just an error, but code that compiles has not used it.
fn only_refuses(tree: &Tree, id: NodeId) -> bool {
    tree[id].kind == Kind::Rule
        && tree[id].head.last().is_some_and(|body| peek(&body.inner) == ["compile_error", "!"])
}

/// Removes imports, aliases, `impl`s and members whose subject is gone, where names could not tell.
fn mend(kept: &mut Kept, probe: &Probe, tree: &Tree, roots: &Roots) -> Result<Findings> {
    loop {
        for id in tree.ids().filter(|&id| {
            matches!(tree[id].kind, Kind::Use | Kind::Macro) && roots.may_remove(tree, id)
        }) {
            if kept.children(tree, id).next().is_none() {
                kept.remove(tree, id);
            }
        }
        let findings = probe.ask(kept)?;
        let lost = findings.errors.iter().filter_map(|error| {
            let id = error.node.filter(|&id| roots.may_remove(tree, id))?;
            let codes: &[&str] = match tree[id].kind {
                Kind::Other | Kind::Alias if tree.parent_kind(id) == Some(&Kind::TraitImpl) => {
                    &NOT_A_MEMBER
                }
                Kind::Use | Kind::Import(_) | Kind::TraitImpl => &UNRESOLVED,
                Kind::Alias if tree.parent_kind(id) == Some(&Kind::Module) => &UNRESOLVED,
                _ => &[],
            };
            codes.contains(&&*error.code).then_some(id)
        });
        if lost.map(|id| kept.remove(tree, id)).count() == 0 {
            return Ok(findings);
        }
    }
}
