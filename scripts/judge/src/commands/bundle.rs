//! `bundle`: prints the one file to paste, once it has compiled and passed the cases.

use super::Status;
use crate::bundle::{self, Bundle, Refusal};
use crate::report::Progress;
use crate::run::pool::Pool;
use crate::site::{Site, Takes};
use crate::size::Size;
use crate::verdict::Judge;
use crate::workspace::cases::Case;
use crate::workspace::{self, Puzzle, Workspace};
use crate::{os, report};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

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
    /// Format the library code instead of compacting it
    #[arg(long)]
    readable: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let (workspace, mut puzzle) = workspace::one(args.puzzle.as_deref())?;
    if let Some(output) = &args.output {
        ensure_replaceable(output, &workspace)?;
    }
    let own = puzzle.clone();
    puzzle.settings.site = args.site.or(own.settings.site);
    let refused =
        |reason: &str| Ok(Status::failed(format!("cannot bundle {}: {reason}", own.name())));
    let builder = super::builder(&workspace)?;
    let (site, rustc) =
        (puzzle.settings.facts(), std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let host = String::from_utf8(Command::new(&rustc).arg("--print=host-tuple").output()?.stdout)?;
    let libraries = match builder.libraries(&puzzle, host.trim())? {
        Ok(libraries) => libraries,
        Err(errors) => return refused(&format!("it does not compile:\n{errors}")),
    };
    let crates = bundle::crates(&libraries, &|package| {
        site.crates().any(|(name, version)| {
            package.name == name && package.version.starts_with(&format!("{version}."))
        })
    })?;
    let progress = std::cell::RefCell::new(Progress::start());
    let options = bundle::Options {
        edition: puzzle.settings.edition.unwrap_or_else(|| bundle::edition(&crates, site.editions)),
        is_readable: args.readable,
        cfgs: site.cfgs,
        is_windows: site.is_windows,
        surroundings: "",
        rustc: Path::new(&rustc),
        cache: &workspace.store().shelf(crate::store::Shelf::Bundler),
        progress: &|status| progress.borrow_mut().show(status),
    };
    let bundle = match bundle::make(&crates, &bundle::author(&crates)?, &options) {
        Ok(bundle) => bundle,
        Err(error) => return refused(&error.downcast::<Refusal>()?.0),
    };
    let size = Size::of(&bundle.text);
    if let Some(limit) = puzzle.settings.source_limit().filter(|&limit| size > limit) {
        return refused(&format!("it takes {size}, and the limit is {limit}"));
    }
    let folder = tempfile::tempdir()?;
    let (source, binary) = (folder.path().join("bundle.rs"), folder.path().join("bundle.exe"));
    fs::write(&source, &bundle.text)?;
    let proof = Command::new(&rustc)
        .args([&source, Path::new("-o"), &binary])
        .args([format!("--edition={}", options.edition), format!("-Copt-level={}", site.opt_level)])
        .args(site.cfgs.iter().map(|cfg| format!("--cfg={cfg}")))
        .args(bundle::link_flags(&crates, |id| crates[id].role == bundle::Role::Provided))
        .args(os::stack_link_flag(puzzle.settings.limits().stack))
        .output()?;
    if !proof.status.success() {
        return refused(&format!(
            "it does not compile:\n{}",
            String::from_utf8_lossy(&proof.stderr)
        ));
    }
    let (edition, program) =
        (options.edition, crate::program::Program::new(binary, puzzle.package.dir()));
    drop(progress);
    // The answers are written in the manner of the puzzle's own site, whichever the file is for.
    let mut judge = super::judging::Judging::new(
        &builder,
        &own,
        crate::build::Solution { program, is_quick: false },
    )?
    .judge;
    judge.limits = puzzle.settings.limits();
    let cases: Vec<Case> = puzzle.cases()?.cases;
    if !passes(&judge, &puzzle, &cases)? {
        return refused("the bundle does not pass its cases");
    }
    describe(&puzzle, &bundle, edition, cases.len());

    if let Some(output) = &args.output {
        fs::write(output, &bundle.text)
            .with_context(|| format!("cannot write {}", output.display()))?;
        report::note(format!("written to {}", output.display()));
    }
    if args.copy {
        copy(&bundle.text)?;
        report::note("copied to the clipboard");
    } else if args.output.is_none() {
        report::verbatim(&bundle.text);
    }
    Ok(Status::Passed)
}

/// Shows the first case that fails.
fn passes(judge: &Judge, puzzle: &Puzzle, cases: &[Case]) -> Result<bool> {
    let (mut passed, mut progress) = (true, Progress::start());
    Pool::new(None).each(
        cases.len(),
        |runner, index| judge.case(runner, &cases[index]),
        |index, judgement| {
            progress.show(format_args!("judging the bundle: {} of {}", index + 1, cases.len()));
            passed = judgement.is_accepted();
            if passed {
                return ControlFlow::Continue(());
            }
            report::styled_note(&report::evidence(
                puzzle.name(),
                &cases[index].name,
                &judgement,
                None,
            ));
            ControlFlow::Break(())
        },
    )?;
    Ok(passed)
}

/// A slip of the shell's completion must not cost a solution or a case.
fn ensure_replaceable(output: &Path, workspace: &Workspace) -> Result<()> {
    let Ok(file) = output.canonicalize() else { return Ok(()) };
    let sources = workspace
        .members
        .iter()
        .flat_map(|member| &member.targets)
        .filter_map(|target| target.src_path.parent());
    let manifests = workspace.members.iter().map(|member| member.manifest_path.clone());
    let mut precious = sources
        .map(Path::to_owned)
        .chain(manifests)
        .chain([workspace.testdata(), workspace.root.join("Cargo.toml")]);
    let is_precious =
        precious.any(|path| path.canonicalize().is_ok_and(|path| file.starts_with(path)));
    ensure!(
        !is_precious,
        "{} is part of a crate or a case, and will not be overwritten",
        output.display()
    );
    Ok(())
}

fn describe(puzzle: &Puzzle, bundle: &Bundle, edition: crate::site::Edition, cases: usize) {
    let (site, size) = (puzzle.settings.facts(), Size::of(&bundle.text));
    let limit =
        puzzle.settings.source_limit().map(|limit| format!(" of {limit}")).unwrap_or_default();
    if site.takes == Takes::NoRust {
        report::note(format!("{} takes no Rust, so this is the standalone program", site.title));
    }
    report::note(format!(
        "{} for {}: {size}{limit}, edition {}",
        puzzle.name(),
        site.title,
        edition
    ));
    let tried = if cases == 0 {
        "but not run: the puzzle has no cases".into()
    } else {
        format!("and passed {}", report::counted(cases, "case"))
    };
    report::note(format!("compiled {tried}"));
    puzzle.settings.url.iter().for_each(report::note);
}

/// Through the system's own programs, since on Linux a clipboard's text lasts only as long as its
/// owner, and they stay behind to be that.
fn copy(text: &str) -> Result<()> {
    let mut failures = String::new();
    for words in os::CLIPBOARDS {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let status = command.spawn().and_then(|mut program| {
            let sent =
                program.stdin.take().expect("it is piped").write_all(&os::clipboard_bytes(text));
            program.wait().and_then(|status| sent.map(|()| status))
        });
        match status {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => failures += &format!("\n  {}: {status}; is there a display?", words[0]),
            Err(error) => failures += &format!("\n  {}: {error}", words[0]),
        }
    }
    bail!("cannot reach a clipboard, so use `-o FILE`:{failures}")
}
