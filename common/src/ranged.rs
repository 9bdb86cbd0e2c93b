//! Integers that must lie in a range, singly and in rows.

use crate::integer::RUN;
use crate::source::with_reader;
use crate::token::Token;
use crate::{FromToken, Integer, Reader};
use proconio::source::{RuntimeReadable, Source};
use std::fmt::{self, Display};
use std::io::BufRead;
use std::ops::RangeInclusive;

/// An integer with a name and bounds. In `input!`: `with Ranged::new("a die roll", 1..=5)`.
#[derive(Clone, Copy, Debug)]
pub struct Ranged<T> {
    what: &'static str,
    low: T,
    high: T,
}

/// A fixed number of [`Ranged`] integers, which `input!` reads as a `Vec`.
#[derive(Clone, Copy, Debug)]
pub struct RangedRow<T>(Ranged<T>, usize);

impl<T: Integer> Ranged<T> {
    pub(crate) const ANY: Self = Self::new("an integer", T::MIN..=T::MAX);

    /// `what` follows the word "expected" in an error.
    pub const fn new(what: &'static str, range: RangeInclusive<T>) -> Self {
        let (low, high) = (*range.start(), *range.end());
        Self { what, low, high }
    }

    /// `count` such integers.
    pub const fn times(self, count: usize) -> RangedRow<T> {
        RangedRow(self, count)
    }

    #[inline(always)]
    fn allows(&self, value: T) -> bool {
        (self.low <= value) & (value <= self.high)
    }

    #[inline(always)]
    pub(crate) fn check(&self, token: Token) -> Option<T> {
        T::from_token(token).filter(|&value| self.allows(value))
    }
}

impl<T: Integer> Display for Ranged<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} from {} to {}", self.what, self.low, self.high)
    }
}

impl Reader<'_> {
    /// Reads an integer in `range`. `what` follows the word "expected" in an error.
    #[inline(always)]
    pub fn ranged<T: Integer>(&mut self, what: &'static str, range: RangeInclusive<T>) -> T {
        self.one_of(&Ranged::new(what, range))
    }

    #[inline(always)]
    fn one_of<T: Integer>(&mut self, kind: &Ranged<T>) -> T {
        let span = self.scanner.token();
        (kind.check(self.scanner.get(span.clone()))).unwrap_or_else(|| self.refuse(kind, span))
    }

    #[inline]
    pub(crate) fn ranged_row<T: Integer>(&mut self, kind: &Ranged<T>, count: usize) -> Vec<T> {
        // A false count must end in an error, not in a huge allocation.
        let mut row = Vec::with_capacity(count.min(1 << 20));
        while row.len() < count {
            self.digit_runs(kind, b' ', &mut row, count);
            for _ in 0..(count - row.len()).min(2 * RUN) {
                row.push(self.one_of(kind));
            }
        }
        row
    }

    /// The fast path for boards: takes whole runs of one digit and one `separator` each, while
    /// they are buffered, allowed, and leave `row` no longer than `limit`.
    #[inline]
    pub(crate) fn digit_runs<T: Integer>(
        &mut self,
        kind: &Ranged<T>,
        separator: u8,
        row: &mut Vec<T>,
        limit: usize,
    ) {
        let zero = u16::from_le_bytes([b'0', separator]);
        let before = row.len();
        let runs = self.scanner.unread().chunks_exact(2 * RUN);
        for run in runs.take((limit - before) / RUN) {
            let pair = |i: usize| u16::from_le_bytes([run[2 * i], run[2 * i + 1]]);
            let digits: [u16; RUN] = std::array::from_fn(|i| pair(i) ^ zero);
            let (least, most) = digits.iter().fold((9, 0), |(a, b), &d| (d.min(a), d.max(b)));
            let value = |digit: u16| T::cast(digit.into());
            if most > 9 || value(least) < kind.low || value(most) > kind.high {
                break;
            }
            row.extend(digits.map(value));
        }
        if row.len() > before {
            self.scanner.advance(2 * (row.len() - before));
        }
    }
}

impl<T: Integer> RuntimeReadable for Ranged<T> {
    type Output = T;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> T {
        with_reader(source, move |reader| reader.one_of(&self))
    }
}

impl<T: Integer> RuntimeReadable for RangedRow<T> {
    type Output = Vec<T>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Vec<T> {
        with_reader(source, move |reader| reader.ranged_row(&self.0, self.1))
    }
}
