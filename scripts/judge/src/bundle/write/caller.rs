//! Without a `$`, the `crate` of an exported macro means the crate that calls it. In the file it would
//! always mean the author's.
//!
//! So where a library calls such a rule, the rule gets a name in place of `crate`. The file's root
//! declares that name for all modules, and each calling module of a library hides it with its own.

use crate::bundle::load::graph::{AUTHOR, CrateId};
use crate::bundle::syntax::{Gap, Token, Tokens, has_word, peek};
use crate::bundle::tree::{Map, NodeId, NodeSet, Tree};
use std::collections::BTreeSet;

pub const NAME: &str = "calling_crate";

#[derive(Clone, Default)]
pub struct Callers {
    /// For each library's rule with a `crate` in it, the crates that call it.
    crates: Map<NodeId, BTreeSet<CrateId>>,
    /// The libraries' modules that need [`NAME`].
    pub modules: NodeSet,
}

impl Callers {
    /// `calls` has each node with a rule that it calls.
    pub fn new(tree: &Tree, kept: &NodeSet, calls: &[(NodeId, NodeId)]) -> Self {
        let mut callers = Self::default();
        for &(user, rule) in calls {
            if kept.has(rule) && tree[rule].krate != AUTHOR && has_word(tree[rule].head, &["crate"])
            {
                callers.crates.entry(rule).or_default().insert(tree[user].krate);
                if tree[user].krate != AUTHOR && has_path(tree[rule].head) {
                    callers.modules.insert(tree.module_of(user));
                }
            }
        }
        callers
    }

    /// What to write for the `tokens` of a rule.
    pub fn linked(&self, tree: &Tree, rule: NodeId, tokens: Tokens) -> Tokens {
        match Vec::from_iter(self.crates.get(&rule).into_iter().flatten().copied())[..] {
            [] | [AUTHOR] => tokens,
            [only] => linked(tokens, Some(tree.loader.paths[only])),
            _ => linked(tokens, None),
        }
    }
}

/// A visibility cannot go through an import, so it needs the `root` of the only caller.
fn linked(tokens: Tokens, root: Option<&'static str>) -> Tokens {
    let one = |(at, token): (usize, &Token)| match (peek(&tokens[at..]), peek(token.inner), root) {
        (["crate", "::"], ..) => Token { text: NAME, ..*token },
        (["(", _], ["crate", ""], Some(root)) => {
            token.with_inner(vec![Token::new("in"), Token::new(root).with_gap(Gap::Space)])
        }
        _ => Token { inner: linked(token.inner, root), ..*token },
    };
    tokens.iter().enumerate().map(one).collect::<Vec<Token>>().leak()
}

fn has_path(tokens: Tokens) -> bool {
    (0..tokens.len()).any(|at| peek(&tokens[at..]) == ["crate", "::"] || has_path(tokens[at].inner))
}
