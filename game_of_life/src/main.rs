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
//! A sum is at most 9, so one `i32` has room for those of two rows, one in each half. We therefore
//! take the rows in *pairs*, and each addition serves both.
//!
//! **Why it is right.** The danger of working in place is to count a cell that has already
//! changed. The last sums that need a pair's old cells are those of the next pair. We take them
//! in the very loop that overwrites the pair, so nothing ever reads a new cell.
//!
//! **Cost.** O(mn) time. The inner loop has no branch, so the compiler steps several cells in one
//! instruction. A small board takes so little time that each allocation counts. So four rows of scratch
//! share one `Vec`, and we zero it ourselves, which for so few bytes is faster than `vec![0; n]`.
//! Tested on every board of up to 20 cells.

use common::{Grid, Ranged, Reader};

/// One column's sums for a pair of rows: the upper row's in the low 16 bits, the lower's above.
type Sums = i32;

pub struct Solution;

impl Solution {
    /// Of one column, from the row above a pair to the row below it.
    fn column_sums(above: i32, upper: i32, lower: i32, below: i32) -> Sums {
        (above + upper + lower) | ((upper + lower + below) << 16)
    }

    /// What `cell` becomes, if the 3×3 square round it has `square` live cells.
    fn next_state(cell: i32, square: i32) -> i32 {
        let neighbours = square - cell;
        // Both rules in one test: only 3 | 0, 3 | 1 and 2 | 1 make 3.
        i32::from((neighbours | cell) == 3)
    }

    /// Steps a pair by its `sums`, and takes the `next` pair's from it and the three rows `below`.
    /// The sums for column `c` stand at `c + 1`, after the 0 for the outside.
    fn step(
        upper: &mut [i32],
        lower: &mut [i32],
        below: [&[i32]; 3],
        sums: &[Sums],
        next: &mut [Sums],
    ) {
        // Cutting the slices to length here spares the loop its bounds checks.
        let width = upper.len();
        let (lower, sums, next) = (&mut lower[..width], &sums[..width + 2], &mut next[..width + 2]);
        let below = [&below[0][..width], &below[1][..width], &below[2][..width]];

        for c in 0..width {
            next[c + 1] = Self::column_sums(lower[c], below[0][c], below[1][c], below[2][c]);
            let squares = sums[c] + sums[c + 1] + sums[c + 2];
            upper[c] = Self::next_state(upper[c], squares & 0xffff);
            lower[c] = Self::next_state(lower[c], squares >> 16);
        }
    }

    #[allow(clippy::ptr_arg)] // The signature is LeetCode's.
    pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
        let width = board[0].len();
        #[allow(clippy::slow_vector_initialization)] // See "Cost" above.
        let mut scratch = Vec::with_capacity(4 * (width + 2));
        scratch.resize(4 * (width + 2), 0);
        let (mut sums, rest) = scratch.split_at_mut(width + 2);
        let (mut next, rest) = rest.split_at_mut(width + 2);
        // Two dead rows: one to pair with a last odd row, and one to read below the board.
        let (spare, outside) = rest.split_at_mut(width + 2);

        let row = |r: usize| &board.get(r).map_or(&*outside, Vec::as_slice)[..width];
        let (upper, lower, below) = (row(0), row(1), row(2));
        for c in 0..width {
            sums[c + 1] = Self::column_sums(0, upper[c], lower[c], below[c]);
        }

        for r in (0..board.len()).step_by(2) {
            let (upper, lower, rest) = match &mut board[r..] {
                [upper, lower, rest @ ..] => (upper, lower.as_mut_slice(), &*rest),
                last => (&mut last[0], &mut *spare, &[][..]),
            };
            let row = |r: usize| rest.get(r).map_or(&*outside, Vec::as_slice);
            Self::step(upper, lower, [row(0), row(1), row(2)], sums, next);
            std::mem::swap(&mut sums, &mut next);
        }
    }
}

/// Takes `m n` and then the cells, or a literal such as `[[0,1],[1,0]]`.
fn main() {
    let mut reader = Reader::stdin();
    let mut board = reader.board(Grid::rectangle(1..=5_000, Ranged::new("a cell", 0..=1)));
    reader.finish();
    Solution::game_of_life(&mut board.rows);
    // Standard output, except that `judge` keeps it apart from what a `println!` prints.
    common::leetcode::output().board(&board);
}
