//! Sums up what the author's code asks of the libraries. Two texts that agree in that have the same uses,
//! so after most edits the last probe still holds.
//!
//! The compiler's MIR of the author's crate, beside the real libraries, spells out each call with its
//! trait and its generic arguments. Only words are read from it, as its format may change. It shows no
//! macros and no patterns, so those are taken from the code. Nor does it show bounds, but a use that
//! is missed there keeps the file from compiling, and is found in the retry.

use crate::bundle::load::Condition;
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::macros::is_ordinary;
use crate::bundle::syntax::{behind, called_macro, is_apart, peek, text_of, visit};
use crate::bundle::tree::{Kind, NodeId, NodeSet, ROOT, Set, Tree};
use std::collections::BTreeSet;

/// The lines of the `mir` and the parts of the code that may involve a `kept` node of a library.
pub fn of(tree: &Tree, kept: &NodeSet, mir: &BTreeSet<String>) -> BTreeSet<String> {
    // A call of a member names its type or its trait. The author's traits may have a library's as a bound.
    let is_named = |&id: &NodeId| match &tree[id].kind {
        Kind::Macro | Kind::Trait => true,
        Kind::Import(import) => import.alias.is_some(),
        Kind::Other | Kind::Type => {
            tree[id].krate != AUTHOR && tree[tree.owner(id)].kind == Kind::Module
        }
        _ => false,
    };
    let names: Set<&str> = kept.iter().filter(is_named).map(|id| tree[id].name()).collect();
    let involves = |line: &&String| line.split(is_apart).any(|word| names.contains(word));
    let mut demands: BTreeSet<String> = mir.iter().filter(involves).cloned().collect();

    let is_hidden_by =
        |name: &str| !is_ordinary(name) || names.contains(name) || name.starts_with("debug_");
    visit(tree[ROOT].item.tokens, &mut |before, rest| {
        let [word, next] = peek(rest);
        let may_be_pattern =
            word.starts_with(char::is_uppercase) && !matches!(next, "(" | "::" | "<");
        if behind(before, 3) == "macro_rules" {
            demands.insert(behind(before, 1).to_owned() + &text_of(&rest[..1]));
        } else if may_be_pattern || called_macro(before).is_some_and(is_hidden_by) {
            let joins = |steps: usize| matches!(behind(before, steps), "::" | "!");
            let length = (1..=before.len())
                .take_while(|&steps| joins(steps) || steps > 1 && joins(steps - 1))
                .count();
            demands.insert(text_of(&before[before.len() - length..]) + &text_of(&rest[..1]));
        } else if names.contains(word) {
            demands.insert(word.into());
        }
    });
    demands
}

/// Whether the author's code has a branch that only another machine takes, and that no MIR here shows.
pub fn may_be_hidden(tree: &Tree) -> bool {
    let mut is_found = false;
    visit(tree[ROOT].item.tokens, &mut |before, rest| {
        is_found |= called_macro(before) == Some("cfg") && Condition::may_hide(rest[0].inner);
    });
    is_found
}

/// A line of MIR without what an edit changes in passing: where a call goes on, its literals, and the
/// numbers of variables, blocks and source lines.
pub fn plain(line: &str) -> String {
    let line = line.rsplit_once(" -> [return").map_or(line, |(call, _)| call);
    let mut text = String::new();
    for part in line.trim().split_inclusive(is_apart) {
        let word = part.trim_end_matches(is_apart);
        let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let is_place = text.ends_with(':') || part.ends_with(':');
        let goes = word.strip_prefix("bb").or(word.strip_prefix('_')).is_some_and(is_number)
            || is_number(word) && (is_place || text.ends_with("const "));
        text += if goes { &part[word.len()..] } else { part };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_types_and_loses_its_places() {
        let line = "_1 = <Mod<7> as Pow<[u8; 2]>>::pow::<{closure@<anon>:3:14: 3:20}>(move _4, const 5_u8)";
        assert_eq!(
            plain(&format!("    {line} -> [return: bb3, unwind continue];")),
            " = <Mod<7> as Pow<[u8; 2]>>::pow::<{closure@<anon>::: :}>(move , const )"
        );
    }
}
