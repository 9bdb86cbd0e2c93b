//! Puts tokens side by side, with as little between them as will do or as their source had.

use crate::bundle::syntax::{Gap, separate};

/// In compact text past this, the next space that is needed anyway becomes a line break.
const LINE_LENGTH: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Compact,
    /// With the source's spaces and line breaks, and this for each level of indentation.
    Readable(&'static str),
}

pub struct Text {
    text: String,
    style: Style,
    last: &'static str,
    line_start: usize,
    /// What the next token gets at least.
    gap: Gap,
    level: Level,
}

/// In steps of indentation.
#[derive(Clone, Copy, Default)]
pub struct Level {
    /// Of a statement or a list's item in the brackets at hand.
    inner: usize,
    /// Of the line at hand.
    line: usize,
}

impl Text {
    pub fn new(style: Style) -> Self {
        Self {
            text: String::new(),
            style,
            last: "",
            line_start: 0,
            gap: Gap::None,
            level: Level::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn is_compact(&self) -> bool {
        self.style == Style::Compact
    }

    pub fn start_line(&mut self) {
        if !self.is_compact() {
            self.gap = Gap::Line;
        }
    }

    pub fn keep_space(&mut self) {
        if self.gap == Gap::None {
            self.gap = Gap::Space;
        }
    }

    /// Goes into brackets that have just been opened. The result is for [`leave`](Self::leave).
    pub fn enter(&mut self) -> Level {
        let outer = self.level;
        self.level.inner = outer.line + 1;
        outer
    }

    pub fn leave(&mut self, outer: Level) {
        self.level = outer;
    }

    pub fn open_block(&mut self) -> Level {
        self.level.line = self.level.inner;
        self.push("{", if self.last == "," { Gap::Line } else { Gap::Space });
        self.enter()
    }

    pub fn close_block(&mut self, outer: Level) {
        self.leave(outer);
        self.gap = Gap::None;
        self.push("}", if self.last == "{" { Gap::None } else { Gap::Line });
    }

    pub fn push(&mut self, token: &'static str, gap: Gap) {
        if token.is_empty() {
            return;
        }
        let gap = if self.is_compact() || self.gap > gap { self.gap } else { gap };
        match self.style {
            _ if self.text.is_empty() => {}
            Style::Readable(step) if gap == Gap::Line => {
                let goes_on = !matches!(self.last, ";" | "," | "{" | "}" | "(" | "[" | "]")
                    && !matches!(token, "{" | "where");
                if !matches!(token, ")" | "]" | "}") {
                    self.level.line = self.level.inner + usize::from(goes_on || token == ".");
                }
                self.text.push('\n');
                self.text.extend((0..self.level.line).map(|_| step));
            }
            _ if gap == Gap::None && !separate(self.last, token) => {}
            Style::Compact if self.text.len() - self.line_start > LINE_LENGTH => {
                self.text.push('\n');
                self.line_start = self.text.len();
            }
            _ => self.text.push(' '),
        }
        self.text += token;
        (self.last, self.gap) = (token, Gap::None);
    }

    pub fn finish(self) -> String {
        self.text + "\n"
    }
}
