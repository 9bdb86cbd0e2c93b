//! Answers a case with the naive twin.

mod support;

fn main() {
    let best = support::twin::best_score(Default::default(), &support::read_dice());
    common::Writer::stdout().line(best);
}
