//! The two steps that look at many bytes at once: for x86-64, and in portable twins.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::{decimal, mark_spaces};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{decimal, mark_spaces};

mod portable {
    /// Adds a mask for each 64 bytes, in which bit `i` is set if byte `i` is ASCII whitespace.
    pub fn mark_spaces(bytes: &[u8], masks: &mut Vec<u64>) {
        masks.extend(bytes.chunks_exact(64).map(|block| {
            let flags: [u8; 64] = std::array::from_fn(|i| block[i].is_ascii_whitespace().into());
            flags.rchunks(8).fold(0, |mask, eight| {
                // The product gathers the low bit of each byte in its top byte.
                let eight = u64::from_le_bytes(eight.try_into().unwrap());
                (mask << 8) | (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56)
            })
        }));
    }

    /// The value of the last `count` bytes, if they are digits and it is below 1844 × 10^16, which
    /// is nearly all of `u64`. `count` is at most 32 if `wide`, else at most 16.
    #[cfg(any(test, not(target_arch = "x86_64")))]
    #[inline]
    pub fn decimal(window: &[u8; 32], count: usize, _wide: bool) -> Option<u64> {
        window[32 - count..].iter().try_fold(0u64, |value, &byte| {
            let digit = char::from(byte).to_digit(10)?;
            (value < 1844 * 10u64.pow(15)).then(|| value * 10 + u64::from(digit))
        })
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;

    pub fn mark_spaces(bytes: &[u8], masks: &mut Vec<u64>) {
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been found to have AVX2.
            unsafe { with_avx2(bytes, masks) }
        } else {
            super::portable::mark_spaces(bytes, masks);
        }
    }

    #[target_feature(enable = "avx2")]
    unsafe fn with_avx2(bytes: &[u8], masks: &mut Vec<u64>) {
        // Each whitespace byte stands at the index of its own low four bits.
        let table = load(b" \0\0\0\0\0\0\0\0\t\n\0\x0c\r\0\0");
        let known = masks.len();
        masks.resize(known + bytes.len() / 64, 0);
        // Plain loops: before Rust 1.86, a closure would be compiled without AVX2.
        for (mask, block) in masks[known..].iter_mut().zip(bytes.chunks_exact(64)) {
            for at in [0, 32] {
                // SAFETY: the caller vouches for AVX2, and the load takes one half of the block.
                let spaces = unsafe {
                    let half = _mm256_loadu_si256(block[at..].as_ptr().cast());
                    let looked_up = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), half);
                    _mm256_movemask_epi8(_mm256_cmpeq_epi8(looked_up, half))
                };
                *mask |= u64::from(spaces as u32) << at;
            }
        }
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: the slice is checked to hold the 16 bytes, and the load may be unaligned.
        unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn decimal(window: &[u8; 32], count: usize, wide: bool) -> Option<u64> {
        let keep = [[0; 32], [255; 32]].as_flattened();
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            let digits = |at: usize| {
                let values = _mm_xor_si128(load(&window[at..]), _mm_set1_epi8(48));
                _mm_and_si128(values, load(&keep[count + at..]))
            };
            let high = if wide { digits(0) } else { _mm_setzero_si128() };
            let low = digits(16);
            // A byte above 9 gets its top bit set.
            if _mm_movemask_epi8(_mm_adds_epu8(_mm_max_epu8(high, low), _mm_set1_epi8(118))) != 0 {
                return None;
            }
            // Neighbours merge into numbers of 2, 4 and 8 digits.
            let fours = |ones| {
                let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(0x0a01)), 8);
                _mm_madd_epi16(twos, _mm_set1_epi32(0x1_0064))
            };
            let fours = _mm_packs_epi32(fours(low), fours(high));
            let eights = _mm_madd_epi16(fours, _mm_set1_epi32(0x1_2710));
            let [low, high]: [u64; 2] = std::mem::transmute(eights);
            let low = u64::from(low as u32) * 100_000_000 + (low >> 32);
            let high = if wide { high.rotate_left(32) } else { 0 };
            (high < 1844).then(|| high * 10u64.pow(16) + low)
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
                let mut masks = Vec::new();
                mark_spaces(&block, &mut masks);
                portable::mark_spaces(&block, &mut masks);
                assert_eq!(masks, [expected; 2]);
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
            let fits = |&n: &u64| n < 1844 * 10u64.pow(16) && !text.starts_with('+');
            let expected = text.parse().ok().filter(fits);
            let wide = count > 16 || rng.bool();
            assert_eq!(decimal(&window, count, wide), expected, "{text}");
            assert_eq!(portable::decimal(&window, count, wide), expected, "{text}");
        }
    }
}
