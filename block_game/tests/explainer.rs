//! What the explainer draws is true.

#[allow(dead_code)]
#[path = "../examples/block_game_explainer.rs"]
mod explainer;

use explainer::support::{generate, twin};

fn picture(board: &twin::Board) -> String {
    let mut styled = Vec::new();
    explainer::explain(board.clone(), &mut common::Writer::new(&mut styled));
    anstream::adapter::strip_str(&String::from_utf8(styled).unwrap()).to_string()
}

#[test]
fn holes_the_order_and_the_reasons_are_shown() {
    let board = [
        [0, 0, 2, 0, 0, 3, 3, 3],
        [0, 0, 2, 2, 2, 0, 3, 0],
        [1, 0, 0, 0, 0, 0, 0, 4],
        [1, 1, 1, 0, 0, 4, 4, 4],
    ];
    let mut board = board.map(Vec::from).to_vec();
    board.resize(8, vec![0; 8]);
    let expected = "\
Before                  After
     1 2 3 4 5 6 7 8         1 2 3 4 5 6 7 8
   ┌────────────────       ┌────────────────
 1 │ · · 2 o o 3 3 3     1 │ · · · · · 3 3 3
 2 │ · · 2 2 2 · 3 ·     2 │ · · · · · x 3 x
 3 │ 1 o o · · · · 4     3 │ · · · · · x x 4
 4 │ 1 1 1 · · 4 4 4     4 │ · · · · · 4 4 4
 5 │ · · · · · · · ·     5 │ · · · · · · · ·
 6 │ · · · · · · · ·     6 │ · · · · · · · ·
 7 │ · · · · · · · ·     7 │ · · · · · · · ·
 8 │ · · · · · · · ·     8 │ · · · · · · · ·

o: a black cell lands here.  x: none can get here.  Places are (row, column).

Order of removal
  1. block 2: fill (1, 4) and (1, 5)
  2. block 1: fill (3, 2) and (3, 3), after block 2

What stays
     block 3: it hangs over its own hole at (2, 6)
     block 4: block 3 covers its hole at (3, 6)

Blocks that vanish: 2 of 4
";
    assert_eq!(picture(&board), expected);
}

#[test]
fn the_two_panes_are_the_board_before_and_after() {
    let mut rng = fastrand::Rng::with_seed(1);
    // The larger boards are drawn one under the other.
    for side in (4..=14).cycle().take(44) {
        let board = generate::board(&mut rng, side);
        let (picture, mut after) = (picture(&board), board.clone());
        let vanished = twin::play(&mut after).len();
        let pane = |at: usize| {
            let rows = picture.lines().filter_map(move |line| line.split('│').nth(at));
            rows.map(|row| {
                row.split_whitespace().take(side).map(|cell| cell.parse().unwrap_or(0)).collect()
            })
        };
        let drawn: twin::Board = pane(1).chain(pane(2)).collect();
        let all = twin::blocks(&board).len();
        assert_eq!(drawn, [board, after].concat(), "{picture}");
        assert!(picture.ends_with(&format!("Blocks that vanish: {vanished} of {all}\n")));
    }
}
