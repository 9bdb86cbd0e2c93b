//! Random boards.

use super::twin::Board;
use fastrand::Rng;

/// A board of any density from sparse to crowded.
pub fn board(rng: &mut Rng, height: usize, width: usize) -> Board {
    let percent_alive = rng.u8(10..=90);
    let mut cell = |_| i32::from(rng.u8(..100) < percent_alive);
    (0..height).map(|_| (0..width).map(&mut cell).collect()).collect()
}
