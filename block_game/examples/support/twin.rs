//! The naive twin: really drops black cells, block after block, until nothing more vanishes.
//! It knows nothing of orientations, or of the order in which blocks can go.

use itertools::{Itertools, iproduct};
use std::{collections::BTreeMap, ops::RangeInclusive};

pub type Board = Vec<Vec<i32>>;
/// Row and column.
pub type Place = (usize, usize);

pub const EMPTY: i32 = 0;
const BLACK: i32 = -1;

pub struct Block {
    pub number: i32,
    pub cells: Vec<Place>,
}

impl Block {
    /// The rows and columns of the smallest rectangle round the block.
    fn bounds(&self) -> [RangeInclusive<usize>; 2] {
        let (rows, columns): (Vec<_>, Vec<_>) = self.cells.iter().copied().unzip();
        [rows, columns].map(|at| *at.iter().min().unwrap()..=*at.iter().max().unwrap())
    }

    /// What the block lacks of that rectangle.
    pub fn holes(&self) -> Vec<Place> {
        let [rows, columns] = self.bounds();
        iproduct!(rows, columns).filter(|place| !self.cells.contains(place)).collect()
    }

    /// An L, J or T is four cells of a 2×3 rectangle, three of them in a line.
    pub fn is_legal(&self) -> bool {
        let in_line =
            |[a, b, c]: [&Place; 3]| (a.0 == b.0 && b.0 == c.0) || (a.1 == b.1 && b.1 == c.1);
        self.cells.len() == 4
            && matches!(self.bounds().map(Iterator::count), [2, 3] | [3, 2])
            && self.cells.iter().array_combinations().any(in_line)
    }

    /// Tries each way to drop two black cells on the block, and takes them off again.
    fn can_vanish(&self, board: &mut Board) -> bool {
        let ([_, columns], holes) = (self.bounds(), self.holes());
        columns.combinations_with_replacement(2).any(|pair| {
            let landed = pair.iter().filter_map(|&c| drop_black(board, c)).collect_vec();
            let is_full = holes.iter().all(|&(r, c)| board[r][c] == BLACK);
            clear(board, &landed);
            is_full
        })
    }
}

/// Where the cell comes to rest, unless the column is full.
fn drop_black(board: &mut Board, c: usize) -> Option<Place> {
    let r = (0..board.len()).take_while(|&r| board[r][c] == EMPTY).last()?;
    board[r][c] = BLACK;
    Some((r, c))
}

fn clear(board: &mut Board, places: &[Place]) {
    places.iter().for_each(|&(r, c)| board[r][c] = EMPTY);
}

/// The cells of each number on the board, lowest number first.
pub fn blocks(board: &Board) -> Vec<Block> {
    let mut cells = BTreeMap::<i32, Vec<Place>>::new();
    for (r, row) in board.iter().enumerate() {
        for (c, &number) in row.iter().enumerate().filter(|&(_, &cell)| cell != EMPTY) {
            cells.entry(number).or_default().push((r, c));
        }
    }
    cells.into_iter().map(|(number, cells)| Block { number, cells }).collect()
}

/// Removes from the board every block that can vanish, and returns them in the order they went.
pub fn play(board: &mut Board) -> Vec<Block> {
    let mut vanished = Vec::new();
    loop {
        let before = vanished.len();
        for block in blocks(board) {
            if block.can_vanish(board) {
                clear(board, &block.cells);
                vanished.push(block);
            }
        }
        if vanished.len() == before {
            return vanished;
        }
    }
}
