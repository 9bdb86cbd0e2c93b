//! The two steps that look at many bytes at once: in SSE2, and in portable twins.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::{decimal, spaces};
#[cfg(target_arch = "x86_64")]
pub(crate) use sse2::{decimal, spaces};

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    /// Sets bit `i` if byte `i` is ASCII whitespace.
    #[inline]
    pub fn spaces(block: &[u8; 64]) -> u64 {
        let flags = block.map(|byte| u8::from(byte.is_ascii_whitespace()));
        flags.rchunks(8).fold(0, |mask, eight| {
            // The product gathers the low bit of each byte in its top byte.
            let eight = u64::from_le_bytes(eight.try_into().unwrap());
            (mask << 8) | (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56)
        })
    }

    /// The value of the last `count` bytes, if they are digits and it fits.
    #[inline]
    pub fn decimal(window: &[u8; 32], count: usize) -> Option<u64> {
        window[32 - count..].iter().try_fold(0u64, |value, &byte| {
            let digit = char::from(byte).to_digit(10)?;
            value.checked_mul(10)?.checked_add(digit.into())
        })
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2 {
    use std::arch::x86_64::*;

    #[inline(always)]
    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: the slice is checked to hold the 16 bytes, and the load may be unaligned.
        unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn spaces(block: &[u8; 64]) -> u64 {
        // SAFETY: every x86-64 processor has SSE2.
        block.rchunks(16).map(load).fold(0, |mask, bytes| unsafe {
            let is = |byte| _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte));
            // Bytes 9 to 13, moved to the bottom of the signed range. Of those, 11 is no space.
            let moved = _mm_add_epi8(bytes, _mm_set1_epi8(119));
            let controls = _mm_cmplt_epi8(moved, _mm_set1_epi8(-123));
            let spaces = _mm_or_si128(is(32), _mm_andnot_si128(is(11), controls));
            (mask << 16) | _mm_movemask_epi8(spaces) as u64
        })
    }

    #[inline(always)]
    pub fn decimal(window: &[u8; 32], count: usize) -> Option<u64> {
        let keep = [[0; 32], [255; 32]].as_flattened();
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            let digits = |at: usize| {
                let values = _mm_xor_si128(load(&window[at..]), _mm_set1_epi8(48));
                _mm_and_si128(values, load(&keep[count + at..]))
            };
            let (high, low) = (digits(0), digits(16));
            // A byte above 9 gets its top bit set.
            if _mm_movemask_epi8(_mm_adds_epu8(_mm_max_epu8(high, low), _mm_set1_epi8(118))) != 0 {
                return None;
            }
            // Neighbours merge into numbers of 2, 4, 8 and 16 digits.
            let fours = |ones| {
                let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(0x0a01)), 8);
                _mm_madd_epi16(twos, _mm_set1_epi32(0x1_0064))
            };
            let fours = _mm_packs_epi32(fours(high), fours(low));
            let eights = _mm_madd_epi16(fours, _mm_set1_epi32(0x1_2710));
            let upper = _mm_mul_epu32(eights, _mm_set1_epi32(100_000_000));
            let sixteens = _mm_add_epi64(upper, _mm_srli_epi64(eights, 32));
            let [high, low]: [u64; 2] = std::mem::transmute(sixteens);
            high.checked_mul(10u64.pow(16))?.checked_add(low)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_twins_find_every_space_and_nothing_else() {
        for byte in 0..=255u8 {
            for at in 0..64 {
                let mut block = [b'x'; 64];
                block[at] = byte;
                let expected = u64::from(byte.is_ascii_whitespace()) << at;
                assert_eq!(spaces(&block), expected);
                assert_eq!(portable::spaces(&block), expected);
            }
        }
    }

    #[test]
    fn both_twins_read_digits_as_std_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let mut window = [0; 32].map(|_| rng.u8(b'0'..=b'9'));
            window[..rng.usize(..32)].fill(b'0');
            window[rng.usize(..32)] = rng.u8(..);
            let count = rng.usize(1..=32);
            let text = String::from_utf8_lossy(&window[32 - count..]);
            let expected = text.parse().ok().filter(|_| !text.starts_with('+'));
            assert_eq!(decimal(&window, count), expected, "{text}");
            assert_eq!(portable::decimal(&window, count), expected, "{text}");
        }
    }
}
