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
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl<T: Integer> FromToken for T {
    #[inline(always)]
    fn from_token(token: Token) -> Option<T> {
        let bytes = token.bytes();
        let negative = *bytes.first()? == b'-' && T::MIN < T::cast(0);
        let digits = bytes.len() - usize::from(negative);
        if (1..=32).contains(&digits) {
            let magnitude = vector::decimal(token.window(), digits).map(i128::from);
            if let Some(value) = magnitude.filter(|&value| value as u128 <= T::MAX.magnitude()) {
                return Some(T::cast(if negative { -value } else { value }));
            }
        }
        // What is rare is left to std: `+5`, `T::MIN`, more than 64 bits, and every refusal.
        token.parse()
    }

    fn wanted() -> String {
        Ranged::<T>::ANY.to_string()
    }

    fn read_row(reader: &mut Reader, count: usize) -> Vec<T> {
        reader.ranged_row(&Ranged::ANY, count)
    }
}

/// The four digits of each number below 10,000, the first in the lowest byte.
static FOURS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 1;
    while n < 10_000 {
        table[n] = (table[n / 10] >> 8) | ((n as u32 % 10) << 24);
        n += 1;
    }
    table
};

#[inline(always)]
fn eight_digits(n: u64) -> u64 {
    let n = n as u32 as usize;
    u64::from(FOURS[n / 10_000]) | (u64::from(FOURS[n % 10_000]) << 32)
}

/// Writes `n` at the start of `room`, and returns its length.
#[inline(always)]
fn write_decimal(room: &mut [u8], n: u64) -> usize {
    const E8: u64 = 100_000_000;
    let mut length = 0;
    let mut put = |digits: u64, leading: bool| {
        let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8 * usize::from(leading);
        let text = (digits | 0x3030_3030_3030_3030) >> (8 * zeros);
        room[length..length + 8].copy_from_slice(&text.to_le_bytes());
        length += 8 - zeros;
    };
    if n >= E8 * E8 {
        put(eight_digits(n / (E8 * E8)), true);
        put(eight_digits(n / E8 % E8), false);
    } else if n >= E8 {
        put(eight_digits(n / E8), true);
    }
    put(eight_digits(n % E8), n < E8);
    length
}

impl<T: Integer> Print for T {
    #[inline(always)]
    fn print(&self, out: &mut Writer) {
        let Ok(magnitude) = self.magnitude().try_into() else {
            return write!(out, "{self}");
        };
        let sign = usize::from(*self < T::cast(0));
        out.fill(|room| {
            room[0] = b'-';
            sign + write_decimal(&mut room[sign..], magnitude)
        });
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
