//! Random dice.

use fastrand::Rng;

/// Ten rolls of at most `size`: sizes from 5 up use the whole die.
///
/// Most games open with a streak of the highest roll. Fives send piece after piece down the same
/// short cut and on to the goal, where the rare mistakes show; even dice almost never do.
pub fn dice(rng: &mut Rng, size: u8) -> [u8; 10] {
    let (highest, streak) = (size.min(5), rng.usize(0..8));
    std::array::from_fn(|turn| if turn < streak { highest } else { rng.u8(1..=highest) })
}
