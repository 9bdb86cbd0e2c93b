//! In edition 2015, a trait's method may give a parameter's type alone.

use crate::bundle::syntax::{Token, Tokens, after_generics, peek};

/// Whether `before` ends in `fn name` and its generics.
pub fn follow(before: Tokens) -> bool {
    let start = before.iter().rposition(|token| matches!(token.text, "fn" | ";" | "{"));
    start.is_some_and(|at| match &before[at..] {
        [keyword, name, generics @ ..] if keyword.text == "fn" && name.is_word() => {
            generics.is_empty() || after_generics(generics).is_some_and(<[Token]>::is_empty)
        }
        _ => false,
    })
}

/// The `list` with a `_:` before each type that stands alone.
pub fn named(list: Vec<Token>) -> Vec<Token> {
    let (mut output, mut rest): (Vec<Token>, &[Token]) = (Vec::new(), &list);
    while !rest.is_empty() {
        let mut after = rest;
        while !matches!(peek(after), ["" | ","]) {
            after = after_generics(after).unwrap_or(&after[1..]);
        }
        let (parameter, next) = rest.split_at(rest.len() - after.len().saturating_sub(1));
        if !parameter.iter().any(|token| matches!(token.text, ":" | "self" | "$" | "...")) {
            output.extend(["_", ":"].map(Token::new));
        }
        output.extend(parameter);
        rest = next;
    }
    output
}
