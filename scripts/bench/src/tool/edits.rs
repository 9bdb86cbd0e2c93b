//! The waits that include compiling: after an edit, and with nothing built.

use super::Scratch;
use crate::{Bench, command, compare, output, run};
use anyhow::Result;
use std::cell::Cell;
use std::fs;

const LIBRARIES: &str = "site = 'baekjoon'\n[dependencies]\ncommon.workspace = true\nitertools = '0.14'\nproconio = '0.5'";
const RAND: &str = "site = 'baekjoon'\n[dependencies]\nrand = '0.9'";

const SOLUTION: &str = r#"use itertools::Itertools;
use proconio::input;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

fn main() {
    input! {
        n: usize,
        a: [i64; n],
    }
    let mut counts: HashMap<i64, usize> = HashMap::new();
    for &x in &a {
        *counts.entry(x).or_default() += 1;
    }
    let distinct: BTreeSet<i64> = a.iter().copied().collect();
    let mut heap: BinaryHeap<i64> = a.iter().copied().collect();
    let mut total: i64 = 0;
    while let Some(largest) = heap.pop() {
        total += largest * heap.len() as i64;
    }
    let mut spare: i64 = 0;
    // EDIT
    std::hint::black_box(spare);
    let common = counts.iter().sorted().map(|(_, count)| count).join(" ");
    println!("{total} {}\n{common}", distinct.len());
}
"#;

/// It leads into five crates, one of which is mostly macros.
const SEEDED: &str = r#"use rand::prelude::*;

fn main() {
    // EDIT
    let mut list: Vec<u32> = (1..=9).collect();
    list.shuffle(&mut StdRng::seed_from_u64(1));
    println!("{}", list.iter().sum::<u32>());
}
"#;

/// `#` is a new number each time, so that no build can be reused.
const EDITS: [&str; 6] = [
    "spare += #;",
    "if n > 3 { spare -= a[0] * #; }",
    "for i in 0..n { spare ^= a[i] + #; }",
    "// A remark, number #.\n\n",
    "spare += a.iter().max().unwrap() + #;",
    "let b: Vec<i64> = a.iter().map(|x| x + #).collect(); spare += b[0];",
];

pub fn all(bench: &Bench) -> Result<()> {
    let scratch = Scratch::new(bench, "edits")?;
    let yut_nori = fs::read_to_string(bench.root.join("yut_nori/src/main.rs"))?;
    let yut_nori = yut_nori.replace("fn main() {", "fn main() {\n// EDIT");
    scratch.case("short/1", "3 1 2 2\n", "6 2\n1 2\n")?;
    scratch.case("yut/1", "1 2 3 4 1 2 3 4 1 2\n", "190\n")?;
    scratch.case("seeded/1", "", "45\n")?;
    let number: Cell<u32> = Cell::new(0);
    let one_edit = ["std::hint::black_box(#);"];
    for (name, title, source, libraries, edits) in [
        ("short", "a 25-line solution", SOLUTION, LIBRARIES, &EDITS[..]),
        ("yut", "yut_nori", &yut_nori, LIBRARIES, &one_edit),
        ("seeded", "a shuffle by rand's `StdRng`", SEEDED, RAND, &one_edit),
    ] {
        let after_edits = |then: &dyn Fn() -> Result<()>| {
            edits.iter().try_for_each(|edit| {
                number.set(number.get() + 1);
                let edited =
                    source.replace("// EDIT", &edit.replace('#', &number.get().to_string()));
                scratch.puzzle(name, &edited, libraries).and_then(|()| then())
            })
        };
        let (check, bundle) = (format!("check {name}"), format!("bundle {name}"));
        let count = edits.len() as u32;
        compare(
            &format!("`check` after an edit, {title}; `cargo build --release` alone"),
            4,
            count,
            || after_edits(&|| run(scratch.judge(&check))),
            || after_edits(&|| scratch.build(&format!("-p {name}"))),
        )?;
        scratch.write("bundle.rs", output(scratch.judge(&bundle))?)?;
        let rustc = || run(scratch.command("rustc", "-O --edition=2021 bundle.rs"));
        compare(
            &format!("`bundle` after an edit, {title}; `rustc -O` on the result"),
            4,
            count,
            || after_edits(&|| run(scratch.judge(&bundle))),
            || (0..count).try_for_each(|_| rustc()),
        )?;
        compare("the same with no edit", 5, 1, || run(scratch.judge(&bundle)), rustc)?;
        let forgetting = || {
            for shelf in ["bundler", "checks", "incremental"] {
                let _ = fs::remove_dir_all(scratch.dir.join("target/judge").join(shelf));
            }
            after_edits(&|| run(scratch.judge(&bundle))).map(drop)
        };
        if count == 1 {
            compare("the same for the first time", 3, 1, forgetting, rustc)?;
        }
    }
    Ok(())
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
    let label = "`cargo judge check` with nothing built; building only the puzzles";
    compare(label, 1, 1, || fresh("judge check"), puzzles)
}
