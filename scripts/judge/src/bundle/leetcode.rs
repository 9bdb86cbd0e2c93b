//! The LeetCode form: `impl Solution` and what it reaches, and a driver to prove it in.

use super::Refusal;
use super::load::{flatten, graph::Crate};
use super::prune::Roots;
use super::syntax::{Attribute, Edits, Import, Item, Token, lex, peek, span_of, visit};
use super::tree::{Kept, Kind, NodeId, Tree};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// The types that LeetCode declares before a submission.
const GIVEN: [&str; 3] = ["Solution", "ListNode", "TreeNode"];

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

fn is_given(tree: &Tree, id: NodeId) -> bool {
    match tree[id].kind {
        Kind::Type => GIVEN.contains(&&*tree[id].name),
        Kind::Impl => GIVEN[1..].contains(&implementor(tree, id)),
        _ => false,
    }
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
    // These hide the inlined modules of the same names, which lack what only the driver needs.
    let inlined =
        |name: &&String| tree.roots.iter().any(|&root| tree[root].name == **name && kept.has(root));
    let crates: String =
        author.dependencies.keys().filter(inlined).map(|name| format!("use ::{name};\n")).collect();
    Ok(format!(
        "{given}\n{submission}\n\
         mod driver {{\n{}\nuse super::*;\n{crates}\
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
        }
        match item.body().filter(|_| !tree.family(id).all(|id| kept.has(id))) {
            None => driver.replace(item.span(), ""),
            Some(inner) => {
                move_out(&inner.inner, id, tree, kept, driver);
                if item.keyword == "mod" {
                    let path: String = tree
                        .lineage(id)
                        .map(|id| format!("::{}", tree[id].name))
                        .collect::<Vec<String>>()
                        .into_iter()
                        .rev()
                        .skip(1)
                        .collect();
                    driver.insert(inner.span.end - 1, format!("\npub use crate{path}::*;"));
                }
            }
        }
    }
    given
}
