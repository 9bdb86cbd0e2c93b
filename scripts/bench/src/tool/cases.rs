//! `check` with everything built, on many cases, large ones, and each way of judging.

use super::{ECHO, Scratch, on_all_cores};
use crate::{Bench, compare, fed, run};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::fs::{self, File};
use std::io;

/// Answers each line with the next number, up to 20,000. Given an argument, it speaks first.
const COUNTER: &str = r#"fn main() {
    if std::env::args().len() > 1 { println!("0") }
    for line in std::io::stdin().lines() {
        let number: u32 = line.unwrap().parse().unwrap();
        if number < 40_000 { println!("{}", number + 1) }
        if number >= 39_999 { break }
    }
}"#;

const SAME_TREE: &str = "impl Solution {
    pub fn same(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> { root }
}";

pub fn all(bench: &Bench) -> Result<()> {
    many(bench)?;
    large(bench)?;
    dialogue(bench)
}

fn many(bench: &Bench) -> Result<()> {
    let scratch = Scratch::new(bench, "many")?;
    scratch.puzzle("p", ECHO, "")?;
    scratch.case("p/0", "1 2\n", "1 2\n")?;
    let check = || run(scratch.judge("check"));
    compare("1 case; a no-op `cargo build`", 15, 1, check, || scratch.build(""))?;
    for count in [1000, 10_000] {
        (1..count).try_for_each(|index| scratch.case(&format!("p/{index}"), "1 2\n", "1 2\n"))?;
        let one = |index: usize| {
            run(fed(scratch.program("p"), &scratch.dir.join(format!("testdata/p/{index}.in")))?)
        };
        let label = format!("{count} cases; that build, and a bare spawn-and-wait loop");
        compare(&label, 5, 1, check, || scratch.build("").and_then(|()| on_all_cores(count, one)))?;
    }
    Ok(())
}

fn large(bench: &Bench) -> Result<()> {
    let scratch = Scratch::new(bench, "large")?;
    let printed = scratch.dir.join("printed");
    let row = |name: &str, label: &str, status: i32, comparison: &str| {
        let ours = || {
            ensure!(
                scratch.judge(&format!("check {name}")).status()?.code() == Some(status),
                "{label}: another verdict"
            );
            Ok(())
        };
        compare(label, 4, 1, ours, || {
            scratch.build("")?;
            let mut solution =
                fed(scratch.program(name), &scratch.dir.join(format!("testdata/{name}/0.in")))?;
            solution.stdout(File::create(&printed)?);
            run(solution)?;
            let mut shell = scratch.command("sh", "-c");
            shell.arg(comparison).env("LC_ALL", "C");
            run(shell)?;
            Ok(fs::remove_file(&printed)?)
        })
    };
    let same = "123456789\n".repeat(10_000_000);
    scratch.puzzle("p", ECHO, "")?;
    scratch.case("p/0", &same, &same)?;
    row("p", "a 100 MB case; that build, the run and `cmp`", 0, "cmp printed testdata/p/0.out")?;

    let numbers = || (0..1_000_000_u64).map(|index| index * 2_654_435_761 % 1_000_000_007);
    let (lines, sorted) = (numbers().join("\n") + "\n", numbers().sorted().join("\n") + "\n");
    let close = numbers().map(|number| format!("{number}.0000001\n")).join("");
    let by_sorting = "sort printed | cksum; sort testdata/p/0.out | cksum";
    let by_awk = "paste printed testdata/p/0.out | awk '($1 - $2) ^ 2 > 1e-6 { exit 1 }'";
    for (label, settings, answer, status, comparison) in [
        (
            "10⁶ numbers as `tokens`; `tr` and `cmp`",
            "compare = 'tokens'",
            &(numbers().join(" ") + "\n"),
            0,
            "tr ' ' '\\n' <testdata/p/0.out | cmp printed",
        ),
        (
            "10⁶ numbers under a `tolerance`; `paste` and `awk`",
            "tolerance = 1e-6",
            &close,
            0,
            by_awk,
        ),
        ("10⁶ lines as `unordered`; `sort`", "compare = 'unordered'", &sorted, 0, by_sorting),
        (
            "the same as a WA, with its near miss and overflow check; `sort`",
            "",
            &sorted,
            1,
            by_sorting,
        ),
    ] {
        scratch.puzzle("p", ECHO, settings)?;
        scratch.case("p/0", &lines, answer)?;
        row("p", label, status, comparison)?;
    }

    let mut new = scratch.judge("new tree --signature");
    new.arg(SAME_TREE);
    run(new)?;
    let tree = format!("[{}]\n", (0..100_000).join(",null,"));
    scratch.case("tree/0", &tree, &tree)?;
    row(
        "tree",
        "a LeetCode tree 100,000 deep; that build, the run and `cmp`",
        0,
        "cmp printed testdata/tree/0.out",
    )
}

fn dialogue(bench: &Bench) -> Result<()> {
    let scratch = Scratch::new(bench, "dialogue")?;
    scratch.puzzle("p", COUNTER, "interactor = 'partner'\ntime-limit-ms = 20000")?;
    scratch.write("puzzles/p/examples/partner.rs", COUNTER)?;
    scratch.write("testdata/p/0.in", "")?;
    let directly = || {
        scratch.build("")?;
        let ((first_in, second_out), (second_in, first_out)) = (io::pipe()?, io::pipe()?);
        let mut first =
            scratch.program("p").arg("first").stdin(first_in).stdout(first_out).spawn()?;
        let second = scratch.program("p").stdin(second_in).stdout(second_out).status()?;
        ensure!(first.wait()?.success() && second.success(), "the dialogue failed");
        Ok(())
    };
    let label = "a dialogue of 20,000 rounds; that build, and the two programs piped together";
    compare(label, 5, 1, || run(scratch.judge("check")), directly)
}
