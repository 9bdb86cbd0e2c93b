//! Floats to and from decimal text. The results are std's, to the last bit and digit.

use crate::reader::{Reader, Scan};
use crate::simd::{self, WINDOW};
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
        reader.short_token(parse).unwrap_or_else(|| reader.any_number(&"a number", |_| true))
    }
}

impl Scan for f32 {
    #[inline]
    fn scan(reader: &mut Reader) -> Self {
        reader.parse("a number")
    }
}

/// The number that `text` holds after its first window, if it is as plain as `-12.5` and has at
/// most 19 digits. Without the point, those fit a `u64`.
#[inline(always)]
fn parse(text: &[u8]) -> Option<f64> {
    let is_negative = *text.get(WINDOW)? == b'-';
    let number = &text[WINDOW + usize::from(is_negative)..];
    let point = number.iter().position(|&byte| byte == b'.').unwrap_or(number.len());
    let decimals = number.len().saturating_sub(point + 1);
    if !(1..=19).contains(&(point + decimals)) {
        return None;
    }
    let digits = |end: usize, count: usize| simd::decimal(&text[end - WINDOW..end], count, true);
    let whole = digits(text.len() - number.len() + point, point)?;
    let unit = POWERS_OF_TEN[decimals];
    let size = quotient(whole * unit + digits(text.len(), decimals)?, unit);
    // The sign is the top bit. Setting it spares a branch that is hard to guess.
    Some(f64::from_bits(size.to_bits() | (u64::from(is_negative) << 63)))
}

/// The `f64` nearest to `above / below`, where `below` is a power of ten.
#[inline(always)]
fn quotient(above: u64, below: u64) -> f64 {
    // An `f64` holds 15 digits exactly, and the power of ten too, so only its division rounds.
    if above < POWERS_OF_TEN[15] {
        return above as f64 / below as f64;
    }
    // These shifts give a quotient of 62 or 63 bits, where an `f64` keeps 53.
    let (up, down) = (above.leading_zeros() + 62, below.leading_zeros());
    let (above, below) = (u128::from(above) << up, u128::from(below << down));
    // With a remainder, what looks like a tie is more than half. The lowest bit says so.
    let bits = (above / below) as i64 | i64::from(above % below != 0);
    // The cast is the only step that rounds. The power of two undoes the shifts.
    bits as f64 * f64::from_bits(u64::from(1023 + down - up) << 52)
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
