//! Matches the values of a case to a function's parameters.

use super::literal::{Literal, NodeArguments};
use crate::error::fail;
use crate::reader::Reader;
use std::io::{self, Read};

/// The values of one case, in the order of the parameters.
pub struct Arguments {
    values: std::vec::IntoIter<(&'static str, Option<Value>)>,
    nodes: NodeArguments,
}

/// One value as it was written.
struct Value {
    name: Option<String>,
    text: Vec<u8>,
    line_breaks_before: usize,
}

impl Arguments {
    /// A value goes to the parameter of its name. The others fill the remaining ones in order,
    /// since an example may say `ops` where the function says `operations`.
    pub(super) fn read(reader: &mut Reader, names: &[&'static str]) -> Self {
        let names: Vec<&str> = names.iter().map(|name| name.trim_start_matches("r#")).collect();
        let mut slots: Vec<(&str, Option<Value>)> =
            names.iter().map(|&name| (name, None)).collect();
        let mut others: Vec<Value> = Vec::new();
        for value in split(reader) {
            let has_name =
                |name: &str| value.name.as_deref().is_some_and(|own| same_name(own, name));
            match slots.iter_mut().find(|(name, _)| has_name(name)) {
                Some((name, Some(_))) => {
                    fail(format_args!("`{name}` is given twice: is it two cases?"))
                }
                Some((_, slot)) => *slot = Some(value),
                None => others.push(value),
            }
        }
        for value in others {
            let Some((_, slot)) = slots.iter_mut().find(|(_, slot)| slot.is_none()) else {
                let wanted = format!("the end of input after ({})", names.join(", "));
                value.read(|reader| reader.unexpected(&wanted))
            };
            *slot = Some(value);
        }
        Self { values: slots.into_iter(), nodes: NodeArguments::default() }
    }

    /// Parses the next argument.
    pub fn take<T: Literal>(&mut self) -> T {
        let (value, nodes) = (self.next_value(), &mut self.nodes);
        let parsed = value.read(|reader| T::read_argument(reader, nodes));
        // The solution must own its tree alone, or `Rc::try_unwrap` would fail.
        if self.values.len() == 0 {
            self.nodes.first_tree = None;
        }
        parsed
    }

    /// Lets `read` parse the next argument.
    pub(super) fn take_with(&mut self, read: impl FnOnce(&mut Reader)) {
        self.next_value().read(read);
    }

    pub(super) fn are_nodes_values(&self) -> bool {
        self.nodes.are_values
    }

    fn next_value(&mut self) -> Value {
        let (name, value) = self.values.next().expect("each parameter is taken once");
        value.unwrap_or_else(|| {
            fail(format_args!("expected a value for `{name}`, found the end of input"))
        })
    }
}

impl Value {
    fn read<T>(&self, read: impl FnOnce(&mut Reader) -> T) -> T {
        // The line breaks make an error name the line of the whole input.
        let line_breaks = io::repeat(b'\n').take(self.line_breaks_before as u64);
        let mut reader = Reader::new(line_breaks.chain(&self.text[..]));
        let value = read(&mut reader);
        reader.finish();
        value
    }
}

/// An example says `numRows` where Rust says `num_rows`.
pub(super) fn same_name(example: &str, rust: &str) -> bool {
    let letters = example.bytes().filter(|&byte| byte != b'_');
    let own = rust.trim_start_matches("r#").bytes().filter(|&byte| byte != b'_');
    letters.map(|byte| byte.to_ascii_lowercase()).eq(own.map(|byte| byte.to_ascii_lowercase()))
}

/// Cuts `Input: a = [1, 2], b = "x"`, or bare values on lines of their own, into values.
fn split(reader: &mut Reader) -> Vec<Value> {
    let (mut values, mut name, mut line_breaks): (Vec<Value>, Option<String>, usize) =
        Default::default();
    let mut take = |length: usize, reader: &mut Reader| {
        let (text, before) = (reader.buffered()[..length].to_vec(), line_breaks);
        line_breaks += text.iter().filter(|&&byte| byte == b'\n').count();
        reader.skip(length);
        (text, before)
    };
    let is_gap = |byte: u8| byte.is_ascii_whitespace() || b",=:".contains(&byte);
    take(reader.length_until(|byte| !byte.is_ascii_whitespace()), reader);
    while !reader.at_end() {
        let mut nesting = Nesting::default();
        let length = reader.length_until(|byte| nesting.is_outside_at(byte) && is_gap(byte));
        let (text, line_breaks_before) = take(length.max(1), reader);
        let (gap, _) = take(reader.length_until(|byte| !is_gap(byte)), reader);
        if gap.contains(&b'=') && name.is_none() {
            name = Some(String::from_utf8_lossy(&text).into());
        } else if text != b"Input" {
            values.push(Value { name: name.take(), text, line_breaks_before });
        }
    }
    values
}

/// Follows brackets and quotes through a text.
#[derive(Default)]
struct Nesting {
    depth: usize,
    quote: Option<u8>,
    is_escaped: bool,
}

impl Nesting {
    fn is_outside_at(&mut self, byte: u8) -> bool {
        match (self.quote, byte) {
            (Some(_), _) if self.is_escaped => self.is_escaped = false,
            (Some(_), b'\\') => self.is_escaped = true,
            (Some(quote), _) if quote == byte => self.quote = None,
            (None, b'"' | b'\'') => self.quote = Some(byte),
            (None, b'[') => self.depth += 1,
            (None, b']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth == 0 && self.quote.is_none()
    }
}
