//! # Block Game: Programmers 42894 (2019 Kakao)
//! <https://school.programmers.co.kr/learn/courses/30/lessons/42894>
//!
//! An N×N board (4 ≤ N ≤ 50; here 1 to 5,000) holds numbered L, J and T blocks that never move.
//! We drop black cells down the columns, and a block that makes a full rectangle with two of
//! them vanishes. Find the most blocks that can vanish.
//!
//! **Idea.** A black cell cannot get under a block, so only five of the twelve orientations can
//! vanish: those with a full *base* and a *stem* that stands on it. `o` is a hole to fill.
//!
//! ```text
//!                    #o    o#
//! #oo   o#o   oo#    #o    o#    ← the stem
//! ###   ###   ###    ##    ##    ← the base
//! ```
//!
//! Sweep the rows from the top, and keep the columns that are still open to the sky. Where a
//! block *ends* in an open column, look at its *run* of cells in that row. If the run is a base and
//! each of its columns is open or holds the stem, the block vanishes. If not, close the columns.
//!
//! **Why it is right.** Removing a block never hurts, so we remove all we can. A block that can
//! vanish reaches down to its base in every column. So one that ends in any other kind of run
//! stays for good. And if it is in another's way, its base lies higher than the other's, where
//! the sweep has settled it already: one pass is enough.
//!
//! **Cost.** O(N²) time and O(N) extra memory. Most of that time would go on branches that the
//! processor guesses wrong, so `&` and `|` stand for `&&` and `||`, and a row's few ends are first
//! marked in one loop without branches and then searched for, sixteen marks at a time.

use common::{Grid, Ranged, Reader, fail};
use std::collections::HashSet;

/// A block's number, or `EMPTY`.
type Cell = i32;
/// The left, middle and right column of a run. A short run repeats a column.
type Run = [usize; 3];

const EMPTY: Cell = 0;
/// The sky over a column. `cell & sky` is the cell if the column is open, and else `EMPTY`.
const OPEN: Cell = !0;
const CLOSED: Cell = 0;

pub struct Solution;

impl Solution {
    pub fn solution(board: Vec<Vec<i32>>) -> i32 {
        let side = board.len();
        let ground = vec![-1; side];
        let mut sky = vec![OPEN; side];
        // The marks past the edge stay 1, and stop each search.
        let mut ends = vec![1; side + 16];
        let (mut open_columns, mut vanished) = (side, 0);

        for (r, row) in board.iter().enumerate() {
            mark_ends(&mut ends, row, board.get(r + 1).unwrap_or(&ground), &sky);
            let mut c = next_mark(&ends, 0);
            while c < side {
                let run = run_through(row, c);
                let vanishes = is_fillable_base(&board, r, run, &sky);
                vanished += i32::from(vanishes);
                for c in run {
                    open_columns -= usize::from((sky[c] != CLOSED) & !vanishes);
                    sky[c] &= if vanishes { OPEN } else { CLOSED };
                }
                c = next_mark(&ends, run[2] + 1);
            }
            if open_columns == 0 {
                break;
            }
        }
        vanished
    }
}

/// Marks with 1 each open column in which a block has its lowest cell in `row`.
fn mark_ends(ends: &mut [u8], row: &[Cell], below: &[Cell], sky: &[Cell]) {
    for (((end, &cell), &below), &sky) in ends.iter_mut().zip(row).zip(below).zip(sky) {
        *end = u8::from((cell & sky != EMPTY) & (cell != below));
    }
}

/// The first mark from `c` on. Sixteen of them, read as one number, are tested at once.
fn next_mark(marks: &[u8], mut c: usize) -> usize {
    loop {
        match u128::from_le_bytes(marks[c..c + 16].try_into().unwrap()) {
            0 => c += 16,
            sixteen => return c + sixteen.trailing_zeros() as usize / 8,
        }
    }
}

/// The run that `row[c]` is part of. No block has a gap in a row, so counting finds its ends.
fn run_through(row: &[Cell], c: usize) -> Run {
    let count = |offset| usize::from(row.get(c.wrapping_add_signed(offset)) == Some(&row[c]));
    let (left, right) = (c - count(-1) - count(-2), c + count(1) + count(2));
    [left, (left + right) / 2, right]
}

/// Whether a run in row `r` is its block's base, with both holes open to the sky.
fn is_fillable_base(board: &[Vec<Cell>], r: usize, run: Run, sky: &[Cell]) -> bool {
    // Of a block's four cells, those that are not in the base make the stem.
    let [left, _, right] = run;
    let stem_height = 4 - (right - left + 1);
    let Some(top) = r.checked_sub(stem_height) else { return false };
    let (mut has_stem, mut is_fillable) = (false, true);
    for c in run {
        let is_stem = board[top][c] == board[r][left];
        has_stem |= is_stem;
        is_fillable &= is_stem | (sky[c] != CLOSED);
    }
    has_stem & is_fillable
}

/// Makes sure of what the solver relies on: each number marks exactly one L, J or T.
pub fn check_blocks(board: &[Vec<Cell>]) -> Result<(), String> {
    let side = board.len();
    let (mut is_checked, mut numbers) = (vec![vec![false; side]; side], HashSet::new());
    for (r, row) in board.iter().enumerate() {
        for (c, &number) in row.iter().enumerate() {
            if number == EMPTY || is_checked[r][c] {
                continue;
            }
            // This is the first cell of a block, so the others lie within two steps.
            let columns = c.saturating_sub(2)..side.min(c + 3);
            let near = (r..side.min(r + 3)).flat_map(|r| columns.clone().map(move |c| (r, c)));
            let cells: Vec<_> = near.filter(|&(r, c)| board[r][c] == number).collect();
            let fault =
                |what| Err(format!("row {}, column {}: number {number} {what}", r + 1, c + 1));
            if !is_l_j_or_t(&cells) {
                return fault("marks cells that are not one L, J or T");
            } else if !numbers.insert(number) {
                return fault("is used by two blocks");
            }
            cells.iter().for_each(|&(r, c)| is_checked[r][c] = true);
        }
    }
    Ok(())
}

/// These are the shapes with four cells of a 2×3 rectangle, three of them in a line.
fn is_l_j_or_t(cells: &[(usize, usize)]) -> bool {
    let &[a, b, c, d] = cells else { return false };
    let (mut rows, mut columns) = ([a.0, b.0, c.0, d.0], [a.1, b.1, c.1, d.1]);
    rows.sort_unstable();
    columns.sort_unstable();
    let has_line = |at: [usize; 4]| at[0] == at[2] || at[1] == at[3];
    let area = (rows[3] - rows[0] + 1) * (columns[3] - columns[0] + 1);
    area == 6 && (has_line(rows) || has_line(columns))
}

/// Takes `N` and then the cells, or a literal such as `[[0,0],[0,0]]`.
fn main() {
    let mut reader = Reader::stdin();
    let board = reader.board(Grid::square(1..=5_000, Ranged::new("a cell", EMPTY..=Cell::MAX)));
    reader.finish();
    check_blocks(&board.rows).unwrap_or_else(|message| fail(message));
    println!("{}", Solution::solution(board.rows));
}
