//! A line of `rustc --error-format=json`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Diagnostic {
    pub message: String,
    pub level: String,
    pub code: Option<Code>,
    pub spans: Vec<Place>,
    pub children: Vec<Diagnostic>,
    /// As rustc would have printed it.
    pub rendered: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Code {
    pub code: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub file_name: String,
    pub byte_start: usize,
    pub byte_end: usize,
    /// From 1.
    pub line_start: usize,
    pub is_primary: bool,
    pub suggested_replacement: Option<String>,
    pub suggestion_applicability: Option<String>,
    pub expansion: Option<Box<Expansion>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Expansion {
    /// The macro's call.
    pub span: Place,
}

impl Diagnostic {
    /// Those in the compiler's standard error.
    pub fn all(stderr: &[u8]) -> Vec<Self> {
        stderr.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect()
    }

    pub fn is_error(&self) -> bool {
        self.level == "error" && !self.message.starts_with("aborting due to")
    }

    /// `E0432`, or a lint's name.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.spans.iter().filter(|place| place.is_primary)
    }
}

impl Place {
    /// The place itself or, if it came from a macro, the outermost call.
    pub fn outermost(&self) -> &Self {
        self.expansion.as_ref().map_or(self, |call| call.span.outermost())
    }
}
