//! `SEED SIZE`: prints ten rolls. `SIZE` widens their range, from only ones to the whole die.

mod support;

use itertools::Itertools;
use support::generate;

fn main() {
    let arguments = std::env::args().skip(1).join(" ");
    let mut reader = common::Reader::new(arguments.as_bytes());
    let seed = reader.ranged("the argument SEED", 0..=u64::MAX);
    let size: u8 = reader.ranged("the argument SIZE", 1..=100);
    reader.finish();

    let dice = generate::dice(&mut fastrand::Rng::with_seed(seed), size);
    common::Writer::stdout().row(&dice);
}
