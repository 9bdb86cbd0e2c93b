//! `common`'s three examples beside the same programs on proconio and `BufWriter`.

use crate::{Bench, command, compare, fed, output, run};
use anyhow::{Result, ensure};
use fastrand::Rng;
use itertools::Itertools;
use proconio::{input, read_value};
use std::io::{BufWriter, Write, stdout};
use std::{env, fs};

/// The flag that makes this program one of the baselines.
pub const BASELINE: &str = "--with-proconio";

struct Workload {
    label: &'static str,
    example: &'static str,
    header: &'static str,
    /// Lines, and numbers a line.
    shape: (usize, usize),
    line_break: &'static str,
    number: fn(&mut Rng) -> i64,
}

#[rustfmt::skip]
const WORKLOADS: [Workload; 6] = [
    Workload { label: "10⁶ pairs up to 10¹⁸", example: "many_aplusb", header: "1000000", shape: (1_000_000, 2), line_break: "\n", number: |rng| rng.i64(0..=10_i64.pow(18)) },
    Workload { label: "10⁶ pairs up to 999, CRLF", example: "many_aplusb", header: "1000000", shape: (1_000_000, 2), line_break: "\r\n", number: |rng| rng.i64(0..1000) },
    Workload { label: "3·10⁶ of any length and sign", example: "sum", header: "3000000", shape: (300_000, 10), line_break: "\n", number: |rng| rng.i64(..) >> rng.u8(4..64) },
    Workload { label: "3·10⁶ up to 99", example: "sum", header: "3000000", shape: (1, 3_000_000), line_break: "\n", number: |rng| rng.i64(0..100) },
    Workload { label: "2000×2000 of 0 and 1", example: "grid_echo", header: "2000 2000", shape: (2000, 2000), line_break: "\n", number: |rng| rng.i64(0..2) },
    Workload { label: "2000×2000 of −99 to 99", example: "grid_echo", header: "2000 2000", shape: (2000, 2000), line_break: "\n", number: |rng| rng.i64(-99..100) },
];

pub fn workloads(bench: &Bench) -> Result<()> {
    let (mut rng, file, own) =
        (Rng::with_seed(2027), bench.scratch.path().join("numbers"), env::current_exe()?);
    for Workload { label, example, header, shape: (lines, width), line_break, number } in WORKLOADS
    {
        let body =
            (0..lines).map(|_| (0..width).map(|_| number(&mut rng)).join(" ")).join(line_break);
        fs::write(&file, [header, &body, ""].join(line_break))?;
        let ours =
            || fed(command(bench.built.join("examples").join(example), "", &bench.root), &file);
        let baseline = || fed(command(&own, &format!("{BASELINE} {example}"), &bench.root), &file);
        ensure!(output(ours()?)? == output(baseline()?)?, "{example}: the outputs differ");
        compare(&format!("`{example}`, {label}"), 9, 1, || run(ours()?), || run(baseline()?))?;
    }
    Ok(())
}

pub fn with_proconio(example: &str) -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    input! { count: usize }
    if example == "sum" {
        let terms = (0..count).map(|_| read_value!(i64));
        writeln!(out, "{}", terms.fold(0, i64::wrapping_add))?;
    } else if example == "many_aplusb" {
        (0..count).try_for_each(|_| writeln!(out, "{}", read_value!(u64) + read_value!(u64)))?;
    } else {
        input! { width: usize }
        (0..count)
            .try_for_each(|_| writeln!(out, "{}", read_value!([i32; width]).iter().format(" ")))?;
    }
    Ok(out.flush()?)
}
