//! The crate as its users see it: seeded comparisons with std, and real processes for errors.

mod boards;
mod errors;
mod leetcode;
mod literals;
mod reading;
mod writing;

use common::Reader;
use std::io::{self, Read};

/// A stream that gives at most so many bytes to each read, as a pipe may.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, self.1 as u64).read(buffer)
    }
}

/// Runs `check` on `text` cut into pieces of every size up to two masks, and of some larger ones.
fn in_pieces(text: &str, check: impl Fn(&mut Reader)) {
    for size in (1..=text.len().min(130)).chain([1000, 4096, usize::MAX]) {
        let mut reader = Reader::new(Pieces(text.as_bytes(), size));
        check(&mut reader);
        assert!(reader.at_end(), "input is left, with pieces of {size}");
    }
}

/// Joins `tokens` with the kinds of spacing that files have.
fn spaced(rng: &mut fastrand::Rng, tokens: &[impl ToString]) -> String {
    const GAPS: [&str; 8] = [" ", " ", " ", "\n", "\r\n", "\t", " \r\n\r\n  ", "\x0c"];
    let mut text = ["", "\u{feff}", "\n "][rng.usize(..3)].to_string();
    for token in tokens {
        text += &(token.to_string() + GAPS[rng.usize(..GAPS.len())]);
    }
    text.truncate(if rng.bool() { text.trim_end().len() } else { text.len() });
    text
}

/// Calls `$check` for each integer type, on its limits and on values of every length.
macro_rules! for_integers {
    ($check:expr) => {
        $crate::for_integers!($check; i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize)
    };
    ($check:expr; $($type:ty)*) => {$({
        let mut rng = fastrand::Rng::with_seed(<$type>::BITS.into());
        let mut values = vec![<$type>::MIN, <$type>::MIN + 1, <$type>::MAX - 1, <$type>::MAX];
        let powers = (0..39).map(|exponent| 10i128.pow(exponent));
        let edges = powers.flat_map(|n| [n - 1, n, -n, 1 - n]);
        values.extend(edges.filter_map(|n| n.to_string().parse::<$type>().ok()));
        values.extend((0..200).map(|_| rng.u128(..) as $type >> rng.u32(..<$type>::BITS)));
        $check(&mut rng, &values);
    })*};
}
use for_integers;
