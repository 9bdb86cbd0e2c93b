//! Where a solution or a brute force reads its input and leaves its output.

use crate::program::{Limits, Program};
use crate::run::{Input, Job, Runner};
use crate::site::Takes;
use crate::workspace::settings::Settings;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Names the file to which a LeetCode puzzle's `main` writes the result, so that what the
/// solution prints is not judged.
const RESULT_VARIABLE: &str = "JUDGE_RESULT";

/// The default is standard input and output.
#[derive(Clone, Default)]
pub struct Streams {
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub has_result_file: bool,
}

impl Streams {
    pub fn new(settings: &Settings) -> Self {
        if settings.interactor.is_some() {
            return Self::default();
        }
        Self {
            input_file: settings.input_file.clone(),
            output_file: settings.output_file.clone(),
            has_result_file: settings.facts().takes == Takes::ImplSolution,
        }
    }

    /// Prepares a run on `input`. The scratch files of that run start with `name`.
    pub fn job(
        &self,
        runner: &Runner,
        name: &str,
        program: &Program,
        limits: Limits,
        input: &Path,
    ) -> Result<Job> {
        let stdout = runner.scratch(&format!("{name}-stdout"));
        let mut job = Job::new(program.clone(), limits, Input::File(input.to_owned()), stdout);
        if self.input_file.is_some() || self.output_file.is_some() {
            let folder = runner.empty_folder(name)?;
            if let Some(file) = &self.input_file {
                // Not `fs::copy`, which would keep a case's file read-only.
                File::create(folder.join(file))
                    .and_then(|mut copy| io::copy(&mut File::open(input)?, &mut copy))
                    .with_context(|| format!("cannot copy the input to {}", folder.display()))?;
                job.input = Input::Nothing;
            }
            job.output_file = self.output_file.as_ref().map(|file| folder.join(file));
            job.program = job.program.in_folder(folder);
        } else if self.has_result_file {
            let result = runner.scratch(&format!("{name}-result"));
            for stale in [&result, &tree_mark(&result)] {
                let _ = fs::remove_file(stale);
            }
            job.program = job.program.with_env(RESULT_VARIABLE, &result);
            job.output_file = Some(result);
        }
        Ok(job)
    }

    /// After a run: the file that the program wrote if it did, or else its standard output.
    pub fn output_of(job: &Job) -> &Path {
        job.output_file.as_deref().filter(|file| file.is_file()).unwrap_or(&job.stdout)
    }
}

/// An empty file beside a LeetCode result, which says that the result is a binary tree.
pub fn tree_mark(result: &Path) -> PathBuf {
    result.with_extension("tree")
}
