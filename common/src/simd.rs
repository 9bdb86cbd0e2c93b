//! The two steps that look at many bytes at once: finding spaces, and adding up digits.
//!
//! Each has a version for x86-64 and a portable one.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use portable::{decimal, find_spaces};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{decimal, find_spaces};

/// The bytes that are searched for spaces in one step: one for each bit of a `u64`.
pub(crate) const BLOCK: usize = 64;

/// The 32 bytes that end where a token does.
pub(crate) type Window = [u8; 32];

/// Room for the positions of spaces.
pub(crate) type Spaces = [u32; 512];

/// Lists the spaces of `bytes` from position `at` on, in whole blocks, while there is room.
/// Returns how many it found. Bit `i` of a block's `mask` is set if its byte `i` is a space.
#[inline(always)]
fn list(bytes: &[u8], at: &mut usize, spaces: &mut Spaces, mask: impl Fn(&[u8]) -> u64) -> usize {
    let mut count = 0;
    for block in bytes[*at..].chunks_exact(BLOCK) {
        let Some(room) = spaces.get_mut(count..count + BLOCK) else { break };
        let mut bits = mask(block);
        count += bits.count_ones() as usize;
        // Eight at a time, even if fewer are left: the processor could not guess where an exact
        // loop ends. The next block overwrites the extra ones.
        for eight in room.chunks_exact_mut(8) {
            for space in eight {
                *space = *at as u32 + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
        *at += BLOCK;
    }
    count
}

mod portable {
    pub fn find_spaces(bytes: &[u8], at: &mut usize, spaces: &mut super::Spaces) -> usize {
        super::list(bytes, at, spaces, |block| {
            let flags: [u8; 64] = std::array::from_fn(|i| block[i].is_ascii_whitespace().into());
            flags.rchunks(8).fold(0, |mask, eight| {
                // The product gathers the low bit of each byte in its top byte.
                let eight = u64::from_le_bytes(eight.try_into().unwrap());
                (mask << 8) | (eight.wrapping_mul(0x0102_0408_1020_4080) >> 56)
            })
        })
    }

    /// The value of the last `count` bytes, if they are digits and it is below 1844 × 10^16, which
    /// is nearly all of `u64`. `count` is at most 32 if `wide`, else at most 16.
    #[cfg(any(test, not(target_arch = "x86_64")))]
    #[inline]
    pub fn decimal(window: &super::Window, count: usize, _wide: bool) -> Option<u64> {
        window[32 - count..].iter().try_fold(0, |value, &byte| {
            let digit = char::from(byte).to_digit(10)?;
            (value < 1844 * 10u64.pow(15)).then(|| value * 10 + u64::from(digit))
        })
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use super::{Spaces, Window};
    use std::arch::x86_64::*;

    pub fn find_spaces(bytes: &[u8], at: &mut usize, spaces: &mut Spaces) -> usize {
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
            // SAFETY: the processor has just been found to have both.
            unsafe { with_avx2(bytes, at, spaces) }
        } else {
            super::portable::find_spaces(bytes, at, spaces)
        }
    }

    #[target_feature(enable = "avx2,bmi1")]
    unsafe fn with_avx2(bytes: &[u8], at: &mut usize, spaces: &mut Spaces) -> usize {
        // SAFETY: the caller vouches for AVX2, and each load takes one half of a block.
        unsafe {
            // Each whitespace byte stands at the index of its own low four bits.
            let table = _mm256_broadcastsi128_si256(load(b" \0\0\0\0\0\0\0\0\t\n\0\x0c\r\0\0"));
            super::list(bytes, at, spaces, |block| {
                let mut mask = 0;
                for start in [0, 32] {
                    let half = _mm256_loadu_si256(block[start..].as_ptr().cast());
                    let found = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, half), half);
                    mask |= u64::from(_mm256_movemask_epi8(found) as u32) << start;
                }
                mask
            })
        }
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: the slice is checked to hold the 16 bytes, and the load may be unaligned.
        unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
    }

    /// As the portable `decimal`, but with no loop over the digits.
    #[inline(always)]
    pub fn decimal(window: &Window, count: usize, wide: bool) -> Option<u64> {
        // From index `count` on, this has a zero for each byte that is before the digits.
        const KEEP: &[u8; 64] = &{
            let (mut keep, mut at) = ([0; 64], 32);
            while at < 64 {
                keep[at] = 255;
                at += 1;
            }
            keep
        };
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            let digits = |at: usize| {
                let values = _mm_xor_si128(load(&window[at..]), _mm_set1_epi8(48));
                _mm_and_si128(values, load(&KEEP[count + at..]))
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
    fn both_versions_find_every_space_and_nothing_else() {
        let mut rng = fastrand::Rng::with_seed(1);
        for percent in 0..=100 {
            let mut byte = |_| if rng.u8(..100) < percent { b' ' } else { rng.u8(..) };
            let bytes: Vec<u8> = (0..1 + 40 * BLOCK).map(&mut byte).collect();
            let is_space = |&at: &u32| bytes[at as usize].is_ascii_whitespace();
            let expected: Vec<u32> = (1..bytes.len() as u32).filter(is_space).collect();
            for find in [find_spaces, portable::find_spaces] {
                let (mut at, mut spaces, mut found) = (1, [0; 512], Vec::new());
                while at < bytes.len() {
                    let count = find(&bytes, &mut at, &mut spaces);
                    found.extend_from_slice(&spaces[..count]);
                }
                assert_eq!(found, expected);
            }
        }
    }

    #[test]
    fn both_versions_read_digits_as_std_does() {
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
