//! The solver and the check of the board, against the naive twin.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[path = "../examples/support/mod.rs"]
mod support;

use itertools::Itertools;
use support::{generate, twin};

fn assert_agrees(sides: std::ops::RangeInclusive<usize>, boards: usize) {
    let mut rng = fastrand::Rng::with_seed(1);
    for side in sides.cycle().take(boards) {
        let board = generate::board(&mut rng, side);
        assert!(solution::check_blocks(&board).is_ok(), "{board:?}");
        let expected = twin::play(&mut board.clone()).len() as i32;
        assert_eq!(solution::Solution::solution(board.clone()), expected, "{board:?}");
    }
}

#[test]
fn small_boards_agree_with_the_twin() {
    assert_agrees(1..=10, 10_000);
}

/// These have rows of several times sixteen marks.
#[test]
fn large_boards_agree_with_the_twin() {
    assert_agrees(11..=70, 240);
}

#[test]
fn a_damaged_board_is_refused_just_when_the_twin_finds_an_illegal_block() {
    let mut rng = fastrand::Rng::with_seed(1);
    for side in (3..=8).cycle().take(10_000) {
        let mut board = generate::board(&mut rng, side);
        // Few numbers, so that blocks share them.
        let numbers: [i32; 12] = std::array::from_fn(|_| rng.i32(1..));
        for cell in board.iter_mut().flatten().filter(|cell| **cell != 0) {
            *cell = numbers[*cell as usize % numbers.len()];
        }
        for _ in 0..rng.u8(..3) {
            let [r, c, to_r, to_c] = [(); 4].map(|()| rng.usize(..side));
            (board[r][c], board[to_r][to_c]) = (board[to_r][to_c], board[r][c]);
        }
        let is_legal = twin::blocks(&board).iter().all(twin::Block::is_legal);
        assert_eq!(solution::check_blocks(&board).is_ok(), is_legal, "{board:?}");
    }
}

#[test]
fn exactly_twelve_shapes_are_legal() {
    let is_legal = |cells: &Vec<usize>| {
        let row = |r: usize| (0..5).map(|c| i32::from(cells.contains(&(5 * r + c)))).collect();
        solution::check_blocks(&(0..5).map(row).collect::<Vec<_>>()).is_ok()
    };
    // Each fits on a 5×5 board in twelve places. The board holds all that the check looks at.
    let sets = (1..=5).flat_map(|count| (0..25).combinations(count));
    assert_eq!(sets.filter(is_legal).count(), 12 * 12);
}
