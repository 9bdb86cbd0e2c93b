//! What the explainer draws is true.

#[allow(dead_code)]
#[path = "../examples/yut_nori_explainer.rs"]
mod explainer;

use itertools::Itertools;

fn picture(dice: [u8; 10]) -> String {
    let mut styled = Vec::new();
    explainer::explain(dice, &mut common::Writer::new(&mut styled));
    anstream::adapter::strip_str(&String::from_utf8(styled).unwrap()).to_string()
}

/// A line of the table of moves.
struct Move<'a> {
    roll: u8,
    piece: char,
    points: u32,
    total: u32,
    way: Vec<&'a str>,
}

fn moves(picture: &str) -> Vec<Move<'_>> {
    let table = picture.lines().skip_while(|line| !line.starts_with("Turn")).skip(1).take(10);
    let moves = table.map(|line| {
        let words = line.split_whitespace().filter(|&word| word != "→").collect_vec();
        let number = |at: usize| words[at].parse::<u32>().unwrap();
        let (piece, way) = (words[2].parse().unwrap(), words[5..].to_vec());
        Move { roll: number(1) as u8, piece, points: number(3), total: number(4), way }
    });
    moves.collect()
}

const GAMES: [([u8; 10], u32); 3] = [
    ([1, 2, 3, 4, 1, 2, 3, 4, 1, 2], 190),
    ([5, 5, 5, 5, 5, 5, 5, 1, 2, 5], 148),
    ([4, 5, 3, 1, 1, 2, 1, 1, 1, 1], 284),
];

#[test]
fn the_table_is_a_game_with_the_best_score() {
    for (dice, best) in GAMES {
        let picture = picture(dice);
        let (moves, mut places, mut total) = (moves(&picture), ["start"; 4], 0);
        assert_eq!(moves.iter().map(|made| made.roll).collect_vec(), dice);
        for Move { roll, piece, points, total: shown_total, way } in moves {
            let (place, end) = (&mut places[piece as usize - 'A' as usize], way[way.len() - 1]);
            assert_eq!(std::mem::replace(place, end), way[0], "{picture}");
            assert!(way.len() - 1 == roll.into() || end == "goal", "{picture}");
            assert_eq!(points, end.trim_matches(['(', ')'].as_slice()).parse().unwrap_or(0));
            total += points;
            assert_eq!(shown_total, total);
        }
        assert_eq!(total, best);
        assert!(picture.ends_with(&format!("Best score: {best}\n")));
    }
}

#[test]
fn the_board_has_a_letter_beside_each_square_where_that_piece_stops() {
    for (dice, _) in GAMES {
        let picture = picture(dice);
        let (mut drawn, mut points) = (Vec::new(), 0);
        let board = &picture[..picture.find("\n\n").unwrap()];
        for (is_number, text) in &board.chars().chunk_by(char::is_ascii_digit) {
            let text: String = text.collect();
            points = if is_number { text.parse().unwrap() } else { points };
            drawn
                .extend(text.chars().filter(char::is_ascii_uppercase).map(|piece| (points, piece)));
        }
        let stops = moves(&picture).into_iter().map(|made| (made.points, made.piece));
        itertools::assert_equal(
            drawn.into_iter().sorted(),
            stops.filter(|stop| stop.0 > 0).sorted(),
        );
    }
}
