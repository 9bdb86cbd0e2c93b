//! Judges an output against the expected one, and looks for the reason if they differ.

use super::compare::{Comparison, Difference};
use super::excerpt::{self, Excerpt};
use super::judgement::{Hint, Judgement, Verdict};
use super::streams;
use crate::run::Runner;
use crate::size::Size;
use crate::workspace::cases;
use anyhow::Result;
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Another order is looked for only in outputs up to this size, as it takes sorting.
const MOST_TO_SORT: Size = Size::mb(1);

/// `source` is the solution's source file.
pub fn judge(
    runner: &Runner,
    comparison: Comparison,
    answer: &Path,
    output: &Path,
    source: &Path,
) -> Result<Judgement> {
    let answer = &*cases::normalised(answer, &runner.scratch("answer"))?;
    let difference = |by: Comparison| by.difference(File::open(answer)?, File::open(output)?);
    let Some(place) = difference(comparison)? else {
        return Ok(Judgement::new(Verdict::Accepted, ""));
    };

    let printed_length = fs::metadata(output)?.len();
    let is_small = printed_length.max(fs::metadata(answer)?.len()) <= MOST_TO_SORT.0;
    let is_tree = streams::tree_mark(output).exists();
    let may_sort = comparison.ignores_order() || (is_small && !is_tree);
    let near_miss = comparison.near_miss(|looser| {
        Ok((may_sort || !looser.ignores_order()) && difference(looser)?.is_none())
    })?;
    let lost_output = lost_output(
        &fs::read_to_string(source).unwrap_or_default(),
        place.printed == printed_length,
        || is_small && is_shuffled(answer, output).unwrap_or(false),
    );
    let hint = match lost_output {
        Some(hint) => hint,
        None if near_miss.is_empty() => Hint::Checker,
        None => Hint::NearMiss(near_miss),
    };

    let Difference { expected, printed } = place;
    let [expected, printed] =
        [Excerpt::around(answer, expected)?, Excerpt::around(output, printed)?];
    let mut cause = match printed.marked_number().expect("a difference has a place") {
        _ if comparison.ignores_order() => "the items differ, in any order".to_owned(),
        line => format!("line {line} differs"),
    };
    if let Hint::NearMiss(lines) = &hint {
        cause += &format!(", but would pass with {}", lines.join(" and "));
    }
    let mut judgement = Judgement::new(Verdict::WrongAnswer, cause);
    if is_tree {
        let text =
            |file| excerpt::end_of(file).map(|text| String::from_utf8_lossy(&text).into_owned());
        judgement.trees = Some([text(answer)?, text(output)?]);
    }
    judgement.hint = Some(hint);
    Ok(judgement.showing("expected", expected).showing("printed", printed))
}

/// The two mistakes with a buffered writer that lose or reorder output, on a judge as here.
fn lost_output(source: &str, ends_early: bool, is_shuffled: impl Fn() -> bool) -> Option<Hint> {
    let code: Vec<&str> = source.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.join("\n").replace("eprint", "");
    let has_writer = code.contains("Writer::stdout") || code.contains("BufWriter");
    if (has_writer || code.contains("fastout]")) && code.contains("exit(") && ends_early {
        return Some(Hint::ExitBeforeFlush);
    }
    let prints = code.contains("println!") || code.contains("print!");
    (has_writer && prints && is_shuffled()).then_some(Hint::MixedWriters)
}

/// Whether the output has the answer's bytes in another order. Of whitespace, only that counts which
/// has moved to the front, as that of a bare `println!()` does.
fn is_shuffled(answer: &Path, output: &Path) -> io::Result<bool> {
    let [mut a, mut b] = [fs::read(answer)?, fs::read(output)?];
    let starts_blank = |text: &[u8]| text.first().is_some_and(u8::is_ascii_whitespace);
    let has_moved_space = starts_blank(&b) && !starts_blank(&a);
    a.retain(|byte| !byte.is_ascii_whitespace());
    b.retain(|byte| !byte.is_ascii_whitespace());
    if a == b {
        return Ok(has_moved_space);
    }
    a.sort_unstable();
    b.sort_unstable();
    Ok(a == b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lost_output_takes_both_the_mistake_and_its_symptom() {
        let exits = "let mut out = Writer::stdout(); std::process::exit(0);";
        let mixes = "let mut out = BufWriter::new(stdout()); println!(\"1\");";
        for (source, ends_early, is_shuffled, hint) in [
            (exits, true, false, Some(Hint::ExitBeforeFlush)),
            (exits, false, true, None),
            ("println!(\"1\"); exit(0);", true, true, None),
            (mixes, false, true, Some(Hint::MixedWriters)),
            (mixes, true, false, None),
            ("Writer::stdout(); eprintln!(\"1\"); // println!(\"2\");", false, true, None),
        ] {
            assert!(lost_output(source, ends_early, || is_shuffled) == hint, "{source}");
        }
    }
}
