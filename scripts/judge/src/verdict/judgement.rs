//! A verdict, with its reasons.

use super::excerpt::Excerpt;
use crate::program::Ending;
use crate::size::Size;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    Unchecked,
}

pub struct Judgement {
    pub verdict: Verdict,
    /// One line. For an accepted run it is empty, or what the checker or interactor said.
    pub cause: String,
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: Size,
    pub stderr: String,
    /// What to show a person, each part under its title.
    pub evidence: Vec<(&'static str, Excerpt)>,
    /// The expected and the printed text, if they are binary trees that differ.
    pub trees: Option<[String; 2]>,
    pub hint: Option<Hint>,
    /// It takes `--debug` to see this again.
    pub is_from_debug_build: bool,
}

/// What may lie behind a difference from the expected output.
#[derive(Clone, PartialEq, Eq)]
pub enum Hint {
    /// The output would pass with these lines in the settings.
    NearMiss(Vec<String>),
    /// `process::exit` seems to have dropped buffered output.
    ExitBeforeFlush,
    /// `println!` seems to have overtaken buffered output.
    MixedWriters,
    /// No comparison accepts it. If it is right all the same, that takes a checker.
    Checker,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unchecked => "UNCHECKED",
        }
    }
}

impl Judgement {
    pub fn new(verdict: Verdict, cause: impl Into<String>) -> Self {
        Self {
            verdict,
            cause: cause.into(),
            ending: Ending::Exited(0),
            cpu: Duration::ZERO,
            memory: Size(0),
            stderr: String::new(),
            evidence: Vec::new(),
            trees: None,
            hint: None,
            is_from_debug_build: false,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub(super) fn showing(mut self, title: &'static str, excerpt: Excerpt) -> Self {
        self.evidence.push((title, excerpt));
        self
    }
}
