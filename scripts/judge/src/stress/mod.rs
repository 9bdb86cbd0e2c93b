//! Judges a solution on generated cases, with a brute force for the answers.

use crate::program::Program;
use crate::run::Runner;
use crate::verdict::{Judge, Judgement, failure};
use crate::workspace::cases::{self, Case};
use anyhow::{Context, Result};
use std::path::Path;
use std::{fmt, fs};

/// What a generator is called with.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub size: u8,
    pub seed: u64,
}

pub struct Stress {
    pub judge: Judge,
    pub generator: Program,
    /// A checker or an interactor may do without one.
    pub brute: Option<Program>,
}

pub struct Counterexample {
    pub recipe: Recipe,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub judgement: Judgement,
}

impl Recipe {
    /// Number `index` of `count`, which rise from size 1 to this one's and linger on small sizes.
    pub fn step(self, index: usize, count: usize) -> Self {
        let progress = if count > 1 { index as f64 / (count - 1) as f64 } else { 1.0 };
        let size = 1 + (f64::from(self.size) * progress * progress) as u8;
        Self { size: size.min(self.size), seed: self.seed.wrapping_add(index as u64) }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

impl Stress {
    /// Skips an input of more than `most_bytes`.
    pub fn attempt(
        &self,
        runner: &mut Runner,
        recipe: Recipe,
        most_bytes: u64,
    ) -> Result<Option<Counterexample>> {
        let [generated, spare, answer] =
            ["generated", "normalised", "expected"].map(|name| runner.scratch(name));
        let mut helper = |role: &str, program: &Program, from: Option<&Path>, to: &Path| {
            let limits = self.judge.limits.for_helper();
            let outcome =
                runner.run(program, limits, from, to).with_context(|| format!("the {role}"))?;
            failure::ensure_sound(role, &outcome, limits)
        };
        helper(
            "generator",
            &self.generator.with_args([recipe.seed.to_string(), recipe.size.to_string()]),
            None,
            &generated,
        )?;
        let input = cases::normalised(&generated, &spare)?.into_owned();
        if fs::metadata(&input)?.len() > most_bytes {
            return Ok(None);
        }
        let answer = self
            .brute
            .as_ref()
            .map(|brute| {
                helper("brute force", brute, Some(&input), &answer).map(|()| answer.clone())
            })
            .transpose()?;
        let case = Case { name: String::new(), input, answer };
        let judgement = self.judge.case(runner, &case)?;
        if judgement.is_accepted() {
            return Ok(None);
        }
        let answer = case.answer.as_deref().map(cases::read).transpose()?;
        Ok(Some(Counterexample { recipe, input: fs::read(case.input)?, answer, judgement }))
    }
}
