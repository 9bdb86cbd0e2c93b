//! The part of the input that is in memory, and where its whitespace is.
//!
//! ```text
//! | margin | consumed | unread        | zeros |
//!                     ^ next          ^ filled
//! ```
//!
//! The margin and the zeros let us load many bytes at once near either end. Whitespace is marked
//! in a bitmap as it arrives, so finding a token's end takes a few bit operations and no loop.

use crate::simd::{self, BLOCK, WINDOW as MARGIN};
use std::io::{ErrorKind, Read};

/// The bytes asked of the stream at a time.
const CHUNK: usize = 1 << 16;
/// Input that never comes to a space must not take all the memory there is.
const LONGEST: usize = 1 << 28;
/// How far from any byte one `u64` of the bitmap is sure to reach.
pub const REACH: usize = 56;

pub struct Buffer {
    pub bytes: Vec<u8>,
    pub next: usize,
    filled: usize,
    /// Bit `i % 8` of `spaces[i / 8]` is set if `bytes[i]` is whitespace.
    spaces: Vec<u8>,
    /// The line breaks that have arrived, and one that we put before the first line.
    lines: usize,
    ended: bool,
}

impl Buffer {
    pub const EMPTY: Self =
        Self { bytes: Vec::new(), next: 0, filled: 0, spaces: Vec::new(), lines: 0, ended: false };

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.next..self.filled]
    }

    /// How far the first whitespace is from `at`. If it is beyond `REACH`, or has not arrived, the
    /// result may be 64 or `None`.
    #[inline(always)]
    pub fn distance_to_space(&self, at: usize) -> Option<usize> {
        let bits = self.spaces.get(at / 8..at / 8 + 8)?.try_into().unwrap();
        Some((u64::from_le_bytes(bits) >> (at % 8)).trailing_zeros() as usize)
    }

    /// The next token in the usual case, that it is short and has arrived: where it starts, and its
    /// bytes with the window of bytes before them.
    #[inline(always)]
    pub fn short_token(&self) -> Option<(usize, &[u8])> {
        let mut start = self.next;
        loop {
            let length = self.distance_to_space(start)?;
            if length > 0 {
                let near = &self.bytes[start - MARGIN..start + MARGIN];
                return Some((start, near.get(..MARGIN + length)?));
            }
            start += 1;
        }
    }

    /// The line of the last byte consumed, from 1.
    pub fn line_number(&self) -> usize {
        let ahead = line_breaks(&self.bytes[self.next.max(1) - 1..self.filled]);
        self.lines.saturating_sub(ahead).max(1)
    }

    /// Drops what is consumed and reads more. Returns false at the end of input.
    pub fn refill(&mut self, stream: &mut dyn Read) -> Result<bool, String> {
        if self.ended {
            return Ok(false);
        }
        // A long token stays in place, so most of its bitmap need not be made again.
        let mut from = self.filled - self.filled % BLOCK;
        if self.next > MARGIN {
            // The last byte consumed stays, to tell whether a line starts here.
            self.bytes.copy_within(self.next - 1..self.filled, MARGIN - 1);
            (self.next, self.filled, from) = (MARGIN, MARGIN + self.filled - self.next, 0);
        }
        let counted = line_breaks(&self.bytes[from..self.filled]);
        if self.bytes.is_empty() {
            self.start(stream)?;
        } else {
            self.read_text(stream)?;
        }
        self.bytes[self.filled..][..2 * BLOCK].fill(0);
        self.spaces.resize((self.filled / BLOCK + 2) * 8, 0);
        self.lines +=
            simd::mark_spaces(&self.bytes[from..], &mut self.spaces[from / 8..]) - counted;
        Ok(true)
    }

    /// Reads the first bytes, and passes over a byte-order mark.
    fn start(&mut self, stream: &mut dyn Read) -> Result<(), String> {
        (self.next, self.filled) = (MARGIN, MARGIN);
        self.read_text(stream)?;
        while !self.ended && matches!(self.unread(), [0xef..=0xff] | [0xef, 0xbb]) {
            self.read_text(stream)?;
        }
        match self.unread() {
            [0xef, 0xbb, 0xbf, ..] => self.next += 3,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err("expected UTF-8, found UTF-16")?,
            _ => {}
        }
        // The first line starts after a line break, as all others do.
        self.bytes[self.next - 1] = b'\n';
        Ok(())
    }

    /// Reads once. Old test files end in Ctrl-Z or zero bytes, so if what came ends in those and
    /// whitespace, this reads on to learn whether the input ends there.
    fn read_text(&mut self, stream: &mut dyn Read) -> Result<(), String> {
        let mut end_mark = None;
        loop {
            if self.filled > MARGIN + LONGEST {
                return Err("a token or line is over 256 MiB".into());
            }
            let start = self.filled;
            self.bytes.resize(self.bytes.len().max(start + CHUNK + 2 * BLOCK), 0);
            match stream.read(&mut self.bytes[start..start + CHUNK]) {
                Ok(0) => break,
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(format!("cannot read the input: {error}")),
            }
            let is_mark = |&at: &usize| matches!(self.bytes[at], 0 | 0x1a);
            let is_text = |at: &usize| !is_mark(at) && !self.bytes[*at].is_ascii_whitespace();
            let last_text = (start..self.filled).rfind(is_text);
            let new_mark = (last_text.unwrap_or(start)..self.filled).find(is_mark);
            end_mark = end_mark.filter(|_| last_text.is_none()).or(new_mark);
            if end_mark.is_none() {
                return Ok(());
            }
        }
        (self.ended, self.filled) = (true, end_mark.unwrap_or(self.filled));
        // With a last line break, every token and every line has an end.
        self.bytes[self.filled] = b'\n';
        self.filled += usize::from(!matches!(self.unread(), [] | [.., b'\n']));
        Ok(())
    }
}

fn line_breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}
