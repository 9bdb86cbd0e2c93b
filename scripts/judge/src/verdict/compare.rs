//! Compares what a solution printed with the expected answer.

use super::excerpt::Excerpt;
use crate::site::{Compare, Takes};
use crate::workspace::cases;
use crate::workspace::settings::Settings;
use anyhow::Result;
use std::io::{self, BufRead};
use std::path::Path;
use std::{fs, iter};

#[derive(Clone, Copy)]
pub struct Comparison {
    unit: Compare,
    tolerance: Option<f64>,
    /// Answers are written as LeetCode shows them, where spacing inside brackets means nothing.
    literals: bool,
}

/// The first place where two texts differ.
pub struct Difference {
    pub expected: Excerpt,
    pub printed: Excerpt,
}

/// A part of a text, after its offset there.
type Piece<'a> = (usize, &'a [u8]);
/// A place in the expected text, and one in the printed text.
type Offsets = (usize, usize);

impl Comparison {
    pub fn new(settings: &Settings) -> Self {
        Self {
            unit: settings.compare(),
            tolerance: settings.tolerance,
            literals: settings.facts().takes == Takes::ImplSolution,
        }
    }

    pub fn files(self, answer: &Path, output: &Path) -> Result<Option<Difference>> {
        // A failure here comes up again below, with the file's name.
        let is_as_saved =
            || self.unit != Compare::Exact || cases::is_normal(answer).unwrap_or(false);
        if identical(answer, output).unwrap_or(false) && is_as_saved() {
            return Ok(None);
        }
        let (mut expected, mut printed) = (cases::read(answer)?, fs::read(output)?);
        if self.literals {
            expected = tighten(&expected);
            if self.unit != Compare::Exact {
                printed = tighten(&printed);
            }
        }
        Ok(self.texts(&expected, &printed).map(|(in_expected, in_printed)| Difference {
            expected: Excerpt::around(&expected, in_expected),
            printed: Excerpt::around(&printed, in_printed),
        }))
    }

    fn texts(self, expected: &[u8], printed: &[u8]) -> Option<Offsets> {
        let (texts, within) = ([expected, printed], |a: &[u8], b: &[u8]| self.pieces(a, b));
        match self.unit {
            Compare::Lines | Compare::Unordered | Compare::UnorderedDeep => {
                first_difference(texts, lines, within)
            }
            Compare::Tokens => first_difference(texts, tokens, within),
            Compare::Exact => self.pieces(expected, printed),
        }
    }

    /// Two lines, tokens or whole texts must be the same bytes, but for numbers under a tolerance.
    fn pieces(self, expected: &[u8], printed: &[u8]) -> Option<Offsets> {
        if expected == printed {
            return None;
        }
        let Some(tolerance) = self.tolerance else {
            let same = iter::zip(expected, printed).take_while(|(a, b)| a == b).count();
            return Some((same, same));
        };
        first_difference([expected, printed], atoms, |a, b| {
            (a != b && !close(a, b, tolerance)).then_some((0, 0))
        })
    }
}

fn first_difference<'a, Pieces: Iterator<Item = Piece<'a>>>(
    texts: [&'a [u8]; 2],
    split: impl Fn(&'a [u8]) -> Pieces,
    differ: impl Fn(&[u8], &[u8]) -> Option<Offsets>,
) -> Option<Offsets> {
    let [mut expected, mut printed] = texts.map(split);
    loop {
        match (expected.next(), printed.next()) {
            (Some((at_a, a)), Some((at_b, b))) => {
                if let Some((in_a, in_b)) = differ(a, b) {
                    return Some((at_a + in_a, at_b + in_b));
                }
            }
            (None, None) => return None,
            (a, b) => {
                return Some((
                    a.map_or(texts[0].len(), |a| a.0),
                    b.map_or(texts[1].len(), |b| b.0),
                ));
            }
        }
    }
}

/// Baekjoon's rule: spaces at the end of a line and blank lines at the very end don't count.
fn lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    let text = text.trim_ascii_end();
    let ends = memchr::memchr_iter(b'\n', text).chain((!text.is_empty()).then_some(text.len()));
    ends.scan(0, |next, end| {
        let start = std::mem::replace(next, end + 1);
        Some((start, text[start..end].trim_ascii_end()))
    })
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    located(text, text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()))
}

/// Words, and each byte between them, so that a number is found inside `[0.5,2.0]` too.
fn atoms(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    let in_word = |byte: &u8| !byte.is_ascii_whitespace() && !b"[](),".contains(byte);
    located(text, text.chunk_by(move |a, b| in_word(a) && in_word(b)))
}

fn located<'a>(
    text: &'a [u8],
    parts: impl Iterator<Item = &'a [u8]>,
) -> impl Iterator<Item = Piece<'a>> {
    parts.map(|part| (part.as_ptr().addr() - text.as_ptr().addr(), part))
}

fn close(expected: &[u8], printed: &[u8], tolerance: f64) -> bool {
    let number =
        |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|x| x.is_finite());
    let Some((expected, printed)) = number(expected).zip(number(printed)) else { return false };
    // The epsilon keeps an error of exactly the tolerance inside it, however the decimals round.
    (expected - printed).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0)
}

/// Drops the spacing around the brackets and commas of a literal, but none in its strings.
fn tighten(text: &[u8]) -> Vec<u8> {
    let mut tight: Vec<u8> = Vec::with_capacity(text.len());
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    for &byte in text {
        match byte {
            _ if quoted => (quoted, escaped) = (escaped || byte != b'"', !escaped && byte == b'\\'),
            b'"' => quoted = true,
            b'[' => depth += 1,
            b',' | b']' if depth > 0 => {
                tight.truncate(tight.trim_ascii_end().len());
                depth -= usize::from(byte == b']');
            }
            _ if depth > 0
                && byte.is_ascii_whitespace()
                && matches!(tight.last(), Some(b'[' | b',')) =>
            {
                continue;
            }
            _ => {}
        }
        tight.push(byte);
    }
    tight
}

/// The usual way to be right, which needs neither file in memory.
fn identical(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (cases::open(a)?, cases::open(b)?);
    loop {
        let (from_a, from_b) = (a.fill_buf()?, b.fill_buf()?);
        let length = from_a.len().min(from_b.len());
        if length == 0 || from_a[..length] != from_b[..length] {
            return Ok(from_a.is_empty() && from_b.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}
