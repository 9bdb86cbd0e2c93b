//! Cuts a stream into tokens, through one reused buffer.
//!
//! ```text
//! | margin | consumed | unread        | free |
//!                     ^ next          ^ filled
//! ```
//!
//! Each chunk's whitespace is marked in bit masks as it arrives, so a token costs a few bit
//! operations whatever its length. The stream is read only when the buffer holds no answer, which
//! is what an interactive judge needs.

use crate::error::fail;
use crate::token::Token;
use crate::vector;
use std::io::{ErrorKind, Read};
use std::ops::Range;

/// The bytes in one mask. Also the margin, so that wide loads near either end stay in the buffer.
const BLOCK: usize = 64;
/// The bytes asked of the stream at a time.
const CHUNK: usize = 1 << 16;

/// Input that never comes to a space must not take all the memory there is.
const LONGEST: usize = 1 << 28;

pub(crate) struct Scanner<'a> {
    stream: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    next: usize,
    filled: usize,
    /// Bit `i` of `masks[b]` is set if `buffer[b * BLOCK + i]` is whitespace.
    masks: Vec<u64>,
    /// The mask in use, and those of its bits that are still ahead.
    block: usize,
    spaces: u64,
    /// The line breaks that have left the buffer.
    lines: usize,
    started: bool,
    ended: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(stream: Box<dyn Read + 'a>) -> Self {
        Self {
            stream,
            // The byte before `next` is always the last one consumed: at first, a line break.
            buffer: vec![b'\n'; BLOCK],
            next: BLOCK,
            filled: BLOCK,
            masks: vec![0; 2],
            block: 1,
            spaces: 0,
            lines: 0,
            started: false,
            ended: false,
        }
    }

    /// Consumes a token and the space after it. The span is empty at the end of input.
    #[inline(always)]
    pub fn token(&mut self) -> Range<usize> {
        loop {
            while self.spaces == 0 {
                self.block += 1;
                if let Some(&mask) = self.masks.get(self.block) {
                    self.spaces = mask;
                } else if !self.refill() {
                    return self.next..self.next;
                }
            }
            let span = self.next..self.block * BLOCK + self.spaces.trailing_zeros() as usize;
            self.spaces &= self.spaces - 1;
            self.next = span.end + 1;
            if !span.is_empty() {
                return span;
            }
        }
    }

    /// The text of a span, which is valid until the next read.
    #[inline(always)]
    pub fn get(&self, span: Range<usize>) -> Token<'_> {
        let (head, start) = (&self.buffer[..span.end], span.start);
        Token { head, start }
    }

    /// The text of a span of [`Scanner::unread`].
    #[inline(always)]
    pub fn ahead(&self, span: Range<usize>) -> Token<'_> {
        self.get(self.next + span.start..self.next + span.end)
    }

    /// What is buffered and not yet consumed.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.next..self.filled]
    }

    /// Consumes `count` buffered bytes.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.next += count;
        self.seek_spaces(self.next);
    }

    #[inline]
    fn seek_spaces(&mut self, from: usize) {
        self.block = from / BLOCK;
        self.spaces = self.masks[self.block] & (u64::MAX << (from % BLOCK));
    }

    /// The span up to the first byte that `stops`, or to the end of input. Consumes nothing.
    #[inline]
    pub fn until(&mut self, mut stops: impl FnMut(u8) -> bool) -> Range<usize> {
        let mut length = 0;
        loop {
            let rest = &self.unread()[length..];
            let stop = rest.iter().position(|&byte| stops(byte));
            length += stop.unwrap_or(rest.len());
            if stop.is_some() || !self.refill() {
                self.advance(0);
                return self.next..self.next + length;
            }
        }
    }

    /// Skips whitespace and shows the byte after it.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.unread().first() {
                Some(byte) if byte.is_ascii_whitespace() => self.advance(1),
                Some(&byte) => return Some(byte),
                None if self.ended => return None,
                None => _ = self.refill(),
            }
        }
    }

    pub fn at_line_start(&self) -> bool {
        self.buffer[self.next - 1] == b'\n'
    }

    /// The line of the last byte consumed, from 1. Only errors ask, so it is counted late.
    pub fn line_number(&self) -> usize {
        (self.lines + line_breaks(&self.buffer[BLOCK - 1..self.next - 1])).max(1)
    }

    /// Drops what is consumed and reads once more. Returns false at the end of input.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.ended {
            return false;
        }
        let consumed = self.next - BLOCK;
        if consumed > 0 {
            self.lines += line_breaks(&self.buffer[BLOCK - 1..self.next - 1]);
            (self.buffer).copy_within(self.next - 1..self.filled, BLOCK - 1);
            self.next -= consumed;
            self.filled -= consumed;
            self.masks.clear();
        }
        let fresh = self.filled;
        if fresh > BLOCK + LONGEST {
            fail(format_args!("line {}: a token or line is over 256 MiB", self.line_number()));
        }
        self.read_chunk();
        if !self.started {
            self.started = true;
            self.skip_byte_order_mark();
        }
        self.masks.pop();
        let unmarked = self.masks.len() * BLOCK..self.filled + BLOCK;
        self.buffer[self.filled..unmarked.end].fill(0);
        vector::mark_spaces(&self.buffer[unmarked], &mut self.masks);
        self.seek_spaces(fresh);
        true
    }

    fn read_chunk(&mut self) {
        let end = self.filled + CHUNK;
        self.buffer.resize(self.buffer.len().max(end + BLOCK), 0);
        match self.stream.read(&mut self.buffer[self.filled..end]) {
            Ok(0) => {
                self.ended = true;
                // With a last line break, every token and every line has an end.
                self.buffer[self.filled] = b'\n';
                self.filled += usize::from(self.buffer[self.filled - 1] != b'\n');
            }
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => fail(format_args!("cannot read the input: {error}")),
        }
    }

    fn skip_byte_order_mark(&mut self) {
        while !self.ended && matches!(self.unread(), [] | [0xef..=0xff] | [0xef, 0xbb]) {
            self.read_chunk();
        }
        match self.unread() {
            [0xef, 0xbb, 0xbf, ..] => {
                self.buffer.drain(BLOCK..BLOCK + 3);
                self.buffer.extend([0; 3]);
                self.filled -= 3;
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => fail("line 1: expected UTF-8, found UTF-16"),
            _ => {}
        }
    }
}

fn line_breaks(bytes: &[u8]) -> usize {
    // Sums that fit in a byte vectorise best.
    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    bytes.chunks(224).map(|part| usize::from(count(part))).sum()
}
