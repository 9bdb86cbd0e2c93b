//! What the explainer draws is true.

#[allow(dead_code)]
#[path = "../examples/game_of_life_explainer.rs"]
mod explainer;

use explainer::support::{generate, twin};

fn picture(board: &twin::Board) -> String {
    let mut styled = Vec::new();
    explainer::explain(board.clone(), &mut common::Writer::new(&mut styled));
    anstream::adapter::strip_str(&String::from_utf8(styled).unwrap()).to_string()
}

#[test]
fn each_fate_has_its_mark_and_its_count() {
    let board = vec![vec![1, 1, 0, 0, 0], vec![1, 1, 1, 0, 0], vec![0, 0, 0, 0, 1]];
    let expected = "\
Before        After
# # · · ·  │  # x + · ·
# # # · ·  │  # x # · ·
· · · · #  │  · + · · -

#    3  still alive, with 2 or 3 neighbours
+    2  born, with exactly 3
-    1  died, with fewer than 2
x    2  died, with more than 3

Alive: 6 before, 5 after
";
    assert_eq!(picture(&board), expected);
}

#[test]
fn the_two_panes_are_the_board_before_and_after() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (height, width) in itertools::iproduct!(1..=6, 1..=6) {
        let board = generate::board(&mut rng, height, width);
        let picture = picture(&board);
        let pane = |side: usize| -> twin::Board {
            let lines = picture
                .lines()
                .filter_map(|line| line.split('│').nth(side).filter(|_| line.contains('│')));
            let is_alive = |mark| i32::from(matches!(mark, "#" | "+"));
            lines.map(|line| line.split_whitespace().map(is_alive).collect()).collect()
        };
        assert_eq!([pane(0), pane(1)], [board.clone(), twin::step(&board)], "{picture}");
    }
}
