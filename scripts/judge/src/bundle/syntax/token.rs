//! Tokens that know their text and their place.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::ops::Range;

/// Bytes of a source text.
pub type Span = Range<usize>;

const OPERATORS: [&str; 25] = [
    "::", "->", "=>", "<-", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "<<=", ">>=", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "..", "...", "..=",
];

/// A word, literal, lifetime or whole operator; or a bracket with all that is inside it. A doc
/// comment is the tokens of `#[doc = "…"]`, each with the span of the comment.
#[derive(Clone)]
pub struct Token {
    pub text: String,
    pub span: Span,
    pub inner: Vec<Token>,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && !self.text.contains(['"', '\''])
    }

    pub fn closer(&self) -> Option<&'static str> {
        match &*self.text {
            "(" => Some(")"),
            "[" => Some("]"),
            "{" => Some("}"),
            _ => None,
        }
    }

    /// What it may capture if it is a format string, as in `"{LIMIT}"`. That is any word of it.
    pub fn captures(&self) -> impl Iterator<Item = &str> {
        let text =
            if self.text.contains('"') && self.text.contains('{') { &*self.text } else { "" };
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        syn::parse_str::<syn::LitStr>(&self.text).ok().map(|literal| literal.value())
    }
}

pub fn lex(source: &str) -> Result<Vec<Token>> {
    Ok(convert(source.parse().map_err(|error| anyhow!("not valid Rust: {error}"))?))
}

fn convert(stream: TokenStream) -> Vec<Token> {
    let (mut tokens, mut joint): (Vec<Token>, bool) = (Vec::new(), false);
    for tree in stream {
        let span = tree.span().byte_range();
        let joins = matches!(&tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        let (text, inner) = match tree {
            TokenTree::Group(group) => {
                let opener = match group.delimiter() {
                    Delimiter::Brace => "{",
                    Delimiter::Bracket => "[",
                    Delimiter::Parenthesis | Delimiter::None => "(",
                };
                (opener.to_owned(), convert(group.stream()))
            }
            leaf => (leaf.to_string(), Vec::new()),
        };
        match tokens.last_mut() {
            Some(last)
                if joint
                    && (last.text == "'" || OPERATORS.contains(&&*(last.text.clone() + &text))) =>
            {
                last.text += &text;
                last.span.end = span.end;
            }
            _ => tokens.push(Token { text, span, inner }),
        }
        joint = joins;
    }
    tokens
}

/// Whether two tokens would read as something else with no space between them.
pub fn separate(left: &str, right: &str) -> bool {
    let (Some(last), Some(first)) = (left.chars().last(), right.chars().next()) else {
        return false;
    };
    let wordy = |edge: char| !edge.is_ascii() || edge.is_alphanumeric() || "_\"'#".contains(edge);
    let is_number = left.starts_with(|first: char| first.is_ascii_digit());
    let pair = format!("{last}{first}");
    wordy(last) && wordy(first)
        || is_number && (right == "." || last == '.' && wordy(first))
        || ["//", "/*", ".="].contains(&&*pair)
        || OPERATORS.contains(&&*pair)
}

/// The first `N` texts, padded with empty ones, for matching against a pattern.
pub fn peek<const N: usize>(tokens: &[Token]) -> [&str; N] {
    std::array::from_fn(|index| tokens.get(index).map_or("", |token| &token.text))
}

/// The text that is `steps` tokens back from the end of `before`, or an empty one.
pub fn behind(before: &[Token], steps: usize) -> &str {
    before.len().checked_sub(steps).map_or("", |index| &before[index].text)
}

/// The macro whose input the brackets after `before` are. In `if !(…)` there is none.
pub fn called_macro(before: &[Token]) -> Option<&str> {
    let [.., name, bang] = before else { return None };
    let is_keyword = ["if", "in", "match", "return", "while"].contains(&&*name.text);
    (bang.text == "!" && name.is_word() && !is_keyword).then_some(&name.text)
}

/// The parts of a list. A last comma adds none.
pub fn comma_separated(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.text == ",").filter(|part| !part.is_empty())
}

pub fn span_of(tokens: &[Token]) -> Span {
    tokens[0].span.start..tokens[tokens.len() - 1].span.end
}

/// Calls `each` at every token, however deep, with the tokens before it and from it on.
pub fn visit<'a>(tokens: &'a [Token], each: &mut impl FnMut(&'a [Token], &'a [Token])) {
    for (index, token) in tokens.iter().enumerate() {
        each(&tokens[..index], &tokens[index..]);
        visit(&token.inner, each);
    }
}
