//! The three solvers beside their naive twins, and the programs beside reading their input.

use crate::{Bench, command, compare, fed, run};
use anyhow::{Result, ensure};
use fastrand::Rng;
use itertools::Itertools;
use std::fs;
use std::hint::black_box;

macro_rules! puzzle {
    ($name:ident, $main:literal, $support:literal) => {
        #[allow(dead_code)]
        #[path = "../../.."]
        mod $name {
            #[path = $main]
            pub mod solution;
            #[path = $support]
            pub mod support;
        }
    };
}

puzzle!(yut, "yut_nori/src/main.rs", "yut_nori/examples/support/mod.rs");
puzzle!(block, "block_game/src/main.rs", "block_game/examples/support/mod.rs");
puzzle!(life, "game_of_life/src/main.rs", "game_of_life/examples/support/mod.rs");

type Board = Vec<Vec<i32>>;

const INPUTS: u32 = 2000;
const ROUNDS: u32 = 5;

pub fn solvers(_: &Bench) -> Result<()> {
    solver(
        "yut_nori",
        // Not the generator's dice: its streaks of fives are quicker to solve.
        |rng| std::array::from_fn(|_| rng.u8(1..=5)),
        yut::solution::best_score,
        |dice| yut::support::twin::best_score(Default::default(), &dice),
    )?;
    solver(
        "block_game, 50×50",
        |rng| block::support::generate::board(rng, 50),
        block::solution::Solution::solution,
        |mut board| block::support::twin::play(&mut board).len() as i32,
    )?;
    let step = |mut board: Board| {
        life::solution::Solution::game_of_life(&mut board);
        board
    };
    solver(
        "game_of_life, 25×25",
        |rng| life::support::generate::board(rng, 25, 25),
        step,
        |board| life::support::twin::step(&board),
    )
}

fn solver<Input: Clone, Answer: PartialEq>(
    label: &str,
    generate: fn(&mut Rng) -> Input,
    ours: fn(Input) -> Answer,
    twin: fn(Input) -> Answer,
) -> Result<()> {
    let mut rng = Rng::with_seed(2027);
    let inputs: Vec<Input> = (0..INPUTS).map(|_| generate(&mut rng)).collect();
    ensure!(
        inputs.iter().all(|input| ours(input.clone()) == twin(input.clone())),
        "{label}: the answers differ"
    );
    let timed = |solve: fn(Input) -> Answer| {
        let mut copies = vec![inputs.clone(); ROUNDS as usize];
        move || {
            copies
                .pop()
                .into_iter()
                .flatten()
                .for_each(|input| drop(black_box(solve(black_box(input)))));
            Ok(())
        }
    };
    compare(label, ROUNDS, INPUTS, timed(ours), timed(twin))
}

pub fn boards(bench: &Bench) -> Result<()> {
    let (mut rng, file) = (Rng::with_seed(2027), bench.scratch.path().join("board"));
    for (puzzle, statement) in [("block_game", 50), ("game_of_life", 25)] {
        for side in [statement, 500, 5000] {
            let (header, board) = match puzzle {
                "block_game" => (format!("{side}"), tiled(&mut rng, side)),
                _ => {
                    (format!("{side} {side}"), life::support::generate::board(&mut rng, side, side))
                }
            };
            let rows = |gap: &str| board.iter().map(|row| row.iter().join(gap)).collect_vec();
            for (form, text) in [
                ("rows", format!("{header}\n{}\n", rows(" ").join("\n"))),
                ("literal", format!("[[{}]]\n", rows(",").join("],["))),
            ] {
                fs::write(&file, &text)?;
                let label =
                    format!("{puzzle}, {side}×{side}, {form}, {:.3} MB", text.len() as f64 / 1e6);
                let program = |name: &std::path::Path, args: &str| {
                    run(fed(command(name, args, &bench.root), &file)?)
                };
                compare(
                    &label,
                    ROUNDS,
                    1,
                    || program(&bench.built.join(puzzle), ""),
                    || program("wc".as_ref(), "-w"),
                )?;
            }
        }
    }
    Ok(())
}

/// A block that can vanish in about half of the 2×3 rectangles, so that the sweep never stops early.
fn tiled(rng: &mut Rng, side: usize) -> Board {
    let mut board = vec![vec![0; side]; side];
    let corners = (0..side / 2).cartesian_product(0..side / 3).map(|(r, c)| (2 * r, 3 * c));
    for (number, (r, c)) in (1..).zip(corners) {
        if rng.bool() {
            board[r][c + rng.usize(..3)] = number;
            board[r + 1][c..c + 3].fill(number);
        }
    }
    board
}
