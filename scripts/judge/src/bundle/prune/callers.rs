//! Without a `$`, the `crate` of an exported macro means the crate that calls it. In the file it would
//! always mean the author's.

use super::Selection;
use crate::bundle::load::graph::{AUTHOR, CrateId};
use crate::bundle::syntax::{Gap, Token, Tokens, has_word, peek};
use crate::bundle::tree::{NodeId, Tree};
use std::collections::{BTreeMap, BTreeSet};

/// Points each such rule that one library alone calls into that library.
pub fn link(tree: &mut Tree, selection: &Selection) {
    for (rule, callers) in callers(tree, selection) {
        if let ([caller], [pattern, rest @ ..], None) =
            (&Vec::from_iter(callers)[..], tree[rule].head, tree[rule].migrated)
            && *caller != AUTHOR
        {
            tree[rule].migrated =
                Some([vec![*pattern], linked(rest, tree.loader.paths[*caller])].concat().leak());
        }
    }
}

/// A macro that has such a path, and that several crates call.
pub fn shared(tree: &Tree, selection: &Selection) -> Option<NodeId> {
    let is_shared = |(rule, callers): &(NodeId, BTreeSet<CrateId>)| {
        callers.len() > 1 && has_path(tree[*rule].head)
    };
    tree[callers(tree, selection).into_iter().find(is_shared)?.0].parent
}

fn callers(tree: &Tree, selection: &Selection) -> BTreeMap<NodeId, BTreeSet<CrateId>> {
    let mut callers: BTreeMap<NodeId, BTreeSet<CrateId>> = BTreeMap::new();
    for &(user, rule) in selection.calls.iter().filter(|&&(_, rule)| selection.kept.has(rule)) {
        callers.entry(rule).or_default().insert(tree[user].krate);
    }
    callers.retain(|&rule, _| tree[rule].krate != AUTHOR && has_word(tree[rule].head, &["crate"]));
    callers
}

fn has_path(tokens: Tokens) -> bool {
    (0..tokens.len()).any(|at| peek(&tokens[at..]) == ["crate", "::"] || has_path(tokens[at].inner))
}

fn linked(tokens: Tokens, root: &'static str) -> Vec<Token> {
    let one = |(at, token): (usize, &Token)| match (peek(&tokens[at..]), peek(token.inner)) {
        (["crate", "::"], _) => Token { text: root, ..*token },
        (["(", _], ["crate", ""]) => {
            token.with_inner(vec![Token::new("in"), Token::new(root).with_gap(Gap::Space)])
        }
        _ => token.with_inner(linked(token.inner, root)),
    };
    tokens.iter().enumerate().map(one).collect()
}
