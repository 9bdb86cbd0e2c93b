//! The naive twin: looks at the eight neighbours of each cell, and writes a second board.

use itertools::iproduct;

pub type Board = Vec<Vec<i32>>;

pub fn step(board: &Board) -> Board {
    let next = |r: usize, c: usize| match (board[r][c], neighbours(board, r, c)) {
        (1, 2 | 3) | (0, 3) => 1,
        _ => 0,
    };
    (0..board.len()).map(|r| (0..board[r].len()).map(|c| next(r, c)).collect()).collect()
}

pub fn neighbours(board: &Board, r: usize, c: usize) -> i32 {
    iproduct!(r.saturating_sub(1)..r + 2, c.saturating_sub(1)..c + 2)
        .filter(|&other| other != (r, c))
        .filter_map(|(r, c)| board.get(r)?.get(c))
        .sum()
}
