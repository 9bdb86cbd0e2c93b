//! What to try about a puzzle's wrong answers, said once after them.

use super::text::escape;
use super::{BOLD, HINT};
use crate::verdict::{Hint, Judgement};
use crate::workspace::{Puzzle, Workspace};

/// Styled text, if there is anything to say.
pub fn hints<'a>(
    workspace: &Workspace,
    puzzle: &Puzzle,
    judgements: impl IntoIterator<Item = &'a Judgement>,
) -> Option<String> {
    let mut hints: Vec<&Hint> = Vec::new();
    for hint in judgements.into_iter().flat_map(|judgement| &judgement.hint) {
        if !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    if hints.len() > 1 {
        hints.retain(|&hint| *hint != Hint::Checker);
    }
    let text = |hint: &Hint| match hint {
        Hint::NearMiss(lines) => {
            let manifest = workspace.relative(&puzzle.package.manifest_path).to_string_lossy();
            let (manifest, table) = (escape(&*manifest), escape(puzzle.table().join(".")));
            let mut text =
                format!("if the statement allows it, set this under [{table}] in {manifest}:");
            for line in lines {
                text += &format!("\n    {BOLD}{line}{BOLD:#}");
            }
            text
        }
        Hint::ExitBeforeFlush => "`process::exit` drops output that is still buffered: \
            call `flush()` before it, or return from `main`"
            .into(),
        Hint::MixedWriters => "`println!` goes around the buffered writer, so the output is out \
            of order: print everything through one of them"
            .into(),
        Hint::Checker => {
            let stubs = escape(super::command(["stress", puzzle.name()]) + " --stubs=checker");
            format!("if several answers are right, it takes a `checker`: `{stubs}` starts one")
        }
    };
    let lines = hints.into_iter().map(|hint| format!("\n{HINT}hint{HINT:#}: {}", text(hint)));
    Some(lines.collect::<String>()).filter(|text| !text.is_empty())
}
