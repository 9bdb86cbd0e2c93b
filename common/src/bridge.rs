//! The bridge to proconio's `input!`: a reader is a source, and the checked types read any source.
//!
//! A source gives only tokens, so an error here cannot name its line.

use crate::board::{Board, Form, Grid};
use crate::error::{fail, mismatch};
use crate::reader::Reader;
use crate::types::{Integer, Ranged};
use proconio::source::{RuntimeReadable, Source};
use std::collections::VecDeque;
use std::io::{self, BufRead, Empty, Read};
use std::marker::PhantomData;

// The trait wants a stream type, but makes no use of it.
impl Source<Empty> for Reader<'_> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        self.next_word()
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}

impl<T: Integer> RuntimeReadable for Ranged<T> {
    type Output = T;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> T {
        let token = source.next_token().unwrap_or("");
        self.parse(token).unwrap_or_else(|| fail(mismatch(&self, token.as_bytes())))
    }
}

/// A fixed number of [`Ranged`] integers, which `input!` reads as a `Vec`.
#[derive(Clone, Copy, Debug)]
pub struct RangedRow<T>(Ranged<T>, usize);

impl<T: Integer> Ranged<T> {
    /// `count` such integers, for `input!`.
    pub fn times(self, count: usize) -> RangedRow<T> {
        RangedRow(self, count)
    }
}

impl<T: Integer> RuntimeReadable for RangedRow<T> {
    type Output = Vec<T>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Vec<T> {
        // No capacity is reserved: a false count must end in an error, not in a huge allocation.
        let mut row = Vec::new();
        (0..self.1).for_each(|_| row.push(self.0.read(source)));
        row
    }
}

impl RuntimeReadable for Grid {
    type Output = Board;

    /// A reader asks its stream for no more than it needs, so this takes only the board's tokens.
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Board {
        let mut reader = Reader::new(Tokens { source, line: VecDeque::new(), _of: PhantomData });
        reader.has_lines = false;
        let board = reader.board(self);
        if board.form == Form::Literal {
            // The rest of the last token cannot be given back. A comma there is no loss.
            let length = reader.length_until(|byte| byte == b'\n');
            if !matches!(reader.buffered()[..length], [] | [b',']) {
                reader.refuse(&"whitespace after the board", length);
            }
        }
        board
    }
}

/// A source as a stream, with one token on each line.
struct Tokens<'a, R, S> {
    source: &'a mut S,
    line: VecDeque<u8>,
    _of: PhantomData<R>,
}

impl<R: BufRead, S: Source<R>> Read for Tokens<'_, R, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.is_empty() {
            let Some(token) = self.source.next_token() else { return Ok(0) };
            self.line.extend(token.as_bytes());
            self.line.push_back(b'\n');
        }
        self.line.read(buffer)
    }
}
