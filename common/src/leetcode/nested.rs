//! Lists of integers and of further lists, such as `[1,[2,[3]]]`.

use super::literal::Literal;
use crate::reader::Reader;
use crate::writer::Writer;

/// The parser recurses here, and the input decides how far.
const MOST_DEPTH: usize = 10_000;

/// LeetCode's type of that name.
#[derive(Debug, Eq, PartialEq)]
pub enum NestedInteger {
    Int(i32),
    List(Vec<NestedInteger>),
}

impl Literal for NestedInteger {
    fn read_literal(reader: &mut Reader) -> Self {
        read(reader, 0)
    }

    fn print_literal(&self, out: &mut Writer) {
        match self {
            Self::Int(value) => value.print_literal(out),
            Self::List(items) => items.print_literal(out),
        }
    }
}

fn read(reader: &mut Reader, depth: usize) -> NestedInteger {
    if reader.peek() != Some(b'[') || depth == MOST_DEPTH {
        return NestedInteger::Int(i32::read_literal(reader));
    }
    let mut items = Vec::new();
    reader.list(|reader| items.push(read(reader, depth + 1)));
    NestedInteger::List(items)
}
