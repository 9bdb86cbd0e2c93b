//! `stress`, `run`, `add` and `new`, and how the commands fare in a large workspace.

use super::{ECHO, Scratch, on_all_cores};
use crate::{Bench, command, compare, output, run};
use anyhow::{Result, ensure};
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

pub fn all(bench: &Bench) -> Result<()> {
    stress(bench)?;
    let scratch = Scratch::new(bench, "commands")?;
    scratch.puzzle("p", ECHO, "")?;
    scratch.case("p/1", "1 2\n", "1 2\n")?;
    let cargo = |args: &str| run(scratch.command(env!("CARGO"), args));
    compare(
        "`run --case`; `cargo run`",
        9,
        1,
        || run(scratch.judge("run p --case 1")),
        || piped(scratch.command(env!("CARGO"), "run --release"), b"1 2\n").map(drop),
    )?;
    for count in [3, 1000] {
        let sample = |n: u32| {
            format!("Sample Input {n}\nCopy\n{n} 1\nSample Output {n}\nCopy\n{n}\n\nA remark.\n\n")
        };
        scratch.write("page.txt", (1..=count).map(sample).collect::<String>())?;
        let add = || {
            fs::remove_dir_all(scratch.dir.join("testdata/p"))?;
            run(scratch.judge("add p page.txt"))
        };
        let copy = || {
            cargo("metadata --no-deps")?;
            let _ = fs::remove_dir_all(scratch.dir.join("copy"));
            run(scratch.command("cp", "-r testdata/p copy"))
        };
        compare(
            &format!("`add`, a page of {count} samples; `cargo metadata`, and `cp` of the cases"),
            5,
            1,
            add,
            copy,
        )?;
    }
    Ok(())
}

fn stress(bench: &Bench) -> Result<()> {
    let built = |name: &str, args: &str| command(bench.built.join(name), args, &bench.root);
    let bare = |index: usize| {
        let size = 1 + 100 * index * index / 3000 / 3000;
        let input = output(built("examples/game_of_life_generator", &format!("{index} {size}")))?;
        let answer = piped(built("examples/game_of_life_brute", ""), &input)?;
        ensure!(answer == piped(built("game_of_life", ""), &input)?, "the answers differ");
        Ok(())
    };
    compare(
        "`stress game_of_life`, 3,000 cases; a bare loop over the three programs",
        3,
        1,
        || run(command(&bench.judge, "stress game_of_life --cases 3000 --seed 0", &bench.root)),
        || on_all_cores(3000, bare),
    )
}

/// Each puzzle has one case. Building them all takes some minutes.
pub fn scale(bench: &Bench) -> Result<()> {
    let scratch = Scratch::new(bench, "scale")?;
    for count in [300, 3000] {
        for index in 0..count {
            scratch.puzzle(&format!("p{index}"), ECHO, "")?;
            scratch.case(&format!("p{index}/1"), "1 2\n", "1 2\n")?;
        }
        let label = |what: &str| format!("{what}, among {count} puzzles");
        for args in ["check", "check p7", "bundle p7"] {
            let label = label(&format!("`{args}`")) + "; a no-op `cargo build -p p7`";
            compare(&label, 3, 1, || run(scratch.judge(args)), || scratch.build("-p p7"))?;
        }
        let added = |mut new: Command| {
            ensure!(new.status()?.success(), "{new:?} failed");
            let _ = fs::remove_dir_all(scratch.dir.join("testdata/q"));
            Ok(fs::remove_dir_all(scratch.dir.join("puzzles/q"))?)
        };
        compare(
            &(label("`new`") + "; `cargo new`"),
            3,
            1,
            || added(scratch.judge("new q")),
            || added(scratch.command(env!("CARGO"), "new puzzles/q")),
        )?;
    }
    Ok(())
}

/// For an input that fits in a pipe.
fn piped(mut command: Command, input: &[u8]) -> Result<Vec<u8>> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().expect("it is piped").write_all(input)?;
    Ok(child.wait_with_output()?.stdout)
}
