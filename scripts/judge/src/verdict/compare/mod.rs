//! Compares what a solution printed with the expected output.

mod near_miss;
#[cfg(test)]
mod tests;
mod unordered;
mod words;

use crate::site::{Compare, Takes};
use crate::workspace::settings::Settings;
use std::io::{self, Read};
use std::iter;
use words::{Syntax, Word, Words};

#[derive(Clone, Copy)]
pub struct Comparison {
    pub compare: Compare,
    /// The site's own rule. Freeing the order must not reject what this accepts.
    pub site_compare: Compare,
    pub letter_case: LetterCase,
    pub tolerance: Option<f64>,
    /// The tolerance grows with a number above 1, as everywhere but on LeetCode.
    pub allows_relative_error: bool,
    /// Both texts are values in LeetCode's notation: spacing counts only inside strings, and
    /// `2.0` is `2.00000`.
    pub literals: bool,
}

/// Where upper and lower case are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LetterCase {
    Counts,
    IgnoredInYesAndNo,
    Ignored,
}

/// Where two texts first differ, as an offset in each.
#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: u64,
    pub printed: u64,
}

impl Comparison {
    pub fn new(settings: &Settings) -> Self {
        let (site, compare) = (settings.facts(), settings.compare());
        let letter_case = match settings.ignore_case {
            Some(true) => LetterCase::Ignored,
            None if site.any_case_yes_no && compare != Compare::Exact => {
                LetterCase::IgnoredInYesAndNo
            }
            _ => LetterCase::Counts,
        };
        let literals = site.takes == Takes::ImplSolution;
        Self {
            compare,
            site_compare: site.compare,
            letter_case,
            tolerance: settings.tolerance,
            allows_relative_error: !literals,
            literals,
        }
    }

    pub fn difference<R: Read>(self, expected: R, printed: R) -> io::Result<Option<Difference>> {
        if self.ignores_order() {
            unordered::difference(self, expected, printed)
        } else {
            self.difference_in_order(expected, printed)
        }
    }

    pub fn ignores_order(self) -> bool {
        matches!(self.compare, Compare::Unordered | Compare::UnorderedDeep)
    }

    fn difference_in_order<R: Read>(
        self,
        expected: R,
        printed: R,
    ) -> io::Result<Option<Difference>> {
        let syntax = if self.literals { Syntax::Literal } else { Syntax::Plain };
        let (mut expected, mut printed) =
            (Words::new(expected, syntax), Words::new(printed, syntax));
        loop {
            expected.skip_same(&mut printed);
            let (a, b) = (expected.next()?, printed.next()?);
            if !self.same_gap(&a, &b) {
                let same = common_length(a.gap, b.gap);
                let place = |word: Word| word.offset - word.gap.len() as u64 + same;
                return Ok(Some(Difference { expected: place(a), printed: place(b) }));
            }
            if !self.same_word(a.text, b.text) {
                let same = common_length(a.text, b.text);
                return Ok(Some(Difference {
                    expected: a.offset + same,
                    printed: b.offset + same,
                }));
            }
            if a.text.is_empty() {
                return Ok(None);
            }
        }
    }

    fn same_gap(self, a: &Word, b: &Word) -> bool {
        if self.literals || a.gap == b.gap {
            return true;
        }
        match self.compare {
            Compare::Exact => false,
            _ if a.text.is_empty() || b.text.is_empty() => true,
            // Spaces at the end of a line don't count.
            Compare::Lines => breaks_and_indent(a.gap) == breaks_and_indent(b.gap),
            // Past the first word, an empty gap stands between two pieces of one long word.
            _ => a.offset == a.gap.len() as u64 || a.gap.is_empty() == b.gap.is_empty(),
        }
    }

    fn same_word(self, expected: &[u8], printed: &[u8]) -> bool {
        if expected == printed || self.same_letters(expected, printed) {
            return true;
        }
        let Some(tolerance) = self.tolerance.or(self.literals.then_some(0.0)) else { return false };
        // A number is found inside a word such as `(0.5,2.0)` too, but never inside a string.
        let is_string = self.literals && expected.starts_with(b"\"");
        let in_part = |byte: &u8| is_string || !matches!(byte, b'[' | b']' | b'(' | b')' | b',');
        let [mut expected, mut printed] =
            [expected, printed].map(|word| word.chunk_by(|a, b| in_part(a) && in_part(b)));
        loop {
            match (expected.next(), printed.next()) {
                (None, None) => return true,
                (Some(a), Some(b)) if a == b || self.is_close(a, b, tolerance) => {}
                (Some(a), Some(b)) if self.same_letters(a, b) => {}
                _ => return false,
            }
        }
    }

    /// Two integers have no rounding error to excuse, so they must be equal.
    fn is_close(self, expected: &[u8], printed: &[u8], tolerance: f64) -> bool {
        let (Some(a), Some(b)) = (number(expected), number(printed)) else { return false };
        let is_integer = |word: &[u8]| !word.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
        if is_integer(expected) && is_integer(printed) {
            // Rust prints the float -0.0 as `-0`.
            return tolerance > 0.0 && a == 0.0 && b == 0.0;
        }
        let magnitude = a.abs().max(1.0);
        let allowed = if self.allows_relative_error { tolerance * magnitude } else { tolerance };
        // The epsilon keeps an error of exactly the tolerance inside it, however decimals round.
        (a - b).abs() <= allowed + f64::EPSILON * magnitude
    }

    fn same_letters(self, a: &[u8], b: &[u8]) -> bool {
        self.ignores_case_of(a) && lower_case(a) == lower_case(b)
    }

    fn ignores_case_of(self, word: &[u8]) -> bool {
        match self.letter_case {
            LetterCase::Counts => false,
            LetterCase::IgnoredInYesAndNo => {
                word.eq_ignore_ascii_case(b"yes") || word.eq_ignore_ascii_case(b"no")
            }
            LetterCase::Ignored => true,
        }
    }
}

fn common_length(a: &[u8], b: &[u8]) -> u64 {
    iter::zip(a, b).take_while(|(a, b)| a == b).count() as u64
}

/// How many line breaks a gap has, and what follows the last one.
fn breaks_and_indent(gap: &[u8]) -> (usize, &[u8]) {
    let (mut breaks, mut indent_start) = (0, 0);
    for (index, &byte) in gap.iter().enumerate() {
        if byte == b'\n' {
            (breaks, indent_start) = (breaks + 1, index + 1);
        }
    }
    (breaks, &gap[indent_start..])
}

fn lower_case(word: &[u8]) -> Vec<u8> {
    match str::from_utf8(word) {
        Ok(text) => text.to_lowercase().into_bytes(),
        Err(_) => word.to_ascii_lowercase(),
    }
}

fn number(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|number| number.is_finite())
}
