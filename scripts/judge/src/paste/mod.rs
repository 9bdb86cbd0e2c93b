//! Finds the examples in the text of a problem's page, as a browser copies it.
//!
//! [`sections`] cuts the text at its labels, such as `Sample Input 1` or `Output:`. Then
//! [`samples`] pairs up the plain text of most judges, or [`leetcode`] the values of that site.

mod hints;
mod leetcode;
mod samples;
mod sections;
mod values;

pub use hints::{Order, has_six_decimals};

use std::collections::HashSet;
use std::fmt;

/// Both texts are without their last line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub input: String,
    pub answer: Option<String>,
}

/// How a puzzle's inputs and answers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Plain,
    /// With the number of values in one input, where it is known.
    LeetCode(Option<usize>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    pub examples: Vec<Example>,
    pub order: Order,
    /// Examples of which only half was found, as when a selection starts or ends inside one.
    pub left_out: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// The text is a statement, or part of one.
    NoExample,
    /// Raw test cases that do not divide into inputs.
    ValueCount { found: usize, per_case: usize },
}

/// `None` for text that is no page, and so may be one input. Without a `notation`, the text tells.
pub fn split(text: &str, notation: Option<Notation>) -> Result<Option<Page>, Error> {
    let text = without_invisible(text);
    let values = match notation {
        Some(Notation::Plain) => None,
        Some(Notation::LeetCode(_)) => Some(leetcode::examples(&text)),
        None if sections::has_sample_labels(&text) => None,
        None => {
            Some(leetcode::examples(&text)).filter(|found| found.iter().any(leetcode::is_typical))
        }
    };
    let is_leetcode = values.is_some();
    let mut examples = values.unwrap_or_else(|| samples::examples(&text));
    if !examples.is_empty() {
        let left_out = sections::count_examples(&text).saturating_sub(examples.len());
        let order = if is_leetcode {
            hints::order_of_lists(&text, &examples)
        } else {
            // AtCoder's page has each sample in two languages.
            let mut seen: HashSet<String> = HashSet::new();
            examples.retain(|example| seen.insert(example.input.clone()));
            hints::order_of_lines(&text)
        };
        return Ok(Some(Page { examples, order, left_out }));
    }
    if let Some(Notation::LeetCode(per_case)) = notation
        && let Some(examples) = leetcode::raw_cases(&text, per_case)?
    {
        return Ok(Some(Page { examples, order: Order::Fixed, left_out: 0 }));
    }
    if sections::is_statement(&text) { Err(Error::NoExample) } else { Ok(None) }
}

/// What two ways to write one of LeetCode's inputs or answers have in common: the values alone.
pub fn bare_values(text: &str) -> Option<String> {
    let values = values::all(text)?;
    Some(values.iter().map(|value| values::compact(value.text) + "\n").collect())
}

/// Pages are full of no-break and zero-width spaces, which no judge's data has.
pub fn without_invisible(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\r' => {}
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoExample => f.write_str("it has a statement's headings, but no whole example"),
            Self::ValueCount { found, per_case } => {
                write!(
                    f,
                    "each case of this puzzle has {per_case} values, and the text has {found}"
                )
            }
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests;
