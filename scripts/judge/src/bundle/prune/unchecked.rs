//! Finds the marked nodes that the judge's compiler may need under another `cfg` than ours.

use super::reach::{self, Memory};
use super::subjects::is_kept;
use super::{Hints, Selection};
use crate::bundle::syntax::{Token, has_word, is_keyword, visit};
use crate::bundle::tree::{Kind, NodeId, NodeSet, Set, Tree};

/// Those that unchecked code may use itself, and those that any code may use once a `cfg` has swapped
/// a node for another.
pub fn needs(tree: &mut Tree, memory: &mut Memory, hints: &Hints, of: &Selection) -> Vec<NodeId> {
    let mut reached_from =
        |starts: &NodeSet| reach::select(tree, memory, hints, starts.iter()).kept;
    // A method's name has to stand in the code that calls it, but nothing names an `impl`.
    let (for_impls, for_members) = (reached_from(&of.unchecked), reached_from(&of.swappable));
    let types: Vec<&str> = for_members.iter().flat_map(|id| types_given(tree, id, of)).collect();
    // Where a method is gone, a call reaches the next one of that name.
    let is_hiding = |&id: &NodeId| of.swappable.has(id) || of.swappable.has(tree.owner(id));
    let members = of.kept.iter().filter(|&id| tree[tree.owner(id)].kind != Kind::Module);
    let hiding: Set<&str> = members.filter(is_hiding).map(|id| tree[id].name()).collect();

    let mut needed: Vec<NodeId> = hints.uses.marked.iter().collect();
    needed.retain(|&id| {
        let (item, owner) = (tree[id].item, tree.owner(id));
        let owner_keyword = tree[owner].item.keyword;
        let mut is_about = |id: NodeId, reached: &NodeSet| {
            let sides = [false, true].map(|of_trait| memory.subjects(tree, id, of_trait));
            sides.iter().flat_map(|side| side.all()).any(|subject| is_kept(subject, reached))
        };
        match (item.keyword, owner_keyword) {
            ("impl", _) => {
                is_about(id, &for_impls) || item.sides().iter().any(|side| has_word(side, &types))
            }
            (_, "impl") => is_about(owner, &for_members) || hiding.contains(item.name),
            (_, "trait") => for_members.has(owner) || hiding.contains(item.name),
            _ => false,
        }
    });
    needed
}

/// The names in the types that a node gives to other code. With `#[cfg(windows)] type Int = i32`, any
/// code may need an `impl` for `i32` that it does not need here.
fn types_given(tree: &Tree, id: NodeId, of: &Selection) -> Vec<&'static str> {
    let (node, mut names) = (&tree[id], Vec::new());
    let between = |first: &str, last: &str| -> Vec<Token> {
        let rest = node.item.rest.iter().skip_while(|token| token.text != first);
        rest.take_while(|token| token.text != last).copied().collect()
    };
    let tokens: Vec<Token> = match (node.import(), node.item.keyword) {
        (_, "type") => between("=", ";"),
        _ if !of.swappable.has(id) => Vec::new(),
        (Some(import), _) => return vec![import.target()],
        (_, "fn") => between("->", "{"),
        (_, "const" | "static") => between(":", "="),
        (_, "!" | "enum" | "struct" | "union") => node.item.rest.to_vec(),
        _ => Vec::new(),
    };
    visit(&tokens, &mut |_, rest| {
        let is_name = rest[0].is_word() && !is_keyword(rest[0].text);
        // A single letter is a generic, as in every other `impl`.
        names.extend((is_name && rest[0].text.len() > 1).then_some(rest[0].text));
    });
    names
}
