//! Prints the tables of docs/performance.md: `cargo run --release -p bench [SECTION…]`.
//!
//! Each row times ours and a baseline in turns, and keeps the best time of each.

mod io;
mod puzzles;
mod tool;

use anyhow::{Result, ensure};
use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

type Section = fn(&Bench) -> Result<()>;

const SECTIONS: [(&str, Section); 8] = [
    ("solvers", puzzles::solvers),
    ("boards", puzzles::boards),
    ("io", io::workloads),
    ("edits", tool::edits::all),
    ("cases", tool::cases::all),
    ("commands", tool::commands::all),
    ("scale", tool::commands::scale),
    ("first-run", tool::edits::first_run),
];

struct Bench {
    root: PathBuf,
    /// Where Cargo puts release builds.
    built: PathBuf,
    /// The binary behind `cargo judge`.
    judge: PathBuf,
    scratch: TempDir,
}

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    if let [flag, name] = &args[..]
        && flag == io::PROGRAM
    {
        return io::program(name);
    }
    let names = SECTIONS.map(|(name, _)| name);
    ensure!(args.iter().all(|arg| names.contains(&&**arg)), "the sections are {names:?}");
    ensure!(!cfg!(debug_assertions), "run it with --release");
    let bench = Bench {
        root: Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?,
        built: env::current_exe()?.with_file_name(""),
        judge: env::current_exe()?.with_file_name("../tool/judge"),
        scratch: TempDir::new()?,
    };
    run(command(
        "cargo",
        "build --release --workspace --exclude bench --exclude judge --bins --examples",
        &bench.root,
    ))?;
    run(command("cargo", "judge --version", &bench.root))?;
    for (name, section) in SECTIONS {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            println!("\n| {name} | Ours | Baseline | Baseline ÷ ours |\n|---|--:|--:|--:|");
            section(&bench)?;
        }
    }
    Ok(())
}

/// Prints a row. Each call does `batch` units of work, and the times are for one.
fn compare(
    label: &str,
    rounds: u32,
    batch: u32,
    mut ours: impl FnMut() -> Result<()>,
    mut baseline: impl FnMut() -> Result<()>,
) -> Result<()> {
    let mut best = [Duration::MAX; 2];
    for _ in 0..rounds {
        let sides: [&mut dyn FnMut() -> Result<()>; 2] = [&mut ours, &mut baseline];
        for (side, best) in sides.into_iter().zip(&mut best) {
            let start = Instant::now();
            side()?;
            *best = (start.elapsed() / batch).min(*best);
        }
    }
    println!(
        "| {label} | {:.1?} | {:.1?} | {:.2} |",
        best[0],
        best[1],
        best[1].div_duration_f64(best[0])
    );
    Ok(())
}

/// A quiet command that runs in `dir`, with none of the settings that `cargo run` gave to us.
fn command(program: impl AsRef<Path>, args: &str, dir: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command
        .args(args.split_whitespace())
        .current_dir(dir)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command.env_remove("LD_LIBRARY_PATH");
    command
}

fn fed(mut command: Command, input: &Path) -> Result<Command> {
    command.stdin(File::open(input)?);
    Ok(command)
}

fn run(mut command: Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

fn output(mut command: Command) -> Result<Vec<u8>> {
    let output = command.stdout(Stdio::piped()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}
