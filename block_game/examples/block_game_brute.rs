//! Answers a case with the naive twin.

mod support;

fn main() {
    let vanished = support::twin::play(&mut support::read_board().rows);
    common::Writer::stdout().line(vanished.len());
}
