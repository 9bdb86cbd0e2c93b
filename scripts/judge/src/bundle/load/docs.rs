//! A library's documentation, which the file does without.

use super::Condition;
use crate::bundle::syntax::{Attribute, Token, Tokens, comma_separated, has_word, lex, peek};

/// A doc comment as a macro sees it.
pub fn attribute(comment: Token) -> Tokens {
    let bang = if comment.text[2..].starts_with('!') { "!" } else { "" };
    let text = &comment.text[3..];
    let text = if comment.text.starts_with("/*") { text.trim_end_matches("*/") } else { text };
    lex(&format!("\n#{bang}[doc = {text:?}]")).unwrap_or_default()
}

/// Whether `tokens` start with an attribute that is only documentation, or adds nothing.
pub fn is_void(tokens: Tokens) -> bool {
    let Some(attribute) = Attribute::at(tokens) else { return false };
    let mut parts = comma_separated(attribute.arguments());
    let is_void = match (attribute.name(), parts.next()) {
        ("cfg_attr", Some(predicate)) => {
            Condition::of(predicate) == Condition::Known(false)
                || parts.all(|part| peek(part) == ["doc"])
        }
        (name, _) => name == "doc",
    };
    is_void && !has_word(attribute.content(), &["$"])
}
