//! Answers a case with the naive twin.

mod support;

fn main() {
    let mut board = support::read_board();
    board.rows = support::twin::step(&board.rows);
    common::Writer::stdout().board(&board);
}
