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
//! Sweep the rows from the top, and keep the columns that are still open to the sky. A cell is an
//! *end* if its block does not go on below it. At each end in an open column, look at the block's
//! *run* of cells in that row. If the run is a base and each of its columns is open or holds the
//! stem, the block vanishes. If not, close those columns.
//!
//! **Why it is right.** Removing a block never hurts, so we remove all we can. A block that can
//! vanish reaches down to its base in every column. So one that ends in any other kind of run
//! stays for good. And if it is in another's way, its base lies higher than the other's, where
//! the sweep has settled it already: one pass is enough.
//!
//! **Cost.** O(N²) time and O(N) extra memory; the sweep stops once no column is open. Few cells are
//! ends, so a row's ends are first *marked* in one loop, and then found sixteen marks at a time.
//! `&` and `|` stand for `&&` and `||` to spare the processor branches that are hard to guess.
//! `check_blocks` is no part of the solution: it refuses bad input, in O(N²) time and memory.

use common::{Grid, Ranged, Reader, fail};
use itertools::{Itertools, iproduct, izip};
use std::collections::HashSet;

/// A block's number, or `EMPTY`.
type Cell = i32;
/// The left, middle and right column of a run. A short run repeats a column.
type Run = [usize; 3];
/// A row and a column.
type Place = (usize, usize);

const EMPTY: Cell = 0;

pub struct Solution;

impl Solution {
    pub fn solution(board: Vec<Vec<i32>>) -> i32 {
        let side = board.len();
        let ground = vec![EMPTY; side];
        let mut is_open = vec![true; side];
        // The marks past the edge stay 1, and stop each search.
        let mut marks = vec![1; side + 16];
        let mut vanished = 0;

        for (r, row) in board.iter().enumerate() {
            let below = board.get(r + 1).unwrap_or(&ground);
            for (mark, &cell, &below, &is_open) in izip!(&mut marks, row, below, &is_open) {
                *mark = u8::from(is_open & (cell != EMPTY) & (cell != below));
            }
            let mut c = next_mark(&marks, 0);
            while c < side {
                let run @ [.., right] = run_through(row, c);
                let vanishes = is_fillable_base(&board, r, run, &is_open);
                vanished += i32::from(vanishes);
                run.iter().for_each(|&c| is_open[c] &= vanishes);
                c = next_mark(&marks, right + 1);
            }
            if !is_open.contains(&true) {
                break;
            }
        }
        vanished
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
fn is_fillable_base(board: &[Vec<Cell>], r: usize, run: Run, is_open: &[bool]) -> bool {
    // Of a block's four cells, those that are not in the base make the stem. Above any other run,
    // the block does not reach so high.
    let [left, middle, right] = run;
    let stem_height = 4 - (right - left + 1);
    let Some(top) = r.checked_sub(stem_height) else { return false };
    let is_stem = |c: usize| board[top][c] == board[r][left];
    let can_be_full = |c: usize| is_stem(c) | is_open[c];
    let has_stem = is_stem(left) | is_stem(middle) | is_stem(right);
    has_stem & can_be_full(left) & can_be_full(middle) & can_be_full(right)
}

/// Makes sure of what the solver relies on: each number marks exactly one L, J or T.
pub fn check_blocks(board: &[Vec<Cell>]) -> Result<(), String> {
    let fault = |(r, c): Place, what: &str| {
        Err(format!("row {}, column {}: number {} {what}", r + 1, c + 1, board[r][c]))
    };
    let side = board.len();
    let mut is_checked = vec![vec![false; side]; side];
    let (mut cells, mut first_cells) = (Vec::new(), Vec::new());
    for (r, row) in board.iter().enumerate() {
        for first in row.iter().positions(|&cell| cell != EMPTY) {
            if is_checked[r][first] {
                continue;
            }
            // This is the first cell of a block, so the others lie within two steps.
            let near = iproduct!(r..side.min(r + 3), first.saturating_sub(2)..side.min(first + 3));
            let own = near.filter(|&(r, c)| board[r][c] == row[first] && !is_checked[r][c]);
            own.for_each(|cell| cells.push(cell));
            if !is_l_j_or_t(&cells) {
                return fault((r, first), "marks cells that are not one L, J or T");
            }
            first_cells.push((r, first));
            cells.drain(..).for_each(|(r, c)| is_checked[r][c] = true);
        }
    }
    let mut numbers = HashSet::with_capacity(first_cells.len());
    let reused = first_cells.into_iter().find(|&(r, c)| !numbers.insert(board[r][c]));
    reused.map_or(Ok(()), |place| fault(place, "is used by two blocks"))
}

/// These are the shapes with four cells of a 2×3 rectangle, three of them in a line.
fn is_l_j_or_t(cells: &[Place]) -> bool {
    let &[a, b, c, d] = cells else { return false };
    // Once the rows or the columns are sorted, three equal ones stand side by side.
    let mut axes = [[a.0, b.0, c.0, d.0], [a.1, b.1, c.1, d.1]];
    axes.iter_mut().for_each(|at| at.sort_unstable());
    let area: usize = axes.iter().map(|at| at[3] - at[0] + 1).product();
    area == 6 && axes.iter().any(|at| at[0] == at[2] || at[1] == at[3])
}

/// Takes `N` and then the cells, or a literal such as `[[0,0],[0,0]]`.
fn main() {
    let mut reader = Reader::stdin();
    let board = reader.board(Grid::square(1..=5_000, Ranged::new("a cell", EMPTY..=Cell::MAX)));
    reader.finish();
    check_blocks(&board.rows).unwrap_or_else(|message| fail(message));
    println!("{}", Solution::solution(board.rows));
}
