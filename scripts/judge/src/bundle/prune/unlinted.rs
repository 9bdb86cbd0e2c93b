//! Looks through the tokens for changes between editions that no lint reports.

use super::{Selection, drops};
use crate::bundle::load::Condition;
use crate::bundle::refusal::Reason;
use crate::bundle::syntax::{
    Attribute, Token, Tokens, behind, has_word, is_keyword, peek, statement, text_of, visit,
};
use crate::bundle::tree::{NodeId, Tree};
use crate::site::Edition::{self, E2021, E2024};

const TEMPORARY: &str = "a temporary value is dropped at another time";
const CAPTURE: &str =
    "a closure takes only the fields that it uses, so an `Rc` may be dropped at another time";
const INTO_ITER: &str = "under a `cfg`, `.into_iter()` may give values in place of references";

/// A kept node that changes its meaning.
pub fn find(
    tree: &Tree,
    selection: &Selection,
    has_unseen_macros: bool,
) -> Option<(NodeId, Reason)> {
    let (crates, to) = (tree.loader.crates, tree.loader.edition);
    let has_counts = || selection.kept.iter().any(|id| has_word(tree[id].head, &["strong_count"]));
    let in_node = |id: NodeId| {
        let (head, krate) = (tree[id].migrated_head(), &crates[tree[id].krate]);
        let enters = |edition: Edition| {
            (krate.target.edition < edition && edition <= to && !krate.is_published()).then_some(())
        };
        let capture =
            enters(E2021).and_then(|()| closure_with_field(head)).filter(|_| has_counts());
        let array = enters(E2021).and_then(|()| hidden_into_iter(tree, selection, id, is_array));
        let slice =
            enters(E2024).and_then(|()| hidden_into_iter(tree, selection, id, is_boxed_slice));
        let call = array.or(slice).map(|call| (id, call, INTO_ITER));
        capture.map(|closure| (id, closure, CAPTURE)).or(call)
    };
    let dropped = drops::unseen(tree, selection, has_unseen_macros);
    let dropped = dropped.map(|(id, expression)| (id, expression, TEMPORARY));
    let (id, place, change) = dropped.or_else(|| selection.kept.iter().find_map(in_node))?;
    let (from, place) =
        (crates[tree[id].krate].target.edition, text_of(place).chars().take(200).collect());
    Some((id, Reason::ChangedMeaning { from, to, place, change: change.into() }))
}

/// A closure that may own a variable, and that uses a field of it. Before edition 2021 it takes the whole
/// variable, and the lint reports that for no `Rc`.
fn closure_with_field(tokens: Tokens) -> Option<Tokens> {
    // A reference or a closure's parameter is not such a variable.
    let mut borrowed: Vec<&str> = Vec::new();
    visit(tokens, &mut |before, rest| {
        let is_borrowed = matches!(peek(rest), [_, ":" | "=", "&"] | [_, "|", _])
            || matches!(behind(before, 1), "|" | "&")
            || [behind(before, 2), behind(before, 1)] == ["&", "mut"];
        borrowed.extend(is_borrowed.then_some(rest[0].text));
    });
    let is_owned_field = |before: Tokens, rest: Tokens| {
        let is_field = matches!(peek(rest), [_, ".", _, next] if next != "(" && next != "::");
        is_field
            && rest[0].is_word()
            && behind(before, 1) != "."
            && !borrowed.contains(&rest[0].text)
    };
    let mut found: Option<Tokens> = None;
    visit(tokens, &mut |before, closure| {
        if matches!(behind(before, 1), "move" | "=") && matches!(closure[0].text, "|" | "||") {
            let body = closure.split(|token| token.text == ";").next().unwrap_or_default();
            visit(body, &mut |before, rest| {
                found = is_owned_field(before, rest).then_some(closure).or(found);
            });
        }
    });
    found
}

/// An `.into_iter()` that a `cfg` may hide from the lints, if the node or a declaration that it uses
/// has such a type.
fn hidden_into_iter(
    tree: &Tree,
    selection: &Selection,
    id: NodeId,
    is_type: fn(Tokens, Tokens) -> bool,
) -> Option<Tokens> {
    let head = tree[id].migrated_head();
    let may_hide = |cfg: &Attribute| {
        cfg.name() == "cfg"
            && Condition::may_hide(cfg.arguments())
            && !Condition::holds_here(cfg.arguments())
    };
    let mut around =
        tree.lineage(id).flat_map(|id| tree[id].conditions().chain(tree[id].inner_attributes()));
    let mut hidden: Vec<Tokens> = Vec::from_iter(around.any(|cfg| may_hide(&cfg)).then_some(head));
    visit(head, &mut |_, rest| {
        if Attribute::at(rest).is_some_and(|cfg| may_hide(&cfg)) {
            hidden.extend(statement(&[], rest).or(Some(rest)));
        }
    });
    let call = hidden.into_iter().find(|part| text_of(part).contains(".into_iter()"))?;
    let mut has_type = false;
    for other in selection.kept.iter().filter(|&other| tree[other].krate == tree[id].krate) {
        let owner = tree[tree.owner(id)].head;
        let name = [tree[other].name()];
        if other == id || !name[0].is_empty() && (has_word(head, &name) || has_word(owner, &name)) {
            visit(tree[other].head, &mut |before, rest| has_type |= is_type(before, rest));
        }
    }
    has_type.then_some(call)
}

/// Whether `rest` starts with an array or its type, and not with an index, a slice or an attribute.
fn is_array(before: Tokens, rest: Tokens) -> bool {
    let is_index =
        |last: &Token| last.closer().is_some() || last.is_word() && !is_keyword(last.text);
    rest[0].text == "["
        && !before.last().is_some_and(is_index)
        && !matches!(behind(before, 1), "#" | "!" | "&" | "mut")
}

fn is_boxed_slice(_: Tokens, rest: Tokens) -> bool {
    matches!(peek(rest), ["Box", "<", "["] | ["into_boxed_slice", ..])
}
