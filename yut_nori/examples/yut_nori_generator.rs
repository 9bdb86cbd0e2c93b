//! `SEED SIZE`: prints ten rolls. `SIZE` widens their range, from only ones to the whole die.

mod support;

use itertools::Itertools;
use support::generate;

fn main() {
    let arguments = std::env::args().skip(1).collect_tuple();
    let Some((Ok(seed), Ok(size @ 1..=100))) =
        arguments.map(|(seed, size)| (seed.parse(), size.parse()))
    else {
        common::fail("expected the arguments SEED SIZE, with SIZE from 1 to 100");
    };
    let dice = generate::dice(&mut fastrand::Rng::with_seed(seed), size);
    common::Writer::stdout().row(&dice);
}
