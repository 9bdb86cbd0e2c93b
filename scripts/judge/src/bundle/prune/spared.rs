//! Finds the marked `impl`s that should stay although the compiler has reported no use of them.

use super::reach::Memory;
use super::subjects::main_name;
use super::trial::Failure;
use super::{Hints, Selection};
use crate::bundle::macros::PRIMITIVES;
use crate::bundle::syntax::{Origin, Tokens, has_word, visit};
use crate::bundle::tree::{Kind, Map, NodeId, Set, Tree};

/// For each kept one that would be the only one for a number, the same for another number. With only
/// one, a literal would get its type sooner, and a call on it could then reach another method.
pub fn for_inference(tree: &Tree, hints: &Hints, selection: &Selection) -> Vec<NodeId> {
    let mut alike: Map<Vec<&str>, Vec<NodeId>> = Map::default();
    let left_out = marked_impls(tree, hints).into_iter().filter(|&id| !selection.kept.has(id));
    let kept = selection.kept.iter().filter(|&id| tree[id].kind == Kind::TraitImpl);
    for id in left_out.chain(kept) {
        for shape in shapes(tree[id].item.sides()) {
            alike.entry(shape).or_default().push(id);
        }
    }
    let has_one =
        |ids: &&Vec<NodeId>| ids.iter().filter(|&&id| selection.kept.has(id)).count() == 1;
    alike.values().filter(has_one).map(|ids| ids[0]).filter(|&id| !selection.kept.has(id)).collect()
}

/// The words of a header, once for each number type in it, with its kind in place of that type.
fn shapes(header: [Tokens; 2]) -> Vec<Vec<&'static str>> {
    let mut words: Vec<&str> = Vec::new();
    for side in header {
        // The same trait may go by several paths.
        visit(side, &mut |_, rest| {
            let is_path = rest.iter().take(2).any(|token| token.text == "::");
            words.extend((!is_path).then_some(rest[0].text));
        });
    }
    let numbers = PRIMITIVES.split(' ').filter(|name| name.starts_with(['f', 'i', 'u']));
    let shape = |number: &str| {
        let kind = if number.starts_with('f') { "{float}" } else { "{integer}" };
        words.iter().map(|&word| if word == number { kind } else { word }).collect()
    };
    numbers.filter(|number| words.contains(number)).map(shape).collect()
}

/// The `Eq` of each type that is compared. `Rc` looks for it, and then compares addresses first.
pub fn for_equality(
    tree: &mut Tree,
    memory: &mut Memory,
    hints: &Hints,
    of: &Selection,
) -> Vec<NodeId> {
    let mut target = |id: NodeId, name: &str| {
        let is_of_it =
            tree[id].kind == Kind::TraitImpl && main_name(tree[id].item.sides()[0]) == name;
        is_of_it.then(|| memory.subjects(tree, id, false).main.clone())
    };
    let compared: Set<_> = of.kept.iter().filter_map(|id| target(id, "PartialEq")).collect();
    let marked = hints.uses.marked.iter();
    marked.filter(|&id| target(id, "Eq").is_some_and(|one| compared.contains(&one))).collect()
}

/// Those that a macro's call makes beside several that are kept. The call can then be folded, which
/// is shorter than writing those out.
pub fn for_folding(tree: &Tree, hints: &Hints, selection: &Selection) -> Vec<NodeId> {
    let mut counts: Map<Origin, usize> = Map::default();
    let origin = |id: NodeId| tree[id].item.origin();
    selection.kept.iter().for_each(|id| *counts.entry(origin(id)).or_default() += 1);
    let count = |id: NodeId| counts.get(&origin(id)).copied().unwrap_or_default();
    let is_repeated = |&id: &NodeId| selection.kept.has(id) && count(id) > 1;

    let mut impls = marked_impls(tree, hints);
    impls.retain(|&id| {
        let id = if tree.derived(id).is_some() { tree.owner(id) } else { id };
        let call = tree[id].parent.filter(|&call| tree[call].expansion().is_some());
        count(id) > 0 && call.is_some_and(|call| tree[call].children.iter().any(is_repeated))
    });
    impls
}

/// Those of which an error names the type, and the trait or a member. The compiler reports no use in
/// a bound without generics, nor in code that cannot run.
pub fn for_errors(tree: &Tree, hints: &Hints, failure: &Failure) -> Vec<NodeId> {
    let errors: Vec<Vec<&str>> = failure.words().collect();
    let mut impls = marked_impls(tree, hints);
    impls.retain(|&id| {
        let (generics, ..) = tree[id].item.header();
        let [of, target] = tree[id].item.sides().map(main_name);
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
