//! The part of the input that is in memory, and where its tokens end.
//!
//! ```text
//! | margin | consumed | unread        | zeros |
//!                     ^ next          ^ filled
//! ```
//!
//! The margin and the zeros let us load many bytes at once near either end. Spaces are found some
//! hundreds at a time and listed, so taking a token is one step along that list.

use crate::simd::{self, BLOCK, Spaces, Window};
use std::io::{ErrorKind, Read};
use std::ops::Range;

const MARGIN: usize = 32;
/// The bytes asked of the stream at a time.
const CHUNK: usize = 1 << 16;
/// The span of no token.
pub(super) const NOTHING: Range<usize> = MARGIN..MARGIN;

pub(super) struct Buffer {
    bytes: Vec<u8>,
    next: usize,
    filled: usize,
    /// `spaces[ahead]` are the positions of the spaces from `next` up to `searched`.
    spaces: Spaces,
    ahead: Range<usize>,
    searched: usize,
    /// The line breaks that have left the buffer.
    lines: usize,
    ended: bool,
}

impl Buffer {
    pub const EMPTY: Self = Self {
        bytes: Vec::new(),
        next: 0,
        filled: 0,
        spaces: [0; 512],
        ahead: 0..0,
        searched: 0,
        lines: 0,
        ended: false,
    };

    /// Consumes a token and the space after it, if that space is listed.
    #[inline(always)]
    pub fn token(&mut self) -> Option<Range<usize>> {
        loop {
            let end = self.spaces[self.ahead.next()? % 512] as usize;
            let start = std::mem::replace(&mut self.next, end + 1);
            if start < end {
                return Some(start..end);
            }
        }
    }

    /// Lists the next spaces, and tells whether there are any.
    pub fn find_spaces(&mut self) -> bool {
        let mut at = self.searched.max(self.next);
        if at >= self.filled {
            return false;
        }
        let bytes = &self.bytes[..self.filled + BLOCK - 1];
        self.ahead = 0..simd::find_spaces(bytes, &mut at, &mut self.spaces);
        self.searched = at.min(self.filled);
        !self.ahead.is_empty()
    }

    #[inline(always)]
    pub fn get(&self, span: Range<usize>) -> &[u8] {
        &self.bytes[span]
    }

    #[inline(always)]
    pub fn window(&self, end: usize) -> &Window {
        self.bytes[..end][end - MARGIN..].try_into().unwrap()
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.next..self.filled]
    }

    /// Consumes `count` unread bytes, and returns their span.
    #[inline]
    pub fn skip(&mut self, count: usize) -> Range<usize> {
        assert!(count <= self.unread().len(), "only buffered bytes can be skipped");
        self.next += count;
        while !self.ahead.is_empty() && (self.spaces[self.ahead.start] as usize) < self.next {
            self.ahead.start += 1;
        }
        self.next - count..self.next
    }

    /// The line of the last byte consumed, from 1, or 0 before the first. Only errors need it, so
    /// it is counted late.
    pub fn line_number(&self) -> usize {
        // Sums that fit in a byte are the fastest.
        let breaks = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        let consumed = self.bytes.get(MARGIN - 1..self.next.max(1) - 1).unwrap_or(&[]);
        consumed.chunks(224).fold(self.lines, |lines, part| lines + usize::from(breaks(part)))
    }

    /// Drops what is consumed and reads more. Returns false at the end of input.
    pub fn refill(&mut self, stream: &mut dyn Read) -> Result<bool, String> {
        if self.ended {
            return Ok(false);
        }
        if self.bytes.is_empty() {
            self.start(stream)?;
        } else {
            if self.next > MARGIN {
                // The last byte consumed stays, to tell whether a line starts here.
                let dropped = self.next - MARGIN;
                self.lines = self.line_number();
                self.bytes.copy_within(self.next - 1..self.filled, MARGIN - 1);
                // Spaces that are listed but not consumed have moved, and must be found again.
                self.searched =
                    if self.ahead.is_empty() { self.searched.saturating_sub(dropped) } else { 0 };
                (self.next, self.filled, self.ahead) = (MARGIN, self.filled - dropped, 0..0);
            }
            self.read_text(stream)?;
        }
        self.bytes[self.filled..][..BLOCK].fill(0);
        Ok(true)
    }

    /// Reads the first bytes, and passes over a byte-order mark.
    fn start(&mut self, stream: &mut dyn Read) -> Result<(), String> {
        (self.bytes, self.next, self.filled) = (vec![b'\n'; MARGIN], MARGIN, MARGIN);
        while !self.ended && matches!(self.unread(), [] | [0xef..=0xff] | [0xef, 0xbb]) {
            self.read_text(stream)?;
        }
        match self.unread() {
            [0xef, 0xbb, 0xbf, ..] => {
                self.bytes.copy_within(MARGIN + 3..self.filled, MARGIN);
                self.filled -= 3;
                Ok(())
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Err("expected UTF-8, found UTF-16".into()),
            _ => Ok(()),
        }
    }

    /// Reads once. Old test files end in Ctrl-Z or zero bytes, so if what came ends in those and
    /// whitespace, this reads on to learn whether the input ends there.
    fn read_text(&mut self, stream: &mut dyn Read) -> Result<(), String> {
        let mut end_mark = None;
        loop {
            // Input that never comes to a space must not take all the memory there is.
            if self.filled > MARGIN + (1 << 28) {
                return Err("a token or line is over 256 MiB".into());
            }
            let start = self.filled;
            self.bytes.resize(self.bytes.len().max(start + CHUNK + BLOCK), 0);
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
        self.filled += usize::from(self.bytes[self.filled - 1] != b'\n');
        Ok(())
    }
}
