//! Shrinks a large bundle by emptying the functions that the program cannot run.
//!
//! An `impl` has to stay while its subjects do, and a library may have hundreds for one type. But the
//! compiler generates code only for what `main` can reach, and says for which functions it did. Any
//! other keeps its signature, so that all types are inferred as before, and loses its body.

use super::trial::Trials;
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::syntax::{Tokens, behind, has_word, visit};
use crate::bundle::tree::{Kind, NodeId, NodeSet, Set, Tree};
use crate::bundle::write::Layout;
use anyhow::Result;

/// The kept functions that no code is generated for. The `layout` folds no call that it need not.
pub fn unreachable(tree: &Tree, trials: &Trials, layout: &Layout) -> Result<Vec<NodeId>> {
    // Other code may be generated where the judge has a `main` of its own, or another `cfg`.
    let is_same_program = trials.has_main
        && layout
            .kept
            .iter()
            .all(|id| layout.shortened.contains_key(&id) || !has_unknown_condition(tree, id));
    let generated: Option<NodeSet> =
        if is_same_program { trials.generated(tree, layout)? } else { None };
    let Some(generated) = generated else { return Ok(Vec::new()) };
    let is_needed = |&id: &NodeId| {
        generated.has(id)
            || !can_be_stub(tree, id)
            || tree.lineage(id).any(|call| layout.folded.has(call))
    };
    // What one line of a macro makes is treated alike, so that its calls can still be folded.
    let keyword = |id: NodeId| tree[id].item.keyword.as_ptr();
    let needed: Set<*const u8> = layout.kept.iter().filter(is_needed).map(keyword).collect();
    Ok(layout.kept.iter().filter(|&id| !needed.contains(&keyword(id))).collect())
}

fn can_be_stub(tree: &Tree, id: NodeId) -> bool {
    let (node, item) = (&tree[id], tree[id].item);
    let returns_impl = || {
        item.rest
            .rsplit(|token| token.text == "->")
            .next()
            .is_some_and(|end| has_word(end, &["impl"]))
    };
    // A `const fn` may run while compiling, and an `impl` in a body counts everywhere.
    node.kind == Kind::Other
        && node.krate != AUTHOR
        && item.keyword == "fn"
        && item.body().is_some_and(|body| !has_word(body.inner, &["impl"]))
        && !item.prefix().iter().any(|token| matches!(token.text, "const" | "extern"))
        && !(item.rest.iter().any(|token| token.text == "->") && returns_impl())
}

/// Code is generated with and without debug assertions, and for this machine's processor.
fn has_unknown_condition(tree: &Tree, id: NodeId) -> bool {
    // No code is generated for a branch that a constant rules out, and these constants may differ.
    let differing = [
        "DLL_SUFFIX",
        "EXE_SUFFIX",
        "FAMILY",
        "MAIN_SEPARATOR",
        "OS",
        "c_long",
        "c_ulong",
        "option_env",
    ];
    let mut is_unknown = has_word(tree[id].head, &differing)
        || differing.contains(&tree[id].import().map_or("", |import| import.target()));
    let mut look = |tokens: Tokens| {
        visit(tokens, &mut |before, rest| {
            if matches!([behind(before, 2), behind(before, 1)], [_, "cfg"] | ["cfg", "!"]) {
                visit(rest[0].inner, &mut |_, rest| {
                    is_unknown |= match rest[0].text {
                        "all" | "any" | "debug_assertions" | "feature" | "not" => false,
                        "target_arch" => !cfg!(target_arch = "x86_64"),
                        text => rest[0].is_word() || text == "$",
                    };
                });
            }
        });
    };
    look(tree[id].head);
    tree[id].inner_attributes().for_each(|attribute| look(attribute.tokens));
    is_unknown
}
