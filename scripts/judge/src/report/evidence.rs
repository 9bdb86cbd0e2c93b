//! The account of one case: what went in, what was wrong, and how to see it again.

use super::text::{escape, is_visible};
use super::{BAD, BOLD, DIM, command, style, tree};
use crate::verdict::Judgement;
use crate::verdict::excerpt::{Excerpt, Line};
use crate::verdict::overflow::Overflow;
use unicode_width::UnicodeWidthStr;

/// Styled text for [`super::Table::detail`].
pub fn evidence(
    puzzle: &str,
    case: &str,
    judgement: &Judgement,
    overflow: Option<Overflow>,
) -> String {
    let (style, code) = (style(judgement.verdict), judgement.verdict.code());
    let heading = format!(
        "\n{style}{code}{style:#} {BOLD}{} {}{BOLD:#}  {}",
        escape(puzzle),
        escape(case),
        escape(&judgement.cause)
    );
    let mut lines: Vec<String> = vec![heading.trim_end().to_owned()];
    for (title, excerpt) in &judgement.evidence {
        lines.push(format!("  {title}"));
        lines.extend(rows(excerpt));
    }
    if let Some([expected, printed]) = &judgement.trees {
        lines.extend(tree::side_by_side(expected, printed).iter().map(|line| format!("  {line}")));
    }
    if let Some(Overflow { message, place, source_line }) = overflow {
        lines.push(format!(
            "  {BAD}with overflow checks{BAD:#}, it panics {}: {}",
            escape(place),
            escape(message)
        ));
        lines.extend(source_line.map(|line| row("", &escape(line))));
    }
    // An escape could not be typed back, but `--case` takes a pattern.
    let pattern = case.replace(|character| !is_visible(character), "*");
    let debug = judgement.is_from_debug_build.then_some("--debug");
    let again = |verb| escape(command([verb, puzzle, "--case", &pattern].into_iter().chain(debug)));
    if !judgement.is_accepted() {
        lines.push(format!("  rerun: {}", again("check")));
    }
    let is_of_run = |title: &str| ["printed", "stdout", "stderr", "dialogue"].contains(&title);
    if judgement.evidence.iter().any(|(title, excerpt)| is_of_run(title) && excerpt.is_clipped()) {
        lines.push(format!("  all of the output: {}", again("run")));
    }
    lines.join("\n")
}

fn rows(excerpt: &Excerpt) -> Vec<String> {
    let mut rows: Vec<String> = Vec::from_iter(excerpt.more_before.then(|| row("", "…")));
    for (index, line) in excerpt.lines.iter().enumerate() {
        let number =
            excerpt.first_number.map(|first| (first + index).to_string()).unwrap_or_default();
        let Line { bytes, cut_before, cut_after, mark } = line;
        let [before, after] = [cut_before, cut_after].map(|&cut| if cut { "…" } else { "" });
        match *mark {
            None => rows
                .push(row(&number, &(escape(bytes.strip_suffix(b"\n").unwrap_or(bytes)) + after))),
            Some(mark) => {
                let same = format!("{before}{}", with_whitespace(&bytes[..mark]));
                let rest = if mark == bytes.len() {
                    "(the end)".into()
                } else {
                    with_whitespace(&bytes[mark..])
                };
                rows.push(row(&number, &format!("{same}{BAD}{rest}{BAD:#}{after}")));
                rows.push(row("", &format!("{}{BAD}^{BAD:#}", " ".repeat(same.width()))));
            }
        }
    }
    if excerpt.more_after || rows.is_empty() {
        rows.push(row("", if excerpt.more_after { "…" } else { "(empty)" }));
    }
    rows
}

fn row(number: &str, text: &str) -> String {
    format!("{DIM}{number:>7} │{DIM:#} {text}")
}

fn with_whitespace(bytes: &[u8]) -> String {
    match bytes.strip_suffix(b"\n") {
        Some(line) => with_whitespace(line) + "⏎",
        None => escape(bytes).replace(' ', "␣"),
    }
}
