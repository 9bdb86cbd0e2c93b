//! Reads a count and that many pairs, and prints the sum of each pair.

use common::{Reader, Writer};

/// Reading many and then printing many is faster than taking turns: the processor overlaps the
/// rounds of a short loop better than those of a long one.
const BATCH: usize = 250;

fn main() {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    let pairs: usize = reader.read();
    let mut room = [0u64; BATCH];
    for done in (0..pairs).step_by(BATCH) {
        let sums = &mut room[..BATCH.min(pairs - done)];
        sums.fill_with(|| reader.read::<u64>() + reader.read::<u64>());
        out.joined(sums, b'\n');
        out.byte(b'\n');
    }
    reader.finish();
}
