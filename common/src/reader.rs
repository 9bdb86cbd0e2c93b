//! Checked reading of tokens, rows and lines.

use crate::FromToken;
use crate::error::{describe, fail};
use crate::scanner::Scanner;
use std::fmt::Display;
use std::io::{self, Read};
use std::ops::Range;

/// Reads a stream in constant memory. Bad input ends the program, as [`Reader::fail`] does.
pub struct Reader<'a> {
    pub(crate) scanner: Scanner<'a>,
}

impl<'a> Reader<'a> {
    /// Reads standard input. It reads ahead, so a program should make only one.
    pub fn stdin() -> Self {
        Self::new(io::stdin())
    }

    /// Reads `stream`, which needs no buffer of its own.
    pub fn new(stream: impl Read + 'a) -> Self {
        let scanner = Scanner::new(Box::new(stream));
        Self { scanner }
    }

    /// Reads one token as an integer, a float, a `bool`, a `char` or a `String`.
    #[inline(always)]
    pub fn read<T: FromToken>(&mut self) -> T {
        let span = self.scanner.token();
        T::from_token(self.scanner.get(span.clone()))
            .unwrap_or_else(|| self.refuse(&T::wanted(), span))
    }

    /// Reads `count` tokens, on one line or many.
    pub fn row<T: FromToken>(&mut self, count: usize) -> Vec<T> {
        T::read_row(self, count)
    }

    /// Reads `height` rows of `width` tokens.
    pub fn rows<T: FromToken>(&mut self, height: usize, width: usize) -> Vec<Vec<T>> {
        let mut rows = Vec::new();
        (0..height).for_each(|_| rows.push(self.row(width)));
        rows
    }

    /// Reads one token without copying it.
    #[inline]
    pub fn word(&mut self) -> &str {
        let span = self.scanner.token();
        self.word_at(span)
    }

    /// Reads one token as bytes, such as a row of a maze.
    pub fn bytes(&mut self) -> Vec<u8> {
        self.word().into()
    }

    /// Reads a line, less its line break. After a token, that is the rest of the token's line or,
    /// if the rest is blank, the next line.
    pub fn line(&mut self) -> String {
        (self.next_line()).unwrap_or_else(|| self.refuse(&"a line", 0..0))
    }

    /// As [`Reader::line`], but `None` at the end of input.
    pub fn next_line(&mut self) -> Option<String> {
        let whole = self.scanner.at_line_start();
        let span = self.scanner.until(|byte| byte == b'\n');
        self.scanner.unread().first()?;
        self.scanner.advance(span.len() + 1);
        let Ok(line) = std::str::from_utf8(self.scanner.get(span.clone()).bytes()) else {
            self.refuse(&"a line of text", span)
        };
        let line = line.strip_suffix('\r').unwrap_or(line);
        match line.trim_ascii_start() {
            _ if whole => Some(line.into()),
            "" => self.next_line(),
            rest => Some(rest.into()),
        }
    }

    /// Skips whitespace, and tells whether the input ends there.
    pub fn at_end(&mut self) -> bool {
        self.scanner.peek().is_none()
    }

    /// Refuses anything but whitespace in the rest of the input.
    pub fn finish(&mut self) {
        let wanted = match self.scanner.peek() {
            None => return,
            Some(b']') => "the end of input (unbalanced brackets)",
            Some(_) => "the end of input",
        };
        let span = self.scanner.token();
        self.refuse(&wanted, span)
    }

    /// Prints `line N: message` on standard error, for the line last read, and exits with status 1.
    #[cold]
    pub fn fail(&self, message: impl Display) -> ! {
        let line = self.scanner.line_number();
        fail(format_args!("line {line}: {message}"))
    }

    #[inline]
    pub(crate) fn word_at(&self, span: Range<usize>) -> &str {
        (self.scanner.get(span.clone()).word()).unwrap_or_else(|| self.refuse(&"a word", span))
    }

    #[cold]
    pub(crate) fn refuse(&self, wanted: &dyn Display, found: Range<usize>) -> ! {
        let found = describe(self.scanner.get(found).bytes());
        self.fail(format_args!("expected {wanted}, found {found}"))
    }
}
