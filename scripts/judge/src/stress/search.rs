//! Tries many inputs, on all cores.

use super::attempt::{Attempt, Counterexample, Stress};
use super::plan::{Plan, Recipe};
use crate::run::pool::Pool;
use crate::size::Size;
use crate::verdict::Verdict;
use anyhow::{Context, Result};
use std::mem;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// The search for a smaller input goes up the sizes this many times, if its time allows.
const SWEEPS: usize = 25;
const SWEEP_ATTEMPTS: usize = 40;
const SHRINK_TIME: Duration = Duration::from_secs(10);

/// How a search has gone so far.
#[derive(Default)]
pub struct Search {
    pub passed: usize,
    /// The size of the last input that passed.
    pub size: u8,
    pub largest_passed: u8,
    /// The smallest size at which the brute force was too slow.
    pub too_slow_at: Option<u8>,
    pub slowest: Option<(Recipe, Duration)>,
    pub most_memory: Size,
    pub found: Option<Counterexample>,
}

/// Stops at the first input that fails. `progress` is called after each one that passes.
pub fn search(
    stress: &Stress,
    pool: &mut Pool,
    plan: Plan,
    mut progress: impl FnMut(&Search) + Send,
) -> Result<Search> {
    let (mut search, mut next_plan) = (Search::default(), Some(plan));
    while let Some(plan) = next_plan.take() {
        pool.each(
            plan.count,
            |runner, index| {
                let recipe = plan.recipe(index);
                stress.attempt(runner, recipe, u64::MAX).with_context(|| format!("at {recipe}"))
            },
            |index, attempt| {
                let recipe = plan.recipe(index);
                match attempt {
                    Attempt::Passed(judgement) => {
                        search.count(recipe, judgement.cpu, judgement.memory);
                        progress(&search);
                        return ControlFlow::Continue(());
                    }
                    Attempt::Failed(found) => search.found = Some(found),
                    Attempt::BruteTooSlow => {
                        search.too_slow_at = Some(recipe.size);
                        next_plan = Some(plan.below(index));
                    }
                    Attempt::TooLong => unreachable!("the length has no bound"),
                }
                ControlFlow::Break(())
            },
        )?;
    }
    Ok(search)
}

impl Search {
    fn count(&mut self, recipe: Recipe, cpu: Duration, memory: Size) {
        self.passed += 1;
        self.size = recipe.size;
        self.largest_passed = self.largest_passed.max(recipe.size);
        self.most_memory = self.most_memory.max(memory);
        if self.slowest.is_none_or(|(_, slowest)| cpu > slowest) {
            self.slowest = Some((recipe, cpu));
        }
    }
}

/// Tries more seeds at sizes up to the failure's, since cutting an input could make it invalid.
/// `progress` is told the length to beat.
pub fn shrink(
    stress: &Stress,
    pool: &mut Pool,
    mut best: Counterexample,
    mut progress: impl FnMut(Size),
) -> Result<Counterexample> {
    let mut stress = stress.clone();
    let is_too_slow = best.judgement.verdict == Verdict::TimeLimit;
    if is_too_slow {
        // An input that is barely too slow might pass when it is judged again.
        stress.judge.limits.time = stress.judge.limits.time * 3 / 2;
    }
    let (start, seed) = (Instant::now(), best.recipe.seed);
    let has_time = || start.elapsed() < SHRINK_TIME;
    let rank = |found: &Counterexample| (found.input.len(), found.recipe.size);
    for sweep in (0..SWEEPS).take_while(|_| has_time()) {
        let first_seed = seed.wrapping_add((1 + sweep * SWEEP_ATTEMPTS) as u64);
        let plan =
            Plan { first_seed, smallest: 1, largest: best.recipe.size, count: SWEEP_ATTEMPTS };
        let length = Size::of(&best.input);
        progress(length);
        pool.each(
            plan.count,
            // A helper that fails now must not cost the case that was found.
            |runner, index| {
                let recipe = plan.recipe(index);
                // An input of the same length is better only at a smaller size.
                let most_bytes = length.0.saturating_sub(u64::from(recipe.size == plan.largest));
                Ok(stress.attempt(runner, recipe, most_bytes).ok())
            },
            |_, attempt| match attempt {
                Some(Attempt::Failed(mut found))
                    if rank(&found) < rank(&best) && found.fails_like(&best.judgement) =>
                {
                    if is_too_slow {
                        // This one names the real limit.
                        found.judgement.cause = mem::take(&mut best.judgement.cause);
                    }
                    best = found;
                    ControlFlow::Break(())
                }
                Some(Attempt::BruteTooSlow) => ControlFlow::Break(()),
                _ if has_time() => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            },
        )?;
    }
    Ok(best)
}
