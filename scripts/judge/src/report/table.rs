//! One row for each case, as a table or as JSON, and the count at the end.

use super::text::{counted, escape, escape_lines};
use super::{BOLD, DIM, style, styled_note, styled_result, verbatim};
use crate::verdict::{Judgement, Verdict};
use crate::workspace::cases::Case;
use serde::Serialize;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// How many cases got each verdict.
pub type Tally = BTreeMap<Verdict, usize>;

#[derive(Clone, Copy)]
pub struct Table {
    json: bool,
    name_width: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    puzzle: &'a str,
    case: &'a str,
    verdict: &'a str,
    time_ms: u128,
    memory_kb: u64,
    message: &'a str,
}

impl Table {
    pub fn new<'a>(json: bool, cases: impl Iterator<Item = &'a Case>) -> Self {
        Self { json, name_width: cases.map(|case| escape(&case.name).width()).max().unwrap_or(0) }
    }

    pub fn heading(self, puzzle: &str) {
        if !self.json {
            styled_result(&format!("{BOLD}{puzzle}{BOLD:#}"));
        }
    }

    pub fn row(self, puzzle: &str, case: &str, judgement: &Judgement) {
        let Judgement { verdict, cause, cpu, memory, .. } = judgement;
        if self.json {
            let row = Row {
                puzzle,
                case,
                verdict: verdict.code(),
                time_ms: cpu.as_millis(),
                memory_kb: memory.0 >> 10,
                message: cause,
            };
            let line = serde_json::to_string(&row).expect("a row is plain data") + "\n";
            return verbatim(line);
        }
        let (style, case) = (style(*verdict), escape(case));
        let gap = " ".repeat(self.name_width - case.width());
        let (ms, mb) = (cpu.as_secs_f64() * 1e3, memory.0 as f64 / f64::from(1 << 20));
        let usage = match verdict {
            Verdict::CompileError => String::new(),
            _ => format!("{DIM}{ms:7.1} ms {mb:6.1} MB{DIM:#}"),
        };
        let row = format!(
            "  {case}{gap}  {style}{:3}{style:#}{usage}  {}",
            verdict.code(),
            escape(cause)
        );
        styled_result(row.trim_end());
    }

    /// Text for people, which goes to standard error where standard output is JSON.
    pub fn detail(self, styled: &str) {
        if self.json { styled_note(styled) } else { styled_result(styled) }
    }

    pub fn compile_errors(self, errors: &str) {
        self.detail(&format!("\n{}\n", escape_lines(errors)));
    }

    pub fn summary(self, tally: &Tally, puzzles_without_cases: usize, unfinished: usize) {
        let count = |(&verdict, count): (&Verdict, &usize)| {
            let style = style(verdict);
            format!("{count} {style}{}{style:#}", verdict.code())
        };
        let mut parts: Vec<String> = tally.iter().map(count).collect();
        if puzzles_without_cases > 0 {
            parts.push(format!("{} without cases", counted(puzzles_without_cases, "puzzle")));
        }
        if unfinished > 0 {
            parts.push(format!("{} not judged to the end", counted(unfinished, "puzzle")));
        }
        self.detail(&format!("{}: {}", counted(tally.values().sum(), "case"), parts.join(", ")));
    }
}
