//! Turns what the compiler suggests with a lint into changes of the text.

use super::trial::written;
use crate::bundle::syntax::{Edits, Span};
use crate::cargo::{Diagnostic, Place};

/// Replacements in a trial's text.
type Changes<'a> = Vec<(Span, &'a str)>;

/// The fixes for one part of a trial's text.
pub struct Fixes<'a> {
    part: Span,
    changes: Changes<'a>,
}

impl<'a> Fixes<'a> {
    pub fn new(part: Span) -> Self {
        Self { part, changes: Vec::new() }
    }

    /// Takes the first suggestion that can be trusted, if it lies in the part and is clear of the
    /// others. `is_harmless` says that it changes nothing unless it fails to compile.
    pub fn add(&mut self, lint: &'a Diagnostic, is_harmless: bool) -> bool {
        let mut suggestions = lint.children.iter().filter(|child| !child.spans.is_empty());
        let changes: Option<Changes> = suggestions.find_map(|suggestion| {
            suggestion.spans.iter().map(|place| replacement(place, is_harmless)).collect()
        });
        let Some(mut changes) = changes else { return false };
        // A macro's rule is reported once for each call.
        changes.retain(|change| !self.changes.contains(change));
        let fits = |(new, _): &(Span, &str)| {
            self.part.start <= new.start
                && new.end <= self.part.end
                && self.changes.iter().all(|(old, _)| old.end <= new.start || new.end <= old.start)
        };
        let do_fit = changes.iter().all(fits);
        self.changes.extend(changes.into_iter().filter(|_| do_fit));
        do_fit
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The part of the trial's `text`, as it is with the fixes.
    pub fn apply(self, text: &str) -> String {
        let (start, mut edits) = (self.part.start, Edits::new(&text[self.part]));
        for (span, replacement) in self.changes {
            edits.replace(span.start - start..span.end - start, replacement);
        }
        edits.apply()
    }
}

fn replacement(place: &Place, is_harmless: bool) -> Option<(Span, &str)> {
    let is_trusted = match place.suggestion_applicability.as_deref()? {
        // In a macro, the compiler doubts every fix.
        "MaybeIncorrect" => is_harmless,
        applicability => applicability == "MachineApplicable",
    };
    let span = written(place).filter(|span| is_trusted && span.start == place.byte_start)?;
    Some((span, place.suggested_replacement.as_deref()?))
}
