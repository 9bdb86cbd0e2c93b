//! Without a `$`, the `crate` of an exported macro means the crate that calls it. In the file it would
//! always mean the author's.
//!
//! So where a library calls such a rule, the rule gets a name in place of `crate`. The file's root
//! declares that name for all modules, and each calling module of a library hides it with its own.

use crate::bundle::load::graph::AUTHOR;
use crate::bundle::syntax::{Token, Tokens, peek};
use crate::bundle::tree::{NodeId, NodeSet, Tree};

pub const NAME: &str = "calling_crate";

/// Those rules, and the modules that call them. `calls` has each node with a rule that it calls.
pub fn rules_and_modules(tree: &Tree, kept: &NodeSet, calls: &[(NodeId, NodeId)]) -> NodeSet {
    let mut found = NodeSet::default();
    for &(user, rule) in calls {
        let is_among_libraries = tree[user].krate != AUTHOR && tree[rule].krate != AUTHOR;
        if is_among_libraries && kept.has(rule) && has_path(tree[rule].head) {
            found.extend([rule, tree.module_of(user)]);
        }
    }
    found
}

/// The rule with [`NAME`] for each `crate::`.
pub fn renamed(rule: Tokens) -> Tokens {
    let one = |(at, token): (usize, &Token)| match peek(&rule[at..]) {
        ["crate", "::"] => Token { text: NAME, ..*token },
        _ => Token { inner: renamed(token.inner), ..*token },
    };
    rule.iter().enumerate().map(one).collect::<Vec<Token>>().leak()
}

fn has_path(tokens: Tokens) -> bool {
    (0..tokens.len()).any(|at| peek(&tokens[at..]) == ["crate", "::"] || has_path(tokens[at].inner))
}
