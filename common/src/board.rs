//! A board of integers, in either of its two forms.

use crate::reader::Reader;
use crate::types::Ranged;
use crate::writer::Writer;
use std::ops::RangeInclusive;

/// How a board is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A header with the size, then the cells, split by any whitespace.
    Rows,
    /// `[[0,1],[1,0]]`, with an optional `board =` before it.
    Literal,
}

/// Rows of equal length, and the form they came in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub rows: Vec<Vec<i32>>,
    pub form: Form,
}

/// The boards that a puzzle takes: `Grid::square(1..=50, Ranged::new("a cell", 0..=1))`.
#[derive(Clone, Debug)]
pub struct Grid {
    sides: RangeInclusive<usize>,
    cell: Ranged<i32>,
    square: bool,
}

impl Grid {
    /// A square board, whose header is `N`.
    pub fn square(sides: RangeInclusive<usize>, cell: Ranged<i32>) -> Self {
        Self { sides, cell, square: true }
    }

    /// A board of any shape, whose header is `m n`: rows, then columns.
    pub fn rectangle(sides: RangeInclusive<usize>, cell: Ranged<i32>) -> Self {
        Self { sides, cell, square: false }
    }

    fn read_rows(&self, reader: &mut Reader) -> Vec<Vec<i32>> {
        let mut side = |what| reader.ranged(what, self.sides.clone());
        let height = side("a number of rows");
        let width = if self.square { height } else { side("a number of columns") };
        (0..height).map(|_| reader.ranged_row(self.cell, width)).collect()
    }

    /// The fast path of a literal: takes cells while each is buffered, plain, allowed, and before
    /// a comma. It leaves `row` shorter than `limit`.
    fn read_plain_cells(&self, reader: &mut Reader, row: &mut Vec<i32>, limit: usize) {
        self.cell.read_digits(reader, b',', row, limit.max(row.len() + 1) - 1);
        let (mut taken, mut start, mut cell) = (0, 0, 0);
        for (at, &byte) in reader.buffered().iter().enumerate() {
            match byte {
                b'0'..=b'9' if at - start < 9 => cell = cell * 10 + i32::from(byte - b'0'),
                b' ' if at == start => start += 1,
                b',' if at > start && self.cell.allows(&cell) && row.len() + 1 < limit => {
                    row.push(cell);
                    (taken, start, cell) = (at + 1, at + 1, 0);
                }
                _ => break,
            }
        }
        reader.skip(taken);
    }

    fn read_literal(&self, reader: &mut Reader) -> Vec<Vec<i32>> {
        let mut rows = Vec::new();
        // The first row fixes the width and, on a square board, the height.
        let (low, high) = self.sides.clone().into_inner();
        let mut width = Side { low, high, note: "" };
        let mut height = width;
        reader.list(|reader| {
            let mut row = Vec::with_capacity(width.low);
            let place = Some(rows.len() + 1);
            reader.list(|reader| {
                self.read_plain_cells(reader, &mut row, width.high);
                row.push(reader.scalar(&self.cell, |text| self.cell.parse(text)));
                width.check(reader, row.len(), place, false);
            });
            width.check(reader, row.len(), place, true);
            let exactly = |note| Side { low: row.len(), high: row.len(), note };
            width = exactly(" (the rows are ragged)");
            if self.square {
                height = exactly(" (the board is not square)");
            }
            rows.push(row);
            height.check(reader, rows.len(), None, false);
        });
        height.check(reader, rows.len(), None, true);
        reader.end_value();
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
            let from = if low < high { format!("{low} to ") } else { String::new() };
            let plural = if high == 1 { "" } else { "s" };
            let what = row.map_or(format!("row{plural}"), |r| format!("cell{plural} in row {r}"));
            let found = if closed { count.to_string() } else { "more".into() };
            reader.fail(format!("expected {from}{high} {what}, found {found}{note}"));
        }
    }
}

impl Reader<'_> {
    /// Reads a board that `grid` allows, in either form.
    pub fn board(&mut self, grid: Grid) -> Board {
        if self.label("board") || self.peek() == Some(b'[') {
            Board { rows: grid.read_literal(self), form: Form::Literal }
        } else {
            Board { rows: grid.read_rows(self), form: Form::Rows }
        }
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
