//! Tokens that know their text and their place.
//!
//! Their memory is never freed, as in a compiler: a process makes one bundle, and this way a token
//! is copied for nothing.

use std::ops::Range;

/// Bytes of a source text.
pub type Span = Range<usize>;
pub type Tokens = &'static [Token];

/// A word, literal, lifetime, doc comment or whole operator; or a bracket with all that is in it.
#[derive(Clone, Copy)]
pub struct Token {
    /// Of a bracket, the opening one.
    pub text: &'static str,
    pub inner: Tokens,
    pub kind: TokenKind,
    /// What stood before it.
    pub gap: Gap,
    /// What stood before its closing bracket.
    pub closing_gap: Gap,
    pub start: u32,
    pub end: u32,
    /// Tells the tokens of one macro expansion from those of another, as hygiene does.
    pub context: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    /// Also the path of a crate in the bundle, such as `crate::itertools`, once it is linked.
    Word,
    Lifetime,
    Literal,
    Operator,
    Bracket,
    Doc,
    /// What a macro's variable stood for. It has no text, and other macros cannot look inside.
    Fragment(Fragment),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fragment {
    Block,
    Expression,
    Item,
    Literal,
    Meta,
    Path,
    Pattern,
    Statement,
    Type,
    Visibility,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    Space,
    Line,
}

impl Token {
    /// A word or an operator that stands in no source.
    pub fn new(text: &'static str) -> Self {
        let is_word = text.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        Self {
            text,
            inner: &[],
            kind: if is_word { TokenKind::Word } else { TokenKind::Operator },
            gap: Gap::None,
            closing_gap: Gap::None,
            start: 0,
            end: 0,
            context: 0,
        }
    }

    pub fn bracket(opener: &'static str, inner: Vec<Self>) -> Self {
        Self { kind: TokenKind::Bracket, inner: inner.leak(), ..Self::new(opener) }
    }

    pub fn with_inner(self, inner: Vec<Self>) -> Self {
        Self { inner: inner.leak(), ..self }
    }

    pub fn with_gap(self, gap: Gap) -> Self {
        Self { gap, ..self }
    }

    pub fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word)
    }

    /// Its text without the `r#` of a raw name.
    pub fn name(&self) -> &'static str {
        self.text.strip_prefix("r#").unwrap_or(self.text)
    }

    pub fn closer(&self) -> Option<&'static str> {
        match (self.kind, self.text) {
            (TokenKind::Bracket, "(") => Some(")"),
            (TokenKind::Bracket, "[") => Some("]"),
            (TokenKind::Bracket, _) => Some("}"),
            _ => None,
        }
    }

    /// Its name, and any that it may capture.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.captures().chain([self.name()])
    }

    /// What it may capture if it is a format string: `LIMIT` and `width` in `"{LIMIT:width$}"`.
    pub fn captures(&self) -> impl Iterator<Item = &'static str> + use<> {
        let text = if self.kind == TokenKind::Literal { self.text } else { "" };
        let holes = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        holes
            .flat_map(|hole| hole.split(is_apart))
            .map(|word| word.trim_start_matches(|letter: char| letter.is_ascii_digit()))
            .filter(|word| !word.is_empty())
    }
}

/// Whether a character parts two words.
pub fn is_apart(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// The keywords that never start a path.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(word,
        "_" | "as" | "async" | "await" | "break" | "const" | "continue" | "dyn" | "else" | "enum"
        | "extern" | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match"
        | "mod" | "move" | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait"
        | "true" | "type" | "unsafe" | "use" | "where" | "while")
}

/// Whether an operator that ends in `last` would take in a `next` right after it.
pub(super) fn joins(last: u8, next: u8) -> bool {
    match next {
        b'=' => b"=!<>+-*/%^&|".contains(&last),
        b'>' => b"-=>".contains(&last),
        b'-' => last == b'<',
        b':' | b'&' | b'|' | b'<' | b'.' => last == next,
        _ => false,
    }
}

/// Whether two tokens would read as something else with no space between them.
pub fn separate(left: &str, right: &str) -> bool {
    let ([start, ..], [.., last], [first, ..]) =
        (left.as_bytes(), left.as_bytes(), right.as_bytes())
    else {
        return false;
    };
    let is_wordy =
        |edge: &u8| !edge.is_ascii() || edge.is_ascii_alphanumeric() || b"_\"'#".contains(edge);
    is_wordy(last) && is_wordy(first)
        || start.is_ascii_digit() && (right == "." || *last == b'.' && is_wordy(first))
        || matches!([*last, *first], [b'/', b'/' | b'*'] | [b'.', b'='])
        || joins(*last, *first)
}

/// The tokens as text, with no more spaces than they need.
pub fn text_of(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let space = if separate(behind(&tokens[..at], 1), token.text) { " " } else { "" };
        text.extend([space, token.text, &text_of(token.inner), token.closer().unwrap_or("")]);
    }
    text
}

/// The first `N` texts, padded with empty ones, for matching against a pattern.
pub fn peek<const N: usize>(tokens: &[Token]) -> [&'static str; N] {
    let (mut texts, mut index) = ([""; N], 0);
    while index < N && index < tokens.len() {
        texts[index] = tokens[index].text;
        index += 1;
    }
    texts
}

/// The text that is `steps` tokens back from the end of `before`, or an empty one.
pub fn behind(before: &[Token], steps: usize) -> &'static str {
    if steps <= before.len() { before[before.len() - steps].text } else { "" }
}

/// The macro whose input the brackets after `before` are. In `if !(…)` there is none.
pub fn called_macro(before: &[Token]) -> Option<&'static str> {
    let [.., name, bang] = before else { return None };
    (bang.text == "!" && name.is_word() && !is_keyword(name.text)).then_some(name.text)
}

/// Whether the brackets after `before` may be an attribute's.
pub fn starts_attribute(before: &[Token]) -> bool {
    matches!([behind(before, 2), behind(before, 1)], [_, "#"] | ["#", "!"])
}

/// The parts of a list. A last comma adds none.
pub fn comma_separated(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.text == ",").filter(|part| !part.is_empty())
}

pub fn span_of(tokens: &[Token]) -> Span {
    tokens[0].start as usize..tokens[tokens.len() - 1].end as usize
}

/// Calls `each` at every token, however deep, with the tokens before it and from it on.
pub fn visit<'a>(tokens: &'a [Token], each: &mut impl FnMut(&'a [Token], &'a [Token])) {
    for (index, token) in tokens.iter().enumerate() {
        let (before, rest) = tokens.split_at(index);
        each(before, rest);
        visit(token.inner, each);
    }
}

/// Whether one of `words` is among the tokens, however deep.
pub fn has_word(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(&token.text) || has_word(token.inner, words))
}
