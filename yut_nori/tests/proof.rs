//! The solver against the known total of all answers, and against the naive twin.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[path = "../examples/support/mod.rs"]
mod support;

use solution::best_score;
use support::{generate, twin};

#[test]
fn the_answers_to_all_inputs_add_up_to_the_known_total() {
    let total_after = |first| {
        let inputs = (0..5u32.pow(9)).map(|rest| {
            let mut dice = [first; 10];
            for (roll, digit) in dice[1..].iter_mut().zip(0..) {
                *roll = (rest / 5u32.pow(digit) % 5 + 1) as u8;
            }
            dice
        });
        inputs.map(|dice| u64::from(best_score(dice))).sum::<u64>()
    };
    let threads = [1, 2, 3, 4, 5].map(|first| std::thread::spawn(move || total_after(first)));
    let total: u64 = threads.into_iter().map(|thread| thread.join().unwrap()).sum();
    assert_eq!(total, 2_097_858_958);
}

#[test]
fn random_dice_agree_with_the_twin() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in (1..=100).cycle().take(2_000) {
        let dice = generate::dice(&mut rng, size);
        assert_eq!(best_score(dice), twin::best_score(Default::default(), &dice), "{dice:?}");
    }
}
