//! Looks for integer overflow, which a release build hides, behind a failed case.

use super::failure;
use super::judge::Judge;
use crate::program::Program;
use crate::run::Runner;
use crate::workspace::cases::Case;
use anyhow::Result;
use std::fs;
use std::path::Path;

pub struct Overflow {
    /// As Rust words it: "attempt to add with overflow".
    pub message: String,
    /// As a rule "at file:line:column".
    pub place: String,
    pub source_line: Option<String>,
}

/// Runs a failed case again with `checked`, a build that panics on overflow.
pub fn find(
    judge: &Judge,
    checked: &Program,
    root: &Path,
    runner: &mut Runner,
    case: &Case,
) -> Result<Option<Overflow>> {
    let mut judge = judge.clone();
    judge.solution = checked.clone().with_env("RUST_BACKTRACE", "1");
    // The checks and the backtrace need room that the real run did not.
    judge.limits = judge.limits.for_helper();
    let stderr = judge.case(runner, case)?.stderr;
    let Some((place, message)) = panic(&stderr) else { return Ok(None) };
    // In `sum` or `pow` the panic's place is in the standard library, and the caller is the
    // first frame of the backtrace that is ours.
    let frames = stderr.lines().filter_map(|line| line.trim().strip_prefix("at "));
    let own = [place].into_iter().chain(frames).find_map(|place| quote(place, root, &checked.dir));
    let (place, source_line) = match own {
        Some((place, line)) => (format!("at {place}"), Some(line)),
        // The backtrace has no line numbers, as under Wine.
        None if place.replace('\\', "/").contains("/library/core/") => {
            ("in a call to the standard library, such as `sum` or `pow`".to_owned(), None)
        }
        None => (format!("at {place}"), None),
    };
    Ok(Some(Overflow { message: message.to_owned(), place, source_line }))
}

/// The place and the message of a panic in `stderr`, if overflow caused it.
pub fn panic(stderr: &str) -> Option<(&str, &str)> {
    failure::panic(stderr).filter(|(_, message)| message.ends_with("with overflow"))
}

/// A place from the workspace's root, and its line of source, if it is in the workspace.
fn quote(place: &str, root: &Path, dir: &Path) -> Option<(String, String)> {
    let (rest, column) = place.rsplit_once(':')?;
    let (file, line) = rest.rsplit_once(':')?;
    // A backtrace's `./` is where the program ran; a panic's path starts at the root.
    let file = match file.strip_prefix("./").or(file.strip_prefix(".\\")) {
        Some(file) => dir.join(file),
        None => root.join(file),
    };
    let shown = file.strip_prefix(root).ok()?.display();
    let source = fs::read_to_string(&file).ok()?;
    let text = source.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
    Some((format!("{shown}:{line}:{column}"), text.trim().to_owned()))
}
