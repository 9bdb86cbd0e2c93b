//! Integers to and from decimal text.

use crate::simd::{self, WINDOW};
use crate::writer::{Print, Writer};
use std::fmt::Display;
use std::str::FromStr;

/// How many one-digit cells of a row are read or printed at once.
pub(super) const RUN: usize = 16;

/// The primitive integer types.
pub trait Integer: Copy + Ord + Display + FromStr + 'static {
    #[doc(hidden)]
    const MIN: Self;
    #[doc(hidden)]
    const MAX: Self;
    /// As `n as Self`.
    #[doc(hidden)]
    fn cast(n: i128) -> Self;
    #[doc(hidden)]
    fn magnitude(self) -> u128;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const MIN: Self = <$type>::MIN;
            const MAX: Self = <$type>::MAX;

            #[inline]
            fn cast(n: i128) -> Self {
                n as Self
            }

            #[inline]
            fn magnitude(self) -> u128 {
                self.abs_diff(0) as u128
            }
        }

        impl Print for $type {
            #[inline(always)]
            fn print(&self, out: &mut Writer) {
                out.0.fill(|room| write(*self, room));
            }

            fn print_each(items: &[Self], separator: u8, out: &mut Writer) {
                write_each(items, separator, out);
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The integer that `text` holds after its first window. `None` for what is wrong, and also for
/// what is rare: `+5`, `T::MIN`, many leading zeros, and more than 64 bits.
#[inline(always)]
pub(super) fn parse<T: Integer>(text: &[u8]) -> Option<T> {
    let window = &text[text.len() - WINDOW..];
    let is_negative = (*text.get(WINDOW)? == b'-') & (T::MIN < T::cast(0));
    let digits = text.len() - WINDOW - usize::from(is_negative);
    let is_wide = std::mem::size_of::<T>() > 4;
    if !(1..=if is_wide { 20 } else { 16 }).contains(&digits) {
        return None;
    }
    let size = i128::from(simd::decimal(window, digits, is_wide)?);
    (size as u128 <= T::MAX.magnitude()).then(|| T::cast(if is_negative { -size } else { size }))
}

/// The digits of each number below 10,000: a byte each, with the first in the lowest.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 1);
    while n < 10_000 {
        table[n] = (table[n / 10] >> 8) | ((n as u32 % 10) << 24);
        n += 1;
    }
    table
};

/// Writes `n` at the start of `room`, and returns how many digits it has.
#[inline(always)]
pub(super) fn write_digits(n: u64, room: &mut [u8]) -> usize {
    const E8: u64 = 100_000_000;
    const ZEROS: u128 = u128::from_le_bytes([b'0'; 16]);
    // A shift drops the leading zeros, with no branch on how many there are.
    let mut write_short = |n: u64| {
        let digits = FOUR_DIGITS[n as usize];
        let zeros = (digits | (1 << 24)).trailing_zeros() as usize / 8;
        room[..4].copy_from_slice(&((digits >> (8 * zeros)) | ZEROS as u32).to_le_bytes());
        4 - zeros
    };
    if n < 10_000 {
        write_short(n)
    } else if n < E8 * E8 {
        let digits = simd::sixteen_digits(n / E8, n % E8);
        let zeros = digits.trailing_zeros() as usize / 8;
        room[..16].copy_from_slice(&((digits >> (8 * zeros)) | ZEROS).to_le_bytes());
        16 - zeros
    } else {
        let top = n / (E8 * E8);
        let digits = simd::sixteen_digits(n / E8 - top * E8, n % E8);
        let length = write_short(top);
        room[length..length + 16].copy_from_slice(&digits.to_le_bytes().map(|digit| digit | b'0'));
        length + 16
    }
}

/// Writes `value` at the start of `room`, and returns its length.
#[inline(always)]
fn write<T: Integer>(value: T, room: &mut [u8]) -> usize {
    let Ok(magnitude) = u64::try_from(value.magnitude()) else {
        let text = value.to_string();
        room[..text.len()].copy_from_slice(text.as_bytes());
        return text.len();
    };
    // The sign is always written, and the digits overwrite it if it is not wanted.
    room[0] = b'-';
    let sign = usize::from(value < T::cast(0));
    sign + write_digits(magnitude, &mut room[sign..])
}

/// Prints `separator` after each item.
fn write_each<T: Integer>(items: &[T], separator: u8, out: &mut Writer) {
    let is_digit = |n: &T| (T::cast(0)..=T::cast(9)).contains(n);
    let is_board = items.first().is_some_and(is_digit);
    for run in items.chunks(RUN) {
        out.fill(|room| match <&[T; RUN]>::try_from(run) {
            // Boards are mostly single digits, and the compiler turns these into text all at once.
            Ok(run) if is_board && run.iter().fold(true, |all, n| all & is_digit(n)) => {
                for (pair, n) in room.chunks_exact_mut(2).zip(run) {
                    let text = u16::from_le_bytes([b'0', separator]) | n.magnitude() as u16;
                    pair.copy_from_slice(&text.to_le_bytes());
                }
                2 * RUN
            }
            _ => run.iter().fold(0, |at, &n| {
                let room = &mut room[at..at + 48];
                let length = write(n, room);
                room[length] = separator;
                at + length + 1
            }),
        });
    }
}
