//! The naive twin: plays every game to its end, along routes that are written out in full.

use itertools::Itertools;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    Ring,
    CutA,
    CutB,
    CutC,
    Home,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub lane: Lane,
    pub points: u32,
}

/// The squares between start and goal: round the ring, and by the short cut from 10, 20 and 30.
pub fn routes() -> &'static [Vec<Square>; 4] {
    static ROUTES: OnceLock<[Vec<Square>; 4]> = OnceLock::new();
    ROUTES.get_or_init(write_routes)
}

fn write_routes() -> [Vec<Square>; 4] {
    let lane = |lane, all: &[u32]| all.iter().map(|&points| Square { lane, points }).collect_vec();
    let ring = |last| lane(Lane::Ring, &(2..=last).step_by(2).collect_vec());
    let home = [lane(Lane::Home, &[25, 30, 35]), lane(Lane::Ring, &[40])].concat();
    let via = |blue, cut| [ring(blue), cut, home.clone()].concat();
    [
        ring(40),
        via(10, lane(Lane::CutA, &[13, 16, 19])),
        via(20, lane(Lane::CutB, &[22, 24])),
        via(30, lane(Lane::CutC, &[28, 27, 26])),
    ]
}

impl Square {
    pub fn is_blue(self) -> bool {
        self.lane == Lane::Ring && matches!(self.points, 10 | 20 | 30)
    }
}

/// How far a piece has come, and along which of the `routes`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    route: usize,
    steps: usize,
}

impl Piece {
    /// `None` on start and at the goal.
    pub fn square(self) -> Option<Square> {
        routes()[self.route].get(self.steps.checked_sub(1)?).copied()
    }

    pub fn points(self) -> u32 {
        self.square().map_or(0, |square| square.points)
    }

    pub fn is_finished(self) -> bool {
        self.steps > routes()[self.route].len()
    }

    pub fn advanced(self, roll: u8) -> Self {
        let blue = self.square().filter(|square| square.is_blue());
        Self {
            route: blue.map_or(self.route, |blue| blue.points as usize / 10),
            steps: self.steps + usize::from(roll),
        }
    }
}

pub type Pieces = [Piece; 4];

/// Each piece that may use the roll, with the position that it leads to.
pub fn moves(pieces: Pieces, roll: u8) -> impl Iterator<Item = (usize, Pieces)> {
    // Pieces enter the board in order, which loses no game but for their names.
    let entered = pieces.iter().filter(|piece| piece.steps > 0).count();
    (0..pieces.len()).take(entered + 1).filter_map(move |mover| {
        let mut after = pieces;
        after[mover] = pieces[mover].advanced(roll);
        let target = after[mover].square();
        let is_blocked = target.is_some() && pieces.iter().any(|other| other.square() == target);
        (!pieces[mover].is_finished() && !is_blocked).then_some((mover, after))
    })
}

/// The most that `dice` can still score from a position.
pub fn best_score(pieces: Pieces, dice: &[u8]) -> u32 {
    let Some((&roll, later)) = dice.split_first() else {
        return 0;
    };
    moves(pieces, roll)
        .map(|(mover, after)| after[mover].points() + best_score(after, later))
        .max()
        .expect("ten rolls cannot finish four pieces, and nothing blocks the leading one")
}
