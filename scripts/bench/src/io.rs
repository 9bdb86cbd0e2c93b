//! Programs on `common` beside the same programs on proconio and `BufWriter`.

use crate::{Bench, command, compare, fed, output, run};
use anyhow::{Result, bail, ensure};
use common::{Decimals, Reader, Writer};
use fastrand::Rng;
use itertools::Itertools;
use proconio::{input, read_value};
use std::io::{BufWriter, Write, stdout};
use std::{env, fs};

/// The flag that makes this program one of those that it times.
pub const PROGRAM: &str = "--program";

/// `common`'s examples. The other programs on it stand in `with_common`.
const EXAMPLES: [&str; 3] = ["many_aplusb", "sum", "grid_echo"];

struct Workload {
    label: &'static str,
    program: &'static str,
    header: &'static str,
    /// Lines, and tokens a line.
    shape: (usize, usize),
    line_break: &'static str,
    token: fn(&mut Rng) -> String,
}

const fn workload(
    program: &'static str,
    label: &'static str,
    header: &'static str,
    shape: (usize, usize),
    token: fn(&mut Rng) -> String,
) -> Workload {
    Workload { label, program, header, shape, line_break: "\n", token }
}

#[rustfmt::skip]
const WORKLOADS: [Workload; 14] = [
    workload("many_aplusb", "10⁶ pairs up to 10¹⁸", "1000000", (1_000_000, 2), |rng| rng.i64(0..=10_i64.pow(18)).to_string()),
    Workload { line_break: "\r\n", ..workload("many_aplusb", "10⁶ pairs up to 999, CRLF", "1000000", (1_000_000, 2), |rng| rng.i64(0..1000).to_string()) },
    workload("sum", "3·10⁶ of any length and sign", "3000000", (300_000, 10), any_integer),
    workload("sum", "3·10⁶ up to 99", "3000000", (1, 3_000_000), |rng| rng.i64(0..100).to_string()),
    workload("grid_echo", "2000×2000 of 0 and 1", "2000 2000", (2000, 2000), |rng| rng.i64(0..2).to_string()),
    workload("grid_echo", "2000×2000 of −99 to 99", "2000 2000", (2000, 2000), |rng| rng.i64(-99..100).to_string()),
    workload("input-macro", "3·10⁶ of any length and sign", "3000000", (300_000, 10), any_integer),
    workload("input-macro", "3·10⁶ up to 10⁹", "3000000", (1, 3_000_000), |rng| rng.i64(0..=1_000_000_000).to_string()),
    workload("words", "3·10⁶ of 1 to 12 letters, borrowed", "3000000", (300_000, 10), word),
    workload("strings", "3·10⁶ of 1 to 12 letters, each a `String`", "3000000", (300_000, 10), word),
    workload("floats", "3·10⁶ with 6 decimals", "3000000", (300_000, 10), |rng| format!("{:.6}", float(rng))),
    workload("floats", "3·10⁶ with up to 17 digits", "3000000", (300_000, 10), |rng| float(rng).to_string()),
    workload("print-decimals", "10⁶ floats with 9 decimals", "1000000", (0, 0), word),
    workload("print-shortest", "10⁶ floats as `{}` prints them", "1000000", (0, 0), word),
];

fn any_integer(rng: &mut Rng) -> String {
    (rng.i64(..) >> rng.u8(4..64)).to_string()
}

fn word(rng: &mut Rng) -> String {
    (0..rng.usize(1..=12)).map(|_| rng.lowercase()).collect()
}

fn float(rng: &mut Rng) -> f64 {
    (rng.f64() - 0.5) * 2e4
}

pub fn workloads(bench: &Bench) -> Result<()> {
    let (mut rng, file, own) =
        (Rng::with_seed(2027), bench.scratch.path().join("tokens"), env::current_exe()?);
    for Workload { label, program, header, shape: (lines, width), line_break, token } in WORKLOADS {
        let body =
            (0..lines).map(|_| (0..width).map(|_| token(&mut rng)).join(" ")).join(line_break);
        fs::write(&file, [header, &body, ""].join(line_break))?;
        let on =
            |library: &str| command(&own, &format!("{PROGRAM} {library}/{program}"), &bench.root);
        let example = || command(bench.built.join("examples").join(program), "", &bench.root);
        let ours =
            || fed(if EXAMPLES.contains(&program) { example() } else { on("common") }, &file);
        let baseline = || fed(on("proconio"), &file);
        ensure!(output(ours()?)? == output(baseline()?)?, "{program}: the outputs differ");
        compare(&format!("`{program}`, {label}"), 9, 1, || run(ours()?), || run(baseline()?))?;
    }
    Ok(())
}

/// Runs the program that `name` gives as `LIBRARY/PROGRAM`.
pub fn program(name: &str) -> Result<()> {
    match name.split_once('/') {
        Some(("common", program)) => with_common(program),
        Some(("proconio", program)) => with_proconio(program),
        _ => bail!("there is no program {name}"),
    }
}

fn with_common(program: &str) -> Result<()> {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    let count: usize = reader.read();
    match program {
        "input-macro" => {
            let terms = (0..count).map(|_| read_value!(from &mut reader, i64));
            out.line(terms.fold(0, i64::wrapping_add));
        }
        "words" => out.line((0..count).map(|_| checksum(reader.word())).sum::<usize>()),
        "strings" => {
            out.line((0..count).map(|_| checksum(&reader.read::<String>())).sum::<usize>())
        }
        "floats" => out.line((0..count).map(|_| reader.read::<f64>()).sum::<f64>()),
        "print-decimals" => roots(count).for_each(|root| out.line(Decimals(root, 9))),
        "print-shortest" => roots(count).for_each(|root| out.line(root)),
        _ => bail!("there is no program {program}"),
    }
    Ok(())
}

fn with_proconio(program: &str) -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    input! { count: usize }
    let mut rounds = 0..count;
    match program {
        "many_aplusb" => {
            rounds.try_for_each(|_| writeln!(out, "{}", read_value!(u64) + read_value!(u64)))?
        }
        "grid_echo" => {
            input! { width: usize }
            let row = || read_value!([i32; width]);
            rounds.try_for_each(|_| writeln!(out, "{}", row().iter().format(" ")))?
        }
        "sum" | "input-macro" => {
            writeln!(out, "{}", rounds.map(|_| read_value!(i64)).fold(0, i64::wrapping_add))?
        }
        "words" | "strings" => {
            writeln!(out, "{}", rounds.map(|_| checksum(&read_value!(String))).sum::<usize>())?
        }
        "floats" => writeln!(out, "{}", rounds.map(|_| read_value!(f64)).sum::<f64>())?,
        "print-decimals" => roots(count).try_for_each(|root| writeln!(out, "{root:.9}"))?,
        "print-shortest" => roots(count).try_for_each(|root| writeln!(out, "{root}"))?,
        _ => bail!("there is no program {program}"),
    }
    Ok(out.flush()?)
}

/// Uses a word, so that the compiler cannot leave it unread.
fn checksum(word: &str) -> usize {
    std::hint::black_box(word).len()
}

fn roots(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(|n| (n as f64).sqrt())
}
