//! Looks through the kept code for what would not work on a judge.

use super::Selection;
use crate::bundle::load::expressions_that_differ;
use crate::bundle::load::graph::{AUTHOR, CrateId};
use crate::bundle::refusal::Reason;
use crate::bundle::syntax::{Tokens, behind, has_word, peek, string_value, text_of, visit};
use crate::bundle::tree::{Kind, NodeId, Tree};
use crate::site::Edition::{E2021, E2024};

/// The first obstacle, and the crate that has it. `is_windows` is about the judge.
pub fn find(tree: &Tree, selection: &Selection, is_windows: bool) -> Option<(CrateId, Reason)> {
    let crates = tree.loader.crates;
    // An import of a whole crate, or a glob, does not say which macro is needed.
    let procedural = selection.procedural.iter().rev().max_by_key(|(_, _, name)| name.is_some());
    if let Some(&(user, from, name)) = procedural {
        return Some((
            tree[user].krate,
            Reason::ProceduralMacro { name, from: crates[from].title() },
        ));
    }
    let in_node = |id: NodeId| {
        let reason = outside_needs(tree, id)
            .or_else(|| unix_only(tree, id).filter(|_| is_windows))
            .or_else(|| system_dependency(tree, id, is_windows))
            .or_else(|| changed_macro(tree, selection, id))?;
        Some((tree[id].krate, reason))
    };
    let in_call = |&(user, rule): &(NodeId, NodeId)| {
        tests_feature(tree, user, rule).then_some((tree[user].krate, Reason::Feature))
    };
    selection.kept.iter().find_map(in_node).or_else(|| selection.calls.iter().find_map(in_call))
}

/// What a node takes from the machine that builds it.
fn outside_needs(tree: &Tree, id: NodeId) -> Option<Reason> {
    let (krate, system_use) =
        (&tree.loader.crates[tree[id].krate], tree.loader.system_use(tree[id].krate));
    let links = krate.script.iter().any(|script| !script.linked_libs.is_empty());
    let mut reason = (links && has_word(tree[id].head, &["extern"])).then_some(Reason::BuildScript);
    let mut look = |tokens: Tokens| {
        visit(tokens, &mut |before, rest| match peek(rest) {
            [name @ ("env" | "include" | "include_str" | "include_bytes"), "!", "("] => {
                reason = Some(if system_use.is_any() {
                    Reason::BuildScript
                } else {
                    Reason::Environment(name)
                });
            }
            ["(", ..]
                if matches!(
                    [behind(before, 2), behind(before, 1)],
                    [_, "cfg" | "cfg_attr"] | ["cfg", "!"]
                ) =>
            {
                visit(rest[0].inner, &mut |_, rest| {
                    let is_own =
                        !matches!(rest[0].text, "all" | "any" | "not" | "unix" | "windows")
                            && !rest[0].text.starts_with("target_");
                    if rest[0].is_word() && is_own && system_use.decides(rest[0].text) {
                        reason = Some(Reason::BuildScript);
                    }
                });
            }
            _ => {}
        });
    };
    look(tree[id].head);
    tree[id].own_attributes().for_each(|attribute| look(attribute.tokens));
    reason
}

/// A part of the standard library that Windows lacks, where no `cfg` is near to guard it.
fn unix_only(tree: &Tree, id: NodeId) -> Option<Reason> {
    let node = &tree[id];
    if node.is_conditional || has_word(node.head, &["cfg"]) {
        return None;
    }
    let mut words: Vec<&str> = node.import().map_or(Vec::new(), |import| import.path.clone());
    visit(node.head, &mut |_, rest| words.extend(rest[0].is_word().then_some(rest[0].text)));
    let found = words
        .windows(3)
        .find(|path| matches!(path, ["std" | "::std", "os", "unix" | "linux" | "fd"]))?;
    Some(Reason::UnixOnly(format!("std::os::{}", found[2])))
}

/// Cargo has built the dependencies for this machine, and the judge's system may need others.
fn system_dependency(tree: &Tree, id: NodeId, is_windows: bool) -> Option<Reason> {
    let (node, krate) = (&tree[id], &tree.loader.crates[tree[id].krate]);
    if std::env::consts::OS == if is_windows { "windows" } else { "linux" } {
        return None;
    }
    let mut names =
        krate.package.dependencies.iter().filter_map(|dependency| dependency.only_for_a_system());
    let name = names.find(|name| {
        let linked = krate.dependencies.get(name).map_or(&**name, |&id| tree.loader.paths[id]);
        has_word(node.head, &[linked])
            || node.import().is_some_and(|import| import.path[0] == linked)
    })?;
    Some(Reason::SystemDependency(name))
}

/// A macro's rule whose meaning depends on the edition, where no lint can tell.
fn changed_macro(tree: &Tree, selection: &Selection, id: NodeId) -> Option<Reason> {
    let node = &tree[id];
    let (from, to) = (tree.loader.crates[node.krate].target.edition, tree.loader.edition);
    let callers = || selection.calls.iter().filter(|call| call.1 == id).map(|call| &tree[call.0]);
    let is_called_outside = || callers().any(|caller| caller.krate != node.krate);
    let is_rule = node.kind == Kind::Rule;
    let change = if is_rule
        && from < E2021
        && text_of(node.head).contains(".into_iter()")
        && is_called_outside()
    {
        "`.into_iter()` gives references to an array's items before edition 2021, and values since"
    } else if from == E2024
        && to < E2024
        && expressions_differ(tree, id, callers().map(|caller| caller.head))
    {
        "`$name:expr` takes `_` and `const {…}` only since edition 2024"
    } else {
        return None;
    };
    let place = text_of(node.head).chars().take(200).collect();
    Some(Reason::ChangedMeaning { from, to, place, change: change.into() })
}

fn expressions_differ(tree: &Tree, id: NodeId, callers: impl Iterator<Item = Tokens>) -> bool {
    let mut tokens = match (&tree[id].kind, tree[id].parent) {
        (Kind::Rule, Some(definition)) if has_word(&tree[id].head[..1], &["expr"]) => {
            tree[definition].item.tokens.to_vec()
        }
        _ if has_word(tree[id].head, &["macro_rules"]) => tree[id].head.to_vec(),
        _ => return false,
    };
    tokens.extend(callers.flatten());
    !expressions_that_differ(tokens.leak()).is_empty()
}

/// In the file no feature is on. That is wrong where a library calls a macro that we do not expand,
/// and that tests one of the library's own features.
fn tests_feature(tree: &Tree, user: NodeId, rule: NodeId) -> bool {
    let features = &tree.loader.crates[tree[user].krate].features;
    let mut is_tested = false;
    if tree[user].krate != AUTHOR && has_word(tree[rule].head, &["cfg", "cfg_attr"]) {
        for head in [tree[user].head, tree[rule].head] {
            visit(head, &mut |_, rest| {
                if let ["feature", "=", value] = peek(rest) {
                    let named = rest.get(2).and_then(string_value);
                    is_tested |=
                        features.iter().any(|on| value == "$" || Some(on) == named.as_ref());
                }
            });
        }
    }
    is_tested
}
