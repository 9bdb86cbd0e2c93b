//! The solver against the naive twin, and against the total of all answers.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[path = "../examples/support/mod.rs"]
mod support;

use solution::best_score;
use std::collections::BTreeMap;
use std::rc::Rc;
use support::{generate, twin};

const INPUTS: u32 = 5u32.pow(10);
/// The sum of the answers to all inputs. The ignored test below derives it.
const TOTAL: u64 = 2_097_858_958;

/// The rolls are the digits of `index` in base 5, the first roll the highest.
fn dice(index: u32) -> [u8; 10] {
    std::array::from_fn(|turn| (index / 5u32.pow(9 - turn as u32) % 5 + 1) as u8)
}

#[test]
fn the_answers_to_all_inputs_add_up_to_the_total() {
    let part = |first| (first..INPUTS).step_by(5).map(|i| u64::from(best_score(dice(i)))).sum();
    let threads = [0, 1, 2, 3, 4].map(|first| std::thread::spawn(move || -> u64 { part(first) }));
    assert_eq!(threads.into_iter().map(|thread| thread.join().unwrap()).sum::<u64>(), TOTAL);
}

type Scores = Rc<Vec<u16>>;

/// The best score from a position for every sequence of so many `rolls`, in the order of `dice`.
/// It tries all the twin's moves, and only remembers what it has worked out.
fn all_scores(
    mut pieces: twin::Pieces,
    rolls: u32,
    known: &mut BTreeMap<(twin::Pieces, u32), Scores>,
) -> Scores {
    // The pieces are alike. Those on start come last, as the twin expects.
    pieces.sort_by(|a, b| b.cmp(a));
    if let Some(scores) = known.get(&(pieces, rolls)) {
        return scores.clone();
    }
    let mut scores = vec![0; 5usize.pow(rolls)];
    if rolls > 0 {
        for (roll, with_roll) in (1..).zip(scores.chunks_mut(5usize.pow(rolls - 1))) {
            for (mover, after) in twin::moves(pieces, roll) {
                let (points, later) = (after[mover].points(), all_scores(after, rolls - 1, known));
                for (best, later) in with_roll.iter_mut().zip(later.iter()) {
                    *best = (points as u16 + later).max(*best);
                }
            }
        }
    }
    known.entry((pieces, rolls)).or_insert(Rc::new(scores)).clone()
}

#[test]
#[ignore = "solves every input twice: cargo test -p yut_nori -- --ignored"]
fn the_twin_derives_the_total_and_agrees_on_every_input() {
    let scores = all_scores(Default::default(), 10, &mut BTreeMap::new());
    assert_eq!(scores.iter().map(|&score| u64::from(score)).sum::<u64>(), TOTAL);
    for (index, &score) in (0..INPUTS).zip(scores.iter()) {
        assert_eq!(best_score(dice(index)), score.into(), "{:?}", dice(index));
    }
}

#[test]
fn random_dice_agree_with_the_twin() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in (1..=100).cycle().take(2_000) {
        let dice = generate::dice(&mut rng, size);
        assert_eq!(best_score(dice), twin::best_score(Default::default(), &dice), "{dice:?}");
    }
}
