//! One-letter names for the variables of a library's function, and of a macro's rule.
//!
//! A word is renamed throughout its function, and only if it can be nothing there but a variable.

use crate::bundle::syntax::{Token, behind, called_macro, comma_separated, peek, visit};
use crate::bundle::tree::{Kept, Kind, Node, Tree};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Words that stand where a variable could, without being an item of the bundle: keywords, built-in
/// types, and the functions that the prelude or a glob of `std` brings.
const RESERVED: &str = "_ as async await break const continue crate dyn else false fn for if impl \
    in let loop match move mut raw ref return self static super true unsafe where while \
    bool char f32 f64 i128 i16 i32 i64 i8 isize str u128 u16 u32 u64 u8 usize \
    align_of align_of_val drop max min once repeat replace size_of size_of_val swap take zip";
/// Macros that take their input as expressions. Any other may use a word as a field or a keyword.
const PLAIN_MACROS: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq \
    debug_assert_ne format format_args matches panic vec write writeln";

/// New names, by the old name and by whether a `$` comes before it.
pub type Renames<'a> = HashMap<(&'a str, bool), char>;

#[derive(Default)]
struct Words<'a> {
    all: HashSet<&'a str>,
    bound: BTreeSet<(&'a str, bool)>,
    /// These may also be a field, an item, or captured by a format string.
    ambiguous: HashSet<&'a str>,
}

/// The name of every item and import in the bundle.
pub fn item_names<'a>(tree: &'a Tree, kept: &Kept) -> HashSet<&'a str> {
    let (mut names, mut inputs, mut makes_items) = (HashSet::new(), Vec::new(), false);
    for id in tree.ids().filter(|&id| kept.has(id)) {
        let node = &tree.nodes[id];
        if matches!(tree.parent_kind(id), Some(Kind::Module | Kind::Use)) {
            names.insert(&*node.name);
        }
        visit(node.head, &mut |_, rest| match (&node.kind, peek(rest)) {
            (Kind::Call, [word, _]) => inputs.push(word),
            (Kind::Rule, ["fn" | "const" | "static" | "struct", "$"]) => makes_items = true,
            _ => {}
        });
    }
    // Such a macro may make an item of any word that it is given.
    names.extend(inputs.into_iter().filter(|word| makes_items && word.len() > 1));
    names
}

pub fn renames<'a>(node: &Node<'a>, items: &HashSet<&str>) -> Renames<'a> {
    if !matches!(node.kind, Kind::Other | Kind::Rule) {
        return Renames::new();
    }
    let mut words = Words::default();
    words.survey(node.head, items, false);
    // A raw name has a second spelling, as in "{gen}" for `r#gen`.
    let is_variable = |word: &str| {
        let is_other =
            words.ambiguous.contains(word) || items.contains(word) || is_in(RESERVED, word);
        node.kind == Kind::Other
            && word.starts_with(char::is_lowercase)
            && !word.contains('#')
            && !is_other
    };
    let old = words
        .bound
        .iter()
        .filter(|&&(word, in_macro)| word.len() > 1 && (in_macro || is_variable(word)));
    let is_free = |letter: &char| {
        [&words.all, items].iter().all(|taken| !taken.contains(&*letter.to_string()))
    };
    old.copied().zip(('a'..='z').filter(is_free)).collect()
}

/// Whether the word that `rest` starts with is not a field, method, macro or part of a path.
pub fn stands_alone(previous: &str, rest: &[Token]) -> bool {
    previous == "$" || !matches!(previous, "." | "::") && !matches!(peek(rest), [_, "::" | "!"])
}

impl<'a> Words<'a> {
    fn survey(&mut self, tokens: &'a [Token], items: &HashSet<&str>, is_opaque: bool) {
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| behind(&tokens[..at], steps);
            let [word, next] = peek(&tokens[at..]);
            self.ambiguous.extend(token.captures());
            if token.closer().is_some() {
                let is_input =
                    called_macro(&tokens[..at]).is_some_and(|name| !is_in(PLAIN_MACROS, name));
                if word == "{"
                    && (back(1).starts_with(char::is_uppercase)
                        || items.contains(back(1)) && back(2) != "."
                        || matches!(back(1), ">" | ">>"))
                {
                    self.fields(&token.inner);
                }
                // A pattern, as in `let (a, b) =` or `Some(c) =>`.
                if matches!(next, "=" | "=>" | "in") {
                    let words = token.inner.iter().filter(|token| token.is_word());
                    self.bound.extend(words.map(|token| (&*token.text, false)));
                }
                self.survey(
                    &token.inner,
                    items,
                    is_opaque || is_input || matches!(back(1), "#" | "::"),
                );
            } else if token.is_word() {
                self.all.insert(word);
                let binds = matches!(back(1), "let" | "mut" | "|" | "for")
                    || matches!(next, ":" | "|" | "@");
                if back(1) == "$" {
                    self.bound.extend((next == ":").then_some((word, true)));
                } else if is_opaque
                    || next == "(" && stands_alone(back(1), &tokens[at..])
                    || matches!(back(1), "fn" | "as" | "mod" | "static" | "const")
                    || back(1) == "::" && next == ";"
                {
                    self.ambiguous.insert(word);
                } else if binds && stands_alone(back(1), &tokens[at..]) {
                    self.bound.insert((word, false));
                }
            }
        }
    }

    /// Braces that may be a struct's, as in `Point { x, y: 0 }`.
    fn fields(&mut self, tokens: &'a [Token]) {
        for field in comma_separated(tokens) {
            let mut words = field
                .iter()
                .filter(|token| token.is_word() && !matches!(&*token.text, "ref" | "mut" | "pub"));
            self.ambiguous.extend(words.next().map(|token| &*token.text));
        }
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
