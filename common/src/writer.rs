//! Buffered output.

use crate::error::fail;
use crate::integer::Decimal;
use std::fmt::{self, Arguments};
use std::io::{self, ErrorKind, Write};

/// The bytes gathered before a write.
const CHUNK: usize = 1 << 16;
/// The most that one [`Writer::fill`] can add.
const ROOM: usize = 64;

/// Buffers output until it is flushed or dropped. `write!` and `writeln!` work on it, and return
/// nothing: a closed pipe ends the program quietly, and any other failure with a message.
pub struct Writer<'a> {
    stream: Box<dyn Write + 'a>,
    buffer: Box<[u8; CHUNK + ROOM]>,
    filled: usize,
    /// The integer of the last [`Writer::line`], if nothing came after it. Turning it into text one
    /// call late lets the processor do so while it works out the next one.
    held: Option<Decimal>,
}

impl<'a> Writer<'a> {
    /// Writes to standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout())
    }

    /// Writes to `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Write + 'a) -> Self {
        Self {
            stream: Box::new(stream),
            buffer: vec![0; CHUNK + ROOM].try_into().unwrap(),
            filled: 0,
            held: None,
        }
    }

    /// Prints `value` and nothing after it.
    #[inline(always)]
    pub fn print(&mut self, value: impl Print) {
        value.print(self);
    }

    /// Prints `value` and a line break.
    #[inline(always)]
    pub fn line(&mut self, value: impl Print) {
        if let Some(decimal) = value.decimal() {
            self.hold(Some(decimal));
        } else {
            value.print(self);
            self.byte(b'\n');
        }
    }

    /// Prints `items` on one line, with spaces between them.
    pub fn row<T: Print>(&mut self, items: &[T]) {
        self.joined(items, b' ');
        self.byte(b'\n');
    }

    /// Prints raw bytes.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(ROOM) {
            self.fill(|room| {
                room[..part.len()].copy_from_slice(part);
                part.len()
            });
        }
    }

    /// What `write!` and `writeln!` call: prints anything `Display`.
    pub fn write_fmt(&mut self, text: Arguments) {
        fmt::write(&mut Formatted(self), text).expect("a `Display` implementation failed");
    }

    /// Sends what is buffered. Call it before waiting for an interactive judge's reply.
    pub fn flush(&mut self) {
        self.release();
        self.send();
    }

    #[cold]
    fn send(&mut self) {
        let pending = &self.buffer[..std::mem::take(&mut self.filled)];
        match (self.stream.write_all(pending)).and_then(|()| self.stream.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
            Err(error) => fail(format_args!("cannot write the output: {error}")),
        }
    }

    /// Lets `write` put bytes straight into the buffer; it returns how many count.
    #[inline(always)]
    pub(crate) fn fill(&mut self, write: impl FnOnce(&mut [u8]) -> usize) {
        if self.held.is_some() {
            self.release();
        }
        self.append(write);
    }

    #[cold]
    fn release(&mut self) {
        self.hold(None);
    }

    /// Prints the held line, if any, and holds `next` in its place.
    #[inline(always)]
    fn hold(&mut self, next: Option<Decimal>) {
        if let Some(decimal) = std::mem::replace(&mut self.held, next) {
            self.append(|room| {
                let length = decimal.write(room);
                room[length] = b'\n';
                length + 1
            });
        }
    }

    #[inline(always)]
    fn append(&mut self, write: impl FnOnce(&mut [u8]) -> usize) {
        if self.filled > CHUNK {
            self.send();
        }
        let at = self.filled;
        self.filled = at + write(&mut self.buffer[at..at + ROOM]);
    }

    #[inline(always)]
    pub(crate) fn byte(&mut self, byte: u8) {
        self.fill(|room| {
            room[0] = byte;
            1
        });
    }

    /// Prints `separator` after each item.
    #[inline]
    pub(crate) fn each<T: Print>(&mut self, items: &[T], separator: u8) {
        for item in items {
            item.print(self);
            self.byte(separator);
        }
    }

    /// Prints `separator` between the items.
    pub(crate) fn joined<T: Print>(&mut self, items: &[T], separator: u8) {
        T::print_each(items, separator, self);
        // The last separator is still buffered, since a flush only comes before a write.
        self.filled -= usize::from(!items.is_empty());
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

struct Formatted<'w, 'a>(&'w mut Writer<'a>);

impl fmt::Write for Formatted<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.bytes(text.as_bytes());
        Ok(())
    }
}

/// A value that a [`Writer`] prints as `Display` would: numbers, text and `format_args!`.
pub trait Print: Sized {
    #[doc(hidden)]
    fn print(&self, out: &mut Writer);

    #[doc(hidden)]
    fn decimal(&self) -> Option<Decimal> {
        None
    }

    #[doc(hidden)]
    fn print_each(items: &[Self], separator: u8, out: &mut Writer) {
        out.each(items, separator);
    }
}

macro_rules! printed_by {
    ($($($type:ty),* => |$value:ident, $out:ident| $print:expr;)*) => {$($(
        impl Print for $type {
            #[inline]
            fn print(&self, $out: &mut Writer) {
                let $value = self;
                $print
            }
        }
    )*)*};
}

printed_by! {
    &str, String, &String => |text, out| out.bytes(text.as_bytes());
    f32, f64, bool, char, Arguments<'_> => |value, out| write!(out, "{value}");
}
