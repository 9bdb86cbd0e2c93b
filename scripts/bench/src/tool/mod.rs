//! The `judge` binary beside the least that each of its commands has to do.

pub mod cases;
pub mod commands;
pub mod edits;

use crate::{Bench, command, run};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, thread};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A throw-away workspace, with our `common` at hand.
struct Scratch<'a> {
    bench: &'a Bench,
    dir: PathBuf,
}

impl<'a> Scratch<'a> {
    fn new(bench: &'a Bench, name: &str) -> Result<Self> {
        let scratch = Self { bench, dir: bench.scratch.path().join(name) };
        let common = bench.root.join("common");
        let manifest = format!(
            "[workspace]\nresolver = '3'\nmembers = ['puzzles/*']\nmetadata.judge.folder = 'puzzles'\n\
             dependencies.common.path = {common:?}\n"
        );
        scratch.write("Cargo.toml", manifest).map(|()| scratch)
    }

    /// `settings` may go on with further tables.
    fn puzzle(&self, name: &str, source: &str, settings: &str) -> Result<()> {
        let package =
            format!("[package]\nname = '{name}'\nedition = '2021'\n[package.metadata.judge]\n");
        self.write(&format!("puzzles/{name}/Cargo.toml"), package + settings)?;
        self.write(&format!("puzzles/{name}/src/main.rs"), source)
    }

    /// `case` is `puzzle/name`.
    fn case(&self, case: &str, input: &str, answer: &str) -> Result<()> {
        self.write(&format!("testdata/{case}.in"), input)?;
        self.write(&format!("testdata/{case}.out"), answer)
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.dir.join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, content)?)
    }

    fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = command(program, args, &self.dir);
        command.env("CARGO_TARGET_DIR", self.dir.join("target"));
        command
    }

    fn judge(&self, args: &str) -> Command {
        self.command(&self.bench.judge, args)
    }

    /// A puzzle's program as Cargo builds it.
    fn program(&self, name: &str) -> Command {
        self.command(self.dir.join("target/release").join(name), "")
    }

    fn build(&self, args: &str) -> Result<()> {
        run(self.command(env!("CARGO"), &format!("build --release {args}")))
    }
}

fn on_all_cores(tasks: usize, work: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
    let next = AtomicUsize::new(0);
    let worker = || {
        (0..)
            .map(|_| next.fetch_add(1, Relaxed))
            .take_while(|&task| task < tasks)
            .try_for_each(&work)
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no task panics"))
    })
}
