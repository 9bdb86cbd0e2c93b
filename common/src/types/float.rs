//! Floats to and from decimal text. The results are std's, to the last bit and digit.

use crate::reader::{Reader, Scan};
use crate::simd::{self, Window};
use crate::writer::{Print, Writer};

const POWERS_OF_TEN: [u64; 20] = {
    let (mut powers, mut exponent) = ([1; 20], 1);
    while exponent < 20 {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

impl Scan for f64 {
    #[inline]
    fn scan(reader: &mut Reader) -> Self {
        reader.number(&"a number", parse, |_| true)
    }
}

impl Scan for f32 {
    #[inline]
    fn scan(reader: &mut Reader) -> Self {
        reader.parse("a number")
    }
}

/// The number in the last `length` bytes of `window`, if it is as plain as `-12.5` and has at most
/// 15 digits. An `f64` holds those digits exactly, and the power of ten too, so the division is
/// the only step that rounds.
#[inline(always)]
fn parse(window: &Window, length: usize) -> Option<f64> {
    const ONES: u128 = u128::MAX / 255;
    if !(1..=17).contains(&length) {
        return None;
    }
    let is_negative = window[32 - length] == b'-';
    let length = length - usize::from(is_negative);
    // The last byte of the token is the lowest here. Digits have the bit 0x10, and `.` has not.
    let text = u128::from_be_bytes(window[16..].try_into().unwrap());
    let decimals = (!text & (ONES * 0x10)).trailing_zeros() as usize / 8;
    let (text, digits, decimals) =
        if decimals < length && decimals < 16 && window[31 - decimals] == b'.' {
            let whole = u128::MAX << (8 * decimals);
            ((text & !whole) | ((text >> 8) & whole), length - 1, decimals)
        } else {
            (text, length, 0)
        };
    if !(1..=15).contains(&digits) {
        return None;
    }
    let mut window = [0; 32];
    window[16..].copy_from_slice(&text.to_be_bytes());
    let value = simd::decimal(&window, digits, false)? as i64 as f64
        / POWERS_OF_TEN[decimals] as i64 as f64;
    Some(f64::from_bits(value.to_bits() | (u64::from(is_negative) << 63)))
}

impl Print for f64 {
    fn print(&self, out: &mut Writer) {
        write!(out, "{self}");
    }
}

impl Print for f32 {
    fn print(&self, out: &mut Writer) {
        write!(out, "{self}");
    }
}

/// A float with a fixed number of decimals: `Decimals(x, 9)` prints as `{x:.9}` does, but faster.
#[derive(Clone, Copy, Debug)]
pub struct Decimals(pub f64, pub usize);

impl Print for Decimals {
    #[inline]
    fn print(&self, out: &mut Writer) {
        let Self(value, places) = *self;
        // An `f64` of ordinary size is exactly `mantissa / 2^shift`.
        let mantissa = (value.to_bits() & ((1 << 52) - 1)) | (1 << 52);
        let shift = 1075 - ((value.to_bits() >> 52) & 0x7ff) as i32;
        if !(1..=18).contains(&places) || !(1..=127).contains(&shift) {
            return write!(out, "{value:.places$}");
        }
        let (mantissa, unit) = (u128::from(mantissa), POWERS_OF_TEN[places]);
        let below_one = (1 << shift) - 1;
        let scaled = (mantissa & below_one) * u128::from(unit);
        // Round to the nearest, and a tie to the even one.
        let fraction = ((scaled + (below_one >> 1) + ((scaled >> shift) & 1)) >> shift) as u64;
        let carries = fraction == unit;
        out.fill(|room| {
            room[0] = b'-';
            usize::from(value < 0.0)
        });
        out.print((mantissa >> shift) as u64 + u64::from(carries));
        // A 1 before the decimals keeps their leading zeros, and then gives way to the point.
        out.fill(|room| {
            let length =
                super::integer::write_digits(if carries { unit } else { unit + fraction }, room);
            room[0] = b'.';
            length
        });
    }
}
