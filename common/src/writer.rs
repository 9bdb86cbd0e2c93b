//! Buffered output.

use crate::error::fail;
use std::io::{self, ErrorKind, Write};

/// The bytes gathered before a write.
const CHUNK: usize = 1 << 16;
/// The most that one [`Output::fill`] can add.
const ROOM: usize = 1 << 10;

/// A type that [`Writer::print`] can print.
///
/// ```
/// use common::{Print, Writer};
///
/// struct Fraction(i64, i64);
///
/// impl Print for Fraction {
///     fn print(&self, out: &mut Writer) {
///         write!(out, "{}/{}", self.0, self.1);
///     }
/// }
///
/// let mut printed = Vec::new();
/// Writer::new(&mut printed).row(&[Fraction(1, 2), Fraction(2, 3)]);
/// assert_eq!(printed, b"1/2 2/3\n");
/// ```
pub trait Print {
    /// Prints the value and nothing after it.
    fn print(&self, out: &mut Writer);

    /// Prints `separator` after each item. Integers have a faster way.
    fn print_each(items: &[Self], separator: u8, out: &mut Writer)
    where
        Self: Sized,
    {
        for item in items {
            out.print(item);
            out.byte(separator);
        }
    }
}

impl<T: Print + ?Sized> Print for &T {
    #[inline(always)]
    fn print(&self, out: &mut Writer) {
        T::print(self, out);
    }
}

/// Buffers output until it is flushed or dropped. A closed pipe ends the program quietly, and any
/// other failure ends it with a message.
///
/// It is an [`io::Write`]. Where that trait is imported, `write!`, `writeln!` and `flush` return
/// the usual `Result`. Elsewhere they reach the methods of [`Output`], which return nothing.
pub struct Writer<'a>(pub(crate) Output<'a>);

impl<'a> Writer<'a> {
    /// Writes to standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout())
    }

    /// Writes to `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Write + 'a) -> Self {
        let buffer = vec![0; CHUNK + ROOM].try_into().unwrap();
        Self(Output { stream: Box::new(stream), buffer, filled: 0 })
    }

    /// Prints `value` and nothing after it.
    #[inline(always)]
    pub fn print(&mut self, value: impl Print) {
        value.print(self);
    }

    /// Prints `value` and a line break.
    #[inline(always)]
    pub fn line(&mut self, value: impl Print) {
        value.print(self);
        self.0.byte(b'\n');
    }

    /// Prints `items` on one line, with spaces between them.
    pub fn row<T: Print>(&mut self, items: &[T]) {
        self.joined(items, b' ');
        self.byte(b'\n');
    }

    /// Prints `items` with `separator` between them, and nothing after them.
    pub fn joined<T: Print>(&mut self, items: &[T], separator: u8) {
        if let [others @ .., last] = items {
            T::print_each(others, separator, self);
            last.print(self);
        }
    }
}

/// A [`Writer`]'s buffer and stream. Its methods can be called on the writer.
pub struct Output<'a> {
    stream: Box<dyn Write + 'a>,
    buffer: Box<[u8; CHUNK + ROOM]>,
    filled: usize,
}

impl Output<'_> {
    /// Prints one raw byte.
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.fill(|room| {
            room[0] = byte;
            1
        });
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
    pub fn write_fmt(&mut self, text: std::fmt::Arguments) {
        struct Text<'a, 'b>(&'a mut Output<'b>);

        impl std::fmt::Write for Text<'_, '_> {
            fn write_str(&mut self, text: &str) -> std::fmt::Result {
                self.0.bytes(text.as_bytes());
                Ok(())
            }
        }

        std::fmt::write(&mut Text(self), text).expect("a `Display` implementation failed");
    }

    /// Sends what is buffered. Call it before waiting for an interactive judge's reply.
    #[cold]
    pub fn flush(&mut self) {
        let pending = &self.buffer[..std::mem::take(&mut self.filled)];
        if let Err(error) = self.stream.write_all(pending).and_then(|()| self.stream.flush()) {
            if error.kind() == ErrorKind::BrokenPipe {
                std::process::exit(0);
            }
            fail(format!("cannot write the output: {error}"));
        }
    }

    /// Lets `write` put bytes straight into the buffer; it returns how many of them count.
    #[inline(always)]
    pub(crate) fn fill(&mut self, write: impl FnOnce(&mut [u8]) -> usize) {
        if self.filled > CHUNK {
            self.flush();
        }
        let at = self.filled;
        self.filled = at + write(&mut self.buffer[at..at + ROOM]);
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush();
        Ok(())
    }
}

impl<'a> std::ops::Deref for Writer<'a> {
    type Target = Output<'a>;

    fn deref(&self) -> &Output<'a> {
        &self.0
    }
}

impl<'a> std::ops::DerefMut for Writer<'a> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Output<'a> {
        &mut self.0
    }
}
