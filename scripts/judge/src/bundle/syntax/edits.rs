//! Changes to a source text that leave all the rest, comments included, as it is.

use super::{Span, Token};

pub struct Edits<'a> {
    pub source: &'a str,
    changes: Vec<(Span, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, changes: Vec::new() }
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.changes.push((span, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Adds a line before the token at `at`, with that token's indentation.
    pub fn insert_line(&mut self, at: usize, line: &str) {
        let before = &self.source[self.line_start(at)..at];
        let gap = if before.trim().is_empty() { format!("\n{before}") } else { " ".into() };
        self.insert(at, format!("{line}{gap}"));
    }

    /// Removes `span`, and its lines too if it has them to itself.
    pub fn remove(&mut self, span: Span) {
        let (start, end) = (self.line_start(span.start), self.line_end(span.end));
        let alone = self.source[start..span.start].trim().is_empty()
            && self.source[span.end..end].trim().is_empty();
        self.replace(if alone { start..end } else { span }, "");
    }

    /// Removes an item with the comments and blank lines between it and the `previous` token.
    pub fn remove_item(&mut self, previous: Option<&Token>, span: Span) {
        // A block comment could reach across the line break at which we would cut.
        let gap = previous
            .map(|previous| previous.span().end..span.start)
            .filter(|gap| !self.source[gap.clone()].contains("/*"));
        let start = gap.map_or(span.start, |gap| self.line_end(gap.start).min(gap.end));
        let rest = &self.source[span.end..self.line_end(span.end)];
        let comment = if rest.trim().starts_with("//") { rest.trim_end().len() } else { 0 };
        self.remove(start..span.end + comment);
    }

    /// A change inside an earlier, larger one is dropped.
    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| (span.start, !span.is_empty(), usize::MAX - span.end));
        let (mut text, mut done) = (String::new(), 0);
        for (span, replacement) in self.changes {
            if span.start >= done || span.end > done {
                text.extend([&self.source[done..span.start.max(done)], &replacement]);
                done = span.end;
            }
        }
        text + &self.source[done..]
    }

    fn line_start(&self, at: usize) -> usize {
        self.source[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.source[at..].find('\n').map_or(self.source.len(), |newline| at + newline + 1)
    }
}
