//! Reading integers that must lie in a range, singly and in rows.

use super::integer::{self, Integer, RUN};
use crate::reader::{Reader, Scan};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// An integer with a name and bounds: `Ranged::new("a die roll", 1..=5)`.
#[derive(Clone, Copy, Debug)]
pub struct Ranged<T> {
    what: &'static str,
    low: T,
    high: T,
}

impl<T: Integer> Ranged<T> {
    /// Any value of the type.
    pub const ANY: Self = Self { what: "an integer", low: T::MIN, high: T::MAX };

    /// `what` follows the word "expected" in an error.
    pub fn new(what: &'static str, range: RangeInclusive<T>) -> Self {
        Self { what, low: *range.start(), high: *range.end() }
    }

    /// Whether `value` is within the bounds.
    #[inline(always)]
    pub fn allows(&self, value: &T) -> bool {
        (self.low <= *value) & (*value <= self.high)
    }

    /// The integer that `text` spells, if it is within the bounds.
    pub fn parse(&self, text: &str) -> Option<T> {
        text.parse().ok().filter(|value| self.allows(value))
    }

    #[inline(always)]
    fn read_one(&self, reader: &mut Reader) -> T {
        let allows = |value: &T| self.allows(value);
        let value = reader.short_token(|text| integer::parse(text).filter(allows));
        value.unwrap_or_else(|| reader.any_number(self, allows))
    }

    #[inline]
    fn read_row(&self, reader: &mut Reader, count: usize) -> Vec<T> {
        // A false count must end in an error, not in a huge allocation.
        let mut row = Vec::with_capacity(count.min(1 << 20));
        while row.len() < count {
            self.read_digits(reader, b' ', &mut row, count);
            for _ in 0..(count - row.len()).min(2 * RUN) {
                row.push(self.read_one(reader));
            }
        }
        row
    }

    /// The fast path for boards: takes whole runs of one digit and one `separator` each, while
    /// they are buffered, allowed, and leave `row` no longer than `limit`.
    #[inline]
    pub(crate) fn read_digits(
        &self,
        reader: &mut Reader,
        separator: u8,
        row: &mut Vec<T>,
        limit: usize,
    ) {
        let before = row.len();
        for run in reader.buffered().chunks_exact(2 * RUN).take((limit - before) / RUN) {
            // Anything but a digit and the separator leaves more than 9.
            let digits: [u16; RUN] = std::array::from_fn(|i| {
                u16::from_le_bytes([run[2 * i], run[2 * i + 1]])
                    ^ u16::from_le_bytes([b'0', separator])
            });
            let (least, most) = digits.iter().fold((9, 0), |(a, b), &d| (d.min(a), d.max(b)));
            if most > 9
                || !self.allows(&T::cast(least.into()))
                || !self.allows(&T::cast(most.into()))
            {
                break;
            }
            row.extend(digits.map(|digit| T::cast(digit.into())));
        }
        reader.skip(2 * (row.len() - before));
    }
}

impl<T: Integer> Display for Ranged<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&describe(self.what, self.low, self.high))
    }
}

fn describe<T: Integer>(what: &str, low: T, high: T) -> String {
    format!("{what} from {low} to {high}")
}

impl<T: Integer> Scan for T {
    #[inline(always)]
    fn scan(reader: &mut Reader) -> T {
        let value = reader.short_token(integer::parse);
        value
            .unwrap_or_else(|| reader.any_number(&describe("an integer", T::MIN, T::MAX), |_| true))
    }

    fn scan_row(reader: &mut Reader, count: usize) -> Vec<T> {
        Ranged::ANY.read_row(reader, count)
    }
}

impl Reader<'_> {
    /// Reads an integer in `range`. `what` follows the word "expected" in an error.
    #[inline(always)]
    pub fn ranged<T: Integer>(&mut self, what: &'static str, range: RangeInclusive<T>) -> T {
        Ranged::new(what, range).read_one(self)
    }

    /// Reads `count` integers that `kind` allows.
    pub fn ranged_row<T: Integer>(&mut self, kind: Ranged<T>, count: usize) -> Vec<T> {
        kind.read_row(self, count)
    }
}
