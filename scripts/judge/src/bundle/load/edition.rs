//! Keeps a crate's meaning when it moves into a file of another edition.
//!
//! The compiler's migration lints find the places. A library is given their fixes, which hold in
//! every later edition. Where the meaning would change and there is no fix, the place is marked,
//! and the bundle is refused if it needs that place.

use super::graph::Crate;
use crate::bundle::refusal::mark;
use crate::bundle::rustc::{Diagnostic, Options, Rustc};
use crate::bundle::syntax::{Edits, Span, Token, lex, peek};
use crate::site::Edition::{self, E2018, E2021, E2024};
use anyhow::Result;

/// Lints for code that compiles on both sides of an edition, but does something else.
const CHANGES_OF_MEANING: [(&str, Edition); 7] = [
    ("array_into_iter", E2021),
    ("non_fmt_panics", E2021),
    ("rust_2021_incompatible_closure_captures", E2021),
    ("rust_2021_incompatible_or_patterns", E2021),
    ("boxed_slice_into_iter", E2024),
    ("if_let_rescope", E2024),
    ("tail_expr_drop_order", E2024),
];

/// `source` is the flattened text of `krate`. The author's own text is never fixed, only marked.
pub fn migrate(
    source: String,
    krate: &Crate,
    crates: &[Crate],
    to: Edition,
    rustc: &Rustc,
) -> Result<String> {
    let from = krate.target.edition;
    let is_library = !krate.target.is("bin");
    let fixes = is_library && from <= to && from < E2024;
    if from == to && !fixes {
        return Ok(source);
    }
    let (older, newer) = (from.min(to), from.max(to));
    let mut flags: Vec<String> = vec![
        "--cap-lints=allow".into(),
        "--crate-type=lib".into(),
        format!("--crate-name={}", krate.name()),
    ];
    flags.extend(super::graph::link_flags(crates, |_| false));
    let later = [E2018, E2021, E2024].into_iter().filter(|&edition| edition > older);
    flags.extend(later.map(|edition| format!("--force-warn=rust-{edition}-compatibility")));
    let diagnostics =
        rustc.check(&source, &Options { edition: older, flags, externs: krate.externs(crates) })?;

    let mut edits = Edits::new(&source);
    let mut fixed: Vec<(Span, &str)> = Vec::new();
    for diagnostic in &diagnostics {
        let changes_meaning = CHANGES_OF_MEANING
            .iter()
            .any(|&(lint, edition)| lint == diagnostic.code() && edition <= newer);
        let fix =
            diagnostic.fix().filter(|fix| fixes && !diagnostic.is_error() && fits(fix, &fixed));
        if let Some(mut fix) = fix {
            // A macro's definition is reported once for each call.
            fix.retain(|change| !fixed.contains(change));
            fix.iter().for_each(|(span, text)| edits.replace(span.clone(), *text));
            fixed.extend(fix);
        } else if changes_meaning && is_observable(diagnostic, from > to) || diagnostic.is_error() {
            edits.insert(
                place(diagnostic),
                mark(&format!(
                    "means something else in edition {to} than in its own {from}: {}",
                    diagnostic.message
                )),
            );
        }
    }
    if from == E2024 && to < E2024 {
        mark_borrows(&lex(&source)?, false, &mut edits);
    }
    Ok(edits.apply())
}

/// The lints about when values are dropped also report every value of a generic type, in case it
/// has a destructor. No library promises that order, so only a destructor that they name counts.
fn is_observable(diagnostic: &Diagnostic, to_older: bool) -> bool {
    let mut destructors = diagnostic.notes("custom destructor");
    match diagnostic.code() {
        // In an older edition, a lock or a borrow would still be held in the `else`.
        "if_let_rescope" => to_older || destructors.next().is_some(),
        "tail_expr_drop_order" => destructors.any(|destructor| !destructor.is_in_std()),
        _ => true,
    }
}

/// Before 2024, a `RefCell` that is borrowed in a block's last expression stays borrowed after that
/// block. No lint looks for this, since such code is new in 2024.
fn mark_borrows(tokens: &[Token], is_inner_block: bool, edits: &mut Edits) {
    let tail = tokens.iter().rposition(|token| token.text == ";").map_or(0, |end| end + 1);
    for (at, token) in tokens.iter().enumerate() {
        if is_inner_block
            && at >= tail
            && matches!(peek(&tokens[at..]), [".", "borrow" | "borrow_mut", "("])
        {
            edits.insert(
                token.span.start,
                mark("ends a block with a borrow, which lasts longer before edition 2024"),
            );
        }
        let mut header =
            tokens[..at].iter().rev().take_while(|token| !matches!(&*token.text, ";" | "{"));
        let is_inner_block = match &*token.text {
            "{" => !header.any(|token| token.text == "fn"),
            _ => is_inner_block && at >= tail,
        };
        mark_borrows(&token.inner, is_inner_block, edits);
    }
}

fn fits(fix: &[(Span, &str)], fixed: &[(Span, &str)]) -> bool {
    let overlap = |a: &Span, b: &Span| a.start < b.end && b.start < a.end;
    fix.iter().all(|new| fixed.iter().all(|old| old == new || !overlap(&old.0, &new.0)))
}

fn place(diagnostic: &Diagnostic) -> usize {
    diagnostic.places().find_map(|place| place.origin()).map_or(0, |span| span.start)
}
