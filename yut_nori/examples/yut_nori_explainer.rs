//! Draws the board and one best game, move by move.

pub mod support;

use anstyle::{AnsiColor, Style};
use common::Writer;
use itertools::Itertools;
use support::twin::{self, Piece, Pieces, Square};

/// Each `{square}` becomes its number and the pieces that stop there, in as many characters.
const BOARD: &str = "
                  start              goal
                    ↓                 ↑
{Ring04}   ←      {Ring02}          {Ring40}   ←      {Ring38}   ←      {Ring36}
  ↓                                   ↑                                   ↑
{Ring06}                            {Home35}                            {Ring34}
  ↓                                   ↑                                   ↑
{Ring08}                            {Home30}                            {Ring32}
  ↓                                   ↑                                   ↑
{Ring10}→{CutA13}→{CutA16}→{CutA19}→{Home25}←{CutC26}←{CutC27}←{CutC28}←{Ring30}
  ↓                                   ↑                                   ↑
{Ring12}                            {CutB24}                            {Ring28}
  ↓                                   ↑                                   ↑
{Ring14}                            {CutB22}                            {Ring26}
  ↓                                   ↑                                   ↑
{Ring16}  →       {Ring18}  →       {Ring20}  →       {Ring22}  →       {Ring24}";

const BOLD: Style = Style::new().bold();
const BLUE: Style = AnsiColor::BrightBlue.on_default().bold();
const NAMES: [(char, AnsiColor); 4] = [
    ('A', AnsiColor::Red),
    ('B', AnsiColor::Green),
    ('C', AnsiColor::Yellow),
    ('D', AnsiColor::Magenta),
];

struct Move {
    mover: usize,
    roll: u8,
    from: Piece,
    to: Piece,
}

fn best_game(dice: &[u8]) -> Vec<Move> {
    let mut pieces = Pieces::default();
    let mut game = Vec::new();
    for (turn, &roll) in dice.iter().enumerate() {
        let (mover, after) = twin::moves(pieces, roll)
            .max_by_key(|&(mover, after)| {
                after[mover].points() + twin::best_score(after, &dice[turn + 1..])
            })
            .expect("some piece can always move");
        let (from, to) = (pieces[mover], after[mover]);
        game.push(Move { mover, roll, from, to });
        pieces = after;
    }
    game
}

fn name(mover: usize) -> String {
    let (letter, colour) = NAMES[mover];
    let style = colour.on_default().bold();
    format!("{style}{letter}{style:#}")
}

fn draw_square(square: Square, game: &[Move]) -> String {
    let number = match square.points {
        points if square.is_blue() => format!("{BLUE}({points}){BLUE:#}"),
        points => format!("{points:>3} "),
    };
    let stops = game.iter().filter(|made| made.to.square() == Some(square));
    let names = stops.map(|made| name(made.mover)).pad_using(NAMES.len(), |_| " ".into());
    number + &names.collect::<String>()
}

fn place(piece: Piece) -> String {
    match piece.square() {
        Some(square) if square.is_blue() => format!("{BLUE}({}){BLUE:#}", square.points),
        Some(square) => square.points.to_string(),
        None if piece.is_finished() => "goal".into(),
        None => "start".into(),
    }
}

pub fn explain(dice: [u8; 10], out: &mut Writer) {
    let game = best_game(&dice);

    let mut board = BOARD.trim_start_matches('\n').to_owned();
    for &square in twin::routes().iter().flatten() {
        let slot = format!("{{{:?}{:02}}}", square.lane, square.points);
        board = board.replace(&slot, &draw_square(square, &game));
    }
    writeln!(out, "{}\n", board.lines().map(str::trim_end).format("\n"));
    writeln!(
        out,
        "A move that begins on a blue square, as {BLUE}(10){BLUE:#}, turns towards the centre."
    );
    writeln!(out, "Letters show where each piece stops.\n");

    writeln!(out, "{BOLD}Turn  Roll  Piece  Points  Total  Way{BOLD:#}");
    let mut total = 0;
    for (turn, made) in (1..).zip(&game) {
        let (roll, name, points) = (made.roll, name(made.mover), made.to.points());
        let steps = (1..=roll).map(|steps| place(made.from.advanced(steps)));
        let way = std::iter::once(place(made.from)).chain(steps).dedup().join(" → ");
        total += points;
        writeln!(out, "{turn:>4}  {roll:>4}      {name}  {points:>+6}  {total:>5}  {way}");
    }
    writeln!(out, "\n{BOLD}Best score: {total}{BOLD:#}");
}

fn main() {
    explain(support::read_dice(), &mut Writer::new(anstream::stdout()));
}
