//! Makes a Rust file of what the user pasted.

use crate::leetcode::source::{self, Edits, each_token, range};
use anyhow::{Result, ensure};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

/// No real code comes near it.
const MOST_DEPTH: isize = 256;

pub fn as_file(pasted: &str) -> Result<String> {
    let mut depths = pasted.chars().scan(0, |depth: &mut isize, letter| {
        *depth += isize::from("([{".contains(letter)) - isize::from(")]}".contains(letter));
        Some(*depth)
    });
    ensure!(depths.all(|depth| depth <= MOST_DEPTH), "the brackets are nested too deeply");
    let text = without_stray_spaces(&source::normalise(pasted));
    let text = text.trim();
    if let Some(function) = lone_function(text) {
        let public = if function.starts_with("fn ") { "pub " } else { "" };
        return Ok(format!("impl Solution {{\n    {public}{function}\n}}"));
    }
    // The copy may stop at the function's opening brace.
    let text = if text.ends_with('{') { &format!("{text}\n    }}\n}}") } else { text };
    // A design problem's starter ends in a doc comment, which must not document what we add.
    let tokens: Vec<TokenTree> = source::lex(text)?.into_iter().collect();
    let starts = tokens.iter().rev().map(|token| range(token).start);
    let comments: BTreeSet<usize> = starts.take_while(|&at| text[at..].starts_with('/')).collect();
    let mut edits = Edits::new(text);
    comments.into_iter().for_each(|start| edits.replace(start + 2..start + 3, ""));
    Ok(edits.apply())
}

/// A function with no `impl`, or a signature with at most the start of what is around it.
fn lone_function(text: &str) -> Option<String> {
    let head = text.strip_prefix("impl Solution {").unwrap_or(text).trim_start();
    let head = head.trim_end_matches(|last: char| "{};".contains(last) || last.is_whitespace());
    let signature = head.strip_prefix("pub ").unwrap_or(head);
    if source::parse::<syn::Signature>(signature).is_ok() {
        return Some(format!("{signature} {{}}"));
    }
    source::parse::<syn::ItemFn>(text).is_ok_and(|it| it.sig.ident != "main").then(|| text.into())
}

/// A web page leaves no-break and zero-width spaces between tokens. Those in a literal stay.
fn without_stray_spaces(text: &str) -> String {
    // As many spaces as bytes, so that the tokens keep their places.
    let spaced = text.replace('\u{a0}', "  ").replace('\u{200b}', "   ");
    let mut is_literal: Vec<bool> = vec![false; text.len()];
    each_token(source::lex(&spaced).unwrap_or_default(), &mut |tokens, index| {
        if let TokenTree::Literal(literal) = &tokens[index] {
            is_literal[range(literal)].fill(true);
        }
    });
    let letters = text.char_indices().filter_map(|(at, letter)| match letter {
        '\u{a0}' if !is_literal[at] => Some(' '),
        '\u{200b}' if !is_literal[at] => None,
        _ => Some(letter),
    });
    letters.collect()
}
