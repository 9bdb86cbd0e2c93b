//! LeetCode's notation: `nums = [2,7], name = "a\n"`.
//!
//! The type that is asked for drives the parser, so no input can make it recurse any deeper.

use crate::reader::Reader;
use crate::types::{Integer, Ranged};
use crate::writer::{Print, Writer};
use std::any::Any;

/// A type that LeetCode passes or returns: numbers, `bool`, `char`, `String`, linked lists, trees,
/// `NestedInteger`, and `Vec`s of those.
pub trait Literal: Sized {
    #[doc(hidden)]
    const IS_TREE: bool = false;

    #[doc(hidden)]
    fn read_literal(reader: &mut Reader) -> Self;

    #[doc(hidden)]
    fn print_literal(&self, out: &mut Writer);

    /// Only a tree differs here, and in the next method: it may be written as its root's value.
    #[doc(hidden)]
    fn read_argument(reader: &mut Reader, _: &mut NodeArguments) -> Self {
        Self::read_literal(reader)
    }

    #[doc(hidden)]
    fn print_as_value(&self, out: &mut Writer) {
        self.print_literal(out);
    }
}

/// Lets `root = [2,1,3], p = 3` mean a tree and one of its nodes.
#[derive(Default)]
pub struct NodeArguments {
    pub(super) first_tree: Option<Box<dyn Any>>,
    /// Whether a node was given by its value. Then a node that is returned is shown so too.
    pub(super) are_values: bool,
}

/// `value` as LeetCode writes it.
pub fn notation(value: &impl Literal) -> String {
    let mut text: Vec<u8> = Vec::new();
    value.print_literal(&mut Writer::new(&mut text));
    String::from_utf8(text).expect("only text is printed")
}

impl Reader<'_> {
    /// Reads one argument: a bare value, or `name = value` after an optional `Input:` or comma.
    pub fn argument<T: Literal>(&mut self, name: &str) -> T {
        if !self.label(name) && self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            let length = self.atom();
            if !matches!(&self.buffered()[..length], b"true" | b"false") {
                self.unexpected(&format_args!("\"{name} =\" or a value"));
            }
        }
        let value = T::read_literal(self);
        self.end_value();
        value
    }

    /// Reads text in double or single quotes, with JSON's escapes.
    fn quoted(&mut self) -> String {
        let Some(quote @ (b'"' | b'\'')) = self.peek() else {
            self.unexpected_value(&"text in quotes")
        };
        self.skip(1);
        let mut escaped = false;
        let length = self.length_until(|byte| {
            let closes = byte == b'\n' || (byte == quote && !escaped);
            escaped = byte == b'\\' && !escaped;
            closes
        });
        if self.buffered().get(length) != Some(&quote) {
            self.fail("expected a closing quote, found the end of the line");
        }
        let Some(text) = unescape(&self.buffered()[..length]) else {
            self.refuse(&"text with JSON escapes", length)
        };
        self.skip(length + 1);
        text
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
}

impl<T: Integer + Print> Literal for T {
    fn read_literal(reader: &mut Reader) -> T {
        reader.scalar(&Ranged::<T>::ANY, |text| text.parse().ok())
    }

    fn print_literal(&self, out: &mut Writer) {
        out.print(*self);
    }
}

macro_rules! unquoted {
    ($($type:ty: $wanted:literal $format:literal),*) => {$(
        impl Literal for $type {
            fn read_literal(reader: &mut Reader) -> Self {
                reader.scalar(&$wanted, |text| text.parse().ok())
            }

            fn print_literal(&self, out: &mut Writer) {
                write!(out, $format, self);
            }
        }
    )*};
}

unquoted!(f32: "a number" "{:.5}", f64: "a number" "{:.5}", bool: "true or false" "{}");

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
