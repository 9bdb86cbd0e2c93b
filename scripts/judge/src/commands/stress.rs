//! `stress`: looks for a small input on which the solution fails.

use super::Status;
use super::judging::Judging;
use crate::build::Mode;
use crate::leetcode;
use crate::report::{self, Progress};
use crate::run::pool::Pool;
use crate::scaffold::{self, NewCase};
use crate::site::Takes;
use crate::stress::{self, Counterexample, Plan, Search, Stress};
use crate::workspace::{self, Puzzle, Workspace};
use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

const GENERATOR: &str = include_str!("../../templates/generator.rs");
const BRUTE: &str = include_str!("../../templates/brute.rs");
const CHECKER: &str = include_str!("../../templates/checker.rs");
const INTERACTOR: &str = include_str!("../../templates/interactor.rs");

const CASES: usize = 1000;
/// Fewer, since each is of the largest size.
const CASES_WITHOUT_ANSWERS: usize = 30;
/// The inputs share the time that one run of a helper may take, but each gets at least this.
const LEAST_BRUTE_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
    /// How many inputs to try [default: 1000, or 30 with only a generator]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// The first input's seed; each next one has the next [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// The size that the inputs grow to, from 1; with only a generator, the size of them all
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u8).range(1..=100))]
    size: u8,
    /// Inputs to try at once [default: the number of cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write helpers to fill in, and stop [default: the generator and the brute force]
    #[arg(long, value_name = "HELPERS", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    stubs: Option<Vec<Stub>>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Stub {
    Generator,
    Brute,
    Checker,
    Interactor,
}

pub fn run(args: Args) -> Result<Status> {
    let (workspace, puzzle) = workspace::one(args.puzzle.as_deref())?;
    let (name, settings) = (puzzle.name(), &puzzle.settings);
    if let Some(wanted) = &args.stubs {
        return write_stubs(&workspace, &puzzle, wanted).map(|()| Status::Passed);
    }
    let stubs = report::command(["stress", name, "--stubs"]);
    if puzzle.is_interactive() && settings.interactor.is_none() {
        bail!("{name} is interactive, and needs an `interactor`: `{stubs}` writes a stub for it");
    }
    let Some(generator) = &settings.generator else {
        bail!("{name} needs a `generator`: `{stubs}` writes a stub for it");
    };
    let has_answers =
        settings.brute.is_some() || settings.checker.is_some() || settings.interactor.is_some();
    let default_count = if has_answers { CASES } else { CASES_WITHOUT_ANSWERS };
    let plan = Plan {
        // Small enough for a generator in any language to parse.
        first_seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000),
        smallest: if has_answers { 1 } else { args.size },
        largest: args.size,
        count: args.cases.map_or(default_count, NonZeroUsize::get),
    };

    // The site's own build, not a quick one: it is run many times, and its time is reported.
    let builder = super::builder(&workspace)?;
    let solution = match builder.solution(&puzzle, Mode::Site)? {
        Ok(solution) => solution,
        Err(errors) => return Ok(Status::failed(errors)),
    };
    let mut judging = Judging::new(&builder, &puzzle, solution)?;
    let helper_limits = settings.limits().for_helper();
    let brute = settings.brute.as_ref().map(|brute| builder.helper(&puzzle, "brute force", brute));
    let stress = Stress {
        judge: judging.judge.clone(),
        generator: builder.helper(&puzzle, "generator", generator)?,
        brute: brute.transpose()?,
        brute_time: helper_limits.time.div_f64(plan.count as f64).max(LEAST_BRUTE_TIME),
        checked_solution: if has_answers { None } else { judging.with_overflow_checks()? },
        helper_limits,
    };

    let mut pool = Pool::new(args.jobs);
    let Some(first) = search(&stress, &mut pool, plan, has_answers)? else {
        return Ok(Status::Passed);
    };
    let mut progress = Progress::start();
    let smallest = stress::shrink(&stress, &mut pool, first, |length| {
        progress.show(format_args!("looking for a failing input under {} bytes", length.0));
    })?;
    drop(progress);

    let Counterexample { recipe, input, answer, judgement } = smallest;
    let case = scaffold::store_case(&workspace, &puzzle, "stress", NewCase { input, answer })?;
    let overflow = judging.overflow(pool.runner()?, &case, &judgement)?;
    let unexplained = overflow.is_none().then_some(&judgement);
    report::styled_result(&report::evidence(name, &case.name, &judgement, overflow));
    let (seed, size) = (recipe.seed.to_string(), recipe.size.to_string());
    let replay =
        report::command(["stress", name, "--seed", &seed, "--size", &size, "--cases", "1"]);
    report::result(format!("  replay: {replay}"));
    report::result(format!("  saved as {}", workspace.relative(&case.input).display()));
    if let Some(hints) = report::hints(&workspace, &puzzle, unexplained) {
        report::styled_result(&hints);
    }
    Ok(Status::Failed)
}

/// Says how the search went.
fn search(
    stress: &Stress,
    pool: &mut Pool,
    plan: Plan,
    has_answers: bool,
) -> Result<Option<Counterexample>> {
    let (start, mut progress) = (Instant::now(), Progress::start());
    let rate = |passed: usize| passed as f64 / start.elapsed().as_secs_f64();
    let search = stress::search(stress, pool, plan, |&Search { passed, size, .. }| {
        let (count, rate) = (plan.count, rate(passed));
        progress.show(format_args!("{passed} of {count}, size {size}, {rate:.0} a second"));
    })?;
    if let Some(found) = search.found {
        report::note(format!("{} at {}", found.judgement.verdict.code(), found.recipe));
        return Ok(Some(found));
    }
    let (cases, seed) = (report::counted(search.passed, "case"), plan.first_seed);
    if has_answers {
        report::result(format!(
            "{cases} passed, from seed {seed}, at {:.0} a second",
            rate(search.passed)
        ));
    } else if let Some((recipe, cpu)) = search.slowest {
        let limits = stress.judge.limits;
        report::result(format!("{cases} ran without TLE, MLE, RE or overflow, from seed {seed}"));
        let (used, limit) = (cpu.as_millis(), limits.time.as_millis());
        report::result(format!("  slowest: {used} ms of {limit} ms, at {recipe}"));
        report::result(format!("  most memory: {} of {}", search.most_memory, limits.memory));
        report::note("the answers were not checked, which takes a `brute` or a `checker`");
    }
    if let Some(size) = search.too_slow_at {
        report::result(format!(
            "the brute force was too slow at size {size} (over {} ms), so the sizes went only up to {}",
            stress.brute_time.as_millis(),
            search.largest_passed
        ));
    }
    Ok(None)
}

/// Without `wanted`, those that `stress` needs for this kind of puzzle.
fn write_stubs(workspace: &Workspace, puzzle: &Puzzle, wanted: &[Stub]) -> Result<()> {
    let settings = &puzzle.settings;
    let usual =
        [Stub::Generator, if puzzle.is_interactive() { Stub::Interactor } else { Stub::Brute }];
    let wanted = if wanted.is_empty() { &usual } else { wanted };
    // A LeetCode puzzle's stubs follow its signature, where that can be read.
    let solution = (settings.facts().takes == Takes::ImplSolution)
        .then(|| fs::read_to_string(&puzzle.binary.src_path))
        .transpose()?;
    let from_signature = |make: fn(&str) -> Result<String>| make(solution.as_deref()?).ok();
    let mut stubs: Vec<(&'static str, String)> = Vec::new();
    for stub in Stub::value_variants().iter().filter(|stub| wanted.contains(stub)) {
        let (key, present, special, plain) = match stub {
            Stub::Generator => {
                let special = from_signature(leetcode::stubs::generator);
                ("generator", &settings.generator, special, GENERATOR)
            }
            Stub::Brute => {
                ("brute", &settings.brute, from_signature(leetcode::stubs::brute), BRUTE)
            }
            Stub::Checker => ("checker", &settings.checker, None, CHECKER),
            Stub::Interactor => ("interactor", &settings.interactor, None, INTERACTOR),
        };
        if present.is_none() {
            stubs.push((key, special.unwrap_or_else(|| plain.to_owned())));
        }
    }
    ensure!(!stubs.is_empty(), "{} has those helpers already", puzzle.name());
    for file in scaffold::helpers(workspace, puzzle, &stubs)? {
        report::result(workspace.relative(&file).display());
    }
    let is_for_stress = wanted.contains(&Stub::Generator) || wanted.contains(&Stub::Brute);
    let next = report::command([if is_for_stress { "stress" } else { "check" }, puzzle.name()]);
    report::note(format!("fill in the stubs, then run `{next}`"));
    Ok(())
}
