//! Makes a program of a helper: a generator, brute force, checker, interactor or explainer.

use super::{Builder, Job, Mode};
use crate::program::Program;
use crate::workspace::settings::Helper;
use crate::workspace::{Puzzle, unknown};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;

const SCRIPT_EXTENSIONS: [&str; 7] = ["jar", "js", "lua", "pl", "py", "rb", "sh"];

impl Builder<'_> {
    /// `role` names the helper in errors.
    pub fn helper(&self, puzzle: &Puzzle, role: &str, helper: &Helper) -> Result<Program> {
        match helper {
            Helper::Example(name) => self.example(puzzle, name),
            Helper::Command(words) => external(puzzle.package.dir(), words),
        }
        .with_context(|| format!("the {role} of {}", puzzle.name()))
    }

    fn example(&self, puzzle: &Puzzle, name: &str) -> Result<Program> {
        let examples = || puzzle.package.targets_of("example");
        let Some(target) = examples().find(|example| example.name == name) else {
            return Err(unknown("example", name, examples().map(|example| &*example.name)));
        };
        let request = self.request(puzzle, Mode::Site, puzzle.settings.limits().for_helper().stack);
        let job = Job::new(puzzle, target, request);
        let built = self.build(&[&job]).remove(0)?;
        built.map(|helper| helper.program).map_err(|errors| anyhow!("does not compile:\n{errors}"))
    }
}

fn external(dir: &Path, words: &[String]) -> Result<Program> {
    let [first, args @ ..] = words else { bail!("the command is empty") };
    // An interpreter that misses its script exits with a status that would read as WA.
    let is_script = |word: &&String| {
        let extension = Path::new(word).extension().unwrap_or_default();
        !word.contains(' ') && SCRIPT_EXTENSIONS.iter().any(|known| extension == *known)
    };
    if let Some(script) = args.first().filter(is_script) {
        ensure!(dir.join(script).exists(), "there is no {}", dir.join(script).display());
    }
    // Systems disagree on which folder `./check.sh` starts from.
    let path = if first.contains(['/', '\\']) { dir.join(first) } else { first.into() };
    Ok(Program::new(path, dir).with_args(args))
}
