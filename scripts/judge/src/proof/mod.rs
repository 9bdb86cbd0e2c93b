//! Has a puzzle bundled for its site, and proves that the file fits and that the site can compile it.

mod file;
mod refusal;
mod toolchain;

use crate::build::{Builder, Built, Solution};
use crate::bundle::{self, AUTHOR, Bundle, Crate, Refusal, Role};
use crate::cargo::Package;
use crate::leetcode::submission::{self, Form};
use crate::os;
use crate::program::Program;
use crate::site::{Edition, Facts, RustVersion, Takes};
use crate::size::Size;
use crate::store::{self, Shelf};
use crate::workspace::Puzzle;
use anyhow::{Error, Result, bail};
use file::{Fault, File};
use refusal::{advise, explain};
use std::path::{Path, PathBuf};
use std::{fs, mem, thread};
use toolchain::Toolchain;

/// The first release with edition 2024.
const RUST_OF_2024: RustVersion = RustVersion(85);

/// A bundle that fits its site's limit.
pub struct Draft<'a> {
    builder: &'a Builder<'a>,
    puzzle: &'a Puzzle,
    site: Facts,
    toolchain: Toolchain,
    crates: Vec<Crate>,
    /// What the file has of the author's code.
    author: String,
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

/// What the compilers make of a file.
struct Outcome {
    built: Result<Solution, Vec<Fault>>,
    assurance: Assurance,
    faults: Vec<Fault>,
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
        let mut draft = Self::new(builder, puzzle)?;
        // Few edits change the libraries, so the code is compiled with the last ones in the meantime.
        let last = draft.cache().join(store::digest((puzzle.name(), draft.edition, is_readable)));
        let guess = fs::read_to_string(&last).map(|rest| draft.author.trim().to_owned() + &rest);
        let (bundle, guessed) = thread::scope(|scope| {
            let guessed = guess.as_ref().map(|text| scope.spawn(|| draft.compile(text)));
            let bundle = draft.fitting(is_readable, false, progress);
            (bundle, guessed.map(|thread| thread.join().expect("compiling never panics")))
        });
        draft.bundle = bundle?;
        progress("compiling the bundle");
        let mut proof = match guessed {
            Ok(outcome) if guess.as_ref().is_ok_and(|text| *text == draft.bundle.text) => outcome,
            _ => draft.compile(&draft.bundle.text),
        }
        .and_then(|outcome| draft.prove(outcome));
        if proof.is_err() {
            let retry = draft.fitting(is_readable, true, progress)?;
            if mem::replace(&mut draft.bundle, retry).text != draft.bundle.text {
                proof = draft.prove(draft.compile(&draft.bundle.text)?);
            }
        }
        if let Some(rest) = draft.bundle.text.strip_prefix(draft.author.trim()) {
            let _ = fs::write(last, rest);
        }
        Ok((draft, proof?))
    }

    fn new(builder: &'a Builder, puzzle: &'a Puzzle) -> Result<Self> {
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
        let author = form.as_ref().map_or(author, |form| form.submission.clone());
        let bundle = Bundle::default();
        Ok(Self { builder, puzzle, site, toolchain, crates, author, form, bundle, edition })
    }

    /// A bundle within the site's limit.
    fn fitting(
        &self,
        is_readable: bool,
        is_retry: bool,
        progress: &dyn Fn(&str),
    ) -> Result<Bundle> {
        let Self { builder, puzzle, edition, .. } = *self;
        let make = |is_readable: bool| {
            let options = bundle::Options {
                edition,
                is_readable,
                cfgs: self.site.cfgs,
                is_windows: self.site.is_windows,
                is_retry,
                surroundings: self.surroundings(),
                rustc: &self.toolchain.rustc,
                cache: &self.cache(),
                progress,
            };
            bundle::make(&self.crates, &self.author, &options)
        };
        let explain = |error: Error| advise(explain(error, builder, puzzle), puzzle, edition);
        let bundle = make(is_readable).map_err(explain)?;
        let size = Size::of(&bundle.text);
        if let Some(limit) = puzzle.settings.source_limit().filter(|&limit| size > limit) {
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
        Ok(bundle)
    }

    /// Builds a file and, meanwhile, checks it against the site's compiler.
    fn compile(&self, text: &str) -> Result<Outcome> {
        let (built, checked) = thread::scope(|scope| {
            let checked = scope.spawn(|| self.check(text, self.version()));
            (self.program(text, true), checked.join().expect("checking never panics"))
        });
        let (built, (assurance, faults)) = (built?, checked?);
        Ok(Outcome { built, assurance, faults })
    }

    fn prove(&self, Outcome { built, assurance, faults }: Outcome) -> Result<Proof> {
        let (stated, version) = (self.puzzle.settings.rust_version, self.version());
        let refusal = |errors: String| {
            let refusal = Refusal(format!("the bundle does not compile:\n{errors}"));
            explain(refusal.into(), self.builder, self.puzzle)
        };
        let solution = built.map_err(|faults| refusal(self.describe(&faults)))?;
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

    /// The program that the bundle makes, fully optimised.
    pub fn build(&self) -> Result<Built> {
        Ok(self.program(&self.bundle.text, false)?.map_err(|faults| self.describe(&faults)))
    }

    /// For LeetCode, the rest of the author's code drives it.
    fn program(&self, text: &str, may_be_quick: bool) -> Result<Result<Solution, Vec<Fault>>> {
        let mut file = self.file(text.into(), &self.crates);
        if let Some(form) = &self.form {
            file.text = form.program(text);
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
        Ok(file.build(&self.toolchain.rustc, stack, may_be_quick)?.map(|(path, is_quick)| {
            Solution { program: Program::new(path, self.puzzle.package.dir()), is_quick }
        }))
    }

    /// Type-checks the file by the best means at hand.
    fn check(&self, text: &str, version: RustVersion) -> Result<(Assurance, Vec<Fault>)> {
        let text = format!("{text}\n{}", self.surroundings());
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

    /// Of the site's compiler.
    fn version(&self) -> RustVersion {
        let oldest = if self.edition == Edition::E2024 { RUST_OF_2024 } else { RustVersion(0) };
        self.puzzle.settings.rust_version.unwrap_or(self.site.rust).max(oldest)
    }

    fn surroundings(&self) -> &str {
        self.form.as_ref().map_or("", |form| &form.surroundings)
    }

    fn cache(&self) -> PathBuf {
        self.builder.workspace.store().shelf(Shelf::Bundler)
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
