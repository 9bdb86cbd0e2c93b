//! Gives the variables of a library's functions names of one letter, for a compact file.
//!
//! A word is renamed only if it can be nothing but a variable: its module has nothing of that name,
//! and wherever it stands in the function, a field, a member or a macro's syntax could not. All its
//! uses then get one new name, which means nothing there either, so no scope has to be known.

use crate::bundle::macros::{PRIMITIVES, is_ordinary};
use crate::bundle::syntax::{
    Token, Tokens, behind, called_macro, has_word, is_keyword, peek, visit,
};
use crate::bundle::tree::{Map, Namespace, NodeId, Set, Tree};

const LETTERS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z";
/// The words in lower case that mean something everywhere, besides keywords and primitive types.
const BUILT_IN: &str =
    "align_of align_of_val crate drop gen raw safe self size_of size_of_val super try yield";
/// A function with one of these has names that its module does not show.
const DECLARATIONS: [&str; 7] = ["enum", "extern", "macro_rules", "mod", "struct", "union", "use"];

/// Tells the words that mean something around the function.
type IsKnown<'a> = &'a mut dyn FnMut(&'static str) -> bool;

/// The function `id`, whose tokens are `function`, with short names.
pub fn shortened(tree: &mut Tree, id: NodeId, function: Tokens) -> Tokens {
    let generics = tree[tree.owner(id)].head;
    renamed(function, &mut |word| {
        let spaces = [Namespace::Type, Namespace::Value, Namespace::Macro];
        has_word(generics, &[word])
            || spaces.into_iter().any(|space| !tree.resolve(id, &[word], space).is_empty())
    })
}

fn renamed(function: Tokens, is_known: IsKnown) -> Tokens {
    if has_word(function, &DECLARATIONS) {
        return function;
    }
    let (mut words, mut fixed): (Vec<&str>, Set<&str>) = Default::default();
    visit(function, &mut |before, rest| {
        fixed.extend(rest[0].captures());
        fixed.extend(fixed_inside(before, &rest[0], is_known));
        if is_unqualified(before, &rest[0]) {
            words.push(rest[0].name());
            let is_other = behind(before, 1) == "fn"
                || matches!(peek(rest), [_, "::" | "!"])
                || matches!([behind(before, 1), peek::<2>(rest)[1]], ["<" | ",", "="]);
            fixed.extend(is_other.then_some(rest[0].name()));
        }
    });
    let mut letters = LETTERS.split(' ').filter(|one| !words.contains(one) && !fixed.contains(one));
    let mut names: Map<&str, &str> = Map::default();
    for &word in &words {
        let is_free = may_be_variable(word) && !fixed.contains(word) && !names.contains_key(word);
        if word.len() > 1 && is_free && !is_known(word) {
            names.extend(letters.find(|letter| !is_known(letter)).map(|letter| (word, letter)));
        }
    }
    replaced(function, &names)
}

fn is_unqualified(before: Tokens, token: &Token) -> bool {
    token.is_word() && !matches!(behind(before, 1), "." | "::")
}

fn may_be_variable(word: &str) -> bool {
    let is_among = |words: &str| words.split(' ').any(|one| one == word);
    word.starts_with(|first: char| first.is_ascii_lowercase() || first == '_')
        && !word.contains(':')
        && !(is_keyword(word) || is_among(PRIMITIVES) || is_among(BUILT_IN))
}

/// The words in some `brackets` that have to stay as they are.
fn fixed_inside(before: Tokens, brackets: &Token, is_known: IsKnown) -> Vec<&'static str> {
    let mut words = Vec::new();
    let is_attribute = matches!([behind(before, 2), behind(before, 1)], [_, "#"] | ["#", "!"]);
    let has_own_syntax = |name: &'static str| !is_ordinary(name) || name == "cfg" || is_known(name);
    if is_attribute || called_macro(before).is_some_and(has_own_syntax) {
        visit(brackets.inner, &mut |_, rest| words.push(rest[0].name()));
    } else if brackets.text == "{" && !is_keyword(behind(before, 1)) {
        // They may be a struct's, as in `Grid { width, ref rows, height: 1 }`.
        for field in brackets.inner.split(|token| token.text == ",") {
            let is_prefix = |token: &&Token| matches!(token.text, "#" | "[" | "mut" | "ref");
            let name = &field[field.iter().take_while(is_prefix).count()..];
            if let [_, "" | ":"] = peek(name) {
                words.extend(name.first().map(Token::name));
            }
        }
    }
    words
}

fn replaced(tokens: Tokens, names: &Map<&str, &'static str>) -> Tokens {
    let one = |(at, token): (usize, &Token)| match names.get(token.name()) {
        Some(&text) if is_unqualified(&tokens[..at], token) => Token { text, ..*token },
        _ => Token { inner: replaced(token.inner, names), ..*token },
    };
    tokens.iter().enumerate().map(one).collect::<Vec<Token>>().leak()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::{lex, text_of};

    fn short(function: &str) -> String {
        text_of(renamed(lex(function).unwrap(), &mut |word| matches!(word, "known" | "b")))
    }

    #[test]
    fn a_variable_gets_a_letter_that_means_nothing_else() {
        assert_eq!(
            short(
                "fn sum(list: &[u8], a: u8) { let total = list.list(a); for one in x::list { total(one); } }"
            ),
            "fn sum(c:&[u8],a:u8){let d=c.list(a);for e in x::list{d(e);}}"
        );
    }

    #[test]
    fn a_word_that_may_be_something_else_stays() {
        for body in [
            "let known=known;",
            "let drop=drop;",
            "let width=1;Grid{width}",
            "let width=1;Grid::<u8>{x,width:width}",
            "let Grid{ref mut width,..}=x;",
            "let width=1;Grid{#[cfg(x)]width}",
            "let width=1;print!(\"{0:width$}\",x)",
            "let local=1;local!()",
            "let word=1;other!(word)",
            "let unix=cfg!(unix);",
            "let inner=1;inner::f()",
            "let item:&dyn T<item=u8>;",
            "use std::cmp::max;let max=max;",
        ] {
            let function = format!("fn f(){{{body}}}");
            assert_eq!(short(&function), text_of(lex(&function).unwrap()));
        }
    }
}
