//! What the examples and the tests share. None of it is pasted.
#![allow(dead_code)] // Each of them uses only a part.

pub mod generate;
pub mod twin;

use common::{Board, Grid, Ranged, Reader};

pub fn read_board() -> Board {
    let mut reader = Reader::stdin();
    let grid = Grid::square(1..=5_000, Ranged::new("a cell", 0..=i32::MAX));
    let board = reader.board(grid);
    reader.finish();
    board
}
