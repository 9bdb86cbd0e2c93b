//! Integers to and from decimal text.

use crate::simd::{self, Window};
use crate::writer::{Print, Writer};
use std::fmt::Display;
use std::str::FromStr;

/// How many one-digit cells of a row are read or printed at once.
pub(super) const RUN: usize = 16;

/// The primitive integer types.
pub trait Integer: Copy + Ord + Display + FromStr + Print + 'static {
    #[doc(hidden)]
    const MIN: Self;
    #[doc(hidden)]
    const MAX: Self;
    #[doc(hidden)]
    fn from_parts(is_negative: bool, magnitude: u64) -> Self;
    #[doc(hidden)]
    fn magnitude(self) -> u128;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const MIN: Self = <$type>::MIN;
            const MAX: Self = <$type>::MAX;

            #[inline(always)]
            fn from_parts(is_negative: bool, magnitude: u64) -> Self {
                if is_negative { (magnitude as Self).wrapping_neg() } else { magnitude as Self }
            }

            #[inline(always)]
            fn magnitude(self) -> u128 {
                self.abs_diff(0) as u128
            }
        }

        impl Print for $type {
            #[inline(always)]
            fn print(&self, out: &mut Writer) {
                print(*self, out);
            }

            fn print_each(items: &[Self], separator: u8, out: &mut Writer) {
                print_each(items, separator, out);
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

#[inline(always)]
pub(super) fn small<T: Integer>(value: u16) -> T {
    T::from_parts(false, value.into())
}

/// The integer in the last `length` bytes of `window`. `None` for what is wrong, and also for what
/// is rare: `+5`, `T::MIN`, and more than 64 bits.
#[inline(always)]
pub(super) fn parse<T: Integer>(window: &Window, length: usize) -> Option<T> {
    let is_wide = std::mem::size_of::<T>() > 4;
    if !(1..=if is_wide { 32 } else { 16 }).contains(&length) {
        return None;
    }
    let is_negative = (window[32 - length] == b'-') & (T::MIN < small(0));
    let digits = length - usize::from(is_negative);
    let magnitude = simd::decimal(window, digits, is_wide)?;
    let fits = digits > 0 && u128::from(magnitude) <= T::MAX.magnitude();
    fits.then(|| T::from_parts(is_negative, magnitude))
}

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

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

/// Writes `n` at the start of `room`, and returns how many digits it has.
#[inline(always)]
pub(super) fn write_digits(n: u64, room: &mut [u8]) -> usize {
    const E8: u64 = 100_000_000;
    let four = |n: u32| u64::from(FOURS[n as usize]);
    let eight = |n: u64| four(n as u32 / 10_000) | (four(n as u32 % 10_000) << 32);
    let mut length = 0;
    // Adds `width` digits. Those that lead the number lose their zeros, except the last.
    let mut put = |digits: u64, width: usize, leads: bool| {
        let zeros = ((digits ^ ZEROS) | (1 << (8 * width - 8))).trailing_zeros() as usize / 8;
        let zeros = if leads { zeros } else { 0 };
        room[length..length + 8].copy_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
        length += width - zeros;
    };
    let (top, upper) = (n / (E8 * E8), n / E8);
    if n < E8 {
        put(eight(n), 8, true);
    } else if n < E8 * E8 {
        put(eight(upper), 8, true);
        put(eight(n % E8), 8, false);
    } else {
        put(four(top as u32), 4, true);
        put(eight(upper - top * E8), 8, false);
        put(eight(n % E8), 8, false);
    }
    length
}

#[inline(always)]
fn print<T: Integer>(value: T, out: &mut Writer) {
    let Ok(magnitude) = u64::try_from(value.magnitude()) else {
        return write!(out, "{value}");
    };
    out.fill(|room| {
        // The sign is always written, and the digits overwrite it if it is not wanted.
        room[0] = b'-';
        let sign = usize::from(value < small(0));
        sign + write_digits(magnitude, &mut room[sign..])
    });
}

/// Boards are mostly single digits, and the compiler turns a whole run of them into text at once.
fn print_each<T: Integer>(items: &[T], separator: u8, out: &mut Writer) {
    let is_digit = |n: &T| (small(0)..=small(9)).contains(n);
    for run in items.chunks(RUN) {
        match <&[T; RUN]>::try_from(run) {
            Ok(run) if run.iter().fold(true, |all, n| all & is_digit(n)) => out.fill(|room| {
                for (pair, n) in room.chunks_exact_mut(2).zip(run) {
                    let text = u16::from_le_bytes([b'0', separator]) | n.magnitude() as u16;
                    pair.copy_from_slice(&text.to_le_bytes());
                }
                2 * RUN
            }),
            _ => run.iter().for_each(|&n| {
                print(n, out);
                out.byte(separator);
            }),
        }
    }
}
