//! Random legal boards.

use super::twin::{Board, EMPTY};
use fastrand::Rng;
use itertools::Itertools;

const MOST_BLOCKS: i32 = 200;
const OPEN_SHAPES: [&str; 5] = ["#../###", ".#./###", "..#/###", "#./#./##", ".#/.#/##"];
const OTHER_SHAPES: [&str; 7] =
    ["###/#..", "###/.#.", "###/..#", "##/#./#.", "##/.#/.#", "#./##/#.", ".#/##/.#"];

/// Throws blocks at a board, and keeps those that fit.
///
/// Boards differ in how crowded they are, and in how many blocks can never vanish. With all twelve
/// shapes equally likely, a few such blocks would soon cover everything of interest.
pub fn board(rng: &mut Rng, side: usize) -> Board {
    let mut board = vec![vec![EMPTY; side]; side];
    let mut numbers = (1..=MOST_BLOCKS).collect_vec();
    rng.shuffle(&mut numbers);
    let percent_open = [40, 70, 90, 97][rng.usize(..4)];
    let throws = (side * side * 8) >> rng.u8(..6);

    for _ in 0..throws {
        let Some(&number) = numbers.last() else { break };
        let shapes = if rng.u8(..100) < percent_open { &OPEN_SHAPES[..] } else { &OTHER_SHAPES };
        let (top, left) = (rng.usize(..side), rng.usize(..side));
        let cells = (top..)
            .zip(shapes[rng.usize(..shapes.len())].split('/'))
            .flat_map(|(r, line)| line.match_indices('#').map(move |(c, _)| (r, left + c)));
        if cells.clone().all(|(r, c)| r < side && c < side && board[r][c] == EMPTY) {
            cells.for_each(|(r, c)| board[r][c] = number);
            numbers.pop();
        }
    }
    board
}
