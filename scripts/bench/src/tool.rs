//! The `judge` binary beside the least that each of its commands has to do.

use crate::{Bench, command, compare, fed, output, run};
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A workspace of puzzles that echo their input.
struct Echoes<'a> {
    bench: &'a Bench,
    dir: PathBuf,
}

pub fn commands(bench: &Bench) -> Result<()> {
    checks(bench)?;
    many_puzzles(bench)?;
    let judge = |args: &str| command(bench.built.join("judge"), args, &bench.root);
    for puzzle in ["yut_nori", "block_game", "game_of_life --for baekjoon"] {
        let file = bench.scratch.path().join("bundle.rs");
        let bundle = || judge(&format!("bundle {puzzle}"));
        let text = output(bundle())?;
        fs::write(&file, &text)?;
        let rustc = || run(command("rustc", "-O --edition=2024 bundle.rs", bench.scratch.path()));
        let label = format!("`bundle {puzzle}`, {:.1} KB", text.len() as f64 / 1024.0);
        let forget = || fs::remove_dir_all(bench.built.join("../judge"));
        compare(
            &format!("{label}, the first time; `rustc -O` on the result"),
            3,
            1,
            || {
                forget()?;
                run(bundle())
            },
            rustc,
        )?;
        compare("the same again", 5, 1, || run(bundle()), rustc)?;
    }
    let helper = |role: &str, args: &str| {
        command(bench.built.join(format!("examples/game_of_life_{role}")), args, &bench.root)
    };
    let bare = |index: usize| {
        let size = 1 + 100 * index * index / 3000 / 3000;
        let input = output(helper("generator", &format!("{index} {size}")))?;
        let solution = command(bench.built.join("game_of_life"), "", &bench.root);
        ensure!(
            piped(helper("brute", ""), &input)? == piped(solution, &input)?,
            "the answers differ"
        );
        Ok(())
    };
    compare(
        "`stress game_of_life`, 3,000 cases; a bare loop over the three programs",
        3,
        1,
        || run(judge("stress game_of_life --cases 3000 --seed 0")),
        || on_all_cores(3000, bare),
    )
}

fn checks(bench: &Bench) -> Result<()> {
    let echoes = Echoes::new(bench, "one", 1)?;
    let (echo, testdata) = (echoes.dir.join("target/release/p0"), echoes.dir.join("testdata/p0"));
    let case = |index: usize| testdata.join(format!("{index}.in"));
    let build = || run(echoes.command("cargo", "build --release"));
    compare("`check`, 1 case; a no-op `cargo build`", 15, 1, || echoes.judge("check"), build)?;
    for count in [4, 1000, 10_000] {
        (1..count).try_for_each(|index| store(&case(index), "1 2\n"))?;
        let bare = || {
            build().and_then(|()| {
                on_all_cores(count, |index| {
                    run(fed(command(&echo, "", &echoes.dir), &case(index))?)
                })
            })
        };
        compare(
            &format!("`check`, {count} cases; that build, and a bare spawn-and-wait loop"),
            5,
            1,
            || echoes.judge("check"),
            bare,
        )?;
    }
    fs::remove_dir_all(&testdata)?;
    store(&case(0), &"123456789\n".repeat(10_000_000))?;
    let printed = echoes.dir.join("printed");
    let run_and_read = || {
        build()?;
        let mut solution = fed(command(&echo, "", &echoes.dir), &case(0))?;
        solution.stdout(File::create(&printed)?);
        run(solution)?;
        run(command("cmp", "printed testdata/p0/0.out", &echoes.dir))?;
        Ok(fs::remove_file(&printed)?)
    };
    compare(
        "`check`, a 100 MB case; that build, the run and `cmp`",
        5,
        1,
        || echoes.judge("check"),
        run_and_read,
    )
}

fn many_puzzles(bench: &Bench) -> Result<()> {
    let echoes = Echoes::new(bench, "many", 200)?;
    let build = || run(echoes.command("cargo", "build --release"));
    for args in ["check", "check p7", "bundle p7"] {
        compare(
            &format!("`{args}` among 200 puzzles; a no-op `cargo build`"),
            5,
            1,
            || echoes.judge(args),
            build,
        )?;
    }
    let (mut ours, mut cargos) = (0.., 0..);
    let new = |program: &Path, name: &str, number: Option<u32>| {
        run(echoes.command(program, &format!("new {name}{}", number.unwrap_or(0))))
    };
    compare(
        "`new` among 200 puzzles; `cargo new`",
        5,
        1,
        || new(&bench.built.join("judge"), "q", ours.next()),
        || new("cargo".as_ref(), "r", cargos.next()),
    )
}

/// The crates are downloaded already, since this program was built.
pub fn first_run(bench: &Bench) -> Result<()> {
    let fresh = |args: &str| {
        let target = tempfile::tempdir()?;
        let mut cargo = command("cargo", args, &bench.root);
        cargo.env("CARGO_TARGET_DIR", target.path());
        run(cargo)
    };
    let puzzles = || fresh("build --release -p block_game -p game_of_life -p yut_nori");
    compare(
        "`cargo judge check` with nothing built; building only the puzzles",
        1,
        1,
        || fresh("judge check"),
        puzzles,
    )
}

impl<'a> Echoes<'a> {
    /// Each puzzle has one case, and is built.
    fn new(bench: &'a Bench, name: &str, puzzles: usize) -> Result<Self> {
        let dir = bench.scratch.path().join(name);
        let names: Vec<String> = (0..puzzles).map(|index| format!("p{index}")).collect();
        for name in &names {
            fs::create_dir_all(dir.join(name).join("src"))?;
            fs::write(dir.join(name).join("src/main.rs"), ECHO)?;
            fs::write(
                dir.join(name).join("Cargo.toml"),
                format!("[package]\nname = {name:?}\nedition = \"2024\"\n"),
            )?;
            store(&dir.join("testdata").join(name).join("0.in"), "1 2\n")?;
        }
        fs::write(
            dir.join("Cargo.toml"),
            format!("[workspace]\nresolver = \"3\"\nmembers = {names:?}\n"),
        )?;
        let echoes = Self { bench, dir };
        echoes.judge("check").map(|()| echoes)
    }

    fn command(&self, program: impl AsRef<Path>, args: &str) -> Command {
        let mut command = command(program, args, &self.dir);
        command.env("CARGO_TARGET_DIR", self.dir.join("target"));
        command
    }

    fn judge(&self, args: &str) -> Result<()> {
        run(self.command(self.bench.built.join("judge"), args))
    }
}

/// A case whose answer is its input.
fn store(input: &Path, text: &str) -> io::Result<()> {
    input.parent().map(fs::create_dir_all).transpose()?;
    fs::write(input, text).and_then(|()| fs::write(input.with_extension("out"), text))
}

/// For an input that fits in a pipe.
fn piped(mut command: Command, input: &[u8]) -> Result<Vec<u8>> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().expect("it is piped").write_all(input)?;
    Ok(child.wait_with_output()?.stdout)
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
