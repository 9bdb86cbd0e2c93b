//! The solver against the naive twin.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[path = "../examples/support/mod.rs"]
mod support;

use itertools::iproduct;
use support::{generate, twin};

fn assert_agrees(board: &twin::Board) {
    let mut stepped = board.clone();
    solution::Solution::game_of_life(&mut stepped);
    assert_eq!(stepped, twin::step(board), "{board:?}");
}

#[test]
fn every_board_of_up_to_20_cells_agrees_with_the_twin() {
    for (height, width) in iproduct!(1..=20, 1..=20).filter(|(height, width)| height * width <= 20)
    {
        let mut board = vec![vec![0; width]; height];
        for bits in 0..1 << (height * width) {
            for (i, cell) in board.iter_mut().flatten().enumerate() {
                *cell = (bits >> i) & 1;
            }
            assert_agrees(&board);
        }
    }
}

/// Vectorised loops end differently at each width round a multiple of 4, 8, 16 and so on.
#[test]
fn random_boards_of_awkward_widths_agree_with_the_twin() {
    let mut rng = fastrand::Rng::with_seed(1);
    let widths = (1..=130).chain([255, 256, 257, 1023, 1024, 1025, 4999, 5000]);
    for (width, height) in iproduct!(widths, [1, 2, 3, 4, 7, 25, 64]) {
        assert_agrees(&generate::board(&mut rng, height, width));
    }
}
