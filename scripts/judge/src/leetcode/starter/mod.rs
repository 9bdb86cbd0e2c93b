//! Writes a puzzle's `main.rs` around LeetCode's starter, a finished solution or a bare signature.

mod pasted;
#[cfg(test)]
mod tests;

use super::driver::{Driver, Plan};
use super::given::Given;
use super::problem::{Function, Problem};
use super::source::{self, Edits, Id, Outline, range};
use super::types::Type;
use anyhow::{Context, Result, ensure};

/// The absolute error that LeetCode allows in a float.
const TOLERANCE: f64 = 1e-5;
/// Far above any real solution.
const MOST_BYTES: usize = 64 << 10;

/// Problems whose list the site takes in any order, though their statements don't plainly say so.
/// Each is named by its function and first parameter.
const UNORDERED: [(&str, &str); 7] = [
    ("combination_sum2", "candidates"),
    ("find_duplicate_subtrees", "root"),
    ("find_words", "board"),
    ("generate_parenthesis", "n"),
    ("pacific_atlantic", "heights"),
    ("partition", "s"),
    ("remove_element", "nums"),
];

/// The crates that LeetCode has, and their versions.
pub const CRATES: [(&str, &str); 3] = [("itertools", "0.14"), ("rand", "0.8"), ("regex", "1")];

#[derive(Debug)]
pub struct Starter {
    pub source: String,
    pub tolerance: Option<f64>,
    pub is_unordered: bool,
    /// What was assumed, or is left to the user.
    pub notes: Vec<String>,
}

pub fn puzzle(pasted: &str) -> Result<Starter> {
    const EXPECTED: &str = "expected LeetCode's starter, a solution, or a signature such as \
        `fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32>`";
    ensure!(pasted.len() <= MOST_BYTES, "the code is longer than {} KB", MOST_BYTES >> 10);
    let text = pasted::as_file(pasted).context(EXPECTED)?;
    let file: syn::File = source::parse(&text).context(EXPECTED)?;
    let outline = Outline::new(&text, &file)?;
    let problem = Problem::find(&outline).context(EXPECTED)?;
    let generics = &problem.function.syntax(&outline).sig.generics;
    ensure!(generics.params.is_empty(), "a generic function is not supported");

    let (given, driver) = (Given::of(&outline, &problem), Driver::new(&problem));
    // The stand-in for an unknown API is all that there is of it, so that one stays.
    let is_replaced = |id: Id| {
        let name = outline.owner(id).unwrap_or(&outline[id].name);
        Some(id) == outline.main()
            || given.covers(&outline, id) && given.unknown.iter().all(|unknown| unknown != name)
    };
    let mut edits = Edits::new(&text);
    edits.cut(&outline, |id| !is_replaced(id));
    fill_blanks(&outline, &problem, &mut edits);
    let start = file.attrs.last().map_or(0, |last| range(last).end + 1);
    edits.insert(start, preamble(&outline, &problem));

    let mut notes: Vec<String> = driver.notes.clone();
    if outline.ids().any(|id| is_replaced(id) && outline[id].name != "Solution") {
        notes.push("`main` and what LeetCode declares are written anew, in place of yours".into());
    }
    if !problem.is_design() && outline.functions("Solution").count() > 1 {
        notes.push(format!(
            "of the functions of `Solution`, a case calls `{}`",
            problem.function.name
        ));
    }
    let first = problem.function.parameters.first().map_or("", |first| &first.name);
    let is_unordered = UNORDERED.contains(&(&problem.function.name, first));
    if is_unordered {
        notes.push("set `compare = \"unordered\"`, since LeetCode takes any order here".into());
    }
    let is_float = |kind: &Type| matches!(kind.innermost(), Type::Float(_));
    Ok(Starter {
        source: format!(
            "{}\n// The rest stands in for LeetCode, and `bundle` leaves it out.\n{}{}",
            edits.apply(),
            stand_ins(&outline, &problem, &given),
            driver.main(&problem)
        ),
        tolerance: driver.results().any(is_float).then_some(TOLERANCE),
        is_unordered,
        notes,
    })
}

/// How many values make one case of this solution, hidden arguments included.
pub fn values_per_case(solution: &str) -> Option<usize> {
    let text = source::normalise(solution);
    let file = source::parse(&text).ok()?;
    let outline = Outline::new(&text, &file).ok()?;
    match Driver::of_puzzle(&outline, &Problem::find(&outline).ok()?).plan {
        Plan::Run { arguments, .. } => Some(arguments.len()).filter(|&count| count > 0),
        Plan::Calls { .. } => Some(2),
    }
}

fn fill_blanks(outline: &Outline, problem: &Problem, edits: &mut Edits) {
    let is_blank = |function: &Function| {
        let block = range(&function.syntax(outline).block);
        source::lex(&outline.text[block.start + 1..block.end - 1]).is_ok_and(|body| body.is_empty())
    };
    // In a finished solution, a method with no result may have nothing to do.
    let is_starter = problem.functions().all(is_blank);
    for function in problem.functions() {
        if is_blank(function) && (is_starter || function.result.is_some()) {
            let closing_brace = range(&function.syntax(outline).block).end - 1;
            let comments_end = outline.text[..closing_brace].trim_end().len();
            edits.replace(comments_end..closing_brace, function.blank_body());
        }
    }
}

/// What the code lacks to compile without warnings.
fn preamble(outline: &Outline, problem: &Problem) -> String {
    let mut lines = String::new();
    let has_capitals = |function: &Function| {
        let parameters = function.parameters.iter().map(|parameter| &parameter.name);
        parameters.chain([&function.name]).any(|name| name.contains(char::is_uppercase))
    };
    if problem.functions().any(has_capitals) && !outline.text.contains("#![allow(non_snake_case") {
        lines += "#![allow(non_snake_case)] // The names are LeetCode's.\n";
    }
    if problem.item_types().any(|kind| *kind == Type::Tree) {
        for (module, name) in [("cell", "RefCell"), ("rc", "Rc")] {
            if !outline.imports(name).any(|(id, _)| outline.modules(id).next().is_none()) {
                lines += &format!("use std::{module}::{name};\n");
            }
        }
    }
    with_blank_line(lines)
}

/// Declares what the site does.
fn stand_ins(outline: &Outline, problem: &Problem, given: &Given) -> String {
    let mut lines = String::from(if problem.is_design() { "" } else { "pub struct Solution;\n" });
    for name in &given.unknown {
        if outline.definition(name).is_none() && outline.imports(name).next().is_none() {
            lines += &format!("pub struct {name};\n");
        }
    }
    let known: Vec<&str> = given.known.iter().map(|known| known.name).collect();
    if !known.is_empty() {
        lines += &format!("common::leetcode::declare!({});\n", known.join(", "));
    }
    with_blank_line(lines)
}

fn with_blank_line(lines: String) -> String {
    if lines.is_empty() { lines } else { lines + "\n" }
}
