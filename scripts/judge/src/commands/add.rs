//! `add`: stores a case.

use super::Status;
use crate::scaffold::{self, Naming, NewCase};
use crate::workspace::{self, cases};
use crate::{os, report};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

/// A terminal silently drops what is pasted into one line beyond this.
const TERMINAL_LINE_BYTES: usize = 4095;

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
    /// A file with the input [default: what you paste or pipe in]
    input: Option<PathBuf>,
    /// A file with the expected output; for either file, `-` is standard input
    answer: Option<PathBuf>,
    /// The case's name [default: case-1, or the next that is free]
    #[arg(long, value_parser = scaffold::case_name)]
    name: Option<String>,
}

pub fn run(mut args: Args) -> Result<Status> {
    // Inside a puzzle's folder, the files may come first.
    if args.answer.is_none()
        && let Some(file) = args.puzzle.take_if(|first| first == "-" || Path::new(first).is_file())
    {
        args.answer = args.input.replace(file.into());
    }
    let (workspace, puzzle) = workspace::one(args.puzzle.as_deref())?;
    let is_typed = args.input.is_none() && io::stdin().is_terminal();
    let input = text(args.input.as_deref(), "the input")?;
    let (input, answer) = match (leetcode_example(&input), &args.answer) {
        (Some((input, answer)), None) => (input.into(), Some(answer.into())),
        (_, Some(file)) => (input, Some(text(Some(file), "the expected output")?)),
        (None, None) if is_typed => {
            (input, Some(text(None, "the expected output")?).filter(|answer| !answer.is_empty()))
        }
        (None, None) => (input, None),
    };
    ensure!(!input.is_empty() || answer.is_some(), "there is nothing to store: the input is empty");
    let naming = args.name.as_deref().map_or(Naming::Numbered("case"), Naming::Plain);
    for case in scaffold::cases(&workspace, &puzzle, naming, vec![NewCase { input, answer }])? {
        let input = workspace.relative(&case.input);
        report::result(input.display());
        match &case.answer {
            Some(answer) => report::result(workspace.relative(answer).display()),
            None => report::note(format!(
                "it has no expected output yet, which goes in {}",
                input.with_extension("out").display()
            )),
        }
    }
    Ok(Status::Passed)
}

fn text(file: Option<&Path>, what: &str) -> Result<Vec<u8>> {
    if let Some(file) = file.filter(|&file| file != Path::new("-")) {
        return cases::read(file);
    }
    let (mut stdin, mut text) = (io::stdin(), Vec::new());
    if stdin.is_terminal() {
        report::note(format!("paste {what}, then press {} on an empty line", os::END_OF_INPUT));
    }
    stdin.read_to_end(&mut text)?;
    let is_cut = stdin.is_terminal()
        && text.split(|&byte| byte == b'\n').any(|line| line.len() == TERMINAL_LINE_BYTES);
    ensure!(
        !is_cut,
        "the terminal cut a line of {what} short: give it as a file, or through a pipe"
    );
    Ok(cases::normalise(text))
}

/// The two halves of `Input: … Output: …`, as copied whole from a problem's page.
fn leetcode_example(text: &[u8]) -> Option<(String, String)> {
    let lines = str::from_utf8(text).ok()?.lines().map(str::trim).filter(|line| !line.is_empty());
    let example =
        lines.skip_while(|line| line.starts_with("Example")).collect::<Vec<&str>>().join("\n");
    let (input, rest) = example.strip_prefix("Input:")?.split_once("\nOutput:")?;
    // A value goes on after a bracket or a comma, or with a closing bracket. All else is prose.
    let mut answer = String::new();
    for line in rest.trim().lines() {
        if !(answer.is_empty() || answer.ends_with(['[', ',']) || line.starts_with([']', ','])) {
            break;
        }
        answer += line;
    }
    Some((input.trim().into(), answer))
}
