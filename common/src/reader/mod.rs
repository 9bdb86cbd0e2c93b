//! Checked reading of tokens and lines.

mod buffer;

use crate::error::{fail, invisible, mismatch};
use crate::simd::WINDOW;
use buffer::Buffer;
use std::fmt::Display;
use std::io::{self, Read};
use std::ops::Range;
use std::str::{self, FromStr};
use std::sync::Mutex;

/// A type that [`Reader::read`] can read.
///
/// ```
/// use common::{Reader, Scan};
///
/// struct Point(i64, i64);
///
/// impl Scan for Point {
///     fn scan(reader: &mut Reader) -> Self {
///         Point(reader.read(), reader.read())
///     }
/// }
///
/// let points: Vec<Point> = Reader::new("1 2\n3 4".as_bytes()).row(2);
/// assert_eq!(points[1].0, 3);
/// ```
pub trait Scan: Sized {
    /// Reads one value. To refuse it, call [`Reader::fail`].
    fn scan(reader: &mut Reader) -> Self;

    /// Reads `count` values. Integers have a faster way.
    fn scan_row(reader: &mut Reader, count: usize) -> Vec<Self> {
        // No capacity is reserved: a false count must end in an error, not in a huge allocation.
        let mut row = Vec::new();
        (0..count).for_each(|_| row.push(reader.read()));
        row
    }
}

/// What has been read ahead from standard input, or `None` while a reader has it.
static STDIN: Mutex<Option<Buffer>> = Mutex::new(Some(Buffer::EMPTY));

/// Reads a stream in constant memory. Bad input ends the program, as [`Reader::fail`] does.
///
/// The stream is read only when the buffer holds no answer, as an interactive judge needs.
pub struct Reader<'a> {
    stream: Box<dyn Read + 'a>,
    buffer: Buffer,
    is_stdin: bool,
    /// Whether the stream's lines are the user's, so that an error can name one.
    pub(crate) has_lines: bool,
}

impl<'a> Reader<'a> {
    /// Reads standard input, from where the last such reader stopped. Only one may exist at a time.
    pub fn stdin() -> Self {
        let Some(buffer) = STDIN.lock().unwrap().take() else {
            fail("a second `Reader::stdin()` while the first is in use: pass `&mut reader` instead")
        };
        Self { stream: Box::new(io::stdin()), buffer, is_stdin: true, has_lines: true }
    }

    /// Reads `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Read + 'a) -> Self {
        Self { stream: Box::new(stream), buffer: Buffer::EMPTY, is_stdin: false, has_lines: true }
    }

    /// Reads a number, a word, a tuple, an array, or any other type that implements [`Scan`].
    #[inline(always)]
    pub fn read<T: Scan>(&mut self) -> T {
        T::scan(self)
    }

    /// Reads `count` values, on one line or many.
    pub fn row<T: Scan>(&mut self, count: usize) -> Vec<T> {
        T::scan_row(self, count)
    }

    /// Reads `height` rows of `width` values.
    pub fn rows<T: Scan>(&mut self, height: usize, width: usize) -> Vec<Vec<T>> {
        let mut rows = Vec::new();
        (0..height).for_each(|_| rows.push(self.row(width)));
        rows
    }

    /// Reads one token with `str::parse`. `what` follows the word "expected" in an error.
    #[inline]
    pub fn parse<T: FromStr>(&mut self, what: &str) -> T {
        let span = self.word_token(what);
        self.text(span.clone()).parse().unwrap_or_else(|_| self.refuse_span(&what, span))
    }

    /// Reads one token without copying it.
    #[inline(always)]
    pub fn word(&mut self) -> &str {
        let span = self.word_token("a word");
        self.text(span)
    }

    /// As [`Reader::word`], but `None` at the end of input.
    #[inline(always)]
    pub fn next_word(&mut self) -> Option<&str> {
        let span = self.text_token("a word");
        (!span.is_empty()).then(|| self.text(span))
    }

    /// Reads one token as bytes, such as a row of a maze. It need not be UTF-8.
    pub fn bytes(&mut self) -> Vec<u8> {
        let span = self.short_span().unwrap_or_else(|| {
            let span = self.any_token();
            let token = &self.buffer.bytes[span.clone()];
            if token.is_empty() || str::from_utf8(token).is_ok_and(is_glued) {
                self.refuse_span(&"a word", span);
            }
            span
        });
        self.copy(span)
    }

    /// Reads a line, less its line break. After a token, that is the rest of the token's line or,
    /// if the rest is blank, the next line.
    pub fn line(&mut self) -> String {
        self.next_line().unwrap_or_else(|| self.refuse(&"a line", 0))
    }

    /// As [`Reader::line`], but `None` at the end of input.
    pub fn next_line(&mut self) -> Option<String> {
        let length = self.length_until(|byte| byte == b'\n');
        self.buffered().first()?;
        let start = self.buffer.next;
        self.skip(length + 1);
        let is_whole = self.buffer.bytes[start - 1] == b'\n';
        let Ok(line) = str::from_utf8(&self.buffer.bytes[start..start + length]) else {
            self.refuse_span(&"a line of text", start..start + length)
        };
        let line = line.strip_suffix('\r').unwrap_or(line);
        match line.trim_start_matches(|c: char| c.is_ascii_whitespace()) {
            _ if is_whole => Some(line.into()),
            "" => self.next_line(),
            rest => Some(rest.into()),
        }
    }

    /// Skips whitespace, and tells whether the input ends there.
    pub fn at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    /// Refuses anything but whitespace in the rest of the input.
    pub fn finish(&mut self) {
        let span = self.any_token();
        if !span.is_empty() {
            self.refuse_span(&"the end of input", span);
        }
    }

    /// Prints `line N: message` on standard error, for the line last read, and exits with status 1.
    pub fn fail(&self, message: impl Display) -> ! {
        if self.has_lines {
            fail(format!("line {}: {message}", self.buffer.line_number()));
        }
        fail(message)
    }
}

/// Calls for a notation whose parts are not separated by whitespace, such as `[1,2]`.
impl Reader<'_> {
    /// Skips whitespace and shows the byte after it.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.buffered().first() {
                Some(byte) if byte.is_ascii_whitespace() => self.skip(1),
                Some(&byte) => return Some(byte),
                None => self.refill().then_some(())?,
            }
        }
    }

    /// Counts the bytes before the first one that `stops`, or else before the end of input. They
    /// are then all buffered, with that byte, and none is consumed.
    pub fn length_until(&mut self, mut stops: impl FnMut(u8) -> bool) -> usize {
        let mut length = 0;
        loop {
            let rest = &self.buffered()[length..];
            let stop = rest.iter().position(|&byte| stops(byte));
            length += stop.unwrap_or(rest.len());
            if stop.is_some() || !self.refill() {
                return length;
            }
        }
    }

    /// The bytes that have arrived and are not yet consumed.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        self.buffer.unread()
    }

    /// Consumes `length` bytes. Panics if fewer are buffered.
    #[inline]
    pub fn skip(&mut self, length: usize) {
        assert!(length <= self.buffered().len());
        self.buffer.next += length;
    }

    /// Fails with "expected `wanted`, found …" and the next `length` buffered bytes. A length of 0
    /// stands for the end of input.
    pub fn refuse(&mut self, wanted: &dyn Display, length: usize) -> ! {
        self.skip(length);
        self.refuse_span(wanted, self.buffer.next - length..self.buffer.next)
    }
}

impl Reader<'_> {
    /// The usual case: the next token has arrived, is ASCII, and is shorter than a window.
    /// `convert` gets the window of bytes before it and then the token. Only a success consumes it.
    #[inline(always)]
    pub(crate) fn short_token<T>(&mut self, convert: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        let mut start = self.buffer.next;
        loop {
            let length = self.buffer.to_stop(start)?;
            let near = &self.buffer.bytes[start - WINDOW..start + WINDOW];
            near.get(WINDOW + length).filter(|stop| stop.is_ascii_whitespace())?;
            start += length + 1;
            if length > 0 {
                let value = convert(&near[..WINDOW + length])?;
                self.buffer.next = start;
                return Some(value);
            }
        }
    }

    /// Consumes any token and the space after it. The span is valid until the next read, and empty
    /// at the end of input.
    #[cold]
    fn any_token(&mut self) -> Range<usize> {
        let mut length = 0;
        loop {
            let start = self.buffer.next;
            match self.buffer.unread().get(length).map(u8::is_ascii_whitespace) {
                Some(true) => {
                    self.buffer.next += length + 1;
                    if length > 0 {
                        return start..start + length;
                    }
                }
                Some(false) => {
                    length += self.buffer.to_stop(start + length).unwrap().clamp(1, WINDOW)
                }
                None if self.refill() => {}
                None => return start..start,
            }
        }
    }

    /// Reads a number that is too rare or too wrong for `short_token`, if `allows` accepts it.
    #[cold]
    pub(crate) fn any_number<T: FromStr>(
        &mut self,
        wanted: &dyn Display,
        allows: impl Fn(&T) -> bool,
    ) -> T {
        let span = self.any_token();
        let text = String::from_utf8_lossy(&self.buffer.bytes[span.clone()]);
        text.parse().ok().filter(allows).unwrap_or_else(|| self.refuse_span(wanted, span))
    }

    /// Where the token of `short_token` is.
    #[inline(always)]
    fn short_span(&mut self) -> Option<Range<usize>> {
        let length = self.short_token(|text| Some(text.len() - WINDOW))?;
        Some(self.buffer.next - 1 - length..self.buffer.next - 1)
    }

    /// As `any_token`, but it refuses a token that is not one word of UTF-8.
    #[inline(always)]
    fn text_token(&mut self, wanted: &str) -> Range<usize> {
        self.short_span().unwrap_or_else(|| self.any_text(wanted))
    }

    /// As `text_token`, but it also refuses the end of input.
    #[inline(always)]
    fn word_token(&mut self, wanted: &str) -> Range<usize> {
        let span = self.text_token(wanted);
        if span.is_empty() {
            self.refuse_span(&wanted, span);
        }
        span
    }

    #[cold]
    fn any_text(&mut self, wanted: &str) -> Range<usize> {
        let span = self.any_token();
        if str::from_utf8(&self.buffer.bytes[span.clone()]).map_or(true, is_glued) {
            self.refuse_span(&wanted, span);
        }
        span
    }

    fn refill(&mut self) -> bool {
        self.buffer.refill(&mut self.stream).unwrap_or_else(|error| self.fail(error))
    }

    /// The `span` must be what `text_token` has just returned.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn text(&self, span: Range<usize>) -> &str {
        // SAFETY: a short token has no stop in it, and so is ASCII. Any other has been checked.
        unsafe { str::from_utf8_unchecked(&self.buffer.bytes[span]) }
    }

    /// As `word`, with a copy.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn string(&mut self) -> String {
        let span = self.word_token("a word");
        // SAFETY: as in `text`.
        unsafe { String::from_utf8_unchecked(self.copy(span)) }
    }

    #[inline(always)]
    fn copy(&self, span: Range<usize>) -> Vec<u8> {
        // Copying 16 bytes and cutting them is faster than copying a length that is hard to guess.
        let mut bytes = match span.len() {
            1..=16 => self.buffer.bytes[span.start..][..16].to_vec(),
            _ => self.buffer.bytes[span.clone()].to_vec(),
        };
        bytes.truncate(span.len());
        bytes
    }

    fn refuse_span(&self, wanted: &dyn Display, found: Range<usize>) -> ! {
        self.fail(mismatch(wanted, &self.buffer.bytes[found]))
    }
}

/// Whether a character that cannot be seen may have joined two words.
fn is_glued(token: &str) -> bool {
    !token.is_ascii() && token.chars().any(|character| invisible(character).is_some())
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        if self.is_stdin {
            *STDIN.lock().unwrap() = Some(std::mem::replace(&mut self.buffer, Buffer::EMPTY));
        }
    }
}
