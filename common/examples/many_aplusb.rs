//! Reads a count and that many pairs, and prints the sum of each pair.

use common::{Reader, Writer};

/// Reading many and then printing many is faster than taking turns: the processor overlaps the
/// rounds of a short loop better than those of a long one.
const BATCH: usize = 1_000;

fn main() {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    let pairs: usize = reader.read();
    for done in (0..pairs).step_by(BATCH) {
        let sum = |_| reader.read::<u64>() + reader.read::<u64>();
        let sums: Vec<u64> = (done..pairs).take(BATCH).map(sum).collect();
        out.joined(&sums, b'\n');
        out.byte(b'\n');
    }
    reader.finish();
}
