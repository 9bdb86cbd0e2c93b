//! The steps that work on many bytes at once: finding stops, and reading and writing digits.
//!
//! Each has a version for x86-64 and a portable one.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::*;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::*;

/// The bytes that are loaded to read a token. They end where it does.
pub(crate) const WINDOW: usize = 32;

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    /// Fills `bitmap` with a bit for each byte, set if that is at most a space, or is not ASCII.
    /// Returns how many of those bytes are line breaks. The bitmap is for a multiple of 64 bytes.
    pub fn mark_stops(bytes: &[u8], bitmap: &mut [u8]) -> usize {
        for (bits, eight) in bitmap.iter_mut().zip(bytes.chunks_exact(8)) {
            *bits = eight.iter().rfold(0, |bits, &byte| 2 * bits + u8::from(byte as i8 <= 32));
        }
        bytes[..8 * bitmap.len()].iter().filter(|&&byte| byte == b'\n').count()
    }

    /// The value of the last `count` bytes, if they are digits and it is below 1844 × 10^16, which
    /// is nearly all of `u64`. They are ASCII, and at most 20 if `wide`, else at most 16.
    #[inline]
    pub fn decimal(window: &[u8], count: usize, _wide: bool) -> Option<u64> {
        window[32 - count..].iter().try_fold(0, |value, &byte| {
            let digit = char::from(byte).to_digit(10)?;
            (value < 1844 * 10u64.pow(15)).then(|| value * 10 + u64::from(digit))
        })
    }

    /// Eight digits of each number: a byte each, with the first in the lowest.
    #[inline]
    pub fn sixteen_digits(first: u64, second: u64) -> u128 {
        let digit = |i: usize| [first, second][i / 8] / 10u64.pow(7 - i as u32 % 8) % 10;
        u128::from_le_bytes(std::array::from_fn(|i| digit(i) as u8))
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    pub fn mark_stops(bytes: &[u8], bitmap: &mut [u8]) -> usize {
        // SAFETY: every x86-64 processor has SSE2, and a vector is as valid as two integers.
        unsafe {
            let zero = _mm_setzero_si128();
            let mut lines = zero;
            for (bits, block) in bitmap.chunks_exact_mut(8).zip(bytes.chunks_exact(64)) {
                let mut breaks = zero;
                for (bits, part) in bits.chunks_mut(2).zip(block.chunks(16).map(load)) {
                    // The comparison is signed, so bytes that are not ASCII count as low too.
                    let stops = _mm_movemask_epi8(_mm_cmplt_epi8(part, _mm_set1_epi8(33))) as u16;
                    bits.copy_from_slice(&stops.to_le_bytes());
                    // A byte that is equal gives -1.
                    breaks = _mm_sub_epi8(breaks, _mm_cmpeq_epi8(part, _mm_set1_epi8(10)));
                }
                // This adds up the bytes of each half.
                lines = _mm_add_epi64(lines, _mm_sad_epu8(breaks, zero));
            }
            transmute::<__m128i, [usize; 2]>(lines).iter().sum()
        }
    }

    #[inline]
    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: the slice is checked to hold the 16 bytes, and the load may be unaligned.
        unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
    }

    /// As the portable `decimal`, but with no loop over the digits.
    #[inline(always)]
    pub fn decimal(window: &[u8], count: usize, wide: bool) -> Option<u64> {
        // SAFETY: every x86-64 processor has SSE2, and any integers are valid as bytes.
        unsafe {
            // From index `count` on, this has a zero for each byte that is before the digits.
            let keep: &[u8; 64] = transmute(&[0u128, 0, !0, !0]);
            let digits = |at: usize| {
                let values = _mm_xor_si128(load(&window[at..]), _mm_set1_epi8(48));
                _mm_and_si128(values, load(&keep[count + at..]))
            };
            let high = if wide { digits(0) } else { _mm_setzero_si128() };
            let low = digits(16);
            if _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_max_epu8(high, low), _mm_set1_epi8(9))) != 0 {
                return None;
            }
            // Neighbours merge into numbers of 2, 4 and 8 digits.
            let fours = |ones| {
                let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(0x0a01)), 8);
                _mm_madd_epi16(twos, _mm_set1_epi32(0x1_0064))
            };
            let top = _mm_extract_epi16(fours(high), 6) as u64;
            let eights = _mm_madd_epi16(_mm_packs_epi32(fours(low), low), _mm_set1_epi32(0x1_2710));
            let eights = _mm_cvtsi128_si64(eights) as u64;
            let rest = u64::from(eights as u32) * 100_000_000 + (eights >> 32);
            (top < 1844).then(|| top * 10u64.pow(16) + rest)
        }
    }

    #[inline(always)]
    pub fn sixteen_digits(first: u64, second: u64) -> u128 {
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            // Each step splits every number in two. A product and a shift stand for a division.
            let eights = _mm_set_epi64x(second as i64, first as i64);
            let high = _mm_srli_epi64(_mm_mul_epu32(eights, _mm_set1_epi64x(109_951_163)), 40);
            let low = _mm_sub_epi64(eights, _mm_mul_epu32(high, _mm_set1_epi64x(10_000)));
            let fours = _mm_or_si128(high, _mm_slli_epi64(low, 32));
            let high = _mm_srli_epi16(_mm_mulhi_epu16(fours, _mm_set1_epi16(5243)), 3);
            let low = _mm_sub_epi16(fours, _mm_mullo_epi16(high, _mm_set1_epi16(100)));
            let twos = _mm_or_si128(high, _mm_slli_epi32(low, 16));
            let high = _mm_mulhi_epu16(twos, _mm_set1_epi16(6554));
            let low = _mm_sub_epi16(twos, _mm_mullo_epi16(high, _mm_set1_epi16(10)));
            transmute(_mm_or_si128(high, _mm_slli_epi16(low, 8)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_versions_find_every_stop_and_nothing_else() {
        for byte in 0..=255u8 {
            for at in 0..64 {
                let mut block = [b'x'; 64];
                block[at] = byte;
                for mark in [mark_stops, portable::mark_stops] {
                    let mut bitmap = [u8::MAX; 8];
                    assert_eq!(mark(&block, &mut bitmap), usize::from(byte == b'\n'));
                    assert_eq!(bitmap, (u64::from(!(33..128).contains(&byte)) << at).to_le_bytes());
                }
            }
        }
    }

    #[test]
    fn both_versions_write_digits_as_std_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        const E8: u64 = 100_000_000;
        let each_group = (0..10_000).map(|four| four * 1_0001_0001_0001);
        for n in each_group.chain((0..50_000).map(|_| rng.u64(..10u64.pow(16)))) {
            for digits in [sixteen_digits, portable::sixteen_digits].map(|f| f(n / E8, n % E8)) {
                assert_eq!(digits.to_le_bytes().map(|d| d + b'0'), format!("{n:016}").as_bytes());
            }
        }
    }

    #[test]
    fn both_versions_read_digits_as_std_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let mut window = [0; 32].map(|_| rng.u8(b'0'..=b'9'));
            window[..rng.usize(..32)].fill(b'0');
            window[rng.usize(..32)] = rng.u8(..128);
            let count = rng.usize(1..=20);
            let text = String::from_utf8_lossy(&window[32 - count..]);
            let fits = |&n: &u64| n < 1844 * 10u64.pow(16) && !text.starts_with('+');
            let expected = text.parse().ok().filter(fits);
            let wide = count > 16 || rng.bool();
            assert_eq!(decimal(&window, count, wide), expected, "{text}");
            assert_eq!(portable::decimal(&window, count, wide), expected, "{text}");
        }
    }
}
