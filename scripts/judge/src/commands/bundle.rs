//! `bundle`: gives the one file to paste, once it has compiled and passed the cases.

use super::judging::Judging;
use super::{Status, deliver};
use crate::build::{Builder, Solution};
use crate::bundle::Refusal;
use crate::files;
use crate::proof::{Assurance, Draft, Proof};
use crate::report::{self, Progress};
use crate::run::pool::Pool;
use crate::site::{Site, Takes};
use crate::size::Size;
use crate::verdict::Verdict;
use crate::workspace::{self, Puzzle, Workspace};
use anyhow::{Result, bail};
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
    /// The judge to paste into [default: the puzzle's site]
    #[arg(long = "for", value_name = "SITE")]
    site: Option<Site>,
    /// Write the file here instead of printing it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put the file on the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
    /// Keep the library code readable [default for Codeforces]
    #[arg(long)]
    readable: bool,
    /// Compact the library code [default for the other sites]
    #[arg(long, conflicts_with = "readable")]
    compact: bool,
    /// Give the file although cases fail; it must still compile and fit
    #[arg(long)]
    force: bool,
}

/// How the bundle did on the puzzle's cases.
#[derive(Default)]
struct Trial {
    passed: usize,
    unchecked: usize,
    /// Each with its verdict.
    failed: Vec<String>,
}

pub fn run(args: Args) -> Result<Status> {
    let (workspace, puzzle) = workspace::one(args.puzzle.as_deref())?;
    if let Some(output) = &args.output {
        deliver::ensure_replaceable(output, &workspace)?;
    }
    let text = super::builder(&workspace).and_then(|builder| proven(&builder, &puzzle, &args));
    if let Some(output) = args.output.as_ref().filter(|output| text.is_err() && output.is_file()) {
        report::note(format!(
            "{} is unchanged, and still holds an earlier bundle",
            output.display()
        ));
    }
    let text = match text {
        Ok(text) => text,
        Err(error) => {
            let reason = error.downcast::<Refusal>()?;
            return Ok(Status::failed(format!("cannot bundle {}: {reason}", puzzle.name())));
        }
    };
    deliver::remember(&workspace, &text)?;
    if let Some(output) = &args.output {
        files::write(output, &text)?;
        report::note(format!("written to {}", output.display()));
    }
    if args.copy {
        deliver::copy(&text)?;
        report::note("copied to the clipboard");
    } else if args.output.is_none() {
        report::verbatim(&text);
    }
    Ok(Status::Passed)
}

fn proven(builder: &Builder, own: &Puzzle, args: &Args) -> Result<String> {
    let mut puzzle = own.clone();
    puzzle.settings.site = args.site.or(own.settings.site);
    let is_readable = args.readable || puzzle.settings.facts().wants_readable && !args.compact;
    let progress = RefCell::new(Progress::start());
    let (draft, proof) =
        Draft::proven(builder, &puzzle, is_readable, &|status| progress.borrow_mut().show(status))?;
    drop(progress);

    let solution = Solution { program: proof.solution.program.clone(), ..proof.solution };
    // The answers are written in the manner of the puzzle's own site, whichever the file is for.
    let judging = Judging::rebuilding(builder, own, solution, || draft.build());
    let trial = judging.and_then(|mut judging| {
        judging.judge.limits = puzzle.settings.limits();
        try_cases(&judging, builder.workspace, &puzzle)
    });
    let outcome: String = match trial {
        Ok(trial) if trial.failed.is_empty() || args.force => trial.summary(),
        Ok(trial) => bail!(Refusal(format!(
            "the bundle does not pass its cases: {}\n\
             If several answers are right, set a `checker`. --force gives the file as it is.",
            trial.failed.join(", ")
        ))),
        Err(error) if args.force => format!("but not judged: {error:#}"),
        Err(error) => bail!("{error:#}\n--force gives the file without judging it."),
    };
    describe(&puzzle, &draft, &proof, &outcome);
    Ok(draft.bundle.text)
}

/// Shows the first case that fails.
fn try_cases(judging: &Judging, workspace: &Workspace, puzzle: &Puzzle) -> Result<Trial> {
    let cases = puzzle.cases()?.cases;
    let (mut trial, mut progress) = (Trial::default(), Progress::start());
    Pool::new(None).each(
        cases.len(),
        |runner, index| judging.case(runner, &cases[index]),
        |index, judgement| {
            progress.show(format_args!("judging the bundle: {} of {}", index + 1, cases.len()));
            let name = &cases[index].name;
            match judgement.verdict {
                Verdict::Accepted => trial.passed += 1,
                Verdict::Unchecked => trial.unchecked += 1,
                verdict => {
                    if trial.failed.is_empty() {
                        report::styled_note(&report::evidence(
                            puzzle.name(),
                            name,
                            &judgement,
                            None,
                        ));
                        report::hints(workspace, puzzle, [&judgement])
                            .inspect(|hint| report::styled_note(hint));
                    }
                    trial.failed.push(format!("{name} ({})", verdict.code()));
                }
            }
            ControlFlow::Continue(())
        },
    )?;
    Ok(trial)
}

impl Trial {
    fn summary(&self) -> String {
        if self.passed + self.unchecked + self.failed.len() == 0 {
            return "but not run: the puzzle has no cases".into();
        }
        let mut text = format!("and passed {}", report::counted(self.passed, "case"));
        if self.unchecked > 0 {
            text += &format!("; it also ran on {} with no expected output", self.unchecked);
        }
        if !self.failed.is_empty() {
            text += &format!("; it FAILS {}", self.failed.join(", "));
        }
        text
    }
}

fn describe(puzzle: &Puzzle, draft: &Draft, proof: &Proof, outcome: &str) {
    let (site, size) = (puzzle.settings.facts(), Size::of(&draft.bundle.text));
    let limit =
        puzzle.settings.source_limit().map(|limit| format!(" of {limit}")).unwrap_or_default();
    if site.takes == Takes::NoRust {
        report::note(format!("{} takes no Rust, so this is the standalone program", site.title));
    }
    report::note(format!(
        "{} for {}: {size}{limit}, edition {}",
        puzzle.name(),
        site.title,
        draft.edition
    ));
    if draft.bundle.is_fixed {
        report::note("your code needed fixes in the file: for its edition, or of unused imports");
    }
    report::note(format!("compiled by rustc {} {outcome}", proof.release));
    let Proof { version, doubts, .. } = proof;
    match &proof.assurance {
        _ if !doubts.is_empty() => {
            report::note(format!(
                "the judge may have only rustc {version}, which cannot compile it:\n{doubts}"
            ));
        }
        Assurance::Compiler(release) if *release == proof.release => {}
        Assurance::Compiler(release) => {
            report::note(format!("the judge's compiler, rustc {release}, takes it too"))
        }
        Assurance::Clippy => report::note(format!(
            "clippy finds nothing in it that the standard library of {version} lacks"
        )),
        Assurance::None => report::note(format!(
            "not checked against the judge's rustc {version}: that needs `rustup toolchain install {version}`, or clippy"
        )),
    }
    // Clippy does not know when the language itself gained a feature.
    if !matches!(proof.assurance, Assurance::Compiler(_)) {
        for (library, asked) in draft.demanding(*version) {
            report::note(format!(
                "{library} asks for rustc {asked}, though the part in use may need less"
            ));
        }
    }
    puzzle.settings.url.iter().for_each(report::note);
}
