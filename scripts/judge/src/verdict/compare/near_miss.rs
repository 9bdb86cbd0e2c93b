//! Finds the settings under which a rejected output would pass.

use super::{Comparison, LetterCase};
use crate::site::Compare;
use std::io;

/// From the strictest to the loosest.
const MODES: [(Compare, &str); 5] = [
    (Compare::Exact, "exact"),
    (Compare::Lines, "lines"),
    (Compare::Tokens, "tokens"),
    (Compare::Unordered, "unordered"),
    (Compare::UnorderedDeep, "unordered-deep"),
];
/// The errors that statements usually allow, from the loosest to the strictest.
const TOLERANCES: [f64; 4] = [1e-3, 1e-4, 1e-5, 1e-6];

impl Comparison {
    /// The fewest lines of settings that make `accepts` true. Empty if there are none.
    ///
    /// Each looser `compare` is tried with all else loosened too. From the first that passes,
    /// whatever turns out not to be needed is taken back.
    pub fn near_miss(self, accepts: impl Fn(Self) -> io::Result<bool>) -> io::Result<Vec<String>> {
        let looser_tolerances = TOLERANCES.map(Some).into_iter().filter(|&t| t > self.tolerance);
        let tolerances: Vec<Option<f64>> = looser_tolerances.chain([self.tolerance]).collect();
        for (compare, name) in MODES.into_iter().skip_while(|&(mode, _)| mode != self.compare) {
            let mut found = Self {
                compare,
                letter_case: LetterCase::Ignored,
                tolerance: tolerances[0],
                ..self
            };
            if !accepts(found)? {
                continue;
            }
            if accepts(Self { letter_case: self.letter_case, ..found })? {
                found.letter_case = self.letter_case;
            }
            for &tolerance in &tolerances[1..] {
                if accepts(Self { tolerance, ..found })? {
                    found.tolerance = tolerance;
                }
            }
            let mut lines: Vec<String> = Vec::new();
            if found.compare != self.compare {
                lines.push(format!("compare = \"{name}\""));
            }
            if found.letter_case != self.letter_case {
                lines.push("ignore-case = true".into());
            }
            if let Some(tolerance) = found.tolerance.filter(|_| found.tolerance != self.tolerance) {
                lines.push(format!("tolerance = {tolerance:e}"));
            }
            return Ok(lines);
        }
        Ok(Vec::new())
    }
}
