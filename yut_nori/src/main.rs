//! # Yut Nori with dice: Baekjoon 17825, <https://acmicpc.net/problem/17825>
//!
//! Each of ten known rolls (1 to 5) moves one of four pieces that is not yet at the goal. A move
//! scores the square where it ends, which must be free. A move that *begins* on a blue square,
//! in brackets here, takes the short cut. Find the highest total.
//!
//! ```text
//! start → 2 … 8 → (10) → 12 … 18 → (20) → 22 … 28 → (30) → 32 … 38 → 40 → goal
//!                  ↓                ↓                ↓               ↑
//!                  13               22               28              35
//!                  16               24               27              30
//!                  19               ↓                26              ↑
//!                  └────────────────┴────────────────┴─────────────→ 25
//! ```
//!
//! **Idea.** There are up to 4¹⁰ games, but nearly all are hopeless after a move or two. Search
//! the most promising move first, and drop any whose *ceiling* cannot beat the best game so far.
//!
//! A ceiling comes from an easier game in which pieces ignore each other: they share squares,
//! and each may use any of the remaining rolls. Left at that, all four would use every roll, so
//! we charge a piece `PRICE` for each roll it uses and refund `PRICE` once for each roll left:
//!
//! ```text
//! ceiling = score so far + each piece's best profit alone + PRICE × rolls left
//! ```
//!
//! **Why it is right.** A real game is also a way to play the easier one. It uses each roll just
//! once, so the charges cancel the refund and it keeps its score. Hence no real game beats the
//! ceiling, whatever the price. (This is a Lagrangian relaxation.)
//!
//! **Cost.** One table of 11 × 33 profits, then a search of about 76 positions on average.
//! Tested on all 5¹⁰ inputs.

use common::Reader;
use itertools::Itertools;

const TURNS: usize = 10;
const PIECES: usize = 4;
const FACES: usize = 5;

type Dice = [u8; TURNS];
type Points = i32;
/// An index into `POINTS`. The number on a square won't do as its name: six numbers stand twice.
type Square = usize;

const START: Square = 0;
const CENTRE: Square = 28;
const FORTY: Square = 31;
const GOAL: Square = 32;
const SQUARES: usize = GOAL + 1;

#[rustfmt::skip]
const POINTS: [Points; SQUARES] = [
    /*  0: start     */ 0,
    /*  1: ring      */ 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38,
    /* 20: from (10) */ 13, 16, 19,
    /* 23: from (20) */ 22, 24,
    /* 25: from (30) */ 28, 27, 26,
    /* 28: centre    */ 25, 30, 35, 40,
    /* 32: goal      */ 0,
];

/// The square after `from`. Only the first step of a move can turn off the ring.
const fn step(from: Square, is_first: bool) -> Square {
    match from {
        5 if is_first => 20,
        10 if is_first => 23,
        15 if is_first => 25,
        19 => FORTY,
        22 | 24 | 27 => CENTRE,
        GOAL => GOAL,
        _ => from + 1,
    }
}

/// `LANDING[roll][from]` is where a move ends. The compiler fills it in, and knows only `while`.
const LANDING: [[Square; SQUARES]; FACES + 1] = {
    let mut landing = [[GOAL; SQUARES]; FACES + 1];
    let mut from = START;
    while from < GOAL {
        let (mut roll, mut at) = (1, from);
        while roll <= FACES {
            at = step(at, roll == 1);
            landing[roll][from] = at;
            roll += 1;
        }
        from += 1;
    }
    landing
};

/// Any price gives the right answer. One near what a good move scores gives the lowest ceilings.
const PRICE: Points = 27;

pub fn best_score(dice: Dice) -> u32 {
    let mut game = Game::new(dice);
    game.play(0, [START; PIECES], 0);
    game.best as u32
}

struct Game {
    dice: Dice,
    /// `profit[turn][square]` is the most that a lone piece there can make from that turn on.
    profit: [[Points; SQUARES]; TURNS + 1],
    best: Points,
}

impl Game {
    fn new(dice: Dice) -> Self {
        let mut profit = [[0; SQUARES]; TURNS + 1];
        for turn in (0..TURNS).rev() {
            for from in START..GOAL {
                let to = LANDING[usize::from(dice[turn])][from];
                let wait = profit[turn + 1][from];
                let buy = POINTS[to] - PRICE + profit[turn + 1][to];
                profit[turn][from] = wait.max(buy);
            }
        }
        Self { dice, profit, best: 0 }
    }

    /// Plays on from a position whose ceiling is above `self.best`.
    fn play(&mut self, turn: usize, pieces: [Square; PIECES], score: Points) {
        if turn == TURNS {
            self.best = score; // With no rolls left, the ceiling is the score.
            return;
        }
        let landing = &LANDING[usize::from(self.dice[turn])];
        let profit = &self.profit[turn + 1];
        let refund = PRICE * (TURNS - turn - 1) as Points;
        let if_all_wait = score + pieces.iter().map(|&at| profit[at]).sum::<Points>() + refund;

        // The ceiling after moving each piece, or 0 for a move that we need not try.
        // `&` and `|` in place of `&&` and `||` spare the processor some hard guesses.
        let mut ceilings: [Points; PIECES] = std::array::from_fn(|piece| {
            let (from, to) = (pieces[piece], landing[pieces[piece]]);
            let is_legal = (from != GOAL) & ((to == GOAL) | !pieces.contains(&to));
            let is_new = !pieces[..piece].contains(&from); // Pieces on start are all alike.
            Points::from(is_legal & is_new) * (if_all_wait - profit[from] + POINTS[to] + profit[to])
        });
        // Take out the highest ceiling each time: a good game found early rules out the most.
        while let Some(piece) = ceilings.iter().position_max() {
            if std::mem::take(&mut ceilings[piece]) <= self.best {
                break;
            }
            let mut moved = pieces;
            moved[piece] = landing[pieces[piece]];
            self.play(turn + 1, moved, score + POINTS[moved[piece]]);
        }
    }
}

fn read_dice() -> Dice {
    let mut reader = Reader::stdin();
    let dice = std::array::from_fn(|_| reader.ranged("a die roll", 1..=FACES as u8));
    reader.finish();
    dice
}

fn main() {
    println!("{}", best_score(read_dice()));
}
