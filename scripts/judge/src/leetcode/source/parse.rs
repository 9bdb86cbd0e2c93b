//! Parses the items of a file. What is in a function's body is left to the compiler.

use anyhow::{Result, anyhow, ensure};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::ops::Range;
use syn::spanned::Spanned;

/// The parser recurses. No real signature comes near this.
const MOST_DEPTH: usize = 64;

/// `text` as the compiler reads it: with no byte-order mark, and with plain line breaks.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

pub fn lex(text: &str) -> Result<TokenStream> {
    text.parse().map_err(|error: proc_macro2::LexError| {
        anyhow!("line {}: a bracket, quote or comment is not closed", error.span().start().line)
    })
}

/// Each function's block is empty in the result, but still spans its whole text.
pub fn parse<T: syn::parse::Parse>(text: &str) -> Result<T> {
    let tokens = without_bodies(lex(text)?, 0)?;
    syn::parse2(tokens).map_err(|error| anyhow!("line {}: {error}", error.span().start().line))
}

/// Where in the text it stands, in bytes.
pub fn range(syntax: &impl Spanned) -> Range<usize> {
    syntax.span().byte_range()
}

fn without_bodies(tokens: TokenStream, depth: usize) -> Result<TokenStream> {
    let mut result: Vec<TokenTree> = Vec::new();
    // `Vec<Vec<…` and `&&&…` nest as brackets do.
    let (mut open_angles, mut marks_in_a_row, mut is_in_signature) = (0usize, 0, false);
    for mut token in tokens {
        marks_in_a_row = if matches!(token, TokenTree::Punct(_)) { marks_in_a_row + 1 } else { 0 };
        let follows_name = matches!(result.last(), Some(TokenTree::Ident(_)));
        let depth = depth + open_angles + marks_in_a_row;
        ensure!(depth <= MOST_DEPTH, "line {}: it is nested too deeply", token.span().start().line);
        match &mut token {
            TokenTree::Ident(word) => is_in_signature |= word == "fn",
            TokenTree::Punct(mark) => match mark.as_char() {
                '<' if follows_name && mark.spacing() == proc_macro2::Spacing::Alone => {
                    open_angles += 1
                }
                '>' => open_angles = open_angles.saturating_sub(1),
                ';' => (open_angles, is_in_signature) = (0, false),
                _ => {}
            },
            TokenTree::Group(group) => {
                let is_body =
                    group.delimiter() == Delimiter::Brace && std::mem::take(&mut is_in_signature);
                let inside = if is_body {
                    TokenStream::new()
                } else {
                    without_bodies(group.stream(), depth + 1)?
                };
                let span = group.span();
                *group = Group::new(group.delimiter(), inside);
                group.set_span(span);
            }
            TokenTree::Literal(_) => {}
        }
        result.push(token);
    }
    Ok(result.into_iter().collect())
}
