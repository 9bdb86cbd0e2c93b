//! Words, characters and `bool`.

use crate::reader::{Reader, Scan};
use crate::writer::{Print, Writer};
use std::fmt::Arguments;

impl Scan for String {
    #[inline]
    fn scan(reader: &mut Reader) -> Self {
        reader.string()
    }
}

impl Scan for char {
    #[inline]
    fn scan(reader: &mut Reader) -> Self {
        reader.parse("one character")
    }
}

impl Scan for bool {
    fn scan(reader: &mut Reader) -> Self {
        reader.parse("true or false")
    }
}

impl Print for str {
    #[inline]
    fn print(&self, out: &mut Writer) {
        out.bytes(self.as_bytes());
    }
}

impl Print for String {
    #[inline]
    fn print(&self, out: &mut Writer) {
        out.bytes(self.as_bytes());
    }
}

impl Print for char {
    #[inline]
    fn print(&self, out: &mut Writer) {
        out.fill(|room| self.encode_utf8(room).len());
    }
}

impl Print for bool {
    fn print(&self, out: &mut Writer) {
        write!(out, "{self}");
    }
}

impl Print for Arguments<'_> {
    fn print(&self, out: &mut Writer) {
        out.write_fmt(*self);
    }
}
