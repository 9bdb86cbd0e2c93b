//! Gives the variables of a library's functions names of one letter, for a compact file.
//!
//! A word is renamed only if it can be nothing but a variable: it means nothing of its module's,
//! and wherever it stands in the function, a field, a member or a macro's syntax could not. All its
//! uses then get one new name, which means nothing there either.

use crate::bundle::macros::{PRIMITIVES, is_ordinary};
use crate::bundle::syntax::{
    Item, Token, Tokens, behind, called_macro, has_word, is_keyword, peek, starts_attribute, visit,
};
use crate::bundle::tree::{Map, Namespace, NodeId, Set, Tree};

const LETTERS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z";
/// The words in lower case that mean something everywhere, besides keywords and primitive types.
const BUILT_IN: &str =
    "align_of align_of_val crate drop gen raw safe self size_of size_of_val super try yield";
/// A function with one of these has names that its module does not show.
const DECLARATIONS: [&str; 7] = ["enum", "extern", "macro_rules", "mod", "struct", "union", "use"];

/// What a word means around a function.
#[derive(Clone, Copy, PartialEq)]
enum Around {
    Nothing,
    /// It may come from the standard library, through a glob.
    Unknown,
    Item,
}

type Lookup<'a> = &'a mut dyn FnMut(&'static str) -> Around;

/// The function `id`, whose tokens are `function`, with short names.
pub fn shortened(tree: &mut Tree, id: NodeId, function: Tokens) -> Tokens {
    let generics = tree[tree.owner(id)].head;
    renamed(function, &mut |word| {
        let meanings = Namespace::ALL.map(|space| tree.resolve(id, &[word], space)).concat();
        if has_word(generics, &[word]) || !meanings.iter().all(|one| tree.is_guess(one)) {
            Around::Item
        } else if meanings.is_empty() {
            Around::Nothing
        } else {
            Around::Unknown
        }
    })
}

fn renamed(function: Tokens, around: Lookup) -> Tokens {
    if has_word(function, &DECLARATIONS) {
        return function;
    }
    let (mut words, mut fixed): (Vec<&str>, Set<&str>) = Default::default();
    // A macro may declare a constant, which a pattern would then mean.
    let mut may_have_more = false;
    visit(function, &mut |before, rest| {
        may_have_more |= called_macro(before).is_some_and(|name| !is_ordinary(name));
        fixed.extend(rest[0].captures());
        fixed.extend(fixed_inside(before, &rest[0], around));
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
        if word.len() == 1 || names.contains_key(word) || fixed.contains(word) {
            continue;
        }
        let is_variable = may_be_variable(word)
            && match around(word) {
                Around::Nothing if !may_have_more => true,
                Around::Nothing | Around::Unknown => is_declared_first(function, word),
                Around::Item => false,
            };
        if is_variable && let Some(letter) = letters.find(|one| around(one) != Around::Item) {
            names.insert(word, letter);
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

/// Whether `word` first stands as a parameter or after a `let`, and then only where that is in scope.
fn is_declared_first(tokens: Tokens, word: &str) -> bool {
    let holds = |at: &usize| has_word(&tokens[*at..=*at], &[word]);
    let places: Vec<usize> = (0..tokens.len()).filter(holds).collect();
    let Some(&first) = places.first() else { return false };
    let (before, inner) = (&tokens[..first], tokens[first].inner);
    let before = if behind(before, 1) == "mut" { &before[..first - 1] } else { before };
    match [behind(before, 2), behind(before, 1)] {
        ["" | ";" | "{", "let"] if inner.is_empty() => {
            let end = (first..tokens.len()).find(|&at| tokens[at].text == ";");
            end.is_some_and(|end| places[1..].iter().all(|&at| at > end))
        }
        ["fn", _] if Item::at(tokens).is_some_and(|item| item.tokens.len() == tokens.len()) => {
            inner.windows(2).any(|pair| peek(pair) == [word, ":"])
        }
        _ => places.len() == 1 && is_declared_first(inner, word),
    }
}

/// The words in some `brackets` that have to stay as they are.
fn fixed_inside(before: Tokens, brackets: &Token, around: Lookup) -> Vec<&'static str> {
    let mut words = Vec::new();
    let has_own_syntax =
        |name: &'static str| !is_ordinary(name) || name == "cfg" || around(name) == Around::Item;
    if starts_attribute(before) || called_macro(before).is_some_and(has_own_syntax) {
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
        text_of(renamed(lex(function).unwrap(), &mut |word| match word {
            "known" | "b" => Around::Item,
            "max" => Around::Unknown,
            _ => Around::Nothing,
        }))
    }

    #[test]
    fn a_variable_gets_a_letter_that_means_nothing_else() {
        assert_eq!(
            short(
                "fn sum(list: &[u8], a: u8) { let total = list.list(a); for one in x::list { total(one); } }"
            ),
            "fn sum(c:&[u8],a:u8){let d=c.list(a);for e in x::list{d(e);}}"
        );
        assert_eq!(short("fn f(max: u8) { max + 1 }"), "fn f(a:u8){a+1}");
        assert_eq!(short("fn f() { let mut max = 1; max + 1 }"), "fn f(){let mut a=1;a+1}");
    }

    #[test]
    fn a_word_that_may_be_something_else_stays() {
        for body in [
            "let known=known;",
            "let drop=drop;",
            "let max=x.fold(0,max);",
            "{let max=1;}max(1,2)",
            "if let max=1{};max(1,2)",
            "fn g(max:u8){}max(1,2)",
            "let width=1;Grid{width}",
            "let width=1;Grid::<u8>{x,width:width}",
            "let Grid{ref mut width,..}=x;",
            "let width=1;Grid{#[cfg(x)]width}",
            "let width=1;print!(\"{0:width$}\",x)",
            "let local=1;local!()",
            "let word=1;other!(word)",
            "constants!();match x{up=>1,_=>2}",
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
