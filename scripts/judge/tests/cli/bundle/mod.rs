//! Bundles behave as the Cargo build does, or are refused.

mod corpus;
mod editions;
mod edits;
mod leetcode;
mod linking;
mod names;
mod pruning;
mod refusals;

use crate::sandbox::{Ran, Sandbox};
use std::process::Command;

/// Compiles `source` with bare `rustc` and no warnings, and runs it.
#[track_caller]
fn output_of(source: &str, flags: &[&str], input: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("main.rs", source);
    let mut rustc = Command::new("rustc");
    rustc.current_dir(sandbox.path("")).args(["main.rs", "-Dwarnings"]).args(flags);
    Ran::of(rustc, "").expect(0, &[]);
    Ran::of(Command::new(sandbox.path("main")), input).expect(0, &[]).stdout
}

/// Bundles `puzzle` with a case whose answer is what the Cargo build prints.
#[track_caller]
fn bundle_like_cargo(sandbox: &Sandbox, puzzle: &str, input: &str, flags: &[&str]) -> String {
    let answer = Ran::of(sandbox.command(&["run", puzzle]), input).expect(0, &[]).stdout;
    sandbox.case(&format!("{puzzle}/1"), input, answer);
    let bundle =
        sandbox.judge(&[&["bundle", puzzle], flags].concat()).expect(0, &["passed 1 case"]).stdout;
    assert!(!bundle.contains(sandbox.path("").to_str().unwrap()) && !bundle.contains(".cargo"));
    bundle
}

/// A puzzle `p` that depends on a crate `lib`.
fn with_library(edition: &str, library: &str, main: &str) -> Sandbox {
    let sandbox = Sandbox::with(main, "[dependencies]\nlib.path = '../lib'");
    sandbox.member("lib", edition, "");
    sandbox.write("lib/src/lib.rs", library);
    sandbox
}
