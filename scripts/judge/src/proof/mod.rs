//! Has a puzzle bundled for its site, and proves that the file fits and that the site can compile it.

mod file;
mod toolchain;

use crate::build::{Builder, Built, Mode, Solution};
use crate::bundle::{self, AUTHOR, Bundle, Crate, Refusal, Role};
use crate::cargo::Package;
use crate::leetcode::submission::{self, Form};
use crate::os;
use crate::program::Program;
use crate::site::{Edition, Facts, RustVersion, Takes};
use crate::size::Size;
use crate::store::Shelf;
use crate::workspace::Puzzle;
use anyhow::{Error, Result, bail};
use file::{Fault, File};
use std::cmp::Ordering;
use std::path::Path;
use std::thread;
use toolchain::Toolchain;

/// The first release with edition 2024.
const RUST_OF_2024: RustVersion = RustVersion(85);
const FAULTS_SHOWN: usize = 3;
/// How much of a compacted line is shown on either side of a fault.
const CONTEXT_CHARS: usize = 60;

/// A bundle that fits its site's limit.
pub struct Draft<'a> {
    builder: &'a Builder<'a>,
    puzzle: &'a Puzzle,
    site: Facts,
    toolchain: Toolchain,
    crates: Vec<Crate>,
    /// For LeetCode, what stands around the file.
    form: Option<Form>,
    pub bundle: Bundle,
    pub edition: Edition,
}

/// How sure it is that the site's compiler takes the file.
pub enum Assurance {
    /// By this release of rustc, which is no newer than the site's.
    Compiler(String),
    /// By clippy, which knows when each part of the standard library came.
    Clippy,
    None,
}

pub struct Proof {
    pub solution: Solution,
    /// The release of rustc that built it.
    pub release: String,
    /// The site's compiler.
    pub version: RustVersion,
    pub assurance: Assurance,
    /// What the site cannot compile if `version` is right. Empty unless that is a guess.
    pub doubts: String,
}

impl<'a> Draft<'a> {
    /// Here and below, the error is a [`Refusal`] where the code, and not the set-up, is the cause.
    pub fn proven(
        builder: &'a Builder,
        puzzle: &'a Puzzle,
        is_readable: bool,
        progress: &dyn Fn(&str),
    ) -> Result<(Self, Proof)> {
        let mut draft = Self::new(builder, puzzle, is_readable, false, progress)?;
        progress("compiling the bundle");
        let mut proof = draft.prove();
        if proof.is_err() {
            let retry = Self::new(builder, puzzle, is_readable, true, progress)?;
            if retry.bundle.text != draft.bundle.text {
                (proof, draft) = (retry.prove(), retry);
            }
        }
        Ok((draft, proof?))
    }

    fn new(
        builder: &'a Builder,
        puzzle: &'a Puzzle,
        is_readable: bool,
        is_retry: bool,
        progress: &dyn Fn(&str),
    ) -> Result<Self> {
        let (settings, site) = (&puzzle.settings, puzzle.settings.facts());
        let toolchain = Toolchain::of_folder(&builder.workspace.root)?;
        let crates = crates(builder, puzzle, toolchain.fact("host"), None)?;
        let is_old = settings.rust_version.is_some_and(|version| version < RUST_OF_2024);
        let editions: &[Edition] = if is_old { &[Edition::E2021] } else { site.editions };
        let explain = |error: Error| explain(error, builder, puzzle);
        let author = bundle::author(&crates).map_err(explain)?;
        let edition = match settings.edition {
            Some(stated) => stated,
            None => bundle::edition(&crates, &author, editions).map_err(explain)?,
        };
        let form = (site.takes == Takes::ImplSolution).then(|| submission::split(&author));
        let form =
            form.transpose().map_err(|error| explain(Refusal(format!("{error:#}")).into()))?;
        let make = |is_readable: bool| {
            let options = bundle::Options {
                edition,
                is_readable,
                cfgs: site.cfgs,
                is_windows: site.is_windows,
                is_retry,
                surroundings: form.as_ref().map_or("", |form| &form.surroundings),
                rustc: &toolchain.rustc,
                cache: &builder.workspace.store().shelf(Shelf::Bundler),
                progress,
            };
            bundle::make(&crates, form.as_ref().map_or(&author, |form| &form.submission), &options)
        };
        let bundle = make(is_readable).map_err(|error| advise(explain(error), puzzle, edition))?;
        let size = Size::of(&bundle.text);
        if let Some(limit) = settings.source_limit().filter(|&limit| size > limit) {
            let compact = if is_readable { Size::of(make(false)?.text) } else { size };
            let way_out = match compact <= limit {
                true => {
                    format!("with --compact it takes {compact}, but a contest may forbid such code")
                }
                false => {
                    "use fewer library functions, or set `source-limit-kb` if the judge takes more"
                        .into()
                }
            };
            bail!(Refusal(format!("it takes {size}, and the limit is {limit}; {way_out}")));
        }
        Ok(Self { builder, puzzle, site, toolchain, crates, form, bundle, edition })
    }

    /// Builds the file and, meanwhile, checks it against the site's compiler.
    fn prove(&self) -> Result<Proof> {
        let stated = self.puzzle.settings.rust_version;
        let oldest = if self.edition == Edition::E2024 { RUST_OF_2024 } else { RustVersion(0) };
        let version = stated.unwrap_or(self.site.rust).max(oldest);
        let (built, checked) = thread::scope(|scope| {
            let checked = scope.spawn(|| self.check(version));
            (self.build(true), checked.join().expect("checking never panics"))
        });
        let (built, (assurance, faults)) = (built?, checked?);
        let refusal = |errors: String| {
            let refusal = Refusal(format!("the bundle does not compile:\n{errors}"));
            explain(refusal.into(), self.builder, self.puzzle)
        };
        let solution = built.map_err(refusal)?;
        let doubts = self.describe(&faults);
        if faults.iter().any(|fault| !fault.is_too_new) {
            return Err(refusal(doubts));
        }
        if !faults.is_empty() && (stated.is_some() || self.site.rust_is_known) {
            bail!(Refusal(format!(
                "the judge's rustc {version} cannot compile it:\n{doubts}If it has a newer one, set `rust-version`."
            )));
        }
        Ok(Proof {
            solution,
            release: self.toolchain.fact("release").into(),
            version,
            assurance,
            doubts,
        })
    }

    /// The libraries in the file that ask for a newer compiler than `version`, each with that.
    pub fn demanding(&self, version: RustVersion) -> Vec<(String, RustVersion)> {
        let libraries = self.bundle.parts.iter().skip(1).map(|&(id, _)| &self.crates[id]);
        let asked = |krate: &Crate| {
            Some((krate.title(), krate.package.rust_version.clone()?.try_into().ok()?))
        };
        libraries.filter_map(asked).filter(|&(_, asked)| asked > version).collect()
    }

    /// The program that the file makes. For LeetCode, the rest of the author's code drives it.
    pub fn build(&self, may_be_quick: bool) -> Result<Built> {
        let mut file = self.file(self.bundle.text.clone(), &self.crates);
        if let Some(form) = &self.form {
            file.text = form.program(&self.bundle.text);
            let driver = self.crates[AUTHOR]
                .dependencies
                .iter()
                .filter(|&(_, &id)| self.crates[id].role != Role::Provided);
            file.links.extend(
                driver.map(|(name, &id)| {
                    format!("--extern={name}={}", self.crates[id].built.display())
                }),
            );
        }
        let stack = os::stack_link_flag(self.puzzle.settings.limits().stack);
        Ok(match file.build(&self.toolchain.rustc, stack, may_be_quick)? {
            Ok((path, is_quick)) => {
                Ok(Solution { program: Program::new(path, self.puzzle.package.dir()), is_quick })
            }
            Err(faults) => Err(self.describe(&faults)),
        })
    }

    /// Type-checks the file by the best means at hand.
    fn check(&self, version: RustVersion) -> Result<(Assurance, Vec<Fault>)> {
        let surroundings = self.form.as_ref().map_or("", |form| &form.surroundings);
        let text = format!("{}\n{surroundings}", self.bundle.text);
        let file = self.file(text.clone(), &self.crates);
        // Without surroundings, the build is that check already.
        let by_own = || {
            if self.form.is_some() {
                file.check(&self.toolchain.rustc, None)
            } else {
                Ok(Vec::new())
            }
        };
        if self.toolchain.version().is_some_and(|own| own <= version) {
            return Ok((Assurance::Compiler(self.toolchain.fact("release").into()), by_own()?));
        }
        if let Some(old) = Toolchain::of_version(version) {
            // A compiler can read only the libraries that it has built itself.
            let is_linked =
                |krate: &Crate| krate.role == Role::Provided && text.contains(&krate.name());
            let rebuilt = match self.crates.iter().any(is_linked) {
                true => crates(self.builder, self.puzzle, old.fact("host"), Some(&old.rustc)).ok(),
                false => Some(Vec::new()),
            };
            if let Some(crates) = rebuilt {
                let mut faults = self.file(text, &crates).check(&old.rustc, None)?;
                let compiles_here = !faults.is_empty() && by_own()?.is_empty();
                faults.iter_mut().for_each(|fault| fault.is_too_new = compiles_here);
                return Ok((Assurance::Compiler(old.fact("release").into()), faults));
            }
        }
        match self.toolchain.clippy() {
            Some(clippy) => Ok((Assurance::Clippy, file.check(&clippy, Some(version))?)),
            None => Ok((Assurance::None, by_own()?)),
        }
    }

    fn file(&self, text: String, crates: &[Crate]) -> File<'_> {
        File {
            store: self.builder.workspace.store(),
            name: self.puzzle.name(),
            text,
            edition: self.edition,
            site: &self.site,
            links: bundle::link_flags(crates, |id| crates[id].role == Role::Provided),
        }
    }

    /// The user never sees the file's line numbers, so each fault comes with its code and its crate.
    fn describe(&self, faults: &[Fault]) -> String {
        let mut text = String::new();
        for Fault { message, place, .. } in faults.iter().take(FAULTS_SHOWN) {
            text += &format!("  {message}\n");
            if let Some((line, byte)) = *place
                && let Some(code) = around(&self.bundle.text, byte)
            {
                let owner = match self.bundle.crate_at(line) {
                    AUTHOR => "your code".into(),
                    id => self.crates[id].title(),
                };
                text += &format!("    in {owner}: {code}\n");
            }
        }
        text
    }
}

fn crates(
    builder: &Builder,
    puzzle: &Puzzle,
    host: &str,
    rustc: Option<&Path>,
) -> Result<Vec<Crate>> {
    let libraries = builder.libraries(puzzle, host, rustc)?;
    let libraries =
        libraries.map_err(|errors| Refusal(format!("it does not compile:\n{errors}")))?;
    let is_provided = |package: &Package| {
        let is_same = |name: &str| name.replace('-', "_") == package.name.replace('-', "_");
        puzzle.settings.provided.iter().any(|name| is_same(name))
            || (puzzle.settings.facts().crates()).any(|(name, version)| {
                is_same(name) && package.version.starts_with(&format!("{version}."))
            })
    };
    bundle::crates(&libraries, &is_provided)
}

/// A solution that does not compile by itself is best explained in its own files' terms.
fn explain(error: Error, builder: &Builder, puzzle: &Puzzle) -> Error {
    match builder.solution(puzzle, Mode::Quick) {
        Ok(Err(errors)) => Refusal(format!("it does not compile:\n{errors}")).into(),
        _ => error,
    }
}

/// Adds a way out to a refusal that is about the file's edition.
fn advise(error: Error, puzzle: &Puzzle, edition: Edition) -> Error {
    if !error.to_string().contains(&format!("edition {edition}")) {
        return error;
    }
    let own = puzzle.binary.edition;
    let hint: String = match own.cmp(&edition) {
        Ordering::Less => {
            "If your code is the cause, `cargo fix --edition` brings it up to date.".into()
        }
        Ordering::Greater if puzzle.settings.edition.is_none() => {
            format!("If the judge offers yours, set `edition = \"{own}\"`.")
        }
        _ => return error,
    };
    match error.downcast::<Refusal>() {
        Ok(Refusal(reason)) => {
            let editions = format!("The file is in edition {edition}, and your crate in {own}.");
            Refusal(format!("{}\n{editions} {hint}", reason.trim_end())).into()
        }
        Err(error) => error,
    }
}

/// The line at `byte`, or as much of it as is near.
fn around(text: &str, byte: usize) -> Option<String> {
    let (before, after) = text.split_at_checked(byte)?;
    let (before, after) = (before.rsplit('\n').next()?, after.lines().next()?);
    let start = before.char_indices().rev().nth(CONTEXT_CHARS).map_or(0, |(index, _)| index);
    Some(format!("{}{after:.CONTEXT_CHARS$}", &before[start..]).trim().to_owned())
}
