//! Finds where an item ends, and what it is called.

use super::{Span, Token, TokenKind, Tokens, is_keyword, peek, span_of};
use std::iter;

/// `#[…]`, `#![…]` or a doc comment.
#[derive(Clone, Copy)]
pub struct Attribute {
    pub tokens: Tokens,
}

/// An item, a `let`, or a macro call that stands alone.
#[derive(Clone, Copy)]
pub struct Item {
    /// From its first attribute to its last `;` or `}`.
    pub tokens: Tokens,
    /// From the keyword on, past `pub`, `unsafe` and the like.
    pub rest: Tokens,
    /// `fn`, `impl`, `macro_rules` and so on; `crate` for `extern crate`, and `!` for a macro call.
    pub keyword: &'static str,
    /// Empty if it has none. A macro call has the macro's.
    pub name: &'static str,
}

/// Where an item is written. All that one line of a macro makes have the same.
pub type Origin = *const u8;

impl Attribute {
    pub fn at(tokens: Tokens) -> Option<Self> {
        if tokens.first()?.kind == TokenKind::Doc {
            return Some(Self { tokens: &tokens[..1] });
        }
        match peek(tokens) {
            ["#", "[", _] => Some(Self { tokens: &tokens[..2] }),
            ["#", "!", "["] => Some(Self { tokens: &tokens[..3] }),
            _ => None,
        }
    }

    /// The attributes at the start of `tokens` that are inner ones, or that are not.
    pub fn run(mut tokens: Tokens, inner: bool) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let attribute = Self::at(tokens).filter(|attribute| attribute.is_inner() == inner)?;
            tokens = &tokens[attribute.tokens.len()..];
            Some(attribute)
        })
    }

    /// `tokens` without such a run.
    pub fn skip(tokens: Tokens, inner: bool) -> Tokens {
        &tokens[Self::run(tokens, inner).map(|attribute| attribute.tokens.len()).sum()..]
    }

    pub fn is_inner(self) -> bool {
        self.tokens.len() == 3 || self.tokens[0].text.as_bytes().get(2) == Some(&b'!')
    }

    /// What is between the square brackets.
    pub fn content(self) -> Tokens {
        self.tokens[self.tokens.len() - 1].inner
    }

    pub fn name(self) -> &'static str {
        if self.tokens.len() == 1 { "doc" } else { peek::<1>(self.content())[0] }
    }

    /// What is between the round brackets after the name.
    pub fn arguments(self) -> Tokens {
        self.content().get(1).map_or(&[], |group| group.inner)
    }

    pub fn span(self) -> Span {
        span_of(self.tokens)
    }
}

impl Item {
    pub fn at(tokens: Tokens) -> Option<Self> {
        let mut rest = Attribute::skip(tokens, false);
        loop {
            rest = match peek(rest) {
                ["pub", "(", _] => &rest[2..],
                ["extern", abi, "fn"] if abi.starts_with('"') => &rest[2..],
                ["pub" | "unsafe" | "async", ..]
                | ["safe", "fn" | "static", _]
                | ["extern", "fn" | "crate", _]
                | ["const", "fn" | "unsafe" | "async" | "extern", _] => &rest[1..],
                _ => break,
            };
        }
        let named = rest.get(1).is_some_and(|name| name.is_word() || name.text == "$");
        let semicolon = || rest.iter().position(|token| token.text == ";");
        let (keyword, name, last) = match peek(rest) {
            [keyword @ "static", "mut", name] => (keyword, name, semicolon()?),
            [keyword @ ("const" | "static" | "type" | "crate"), name, _] if named => {
                (keyword, name, semicolon()?)
            }
            [keyword @ ("use" | "let"), next, _] if next != "<" => (keyword, "", semicolon()?),
            [keyword @ ("fn" | "struct" | "enum" | "union" | "trait" | "mod"), name, _]
                if named =>
            {
                (keyword, name, body_or_semicolon(rest)?)
            }
            [keyword @ ("impl" | "extern"), ..] => (keyword, "", body_or_semicolon(rest)?),
            [keyword @ "macro_rules", "!", name] => {
                let body = rest.iter().position(|token| token.closer().is_some())?;
                (keyword, name, body + usize::from(peek(&rest[body + 1..]) == [";"]))
            }
            _ => {
                let is_path = |token: &Token| {
                    token.is_word() && !is_keyword(token.text) || token.text == "::"
                };
                let bang = rest.iter().position(|token| !is_path(token)).filter(|&at| at > 0)?;
                match peek(&rest[bang..]) {
                    [mark @ "!", "(" | "[" | "{", ";"] => (mark, rest[bang - 1].text, bang + 2),
                    [mark @ "!", "{", _] => (mark, rest[bang - 1].text, bang + 1),
                    _ => return None,
                }
            }
        };
        let (tokens, rest) = (&tokens[..=tokens.len() - rest.len() + last], &rest[..=last]);
        Some(Self { tokens, rest, keyword, name: name.trim_start_matches("r#") })
    }

    /// The items of a module, `impl` or trait. A stray token comes as one without a keyword.
    pub fn all(body: Tokens) -> impl Iterator<Item = Self> {
        let mut tokens = Attribute::skip(body, true);
        iter::from_fn(move || {
            let stray = tokens.get(..1)?;
            let stray = Self { tokens: stray, rest: stray, keyword: "", name: "" };
            let item = Self::at(tokens).unwrap_or(stray);
            tokens = &tokens[item.tokens.len()..];
            Some(item)
        })
    }

    /// Calls `each` on the items with this keyword, however deep.
    pub fn each(tokens: Tokens, keyword: &str, each: &mut impl FnMut(Self)) {
        let mut start = tokens.len() - Attribute::skip(tokens, true).len();
        for (at, token) in tokens.iter().enumerate() {
            if token.text == keyword {
                let item = Self::at(&tokens[start..]).filter(|item| item.keyword == keyword);
                item.into_iter().for_each(&mut *each);
            } else if matches!(token.text, ";" | "{") {
                start = at + 1;
            }
            Self::each(token.inner, keyword, each);
        }
    }

    pub fn origin(self) -> Origin {
        // The keyword is a slice of the source.
        self.keyword.as_ptr()
    }

    pub fn attribute(self, name: &str) -> Option<Attribute> {
        Attribute::run(self.tokens, false).find(|attribute| attribute.name() == name)
    }

    /// Its attributes, visibility and qualifiers.
    pub fn prefix(self) -> Tokens {
        &self.tokens[..self.tokens.len() - self.rest.len()]
    }

    /// The braces that end it; for a macro, its brackets of any kind.
    pub fn body(self) -> Option<&'static Token> {
        match (self.keyword, self.rest) {
            ("macro_rules" | "!", [.., body, end]) if end.text == ";" => Some(body),
            (_, [.., body]) => (body.text == "{").then_some(body),
            _ => None,
        }
    }

    /// Of an `impl`: its generics, its trait if it has one, and its type.
    pub fn header(self) -> (Tokens, Option<Tokens>, Tokens) {
        let whole = &self.rest[1..self.rest.len() - 1];
        let rest = after_generics(whole).unwrap_or(whole);
        let generics = &whole[..whole.len() - rest.len()];
        let rest = rest.split(|token| token.text == "where").next().unwrap_or_default();
        // The `for` of `dyn for<'a> Trait` is a bound.
        let is_divider = |(at, (token, depth)): (usize, (&Token, isize))| {
            token.text == "for" && depth == 0 && at > 0 && rest[at - 1].text != "dyn"
        };
        match angle_depths(rest).enumerate().position(is_divider) {
            Some(at) => (generics, Some(&rest[..at]), &rest[at + 1..]),
            None => (generics, None, rest),
        }
    }

    /// Of an `impl`: its trait, which may be empty, and its type.
    pub fn sides(self) -> [Tokens; 2] {
        let (_, of, target) = self.header();
        [of.unwrap_or_default(), target]
    }

    pub fn span(self) -> Span {
        span_of(self.tokens)
    }
}

/// What follows the `<…>` that `tokens` start with, if they do and it is closed.
pub fn after_generics(tokens: &[Token]) -> Option<&[Token]> {
    let last = angle_depths(tokens).position(|(_, depth)| depth <= 0).filter(|&last| last > 0)?;
    Some(&tokens[last + 1..])
}

/// The generic parameters that `tokens` start with, each with its bounds and without its default.
pub fn parameters(tokens: &[Token]) -> Vec<Vec<Token>> {
    let generics = &tokens[..tokens.len() - after_generics(tokens).unwrap_or(tokens).len()];
    let apart = |token: &Token| match token.text {
        ">>" | ">=" | ">>=" => token.text.split_inclusive(|_| true).map(Token::new).collect(),
        _ => vec![*token],
    };
    let generics: Vec<Token> = generics.iter().flat_map(apart).collect();
    let (mut all, mut is_default): (Vec<Vec<Token>>, bool) = Default::default();
    for (token, depth) in angle_depths(&generics) {
        match (token.text, depth, all.last_mut()) {
            (",", 1, _) | (_, _, None) => {
                all.push(Vec::new());
                is_default = false;
            }
            ("=", 1, _) | (_, 0, _) => is_default = true,
            (.., Some(last)) => last.extend((!is_default).then_some(*token)),
        }
    }
    all.retain(|parameter| !parameter.is_empty());
    all
}

/// Braces between angle brackets are a constant, and not the body.
fn body_or_semicolon(tokens: &[Token]) -> Option<usize> {
    angle_depths(tokens)
        .position(|(token, depth)| token.text == ";" || token.text == "{" && depth <= 0)
}

/// Each token, with the number of angle brackets that are open after it.
fn angle_depths(tokens: &[Token]) -> impl Iterator<Item = (&Token, isize)> {
    tokens.iter().scan(0, |depth, token| {
        *depth += match token.text.as_bytes() {
            b"<" | b"<-" => 1,
            b"<<" => 2,
            b">" | b">=" => -1,
            b">>" | b">>=" => -2,
            _ => 0,
        };
        Some((token, *depth))
    })
}

/// The statement that `tokens` start with, attributes included, if they are sure to start one.
pub fn statement(before: &[Token], tokens: Tokens) -> Option<Tokens> {
    let rest = Attribute::skip(tokens, false);
    let has_block =
        matches!(peek(rest), ["{" | "if" | "for" | "while" | "loop" | "match" | "unsafe"]);
    let ends = |&at: &usize| match peek(&rest[at..]) {
        ["{", "else" | "=" | "in" | "|" | "." | "?"] => false,
        ["{", _] => has_block,
        [end, _] => matches!(end, ";" | "," | "=>"),
    };
    let end = (0..rest.len()).find(ends)?;
    let is_statement = before.last().is_none_or(|last| matches!(last.text, ";" | "{"))
        && !matches!(peek(&rest[end..]), ["," | "=>", _] | [_, "," | "=>" | "{"]);
    is_statement.then(|| &tokens[..=tokens.len() - rest.len() + end])
}
