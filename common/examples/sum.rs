//! Reads a count and that many integers, and prints their wrapping sum.

use common::{Reader, Writer};

fn main() {
    let mut reader = Reader::stdin();
    let count: usize = reader.read();
    let mut total = 0i64;
    for _ in 0..count {
        total = total.wrapping_add(reader.read());
    }
    reader.finish();
    Writer::stdout().line(total);
}
