//! # Game of Life: LeetCode 289, <https://leetcode.com/problems/game-of-life>
//!
//! An m×n board (1 ≤ m, n ≤ 25; here up to 5,000) of dead (0) and live (1) cells takes one step,
//! all cells at once, in place. A cell lives afterwards if three of its eight neighbours do, or
//! if two do and it does. Outside the board is dead.
//!
//! **Idea.** Neighbouring cells count mostly the same cells, so share the work. For each row, first
//! add up every *column* of three cells. Three such sums side by side cover a 3×3 square, and that
//! less the cell in its middle is the number of neighbours.
//!
//! ```text
//! above        0  1  0  0
//! row          0  0 [1] 1       [1] has (2 + 2 + 1) − 1 = 4 neighbours, and dies.
//! below        1  1  1  0
//! columns   0  1  2  2  1  0    A 0 at each end stands for the outside: no edge cases.
//! ```
//!
//! **Why it is right.** The danger of working in place is to count a cell that has already
//! changed. A row's old cells are needed by the sums of three rows: the one above and its own,
//! which are taken by then, and the one below. So we take that last sum in the very loop that
//! overwrites the row, and nothing ever reads a new cell.
//!
//! **Cost.** O(mn) time and three rows of scratch. The inner loop has no branch, so the compiler
//! steps several cells in one instruction. Tested on every board of up to 20 cells.

use common::{Board, Grid, Ranged, Reader, Writer};

pub struct Solution;

impl Solution {
    #[allow(clippy::ptr_arg)] // The signature is LeetCode's.
    pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
        let width = board[0].len();

        // The scratch is one allocation: on a small board, allocating is a good part of the time.
        // It begins with the top row's columns, which have nothing above them.
        let mut scratch = Vec::with_capacity(3 * (width + 2));
        scratch.push(0);
        match board.get(1) {
            Some(second) => scratch.extend(board[0].iter().zip(second).map(|(a, b)| a + b)),
            None => scratch.extend(&board[0]),
        }
        scratch.resize(3 * (width + 2), 0);
        let (mut columns, zeros) = scratch.split_at_mut(width + 2);
        let (mut next_columns, outside) = zeros.split_at_mut(width + 2);

        let mut rows = board.as_mut_slice();
        while let [row, lower @ ..] = rows {
            let below = |r: usize| lower.get(r).map_or(&*outside, Vec::as_slice);
            Self::step_row(row, [below(0), below(1)], columns, next_columns);
            std::mem::swap(&mut columns, &mut next_columns);
            rows = lower;
        }
    }

    /// Steps `row` by its `columns`, and sums the next row's from it and the two rows `below`.
    /// The sum for cell `c` stands at `c + 1`, after the 0 for the outside.
    fn step_row(row: &mut [i32], below: [&[i32]; 2], columns: &[i32], next_columns: &mut [i32]) {
        // Cutting the slices to length here spares the loop its bounds checks.
        let width = row.len();
        let (first, second) = (&below[0][..width], &below[1][..width]);
        let (columns, next_columns) = (&columns[..width + 2], &mut next_columns[1..][..width]);

        for c in 0..width {
            let cell = row[c];
            next_columns[c] = cell + first[c] + second[c];
            let neighbours = columns[c] + columns[c + 1] + columns[c + 2] - cell;
            // Both rules in one test: 3 | 0, 3 | 1 and 2 | 1 are the only ways to make 3.
            row[c] = i32::from((neighbours | cell) == 3);
        }
    }
}

/// Takes `m n` and then the cells, or a literal such as `[[0,1],[1,0]]`.
fn read_board() -> Board {
    let mut reader = Reader::stdin();
    let board = reader.board(Grid::rectangle(1..=5_000, Ranged::new("a cell", 0..=1)));
    reader.finish();
    board
}

fn main() {
    let mut board = read_board();
    Solution::game_of_life(&mut board.rows);
    Writer::stdout().board(&board);
}
