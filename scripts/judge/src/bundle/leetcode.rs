//! The LeetCode form: `impl Solution` and what it reaches, and a driver to prove it in.

use super::Refusal;
use super::load::{flatten, graph::Crate};
use super::prune::Roots;
use super::syntax::{Attribute, Edits, Import, Item, Token, lex, peek, span_of, visit};
use super::tree::{Kept, Kind, NodeId, Tree};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// The types that LeetCode declares for the problems that use them, besides `Solution`.
const NODES: [&str; 2] = ["ListNode", "TreeNode"];

pub fn roots(tree: &Tree) -> Result<Roots> {
    let top = || tree[tree.roots[0]].children.iter().copied();
    let is_entry =
        |&id: &NodeId| tree[id].kind == Kind::Impl && implementor(tree, id) == "Solution";
    ensure!(
        top().any(|id| is_entry(&id)),
        Refusal("LeetCode takes an `impl Solution` block, and it has none".into())
    );
    let (used, others): (Vec<NodeId>, Vec<NodeId>) =
        top().partition(|id| is_entry(id) || is_given(tree, *id));
    let optional: BTreeSet<NodeId> = others.into_iter().flat_map(|id| parts(tree, id)).collect();
    let dropped =
        top().filter(|&id| tree[id].kind == Kind::Other && tree[id].name == "main").collect();
    Ok(Roots { used, optional, dropped, stand_in: "\nfn main() {}" })
}

/// A node, and those below it that can go on their own.
fn parts(tree: &Tree, id: NodeId) -> Vec<NodeId> {
    let divides = matches!(tree[id].kind, Kind::Module | Kind::Use | Kind::Impl);
    let below = tree[id].children.iter().filter(|_| divides).flat_map(|&child| parts(tree, child));
    [id].into_iter().chain(below).collect()
}

fn implementor<'a>(tree: &'a Tree, id: NodeId) -> &'a str {
    tree[id].head.last().map_or("", |name| &name.text)
}

/// Whether LeetCode declares it, so that a submission must not.
fn is_given(tree: &Tree, id: NodeId) -> bool {
    let node = &tree[id];
    let is_of_node =
        |id: NodeId| tree[id].kind == Kind::Impl && NODES.contains(&implementor(tree, id));
    match node.kind {
        // One with fields belongs to a design problem, where LeetCode declares none.
        Kind::Type if node.name == "Solution" => {
            node.head.last().is_some_and(|end| end.inner.is_empty())
        }
        Kind::Type => NODES.contains(&&*node.name),
        Kind::Impl => is_of_node(id) && node.children.iter().all(|&member| is_given(tree, member)),
        _ => node.name == "new" && node.parent.is_some_and(is_of_node),
    }
}

/// `submission` after declarations like LeetCode's own, which the author's may well differ from.
pub fn as_on_site(submission: &str, tree: &Tree) -> String {
    let is_authors = |&id: &NodeId| {
        tree[id].kind == Kind::Type && tree[id].name == "Solution" && !is_given(tree, id)
    };
    let solution =
        if tree[tree.roots[0]].children.iter().any(is_authors) { "" } else { "struct Solution;" };
    format!(
        "{solution}\n{}\n{submission}\nfn main() {{}}\n",
        include_str!("../../templates/leetcode_nodes.rs")
    )
}

/// The author's `source` without what was pruned, and without what LeetCode puts before it.
pub fn submission(source: &str, tokens: &[Token], tree: &Tree, kept: &Kept) -> String {
    let mut edits = Edits::new(source);
    for attribute in Attribute::run(tokens, true) {
        let span = attribute.span();
        match &source[span.start..span.start + 3] {
            "//!" | "/*!" => edits.replace(span.start + 2..span.start + 3, ""),
            _ => edits.remove(span),
        }
    }
    cut(tokens, tree.roots[0], tree, &|id| kept.has(id) && !is_given(tree, id), &mut edits);
    edits.apply()
}

fn cut(
    body: &[Token],
    parent: NodeId,
    tree: &Tree,
    stays: &impl Fn(NodeId) -> bool,
    edits: &mut Edits,
) {
    for (item, &id) in Item::all(body).zip(&tree[parent].children) {
        if !stays(id) {
            edits.remove_item(
                body.iter().rfind(|token| token.span.end <= item.span().start),
                item.span(),
            );
        } else if tree.family(id).all(stays) {
            continue;
        } else if let Some(inner) = item.body() {
            cut(&inner.inner, id, tree, stays, edits);
        } else {
            let imports: Vec<&Import> = tree[id]
                .children
                .iter()
                .filter(|&&leaf| stays(leaf))
                .filter_map(|&leaf| tree[leaf].import())
                .collect();
            edits.replace(span_of(item.rest), format!("use {};", Import::write(&imports)));
        }
    }
}

/// A program of the `submission` as it stands, with the rest of the author's code as its driver.
/// The driver links the crates that Cargo built.
pub fn program(submission: &str, author: &Crate, tree: &Tree, kept: &Kept) -> Result<String> {
    let flat = flatten(author, author)?;
    let (tokens, mut driver) = (lex(&flat)?, Edits::new(&flat));
    let given = move_out(&tokens, tree.roots[0], tree, kept, &mut driver);
    visit(&tokens, &mut |_, rest| {
        if peek(rest) == ["crate", "::"] {
            driver.replace(rest[0].span.clone(), "crate::driver");
        }
    });
    // By name where possible: a glob would also bring the submission's pruned libraries.
    let top =
        || kept.children(tree, tree.roots[0]).filter(|&id| tree.family(id).all(|id| kept.has(id)));
    let name = |id: NodeId| match tree[id].kind {
        Kind::Call => Some("*".to_owned()),
        Kind::Macro => None,
        _ => Some(format!("r#{}", tree[id].name)).filter(|name| !["r#", "r#_"].contains(&&**name)),
    };
    let names: BTreeSet<String> = top().filter_map(name).collect();
    let mut imports: String = names.iter().map(|name| format!("use super::{name};\n")).collect();
    imports.extend(
        author
            .dependencies
            .keys()
            .filter(|_| names.contains("*"))
            .map(|name| format!("use ::{name};\n")),
    );
    Ok(format!(
        "{given}\n{submission}\n\
         mod driver {{\n{}\n{imports}\
         pub fn start() -> impl std::process::Termination {{ main() }}\n}}\n\
         fn main() -> impl std::process::Termination {{ driver::start() }}\n",
        driver.apply()
    ))
}

/// Takes out of the driver what the submission has. Returns what LeetCode would have declared.
fn move_out(
    body: &[Token],
    parent: NodeId,
    tree: &Tree,
    kept: &Kept,
    driver: &mut Edits,
) -> String {
    // Inlining changes only the imports, so all other items still pair up.
    let items = Item::all(body).filter(|item| !matches!(item.keyword, "use" | "crate"));
    let nodes = tree[parent]
        .children
        .iter()
        .filter(|&&id| tree[id].kind != Kind::Use && peek(tree[id].head) != ["extern", "crate"]);
    let mut given = String::new();
    for (item, &id) in items.zip(nodes).filter(|&(_, &id)| kept.has(id)) {
        if is_given(tree, id) {
            given += &driver.source[item.span()];
        } else if let Some(body) = item.body().filter(|_| tree[id].kind == Kind::Impl) {
            let members = Item::all(&body.inner)
                .zip(&tree[id].children)
                .filter(|&(_, &member)| is_given(tree, member) && kept.has(member));
            given.extend(members.map(|(new, _)| {
                format!("impl {} {{ {} }}", implementor(tree, id), &driver.source[new.span()])
            }));
        }
        match item.body().filter(|_| !tree.family(id).all(|id| kept.has(id))) {
            None => driver.replace(item.span(), ""),
            Some(inner) => {
                move_out(&inner.inner, id, tree, kept, driver);
                if item.keyword == "mod" {
                    driver.insert(
                        inner.span.end - 1,
                        format!("\npub use crate::{}::*;", tree.path(id)),
                    );
                }
            }
        }
    }
    given
}
