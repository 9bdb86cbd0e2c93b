//! The part of the input that is in memory, and where its tokens may end.
//!
//! ```text
//! | margin | consumed | unread        | zeros |
//!                     ^ next          ^ filled
//! ```
//!
//! The margin and the zeros let us load many bytes at once near either end. A *stop* is a byte up
//! to the space, or one that is not ASCII: nearly always whitespace, or the first of the zeros. Stops
//! are marked in a bitmap as they arrive, so finding a token's end takes a few bit operations.

use crate::simd::{self, WINDOW};
use std::io::{ErrorKind, Read};

/// The bytes asked of the stream at a time.
const CHUNK: usize = 1 << 16;
/// Input that never comes to a space must not take all the memory there is.
const LONGEST: usize = 1 << 28;
/// The bitmap is made and loaded for 64 bytes at a time, so two such blocks follow the input.
const ZEROS: usize = 128;

pub struct Buffer {
    pub bytes: Vec<u8>,
    pub next: usize,
    filled: usize,
    /// Bit `i % 8` of `stops[i / 8]` is set if `bytes[i]` is a stop.
    stops: Vec<u8>,
    /// The line breaks that have arrived, and one that we put before the first line.
    lines: usize,
    ended: bool,
}

impl Buffer {
    pub const EMPTY: Self =
        Self { bytes: Vec::new(), next: 0, filled: 0, stops: Vec::new(), lines: 0, ended: false };

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.next..self.filled]
    }

    /// How far the first stop is from `at`. Beyond a window, the result may be too high.
    /// `None` before the first read.
    #[inline(always)]
    pub fn to_stop(&self, at: usize) -> Option<usize> {
        let bits = self.stops.get(at / 8..at / 8 + 8)?.try_into().unwrap();
        Some((u64::from_le_bytes(bits) >> (at % 8)).trailing_zeros() as usize)
    }

    /// The line of the last byte consumed, from 1.
    pub fn line_number(&self) -> usize {
        self.lines.saturating_sub(self.line_breaks(self.next.max(1) - 1)).max(1)
    }

    fn line_breaks(&self, from: usize) -> usize {
        self.bytes[from..self.filled].iter().filter(|&&byte| byte == b'\n').count()
    }

    /// Drops what is consumed and reads more. Returns false at the end of input.
    pub fn refill(&mut self, stream: &mut dyn Read) -> Result<bool, String> {
        if self.ended {
            return Ok(false);
        }
        if self.next > WINDOW {
            // The last byte consumed stays, to tell whether a line starts here.
            self.bytes.copy_within(self.next - 1..self.filled, WINDOW - 1);
            self.filled -= self.next - WINDOW;
            self.stops.clear();
        }
        // A long token stays in place, so most of its bitmap need not be made again.
        let from = (8 * self.stops.len()).min(self.filled / 64 * 64);
        let (counted, is_first) = (self.line_breaks(from), self.bytes.is_empty());
        (self.next, self.filled) = (WINDOW, self.filled.max(WINDOW));
        self.read(stream)?;
        if is_first {
            match self.unread() {
                [0xef, 0xbb, 0xbf, ..] => self.next += 3,
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err("expected UTF-8, found UTF-16")?,
                _ => {}
            }
            // The first line starts after a line break, as all others do.
            self.bytes[self.next - 1] = b'\n';
        }
        // With a last line break, every token and every line has an end.
        if self.ended && !matches!(self.unread(), [] | [.., b'\n']) {
            self.bytes[self.filled] = b'\n';
            self.filled += 1;
        }
        self.bytes[self.filled..][..ZEROS].fill(0);
        self.stops.resize((self.filled + ZEROS) / 64 * 8, 0);
        self.lines += simd::mark_stops(&self.bytes[from..], &mut self.stops[from / 8..]) - counted;
        Ok(true)
    }

    /// Reads once, and reads on while only what follows can tell what came: half a byte-order mark,
    /// or the Ctrl-Z or zero bytes in which old test files end.
    fn read(&mut self, stream: &mut dyn Read) -> Result<(), String> {
        let mut last_text = self.filled;
        while self.filled <= WINDOW + LONGEST {
            let start = self.filled;
            self.bytes.resize(self.bytes.len().max(start + CHUNK + ZEROS), 0);
            self.filled += match stream.read(&mut self.bytes[start..start + CHUNK]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result.map_err(|error| format!("cannot read the input: {error}"))?,
            };
            let is_mark = |&at: &usize| matches!(self.bytes[at], 0 | 0x1a);
            let is_text = |at: &usize| !is_mark(at) && !self.bytes[*at].is_ascii_whitespace();
            last_text = (start..self.filled).rfind(is_text).unwrap_or(last_text);
            let end = (last_text..self.filled).find(is_mark);
            self.ended = self.filled == start;
            if self.ended
                || (end.is_none() && !matches!(self.unread(), [0xef..=0xff] | [0xef, 0xbb]))
            {
                self.filled = end.unwrap_or(self.filled);
                return Ok(());
            }
        }
        Err("a token or line is over 256 MiB".into())
    }
}
