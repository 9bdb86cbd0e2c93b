//! Splits a text into words while reading it, so that its length does not matter.

use std::io::{self, Read};

const READ_SIZE: usize = 1 << 16;
/// A longer word is handed out in pieces of this length.
const LONGEST_WORD: usize = 1 << 16;

/// What counts as one word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// Anything between whitespace.
    Plain,
    /// LeetCode's notation, where each bracket, comma and quoted string is a word too.
    Literal,
}

pub struct Word<'a> {
    /// The whitespace before the word.
    pub gap: &'a [u8],
    /// Empty at the end of the text.
    pub text: &'a [u8],
    /// Where `text` starts in the whole text.
    pub offset: u64,
}

pub struct Words<R> {
    source: R,
    syntax: Syntax,
    buffer: Vec<u8>,
    /// How much of `buffer` has been handed out.
    used: usize,
    /// Where `buffer` starts in the whole text.
    offset: u64,
    has_ended: bool,
}

impl<R: Read> Words<R> {
    pub fn new(source: R, syntax: Syntax) -> Self {
        Self { source, syntax, buffer: Vec::new(), used: 0, offset: 0, has_ended: false }
    }

    pub fn next(&mut self) -> io::Result<Word<'_>> {
        let (start, end) = loop {
            let (start, end) = find_word(&self.buffer, self.used, self.syntax);
            // A word that touches the end of the buffer may go on in the part not yet read.
            if end < self.buffer.len() || self.has_ended {
                break (start, end);
            }
            self.read_more()?;
        };
        let gap = &self.buffer[self.used..start];
        self.used = end;
        Ok(Word { gap, text: &self.buffer[start..end], offset: self.offset + start as u64 })
    }

    /// Moves both texts past the words that are the same bytes in each, a block at a time.
    pub fn skip_same(&mut self, other: &mut Self) {
        const BLOCK: usize = 256;
        // In a literal, only reading from the start tells whether a space is inside a string.
        if self.syntax == Syntax::Literal {
            return;
        }
        let (ours, theirs) = (&self.buffer[self.used..], &other.buffer[other.used..]);
        let mut same = 0;
        while same + BLOCK <= ours.len()
            && same + BLOCK <= theirs.len()
            && ours[same..same + BLOCK] == theirs[same..same + BLOCK]
        {
            same += BLOCK;
        }
        if same > 0 {
            let last_gap = ours[..same].iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
            let whole_words = ours[..last_gap].trim_ascii_end().len();
            self.used += whole_words;
            other.used += whole_words;
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.used);
        self.offset += self.used as u64;
        self.used = 0;
        // Doubling keeps the time linear, although a long gap or string is scanned again.
        let wanted = READ_SIZE.max(self.buffer.len());
        self.buffer.reserve(wanted);
        self.has_ended = (&mut self.source).take(wanted as u64).read_to_end(&mut self.buffer)? == 0;
        Ok(())
    }
}

/// The start and end of the first word in `text[from..]`. This runs for every byte, and its plain
/// loops are fast even in a build that is barely optimised.
fn find_word(text: &[u8], from: usize, syntax: Syntax) -> (usize, usize) {
    let (length, is_literal) = (text.len(), matches!(syntax, Syntax::Literal));
    let mut start = from;
    while start < length && text[start].is_ascii_whitespace() {
        start += 1;
    }
    if start == length {
        return (start, start);
    }
    let mut end = start + 1;
    match text[start] {
        b'[' | b',' | b']' if is_literal => {}
        b'"' if is_literal => {
            while end < length && text[end] != b'"' {
                end += if text[end] == b'\\' { 2 } else { 1 };
            }
            end = length.min(end + 1);
        }
        _ => {
            while end < length && end - start < LONGEST_WORD {
                match text[end] {
                    b' ' | b'\t' | b'\n' | b'\r' | b'\x0c' => break,
                    b'[' | b',' | b']' | b'"' if is_literal => break,
                    _ => end += 1,
                }
            }
        }
    }
    (start, end)
}
