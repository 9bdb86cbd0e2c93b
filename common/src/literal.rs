//! LeetCode's notation: `nums = [2,7], name = "a\n"`.
//!
//! The type that is asked for drives the parser, so no input can make it recurse any deeper.

use crate::token::Token;
use crate::{FromToken, Integer, Reader, Writer};
use std::fmt::Display;
use std::ops::Range;

/// A type that LeetCode passes or returns: numbers, `bool`, `char`, `String` and `Vec`s of those.
pub trait Literal: Sized {
    #[doc(hidden)]
    fn read_literal(reader: &mut Reader) -> Self;

    #[doc(hidden)]
    fn print_literal(&self, out: &mut Writer);
}

impl Reader<'_> {
    /// Reads one argument: a bare value, or `name = value` after an optional `Input:` or comma.
    pub fn argument<T: Literal>(&mut self, name: &str) -> T {
        if !self.label(name) && self.scanner.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            let span = self.atom();
            if !matches!(self.scanner.get(span).bytes(), b"true" | b"false") {
                self.unexpected(&format_args!("\"{name} =\" or a value"));
            }
        }
        T::read_literal(self)
    }

    /// Consumes what may stand before the value of `name`, and tells whether the name was there.
    pub(crate) fn label(&mut self, name: &str) -> bool {
        if self.eat_name("Input") && !self.eat(b':') {
            // Then it can only have been an argument called `input`.
            self.expect(b'=');
            return true;
        }
        let comma = self.eat(b',');
        let named = self.eat_name(name);
        if named {
            self.expect(b'=');
        } else if comma {
            self.unexpected(&format_args!("\"{name} =\""));
        }
        named
    }

    /// LeetCode shows `numRows` where its Rust signature has `num_rows`.
    fn eat_name(&mut self, name: &str) -> bool {
        let span = self.atom();
        let letters = |text: &[u8]| String::from_utf8_lossy(text).replace('_', "");
        let found = letters(self.scanner.get(span.clone()).bytes());
        let same = !span.is_empty() && found.eq_ignore_ascii_case(&letters(name.as_bytes()));
        self.scanner.advance(if same { span.len() } else { 0 });
        same
    }

    #[inline]
    pub(crate) fn eat(&mut self, mark: u8) -> bool {
        let found = self.scanner.peek() == Some(mark);
        self.scanner.advance(found.into());
        found
    }

    fn expect(&mut self, mark: u8) {
        if !self.eat(mark) {
            self.unexpected(&format_args!("\"{}\"", char::from(mark)));
        }
    }

    /// Skips whitespace and finds, without consuming it, what stands before the next space or mark.
    #[inline]
    fn atom(&mut self) -> Range<usize> {
        self.scanner.peek();
        (self.scanner).until(|byte| byte.is_ascii_whitespace() || b",[]=:".contains(&byte))
    }

    /// Reads an unquoted value.
    #[inline]
    pub(crate) fn scalar<T>(
        &mut self,
        parse: impl Fn(Token) -> Option<T>,
        wanted: impl Fn() -> String,
    ) -> T {
        let span = self.atom();
        let Some(value) = parse(self.scanner.get(span.clone())) else {
            self.unexpected_value(&wanted())
        };
        self.scanner.advance(span.len());
        value
    }

    /// Reads `[item, item]`, calling `item` before each.
    #[inline]
    pub(crate) fn list(&mut self, mut item: impl FnMut(&mut Self)) {
        self.expect(b'[');
        if self.eat(b']') {
            return;
        }
        loop {
            item(self);
            if !self.eat(b',') {
                break;
            }
        }
        if !self.eat(b']') {
            let ended = self.at_end();
            let note = if ended { " (unbalanced brackets)" } else { "" };
            self.unexpected(&format_args!("\",\" or \"]\"{note}"));
        }
    }

    #[cold]
    fn unexpected_value(&mut self, wanted: &str) -> ! {
        let note = match self.scanner.peek() {
            Some(b'[') => " (brackets nested too deeply)",
            _ => "",
        };
        self.unexpected(&format_args!("{wanted}{note}"))
    }

    /// Refuses the next atom or mark.
    #[cold]
    fn unexpected(&mut self, wanted: &dyn Display) -> ! {
        let span = self.atom();
        let length = span.len().max(1).min(self.scanner.unread().len());
        self.scanner.advance(length);
        self.refuse(wanted, span.start..span.start + length)
    }

    /// Reads text in double or single quotes, with JSON's escapes.
    fn quoted(&mut self) -> String {
        let Some(quote @ (b'"' | b'\'')) = self.scanner.peek() else {
            self.unexpected_value("text in quotes")
        };
        self.scanner.advance(1);
        let mut escaped = false;
        let span = self.scanner.until(|byte| {
            let closes = byte == b'\n' || (byte == quote && !escaped);
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let closed = self.scanner.unread().get(span.len()) == Some(&quote);
        self.scanner.advance(span.len() + usize::from(closed));
        if !closed {
            self.fail("expected a closing quote, found the end of the line");
        }
        unescape(self.scanner.get(span.clone()).bytes())
            .unwrap_or_else(|| self.refuse(&"text with JSON escapes", span))
    }
}

/// What may follow a backslash, and what it stands for.
const ESCAPES: [(char, char); 7] = [
    ('"', '"'),
    ('\\', '\\'),
    ('b', '\u{8}'),
    ('f', '\u{c}'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
];

fn unescape(text: &[u8]) -> Option<String> {
    // `\u` escapes are UTF-16 units, and two of them may make one character.
    let mut units = Vec::new();
    let mut rest = std::str::from_utf8(text).ok()?.chars();
    while let Some(character) = rest.next() {
        if character != '\\' {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match rest.next()? {
            'u' => {
                (0..4).try_fold(0, |unit, _| Some(unit * 16 + rest.next()?.to_digit(16)?))? as u16
            }
            same @ ('/' | '\'') => same as u16,
            letter => ESCAPES.iter().find(|escape| escape.0 == letter)?.1 as u16,
        });
    }
    String::from_utf16(&units).ok()
}

impl Writer<'_> {
    /// Prints `value` as LeetCode does, and a line break.
    pub fn literal<T: Literal>(&mut self, value: &T) {
        value.print_literal(self);
        self.byte(b'\n');
    }

    /// Prints `[item,item]`.
    pub(crate) fn list<T>(&mut self, items: &[T], print: impl Fn(&T, &mut Self)) {
        self.byte(b'[');
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.byte(b',');
            }
            print(item, self);
        }
        self.byte(b']');
    }
}

impl<T: Integer> Literal for T {
    fn read_literal(reader: &mut Reader) -> T {
        reader.scalar(T::from_token, T::wanted)
    }

    fn print_literal(&self, out: &mut Writer) {
        out.print(*self);
    }
}

macro_rules! unquoted {
    ($($type:ty: $format:literal),*) => {$(
        impl Literal for $type {
            fn read_literal(reader: &mut Reader) -> Self {
                reader.scalar(Self::from_token, Self::wanted)
            }

            fn print_literal(&self, out: &mut Writer) {
                write!(out, $format, self);
            }
        }
    )*};
}

unquoted!(f32: "{:.5}", f64: "{:.5}", bool: "{}");

impl Literal for String {
    fn read_literal(reader: &mut Reader) -> String {
        reader.quoted()
    }

    fn print_literal(&self, out: &mut Writer) {
        out.byte(b'"');
        for character in self.chars() {
            match ESCAPES.iter().find(|escape| escape.1 == character) {
                Some((letter, _)) => write!(out, "\\{letter}"),
                None if character < ' ' => write!(out, "\\u{:04x}", u32::from(character)),
                None => out.print(character),
            }
        }
        out.byte(b'"');
    }
}

impl Literal for char {
    fn read_literal(reader: &mut Reader) -> char {
        let text = reader.quoted();
        text.parse().unwrap_or_else(|_| {
            let length = text.chars().count();
            reader.fail(format_args!("expected one character, found {length}"))
        })
    }

    fn print_literal(&self, out: &mut Writer) {
        self.to_string().print_literal(out);
    }
}

impl<T: Literal> Literal for Vec<T> {
    fn read_literal(reader: &mut Reader) -> Vec<T> {
        let mut items = Vec::new();
        reader.list(|reader| items.push(T::read_literal(reader)));
        items
    }

    fn print_literal(&self, out: &mut Writer) {
        out.list(self, T::print_literal);
    }
}
