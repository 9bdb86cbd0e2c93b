//! Reads a count and that many pairs, and prints the sum of each pair.

use common::{Reader, Writer};

fn main() {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    let pairs: usize = reader.read();
    for _ in 0..pairs {
        let (a, b): (u64, u64) = (reader.read(), reader.read());
        out.line(a + b);
    }
    reader.finish();
}
