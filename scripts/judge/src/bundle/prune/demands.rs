//! Sums up what the author's code asks of the libraries. Two texts that agree in that have the same uses,
//! so after most edits the last probe still holds.
//!
//! The compiler's MIR of the author's crate, beside the real libraries, spells out each call with its
//! trait and its generic arguments. Nothing else is read from it, as its format may change. What it does
//! not show, such as a bound or dead code, can only keep the file from compiling, and is then retried.

use crate::bundle::load::graph::AUTHOR;
use crate::bundle::macros::is_ordinary;
use crate::bundle::syntax::{behind, called_macro, text_of, visit};
use crate::bundle::tree::{Kind, NodeSet, ROOT, Set, Tree};
use std::collections::BTreeSet;

/// The lines of the `mir` and the parts of the code that may involve a `kept` node of a library.
pub fn of(tree: &Tree, kept: &NodeSet, mir: &BTreeSet<String>) -> BTreeSet<String> {
    // Every call of a member names its type or its trait. The author's traits may have a library's as a bound.
    let is_named = |&id: &usize| match tree[id].kind {
        Kind::Trait => true,
        Kind::Type | Kind::Other => {
            tree[id].krate != AUTHOR && tree[tree.owner(id)].kind == Kind::Module
        }
        _ => false,
    };
    let names: Set<&str> = kept.iter().filter(is_named).map(|id| tree[id].name()).collect();
    let involves = |line: &&String| line.split(is_apart).any(|word| names.contains(word));
    let mut demands: BTreeSet<String> = mir.iter().filter(involves).cloned().collect();
    // Macros are gone by then, and so are the constants in patterns.
    visit(tree[ROOT].item.tokens, &mut |before, rest| {
        let is_own = |name: &str| !is_ordinary(name) || is_defined(tree, kept, name);
        if called_macro(before).is_some_and(is_own) || behind(before, 3) == "macro_rules" {
            demands.insert(text_of(&before[before.len() - 2..]) + &text_of(&rest[..1]));
        } else if names.contains(rest[0].name()) {
            demands.insert(rest[0].name().into());
        }
    });
    demands
}

fn is_defined(tree: &Tree, kept: &NodeSet, name: &str) -> bool {
    kept.iter().any(|id| tree[id].kind == Kind::Macro && tree[id].name() == name)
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

fn is_apart(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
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
