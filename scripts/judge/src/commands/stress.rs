//! `stress`: looks for a small input on which the solution is wrong.

use super::Status;
use super::judging::Judging;
use crate::build::Mode;
use crate::report::{self, Progress};
use crate::run::pool::Pool;
use crate::scaffold::{self, NewCase};
use crate::stress::{Counterexample, Recipe, Stress};
use crate::workspace;
use anyhow::{Context, Result, bail, ensure};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use std::time::{Duration, Instant};

/// The search for a smaller input sweeps up the sizes this many times, if its time allows.
const SWEEPS: usize = 25;
const SWEEP_ATTEMPTS: usize = 40;
const SHRINK_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    cases: NonZeroUsize,
    /// The first input's seed; each next one has the next [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// The size that the inputs grow to, from 1
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u8).range(1..=100))]
    size: u8,
    /// Inputs to try at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write stubs for the generator and the brute force, and stop
    #[arg(long)]
    stubs: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let (workspace, puzzle) = workspace::one(args.puzzle.as_deref())?;
    let (name, settings) = (puzzle.name(), &puzzle.settings);
    if args.stubs {
        ensure!(
            settings.generator.is_none() || settings.brute.is_none(),
            "{name} has both helpers already"
        );
        let stubs = [
            ("generator", &settings.generator, include_str!("../../templates/generator.rs")),
            ("brute", &settings.brute, include_str!("../../templates/brute.rs")),
        ];
        let missing = stubs.into_iter().filter(|(_, helper, _)| helper.is_none());
        let stubs = Vec::from_iter(missing.map(|(key, _, source)| (key, source.to_owned())));
        scaffold::helpers(&workspace, &puzzle, &stubs)?
            .iter()
            .for_each(|file| report::result(workspace.relative(file).display()));
        report::note(format!(
            "fill in the generator and the brute force, then run `{}`",
            report::command(["stress", name])
        ));
        return Ok(Status::Passed);
    }
    let can_judge =
        settings.brute.is_some() || settings.checker.is_some() || settings.interactor.is_some();
    let Some(generator) = settings.generator.as_ref().filter(|_| can_judge) else {
        bail!(
            "{name} needs a `generator` and a `brute`: `{}` writes stubs for them",
            report::command(["stress", name, "--stubs"])
        );
    };
    let builder = super::builder(&workspace)?;
    let solution = match builder.solution(&puzzle, Mode::Site)? {
        Ok(solution) => solution,
        Err(errors) => return Ok(Status::failed(errors)),
    };
    let mut judging = Judging::new(&builder, &puzzle, solution)?;
    let stress = Stress {
        judge: judging.judge.clone(),
        generator: builder.helper(&puzzle, "generator", generator)?,
        brute: settings
            .brute
            .as_ref()
            .map(|brute| builder.helper(&puzzle, "brute force", brute))
            .transpose()?,
    };
    // Small enough for a generator in any language to parse.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let mut pool = Pool::new(args.jobs);
    let Some(first) =
        search(&stress, &mut pool, Recipe { seed, size: args.size }, args.cases.get())?
    else {
        return Ok(Status::Passed);
    };
    let Counterexample { recipe, input, answer, judgement } = shrink(&stress, &mut pool, first)?;
    let case = scaffold::store_case(&workspace, &puzzle, "stress", NewCase { input, answer })?;
    let overflow = judging.overflow(pool.runner()?, &case, &judgement)?;
    report::styled_result(&report::evidence(name, &case.name, &judgement, overflow));
    let (seed, size) = (recipe.seed.to_string(), recipe.size.to_string());
    report::result(format!(
        "  replay: {}",
        report::command(["stress", name, "--seed", &seed, "--size", &size, "--cases", "1"])
    ));
    report::result(format!("  saved as {}", workspace.relative(&case.input).display()));
    Ok(Status::Failed)
}

fn search(
    stress: &Stress,
    pool: &mut Pool,
    plan: Recipe,
    count: usize,
) -> Result<Option<Counterexample>> {
    let (start, mut progress) = (Instant::now(), Progress::start());
    let rate = |done: usize| done as f64 / start.elapsed().as_secs_f64();
    let mut found: Option<Counterexample> = None;
    pool.each(
        count,
        |runner, index| {
            let recipe = plan.step(index, count);
            stress.attempt(runner, recipe, u64::MAX).with_context(|| format!("at {recipe}"))
        },
        |index, outcome| {
            progress.show(format_args!(
                "{} of {count}, size {}, {:.0} a second",
                index + 1,
                plan.step(index, count).size,
                rate(index + 1)
            ));
            found = outcome;
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    )?;
    match &found {
        Some(found) => {
            report::note(format!("{} at {}", found.judgement.verdict.code(), found.recipe))
        }
        None => report::result(format!(
            "{} passed, from seed {}, at {:.0} a second",
            report::counted(count, "case"),
            plan.seed,
            rate(count)
        )),
    }
    Ok(found)
}

/// Tries more seeds at sizes up to the failure's. Cutting the input could make it invalid.
fn shrink(stress: &Stress, pool: &mut Pool, mut best: Counterexample) -> Result<Counterexample> {
    let (start, mut progress, first_seed) = (Instant::now(), Progress::start(), best.recipe.seed);
    let has_time = || start.elapsed() < SHRINK_TIME;
    for sweep in (0..SWEEPS).take_while(|_| has_time()) {
        let seed = first_seed.wrapping_add((1 + sweep * SWEEP_ATTEMPTS) as u64);
        let (plan, most_bytes) = (Recipe { seed, ..best.recipe }, best.input.len() as u64);
        progress.show(format_args!("looking for a failing input under {most_bytes} bytes"));
        let rank = |found: &Counterexample| (found.input.len(), found.recipe.size);
        pool.each(
            SWEEP_ATTEMPTS,
            // A helper that fails now must not cost the case that was found.
            |runner, index| {
                Ok(stress
                    .attempt(runner, plan.step(index, SWEEP_ATTEMPTS), most_bytes)
                    .unwrap_or(None))
            },
            |_, outcome| match outcome.filter(|found| rank(found) < rank(&best)) {
                Some(smaller) => {
                    best = smaller;
                    ControlFlow::Break(())
                }
                None if has_time() => ControlFlow::Continue(()),
                None => ControlFlow::Break(()),
            },
        )?;
    }
    Ok(best)
}
