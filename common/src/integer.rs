//! Integers to and from decimal text.

use crate::token::Token;
use crate::{FromToken, Print, Ranged, Reader, Writer, vector};
use std::fmt::Display;
use std::str::FromStr;

/// How many one-digit cells of a row are read or printed at once.
pub(crate) const RUN: usize = 16;

/// The primitive integer types.
pub trait Integer: Copy + Ord + Display + FromStr + 'static {
    #[doc(hidden)]
    const MIN: Self;
    #[doc(hidden)]
    const MAX: Self;
    #[doc(hidden)]
    fn cast(value: i128) -> Self;
    #[doc(hidden)]
    fn magnitude(self) -> u128;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const MIN: Self = <$type>::MIN;
            const MAX: Self = <$type>::MAX;

            #[inline(always)]
            fn cast(value: i128) -> Self {
                value as Self
            }

            #[inline(always)]
            fn magnitude(self) -> u128 {
                self.abs_diff(0) as u128
            }
        }

        impl Print for &$type {
            fn print(&self, out: &mut Writer) {
                out.print(**self);
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl<T: Integer> FromToken for T {
    #[inline(always)]
    fn from_token(token: Token) -> Option<T> {
        let negative = (*token.head.get(token.start)? == b'-') & (T::MIN < T::cast(0));
        let digits = token.head.len() - token.start - usize::from(negative);
        let wide = size_of::<T>() > 4;
        if (1..=if wide { 32 } else { 16 }).contains(&digits) {
            let magnitude = vector::decimal(token.head.last_chunk()?, digits, wide).map(i128::from);
            if let Some(value) = magnitude.filter(|&value| value as u128 <= T::MAX.magnitude()) {
                return Some(T::cast(if negative { -value } else { value }));
            }
        }
        // What is rare is left to std: `+5`, `T::MIN`, more than 64 bits, and every refusal.
        parse_slowly(token.bytes())
    }

    fn wanted() -> String {
        Ranged::<T>::ANY.to_string()
    }

    fn read_row(reader: &mut Reader, count: usize) -> Vec<T> {
        reader.ranged_row(&Ranged::ANY, count)
    }
}

#[cold]
#[inline(never)]
fn parse_slowly<T: Integer>(text: &[u8]) -> Option<T> {
    std::str::from_utf8(text).ok()?.parse().ok()
}

/// The four digits of each number below 10,000, the first in the lowest byte.
static FOURS: [u32; 10_000] = {
    let mut table = [ZEROS as u32; 10_000];
    let mut n = 1;
    while n < 10_000 {
        table[n] = (table[n / 10] >> 8) | ((48 + n as u32 % 10) << 24);
        n += 1;
    }
    table
};
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// An integer of up to 64 bits and a sign.
#[derive(Clone, Copy)]
pub struct Decimal {
    negative: bool,
    magnitude: u64,
}

impl Decimal {
    /// Writes the number at the start of `room`, and returns its length.
    #[inline(always)]
    pub(crate) fn write(self, room: &mut [u8]) -> usize {
        const E8: u64 = 100_000_000;
        let four = |n: u64| u64::from(FOURS[n as usize]);
        let eight =
            |n: u64| four((n as u32 / 10_000).into()) | (four((n as u32 % 10_000).into()) << 32);
        room[0] = b'-';
        let (n, mut length) = (self.magnitude, usize::from(self.negative));
        let mut put = |text: u64, width: usize, leading: bool| {
            let zeros = ((text ^ ZEROS) | (1 << (8 * width - 8))).trailing_zeros() as usize / 8;
            let zeros = if leading { zeros } else { 0 };
            room[length..length + 8].copy_from_slice(&(text >> (8 * zeros)).to_le_bytes());
            length += width - zeros;
        };
        if n < E8 {
            put(eight(n), 8, true);
        } else {
            let (top, upper) = (n / (E8 * E8), n / E8);
            if n < E8 * E8 {
                put(eight(upper), 8, true);
            } else {
                put(four(top), 4, true);
                put(eight(upper - top * E8), 8, false);
            }
            put(eight(n % E8), 8, false);
        }
        length
    }
}

impl<T: Integer> Print for T {
    #[inline(always)]
    fn print(&self, out: &mut Writer) {
        match self.decimal() {
            Some(decimal) => out.fill(|room| decimal.write(room)),
            None => write!(out, "{self}"),
        }
    }

    #[inline(always)]
    fn decimal(&self) -> Option<Decimal> {
        let (negative, magnitude) = (*self < T::cast(0), self.magnitude().try_into().ok()?);
        Some(Decimal { negative, magnitude })
    }

    #[inline]
    fn print_each(items: &[T], separator: u8, out: &mut Writer) {
        let mut runs = items.chunks_exact(RUN);
        for run in &mut runs {
            let digits = T::cast(0)..=T::cast(9);
            if run.iter().fold(true, |all, n| all & digits.contains(n)) {
                out.fill(|room| {
                    for (pair, n) in room.chunks_exact_mut(2).zip(run) {
                        let text = u16::from_le_bytes([b'0', separator]) | n.magnitude() as u16;
                        pair.copy_from_slice(&text.to_le_bytes());
                    }
                    2 * RUN
                });
            } else {
                out.each(run, separator);
            }
        }
        out.each(runs.remainder(), separator);
    }
}
