//! The parts of `name = [1,2]`, which boards and LeetCode's arguments share.

use crate::reader::Reader;
use crate::writer::Writer;
use std::fmt::Display;

impl Reader<'_> {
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
        let length = self.atom();
        let found = String::from_utf8_lossy(&self.buffered()[..length]).replace('_', "");
        let same = length > 0 && found.eq_ignore_ascii_case(&name.replace('_', ""));
        self.skip(if same { length } else { 0 });
        same
    }

    /// Skips whitespace, and consumes `mark` if it comes next.
    #[inline]
    pub(crate) fn eat(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.skip(found.into());
        found
    }

    pub(crate) fn expect(&mut self, mark: u8) {
        if !self.eat(mark) {
            self.unexpected(&format_args!("\"{}\"", char::from(mark)));
        }
    }

    /// Skips whitespace, and buffers what stands before the next space or mark. Returns its length.
    #[inline]
    pub(crate) fn atom(&mut self) -> usize {
        self.peek();
        self.length_until(|byte| byte.is_ascii_whitespace() || b",[]=:".contains(&byte))
    }

    /// Reads an unquoted value.
    pub(crate) fn scalar<T>(
        &mut self,
        wanted: &dyn Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> T {
        let length = self.atom();
        let Some(value) = std::str::from_utf8(&self.buffered()[..length]).ok().and_then(parse)
        else {
            self.unexpected_value(wanted)
        };
        self.skip(length);
        value
    }

    /// Reads `[item, item]`, calling `item` before each.
    pub(crate) fn list(&mut self, mut item: impl FnMut(&mut Self)) {
        self.expect(b'[');
        if self.eat(b']') {
            return;
        }
        item(self);
        while self.eat(b',') {
            item(self);
        }
        if !self.eat(b']') {
            let note = if self.peek().is_none() { " (unbalanced brackets)" } else { "" };
            self.unexpected(&format_args!("\",\" or \"]\"{note}"));
        }
    }

    /// Refuses a spare `]` after a whole value. It waits for no more input to find one.
    pub(crate) fn end_value(&mut self) {
        if self.buffered().iter().find(|byte| !byte.is_ascii_whitespace()) == Some(&b']') {
            self.unexpected(&"the end of input (unbalanced brackets)");
        }
    }

    /// Refuses what stands where a value other than a list should.
    #[cold]
    pub(crate) fn unexpected_value(&mut self, wanted: &dyn Display) -> ! {
        let note = if self.peek() == Some(b'[') { " (brackets nested too deeply)" } else { "" };
        self.unexpected(&format_args!("{wanted}{note}"))
    }

    /// Refuses the next atom or mark.
    #[cold]
    pub(crate) fn unexpected(&mut self, wanted: &dyn Display) -> ! {
        let length = self.atom().max(1).min(self.buffered().len());
        self.refuse(wanted, length)
    }
}

impl Writer<'_> {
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
