//! `add`: stores cases, from a pasted page or from files.

use super::Status;
use crate::leetcode::starter;
use crate::paste::{self, Notation, Order, Page};
use crate::scaffold::pairs::{self, Pair, Role};
use crate::scaffold::{self, Imported, Naming, NewCase, Outcome, Setting};
use crate::site::Takes;
use crate::workspace::{self, Puzzle, Workspace, cases};
use crate::{os, report};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// How much of each end of an input or an answer is shown.
const PREVIEW_CHARACTERS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Default: the puzzle whose folder you are in
    puzzle: Option<String>,
    /// An input and its expected output, a page's text, many files or a folder; `-` is standard
    /// input [default: what you paste or pipe in]
    files: Vec<PathBuf>,
    /// The case's name [default: case-1, or the next that is free]
    #[arg(long, value_parser = scaffold::case_name)]
    name: Option<String>,
}

/// The cases that the arguments hold.
struct Found {
    texts: Vec<NewCase>,
    /// Read one at a time, since there may be many large ones.
    pairs: Vec<Pair>,
    order: Order,
    notes: Vec<String>,
    /// Whether `texts` were cut out of a page, which the user may want to check.
    is_split: bool,
}

pub fn run(Args { puzzle, mut files, name }: Args) -> Result<Status> {
    let (workspace, puzzle) = find_puzzle(puzzle, &mut files)?;
    let Found { texts, pairs, order, mut notes, is_split } = find_cases(&puzzle, files)?;
    let previews: Vec<String> = texts.iter().filter(|_| is_split).map(preview).collect();

    let is_single = texts.len() + pairs.len() == 1;
    let naming =
        |own: Option<&str>| match (&name, own.and_then(|own| scaffold::case_name(own).ok())) {
            (Some(name), _) if is_single => Naming::Chosen(name.clone()),
            (Some(name), _) => Naming::Numbered(name.clone()),
            (None, Some(own)) => Naming::Plain(own),
            (None, None) => Naming::Numbered("case".into()),
        };
    let read = |pair: &Pair| {
        let answer = pair.answer.as_deref().map(cases::read).transpose()?;
        Ok((naming(Some(&pair.name)), NewCase { input: cases::read(&pair.input)?, answer }))
    };
    let new = texts.into_iter().map(|case| Ok((naming(None), case))).chain(pairs.iter().map(read));
    let imported = scaffold::import(&workspace, &puzzle, new, order)?;

    if order == Order::Partly && puzzle.settings.checker.is_none() {
        notes.push(
            "the statement allows some of the answer in any order: \
             that takes a `checker`, unless `compare = \"unordered\"` fits"
                .into(),
        );
    }
    show(&workspace, &puzzle, &imported, &previews);
    notes.iter().for_each(report::note);
    Ok(Status::Passed)
}

/// Standard input to its end. On a terminal, asks for `what` first.
pub fn pasted(what: &str) -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        report::note(format!("paste {what}, then press {} on an empty line", os::END_OF_INPUT));
    }
    let mut text: Vec<u8> = Vec::new();
    os::copy_typed(&mut text)?;
    Ok(cases::normalise(text))
}

/// Says why an import has changed a puzzle's settings.
pub fn explain(puzzle: &str, settings: &[Setting]) {
    for setting in settings {
        let reason = match setting.key {
            "tolerance" => "an answer has six decimals or more",
            _ => "the statement allows any order",
        };
        report::note(format!("set `{setting}` for {puzzle}, since {reason}"));
    }
}

/// Inside a puzzle's folder, the `first` argument may be a file already.
fn find_puzzle(first: Option<String>, files: &mut Vec<PathBuf>) -> Result<(Workspace, Puzzle)> {
    let Some(first) = first else { return workspace::one(None) };
    let path = Path::new(&first);
    let is_file = first == "-" || path.is_file() && !first.ends_with(".rs");
    if !is_file {
        let named = workspace::one(Some(&first));
        if named.is_ok() || !path.is_dir() || path.join("Cargo.toml").exists() {
            return named;
        }
    }
    files.insert(0, first.into());
    workspace::one(None)
}

fn find_cases(puzzle: &Puzzle, files: Vec<PathBuf>) -> Result<Found> {
    let notation = notation(puzzle);
    let mut found = Found {
        texts: Vec::new(),
        pairs: Vec::new(),
        order: Order::Fixed,
        notes: Vec::new(),
        is_split: false,
    };
    let is_page = |file: &Path| {
        let text = file.is_file().then(|| cases::read(file).ok()).flatten().unwrap_or_default();
        let page = str::from_utf8(&text).ok().and_then(|text| paste::split(text, notation).ok()?);
        page.is_some_and(|page| page.examples.iter().any(|example| example.answer.is_some()))
    };
    // Two files are an input and its answer, unless the second is plainly no answer.
    let is_answer = |file: &Path| match pairs::role(file) {
        Some(role) => role == Role::Answer,
        None => !file.is_dir() && !is_page(file),
    };
    match &files[..] {
        [] => found.add_text(puzzle, notation, None)?,
        [file] if !file.is_dir() => found.add_text(puzzle, notation, Some(file))?,
        [input, answer] if !input.is_dir() && is_answer(answer) => {
            let (input, answer) = (read(input, "the input")?, read(answer, "the expected output")?);
            found.texts.push(NewCase {
                input: tidy(input, notation),
                answer: Some(tidy(answer, notation)),
            });
        }
        _ => {
            let (listed, others) = pairs::list(&files)?;
            found.pairs = pairs::pair(&listed)?;
            for file in files.iter().filter(|file| !file.is_dir() && pairs::role(file).is_none()) {
                found.add_text(puzzle, notation, Some(file))?;
            }
            if let Some(other) = others.first() {
                let count = report::counted(others.len(), "file");
                found.notes.push(format!(
                    "left out {count} named as neither an input nor an answer, such as {}",
                    other.display()
                ));
            }
            ensure!(
                !found.pairs.is_empty() || !found.texts.is_empty(),
                "there is nothing to store: no file is named as an input, such as 1.in or input1.txt"
            );
        }
    }
    Ok(found)
}

impl Found {
    /// The examples in a page's text, or else the text as one input.
    fn add_text(
        &mut self,
        puzzle: &Puzzle,
        notation: Option<Notation>,
        file: Option<&Path>,
    ) -> Result<()> {
        let what = if puzzle.is_interactive() {
            "the interactor's input"
        } else {
            "the problem's page, or one input"
        };
        let text = read(file.unwrap_or(Path::new("-")), what)?;
        let is_typed = file.is_none() && io::stdin().is_terminal();
        let is_input = file.and_then(Path::extension).is_some_and(|end| end == "in")
            && !matches!(notation, Some(Notation::LeetCode(_)));
        let page = str::from_utf8(&text)
            .ok()
            .filter(|_| !is_input)
            .map(|text| paste::split(text, notation));
        let page =
            page.transpose().context("cannot split the text into cases, so nothing is stored")?;
        if let Some(Page { examples, order, left_out }) =
            page.flatten().filter(|page| !page.examples.is_empty())
        {
            ensure!(
                !puzzle.is_interactive(),
                "{} is interactive, so its samples are dialogues: \
                 give only the input that the interactor reads",
                puzzle.name()
            );
            if left_out > 0 {
                let count = report::counted(left_out, "example");
                self.notes.push(format!("left out {count} whose input or output was not found"));
            }
            self.order = if order == Order::Fixed { self.order } else { order };
            self.is_split = true;
            let case = |example: paste::Example| NewCase {
                input: example.input.into(),
                answer: example.answer.map(Vec::from),
            };
            self.texts.extend(examples.into_iter().map(case));
        } else {
            self.texts.push(NewCase { input: tidy(text, notation), answer: None });
            if !is_input && !is_typed && !puzzle.is_interactive() {
                self.notes.push("found no samples in the text, so all of it is one input".into());
            }
        }
        if let [NewCase { answer: answer @ None, .. }] = &mut self.texts[..]
            && is_typed
            && !puzzle.is_interactive()
        {
            *answer = Some(tidy(pasted("the expected output of this one input")?, notation))
                .filter(|text| !text.is_empty());
        }
        let is_empty = |case: &NewCase| case.input.is_empty() && case.answer.is_none();
        ensure!(
            !self.texts.last().is_some_and(is_empty),
            "there is nothing to store: the input is empty"
        );
        Ok(())
    }
}

/// `None` for a puzzle that may have either.
fn notation(puzzle: &Puzzle) -> Option<Notation> {
    let source = fs::read_to_string(&puzzle.binary.src_path).unwrap_or_default();
    let takes = puzzle.settings.site.map(|site| site.facts().takes);
    match (takes, starter::values_per_case(&source)) {
        (Some(Takes::Program), _) => Some(Notation::Plain),
        (Some(Takes::ImplSolution), count) => Some(Notation::LeetCode(count)),
        _ => None,
    }
}

fn read(file: &Path, what: &str) -> Result<Vec<u8>> {
    if file == Path::new("-") { pasted(what) } else { cases::read(file) }
}

/// LeetCode's values are always copied from a page. Other inputs stay byte for byte.
fn tidy(text: Vec<u8>, notation: Option<Notation>) -> Vec<u8> {
    match (notation, str::from_utf8(&text)) {
        (Some(Notation::LeetCode(_)), Ok(text)) => paste::without_invisible(text).into(),
        _ => text,
    }
}

/// Both ends of the input and of the answer, since a wrong cut shows there.
fn preview(case: &NewCase) -> String {
    let ends = |text: &[u8]| {
        let text: Vec<char> =
            String::from_utf8_lossy(text).trim_end().replace('\n', "⏎").chars().collect();
        if text.len() <= 2 * PREVIEW_CHARACTERS {
            return String::from_iter(text);
        }
        let (start, end) = (&text[..PREVIEW_CHARACTERS], &text[text.len() - PREVIEW_CHARACTERS..]);
        start.iter().chain(&['…']).chain(end).collect()
    };
    match &case.answer {
        Some(answer) => format!("{}  →  {}", ends(&case.input), ends(answer)),
        None => ends(&case.input),
    }
}

fn show(workspace: &Workspace, puzzle: &Puzzle, imported: &Imported, previews: &[String]) {
    let shown = |path: &Path| workspace.relative(path).display().to_string();
    let mut known: Vec<&str> = Vec::new();
    let mut unanswered: Vec<String> = Vec::new();
    for (index, outcome) in imported.outcomes.iter().enumerate() {
        let case = match outcome {
            Outcome::Known(case) => {
                known.push(&case.name);
                continue;
            }
            Outcome::Answered(case) => case,
            Outcome::Stored { case, contradicts } => {
                if let Some(other) = contradicts {
                    report::note(format!(
                        "{other} has the same input as {}, but another answer",
                        case.name
                    ));
                }
                report::result(shown(&case.input));
                case
            }
        };
        match &case.answer {
            Some(answer) => report::result(shown(answer)),
            None => unanswered.push(shown(&case.input.with_extension("out"))),
        }
        if let Some(preview) = previews.get(index) {
            report::note(format!("  {preview}"));
        }
    }
    let stored = report::counted(imported.outcomes.len() - known.len(), "case");
    let name = puzzle.name();
    report::note(match known[..] {
        [] => format!("stored {stored}"),
        [one] => format!("stored {stored}, and skipped 1 that {name} has already: {one}"),
        _ => format!("stored {stored}, and skipped {} that {name} has already", known.len()),
    });
    let needs_answers = !puzzle.is_interactive() && puzzle.settings.checker.is_none();
    match &unanswered[..] {
        [file] if needs_answers => {
            report::note(format!("it has no expected output yet, which goes in {file}"))
        }
        [file, ..] if needs_answers => report::note(format!(
            "{} have no expected output yet, which goes in files such as {file}",
            unanswered.len()
        )),
        _ => {}
    }
    explain(name, &imported.settings);
}
