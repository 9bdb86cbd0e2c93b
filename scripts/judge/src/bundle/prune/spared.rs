//! Finds the marked `impl`s that should stay although the compiler has reported no use of them.

use super::reach::{self, Memory};
use super::subjects::{is_kept, main_name};
use super::trial::Failure;
use super::{Hints, Selection};
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::syntax::{Token, has_word, is_keyword, visit};
use crate::bundle::tree::{Kind, Map, NodeId, ROOT, Tree};

/// Those that unchecked code may use: with a subject that it leads to, or for a type that it hands out.
pub fn for_unchecked(
    tree: &mut Tree,
    memory: &mut Memory,
    hints: &Hints,
    selection: &Selection,
) -> Vec<NodeId> {
    let mut impls = marked_impls(tree, hints);
    if impls.is_empty() {
        return impls;
    }
    let start = |id: NodeId| if tree[id].krate == AUTHOR { ROOT } else { id };
    let starts: Vec<NodeId> = selection.unchecked.iter().map(start).collect();
    let names: Vec<&str> = selection.kept.iter().flat_map(|id| handed_out(tree, id)).collect();
    let reached = reach::select(tree, memory, hints, &starts).kept;
    impls.retain(|&id| {
        let sides = [false, true].map(|of_trait| memory.subjects(tree, id, of_trait));
        let (_, of, target) = tree[id].item.header();
        sides.iter().flat_map(|side| side.all()).any(|subject| is_kept(subject, &reached))
            || has_word(target, &names)
            || has_word(of.unwrap_or_default(), &names)
    });
    impls
}

/// Those that a macro's call makes beside several that are kept. The call can then be folded, which
/// is shorter than writing those out.
pub fn for_folding(tree: &Tree, hints: &Hints, selection: &Selection) -> Vec<NodeId> {
    // How many kept items each line of a macro has made.
    let mut counts: Map<*const u8, usize> = Map::default();
    let line = |id: NodeId| tree[id].item.keyword.as_ptr();
    selection.kept.iter().for_each(|id| *counts.entry(line(id)).or_default() += 1);
    let count = |id: NodeId| counts.get(&line(id)).copied().unwrap_or_default();
    let is_repeated = |&id: &NodeId| selection.kept.has(id) && count(id) > 1;

    let mut impls = marked_impls(tree, hints);
    impls.retain(|&id| {
        let call = tree[id].parent.filter(|&call| tree[call].expansion().is_some());
        count(id) > 0 && call.is_some_and(|call| tree[call].children.iter().any(is_repeated))
    });
    impls
}

/// Those of which an error names the type, and the trait or a member. The compiler checks no lifetimes in code that cannot
/// run, nor in a bound without generics, and so reports no use there.
pub fn for_errors(tree: &Tree, hints: &Hints, failure: &Failure) -> Vec<NodeId> {
    let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let errors: Vec<Vec<&str>> = failure
        .messages()
        .map(|text| text.split(is_apart).filter(|word| !word.is_empty()).collect())
        .collect();
    let mut impls = marked_impls(tree, hints);
    impls.retain(|&id| {
        let (generics, of, target) = tree[id].item.header();
        let (of, target) = (main_name(of.unwrap_or_default()), main_name(target));
        let fits_any = target.is_empty() || has_word(generics, &[target]);
        let names: Vec<&str> =
            tree.items(id).iter().map(|&id| tree[id].name()).chain([of]).collect();
        errors.iter().any(|words| {
            names.iter().any(|name| words.contains(name)) && (fits_any || words.contains(&target))
        })
    });
    impls
}

fn marked_impls(tree: &Tree, hints: &Hints) -> Vec<NodeId> {
    hints.uses.marked.iter().filter(|&id| tree[id].kind == Kind::TraitImpl).collect()
}

/// The names in the type that a node gives to other code, if a `cfg` may choose another. With
/// `#[cfg(windows)] type Int = i32`, any code may need an `impl` for `i32` that it does not need here.
fn handed_out(tree: &Tree, id: NodeId) -> Vec<&'static str> {
    let (node, mut names) = (&tree[id], Vec::new());
    let between = |first: &str, last: &str| -> Vec<Token> {
        let rest = node.item.rest.iter().skip_while(|token| token.text != first);
        rest.take_while(|token| token.text != last).copied().collect()
    };
    let tokens: Vec<Token> = match (node.import(), node.item.keyword) {
        _ if !node.is_conditional => Vec::new(),
        (Some(import), _) => return vec![import.target()],
        (_, "fn") => between("->", "{"),
        (_, "const" | "static") => between(":", "="),
        (_, "enum" | "struct" | "type" | "union") => node.item.rest.to_vec(),
        _ => Vec::new(),
    };
    visit(&tokens, &mut |_, rest| {
        names.extend((rest[0].is_word() && !is_keyword(rest[0].text)).then_some(rest[0].text));
    });
    names
}
