//! A board of integers, in either of its two forms.

use crate::integer::RUN;
use crate::source::with_reader;
use crate::{Ranged, Reader, Writer};
use proconio::source::{RuntimeReadable, Source};
use std::io::BufRead;
use std::ops::RangeInclusive;

/// How a board is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A header with the size, then the cells, split by any whitespace.
    Rows,
    /// `[[0,1],[1,0]]`, with an optional `board =` before it.
    Literal,
}

/// What `input!` reads for a [`Grid`]: rows of equal length, and the form they came in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub rows: Vec<Vec<i32>>,
    pub form: Form,
}

/// The boards that a puzzle takes. In `input!`:
/// `with Grid::square(1..=50, Ranged::new("a cell", 0..=1))`.
#[derive(Clone, Debug)]
pub struct Grid {
    sides: RangeInclusive<usize>,
    cell: Ranged<i32>,
    square: bool,
}

impl Grid {
    /// A square board, whose header is `N`.
    pub const fn square(sides: RangeInclusive<usize>, cell: Ranged<i32>) -> Self {
        let mut grid = Self::rectangle(sides, cell);
        grid.square = true;
        grid
    }

    /// A board of any shape, whose header is `m n`: rows, then columns.
    pub const fn rectangle(sides: RangeInclusive<usize>, cell: Ranged<i32>) -> Self {
        Self { sides, cell, square: false }
    }

    fn read_rows(&self, reader: &mut Reader) -> Vec<Vec<i32>> {
        let height = reader.ranged("a number of rows", self.sides.clone());
        let width = if self.square {
            height
        } else {
            reader.ranged("a number of columns", self.sides.clone())
        };
        (0..height).map(|_| reader.ranged_row(&self.cell, width)).collect()
    }

    /// The fast path of a literal: takes cells while each is buffered, right, and before a comma.
    fn plain_cells(&self, reader: &mut Reader, row: &mut Vec<i32>, limit: usize) {
        const ONES: u128 = u128::MAX / 255;
        while row.len() < limit {
            if row.len() % (2 * RUN) == 0 {
                reader.digit_runs(&self.cell, b',', row, limit - 1);
            }
            let scanner = &mut reader.scanner;
            let Some(&ahead) = scanner.unread().first_chunk() else {
                return;
            };
            // Commas become zero bytes, and the first of those borrows from its own top bit.
            let bytes = u128::from_le_bytes(ahead) ^ (ONES * 44);
            let comma =
                (bytes.wrapping_sub(ONES) & !bytes & (ONES << 7)).trailing_zeros() as usize / 8;
            let token = scanner.ahead(usize::from(ahead[0] == b' ')..comma);
            let Some(cell) = self.cell.check(token).filter(|_| comma < 16) else {
                return;
            };
            row.push(cell);
            scanner.advance(comma + 1);
        }
    }

    fn read_nested(&self, reader: &mut Reader) -> Vec<Vec<i32>> {
        let mut rows = Vec::new();
        // The first row fixes the width and, on a square board, the height.
        let (low, high) = self.sides.clone().into_inner();
        let mut width = Side { low, high, note: "" };
        let mut height = width;
        reader.list(|reader| {
            let mut row = Vec::with_capacity(width.low);
            let place = Some(rows.len() + 1);
            reader.list(|reader| {
                self.plain_cells(reader, &mut row, width.high);
                row.push(reader.scalar(|token| self.cell.check(token), || self.cell.to_string()));
                width.check(reader, row.len(), place, false);
            });
            width.check(reader, row.len(), place, true);
            let (low, high) = (row.len(), row.len());
            let exactly = |note| Side { low, high, note };
            width = exactly(" (the rows are ragged)");
            if self.square {
                height = exactly(" (the board is not square)");
            }
            rows.push(row);
            height.check(reader, rows.len(), None, false);
        });
        height.check(reader, rows.len(), None, true);
        rows
    }
}

/// How long a side of a literal may be, and what it means if it is not.
#[derive(Clone, Copy)]
struct Side {
    low: usize,
    high: usize,
    note: &'static str,
}

impl Side {
    /// Checks a count of the cells in `row`, or else of rows. Until `closed`, it may yet grow.
    fn check(self, reader: &Reader, count: usize, row: Option<usize>, closed: bool) {
        let Self { low, high, note } = self;
        if count > high || (closed && count < low) {
            let from = if low < high { &format!("{low} to ") } else { "" };
            let plural = if high == 1 { "" } else { "s" };
            let what = row.map_or(format!("row{plural}"), |r| format!("cell{plural} in row {r}"));
            let found = if closed { &count.to_string() } else { "more" };
            reader.fail(format!("expected {from}{high} {what}, found {found}{note}"));
        }
    }
}

impl RuntimeReadable for Grid {
    type Output = Board;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Board {
        with_reader(source, move |reader| {
            let (rows, form) = if reader.label("board") || reader.scanner.peek() == Some(b'[') {
                (self.read_nested(reader), Form::Literal)
            } else {
                (self.read_rows(reader), Form::Rows)
            };
            Board { rows, form }
        })
    }
}

impl Writer<'_> {
    /// Prints `board` in the form it came in: rows with no header, or a literal with no spaces.
    pub fn board(&mut self, board: &Board) {
        match board.form {
            Form::Rows => board.rows.iter().for_each(|row| self.row(row)),
            Form::Literal => {
                self.list(&board.rows, |row, out| {
                    out.byte(b'[');
                    out.joined(row, b',');
                    out.byte(b']');
                });
                self.byte(b'\n');
            }
        }
    }
}
