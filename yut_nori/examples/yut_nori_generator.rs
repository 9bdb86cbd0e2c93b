//! `SEED SIZE`: prints ten rolls. `SIZE` widens their range, from only ones to the whole die.

mod support;

use common::{Ranged, Reader, Writer};
use itertools::Itertools;
use proconio::input;
use support::generate;

fn main() {
    let arguments = std::env::args().skip(1).join(" ");
    let mut reader = Reader::new(arguments.as_bytes());
    input! {
        from &mut reader,
        seed: with Ranged::new("the argument SEED", 0..=u64::MAX),
        size: with Ranged::new("the argument SIZE", 1..=100u8),
    }
    reader.finish();

    let dice = generate::dice(&mut fastrand::Rng::with_seed(seed), size);
    Writer::stdout().row(&dice);
}
