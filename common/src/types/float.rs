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

/// The number that `text` holds after its first window, if it is as plain as `-12.5` and has at most 15
/// digits. An `f64` holds those digits exactly, and the power of ten too, so the division is the
/// only step that rounds.
#[inline(always)]
fn parse(text: &[u8]) -> Option<f64> {
    let is_negative = *text.get(WINDOW)? == b'-';
    let start = WINDOW + usize::from(is_negative);
    if text.len() - start > 16 {
        return None;
    }
    let point = (start..text.len()).rfind(|&at| text[at] == b'.').unwrap_or(text.len());
    let (whole, decimals) = (point - start, text.len().saturating_sub(point + 1));
    if !(1..=15).contains(&(whole + decimals)) {
        return None;
    }
    let digits = |end: usize, count: usize| simd::decimal(&text[end - WINDOW..end], count, false);
    let unit = POWERS_OF_TEN[decimals];
    let size = (digits(point, whole)? * unit + digits(text.len(), decimals)?) as f64 / unit as f64;
    // The sign is the top bit. Setting it spares a branch that is hard to guess.
    Some(f64::from_bits(size.to_bits() | (u64::from(is_negative) << 63)))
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
