//! Finds where an item ends, and what it is called.

use super::{Span, Token, peek, span_of};
use std::iter;

/// `#[…]` or `#![…]`.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub tokens: &'a [Token],
}

/// An item, a `let`, or a macro call that stands alone.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// From its first attribute to its last `;` or `}`.
    pub tokens: &'a [Token],
    /// From the keyword on, past `pub`, `unsafe` and the like.
    pub rest: &'a [Token],
    /// `fn`, `impl`, `macro_rules` and so on; `crate` for `extern crate`, and `!` for a macro call.
    pub keyword: &'a str,
    /// Empty if it has none. A macro call has the macro's.
    pub name: &'a str,
}

impl<'a> Attribute<'a> {
    pub fn at(tokens: &'a [Token]) -> Option<Self> {
        match peek(tokens) {
            ["#", "[", _] => Some(Self { tokens: &tokens[..2] }),
            ["#", "!", "["] => Some(Self { tokens: &tokens[..3] }),
            _ => None,
        }
    }

    /// The attributes at the start of `tokens` that are inner ones, or that are not.
    pub fn run(mut tokens: &'a [Token], inner: bool) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let attribute = Self::at(tokens).filter(|attribute| attribute.is_inner() == inner)?;
            tokens = &tokens[attribute.tokens.len()..];
            Some(attribute)
        })
    }

    /// `tokens` without such a run.
    pub fn skip(tokens: &'a [Token], inner: bool) -> &'a [Token] {
        &tokens[Self::run(tokens, inner).map(|attribute| attribute.tokens.len()).sum()..]
    }

    pub fn is_inner(self) -> bool {
        self.tokens.len() == 3
    }

    /// What is between the square brackets.
    pub fn content(self) -> &'a [Token] {
        &self.tokens[self.tokens.len() - 1].inner
    }

    pub fn name(self) -> &'a str {
        peek::<1>(self.content())[0]
    }

    /// What is between the round brackets after the name.
    pub fn arguments(self) -> &'a [Token] {
        self.content().get(1).map_or(&[], |group| &group.inner)
    }

    pub fn span(self) -> Span {
        span_of(self.tokens)
    }
}

impl<'a> Item<'a> {
    pub fn at(tokens: &'a [Token]) -> Option<Self> {
        let mut rest = Attribute::skip(tokens, false);
        loop {
            rest = match peek(rest) {
                ["pub", "(", _] => &rest[2..],
                ["extern", abi, "fn"] if abi.starts_with('"') => &rest[2..],
                ["pub" | "unsafe" | "async" | "safe", ..]
                | ["extern", "fn" | "crate", _]
                | ["const", "fn" | "unsafe" | "async" | "extern", _] => &rest[1..],
                _ => break,
            };
        }
        let named = rest.get(1).is_some_and(|name| name.is_word() || name.text == "$");
        let semicolon = || rest.iter().position(|token| token.text == ";");
        let (keyword, name, last) = match peek(rest) {
            ["static", "mut", name] => ("static", name, semicolon()?),
            [keyword @ ("const" | "static" | "type" | "crate"), name, _] if named => {
                (keyword, name, semicolon()?)
            }
            [keyword @ ("use" | "let"), ..] => (keyword, "", semicolon()?),
            [keyword @ ("fn" | "struct" | "enum" | "union" | "trait" | "mod"), name, _]
                if named =>
            {
                (keyword, name, body_or_semicolon(rest)?)
            }
            [keyword @ ("impl" | "extern"), ..] => (keyword, "", body_or_semicolon(rest)?),
            ["macro_rules", "!", name] => ("macro_rules", name, body_or_semicolon(rest)?),
            _ => {
                let bang = rest
                    .iter()
                    .position(|token| !token.is_word() && token.text != "::")
                    .filter(|&bang| bang > 0)?;
                match peek(&rest[bang..]) {
                    ["!", "(" | "[" | "{", ";"] => ("!", &*rest[bang - 1].text, bang + 2),
                    ["!", "{", _] => ("!", &*rest[bang - 1].text, bang + 1),
                    _ => return None,
                }
            }
        };
        Some(Self {
            tokens: &tokens[..=tokens.len() - rest.len() + last],
            rest: &rest[..=last],
            keyword,
            name,
        })
    }

    /// The items of a module, `impl` or trait. A stray token comes as one without a keyword.
    pub fn all(body: &'a [Token]) -> impl Iterator<Item = Self> {
        let mut tokens = Attribute::skip(body, true);
        iter::from_fn(move || {
            let stray = tokens.get(..1)?;
            let item = Self::at(tokens).unwrap_or(Self {
                tokens: stray,
                rest: stray,
                keyword: "",
                name: "",
            });
            tokens = &tokens[item.tokens.len()..];
            Some(item)
        })
    }

    /// Splits off the `<…>` that `tokens` start with, if they do.
    pub fn generics(tokens: &[Token]) -> (&[Token], &[Token]) {
        let inside = angle_depths(tokens).take_while(|&(_, depth)| depth > 0).count();
        tokens.split_at(if inside == 0 { 0 } else { tokens.len().min(inside + 1) })
    }

    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        Attribute::run(self.tokens, false).find(|attribute| attribute.name() == name)
    }

    /// Its attributes, visibility and qualifiers.
    pub fn prefix(self) -> &'a [Token] {
        &self.tokens[..self.tokens.len() - self.rest.len()]
    }

    /// The braces that end it; for a macro, its brackets of any kind.
    pub fn body(self) -> Option<&'a Token> {
        match (self.keyword, self.rest) {
            ("macro_rules" | "!", [.., body, end]) if end.text == ";" => Some(body),
            (_, [.., body]) => (body.text == "{").then_some(body),
            _ => None,
        }
    }

    pub fn span(self) -> Span {
        span_of(self.tokens)
    }
}

/// Braces between angle brackets are a constant, and not the body.
fn body_or_semicolon(tokens: &[Token]) -> Option<usize> {
    angle_depths(tokens)
        .position(|(token, depth)| token.text == ";" || token.text == "{" && depth <= 0)
}

/// Each token, with the number of angle brackets that are open after it.
fn angle_depths(tokens: &[Token]) -> impl Iterator<Item = (&Token, isize)> {
    tokens.iter().scan(0, |depth, token| {
        *depth += match &*token.text {
            "<" | "<-" => 1,
            "<<" => 2,
            ">" | ">=" => -1,
            ">>" | ">>=" => -2,
            _ => 0,
        };
        Some((token, *depth))
    })
}

/// The statement that `tokens` start with, attributes included, if they are sure to start one.
pub fn statement<'a>(before: &[Token], tokens: &'a [Token]) -> Option<&'a [Token]> {
    let rest = Attribute::skip(tokens, false);
    let has_block =
        matches!(peek(rest), ["{" | "if" | "for" | "while" | "loop" | "match" | "unsafe"]);
    let ends = |&at: &usize| match peek(&rest[at..]) {
        ["{", "else" | "=" | "in" | "|" | "." | "?"] => false,
        ["{", _] => has_block,
        [end, _] => matches!(end, ";" | "," | "=>"),
    };
    let end = (0..rest.len()).find(ends)?;
    let is_statement = before.last().is_none_or(|last| matches!(&*last.text, ";" | "{"))
        && !matches!(peek(&rest[end..]), ["," | "=>", _] | [_, "," | "=>" | "{"]);
    is_statement.then(|| &tokens[..=tokens.len() - rest.len() + end])
}
