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
//! block ends in an open column, look at its *run* of cells in that row. If the run is a base and
//! each of its columns is open or holds the stem, the block vanishes. If not, close the columns.
//!
//! **Why it is right.** Removing a block never hurts, so we remove all we can. A block that can
//! vanish reaches down to its base in every column. So one that ends in any other kind of run
//! stays for good. And if it is in another's way, its base lies higher than the other's, where
//! the sweep has settled it already: one pass is enough.
//!
//! **Cost.** O(N²) time and O(N) extra memory. The sweep stops once no column is open.
//! Tested on random boards against a twin that really drops black cells.

use common::{Grid, Ranged, Reader, Writer, fail};

/// A block's number, or `EMPTY`.
type Cell = i32;
/// The left, middle and right column of a block's cells in one row. Short runs repeat a column.
type Run = [usize; 3];
/// A set of columns in one strip of the board: column `c` is bit `c % STRIP`.
type Columns = u32;

const EMPTY: Cell = 0;
const STRIP: usize = Columns::BITS as usize;

pub struct Solution;

impl Solution {
    pub fn solution(board: Vec<Vec<i32>>) -> i32 {
        let side = board.len();
        let ground = vec![EMPTY; side];
        // Each column's own bit while it is open, and 0 once it is closed.
        let mut sky: Vec<Columns> = (0..side).map(|c| 1 << (c % STRIP)).collect();
        let (mut vanished, mut previous, mut first_open) = (0, EMPTY, 0);

        for (r, row) in board.iter().enumerate() {
            let below = board.get(r + 1).unwrap_or(&ground);
            for start in (0..side).step_by(STRIP) {
                let mut ends = block_ends(&row[start..], &below[start..], &sky[start..]);
                while ends != 0 {
                    let c = start + ends.trailing_zeros() as usize;
                    let run @ [.., right] = run_through(row, c);
                    let vanishes = is_fillable_base(&board, r, run, &sky);
                    // A run that lies across two strips is met twice, and counts once.
                    vanished += i32::from(vanishes & (row[c] != previous));
                    previous = row[c];
                    for c in run {
                        sky[c] *= Columns::from(vanishes); // A block that stays closes them.
                    }
                    ends &= !1 << (right - start).min(STRIP - 1); // On to the next run.
                }
            }
            // Closed columns never open again, so this search goes on from where it stopped.
            match sky[first_open..].iter().position(|&bit| bit != 0) {
                Some(closed) => first_open += closed,
                None => break,
            }
        }
        vanished
    }
}

/// The open columns, among the first `STRIP`, in which a block has its lowest cell in `row`.
///
/// Most cells are of no interest, and which ones is hard to guess. With `&` for `&&` this has no
/// branch to guess, and the compiler tests several cells in one instruction.
fn block_ends(row: &[Cell], below: &[Cell], sky: &[Columns]) -> Columns {
    let cells = row.iter().zip(below).zip(sky).take(STRIP);
    cells.fold(0, |ends, ((&cell, &below), &bit)| {
        let is_end = (cell != EMPTY) & (cell != below);
        ends | if is_end { bit } else { 0 }
    })
}

/// The run that `row[c]` is part of. No block has a gap in a row, so counting finds its ends.
fn run_through(row: &[Cell], c: usize) -> Run {
    let count = |offset| usize::from(row.get(c.wrapping_add_signed(offset)) == Some(&row[c]));
    let (left, right) = (c - count(-1) - count(-2), c + count(1) + count(2));
    [left, (left + right) / 2, right]
}

/// Whether a run in row `r` is its block's base, with both holes open to the sky.
fn is_fillable_base(board: &[Vec<Cell>], r: usize, run: Run, sky: &[Columns]) -> bool {
    // Of a block's four cells, those that are not in the base make the stem.
    let [left, _, right] = run;
    let stem_height = 4 - (right - left + 1);
    let Some(top) = r.checked_sub(stem_height) else {
        return false;
    };
    let (mut has_stem, mut is_fillable) = (false, true);
    for c in run {
        let is_stem = board[top][c] == board[r][left];
        has_stem |= is_stem;
        is_fillable &= is_stem | (sky[c] != 0);
    }
    has_stem & is_fillable
}

/// Takes `N` and then the cells, or a literal such as `[[0,0],[0,0]]`.
fn read_board() -> Vec<Vec<Cell>> {
    let mut reader = Reader::stdin();
    let board = reader.board(Grid::square(1..=5_000, Ranged::new("a cell", EMPTY..=Cell::MAX)));
    reader.finish();
    if let Err((Block { number, r, c }, fault)) = check_blocks(&board.rows) {
        let (row, column) = (r + 1, c + 1);
        fail(format!("row {row}, column {column}: number {number} {fault}"));
    }
    board.rows
}

/// A block's number, and the place of its first cell in reading order.
#[derive(Clone, Copy)]
pub struct Block {
    number: Cell,
    r: u16,
    c: u16,
}

/// The twelve orientations as three rows of five cells, with the first cell in the top middle.
#[rustfmt::skip]
const SHAPES: [u16; 12] = [
    0b00100_00100_00110, 0b00111_00100_00000, 0b00110_00010_00010, 0b00100_11100_00000, // L
    0b00100_00100_01100, 0b00100_00111_00000, 0b00110_00100_00100, 0b00111_00001_00000, // J
    0b00111_00010_00000, 0b00100_01100_00100, 0b00100_01110_00000, 0b00100_00110_00100, // T
];

/// Makes sure of what the solver relies on: each number marks exactly one L, J or T.
pub fn check_blocks(board: &[Vec<Cell>]) -> Result<(), (Block, &'static str)> {
    let mut blocks = Vec::new();
    // Bit `i` of `met[c + 2]`: the cell `i` rows down in column `c` is in a block already met.
    let mut met = vec![0u8; board.len() + 4];
    for (r, row) in board.iter().enumerate() {
        for (c, &number) in row.iter().enumerate() {
            if (number == EMPTY) | (met[c + 2] & 1 == 1) {
                continue;
            }
            let mut shape = 0;
            for down in 0..3 {
                let line = board.get(r + down).map_or(&[][..], Vec::as_slice);
                for across in 0..5 {
                    let is_own = line.get((c + across).wrapping_sub(2)) == Some(&number);
                    shape = (shape << 1) | u16::from(is_own);
                    met[c + across] |= u8::from(is_own) << down;
                }
            }
            let (r, c) = (r as u16, c as u16);
            let block = Block { number, r, c };
            if !SHAPES.contains(&shape) {
                return Err((block, "marks cells that are not one L, J or T"));
            }
            blocks.push(block);
        }
        met.iter_mut().for_each(|rows| *rows >>= 1);
    }
    reused_number(blocks).map_or(Ok(()), |block| Err((block, "is used by two blocks")))
}

/// A radix sort brings equal numbers together in linear time, however large they are.
fn reused_number(mut blocks: Vec<Block>) -> Option<Block> {
    let mut buckets = vec![Vec::new(); 256];
    for byte in 0..std::mem::size_of::<Cell>() {
        for block in blocks.drain(..) {
            buckets[usize::from(block.number.to_le_bytes()[byte])].push(block);
        }
        buckets.iter_mut().for_each(|bucket| blocks.append(bucket));
    }
    blocks.windows(2).find(|pair| pair[0].number == pair[1].number).map(|pair| pair[1])
}

fn main() {
    Writer::stdout().line(Solution::solution(read_board()));
}
