//! Reads a height, a width and a grid of integers, and prints the grid row by row.

use common::{Reader, Writer};

fn main() {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    let (height, width): (usize, usize) = (reader.read(), reader.read());
    for _ in 0..height {
        let row: Vec<i32> = reader.row(width);
        out.row(&row);
    }
    reader.finish();
}
