//! Writes a puzzle's `main.rs` around LeetCode's starter, a finished solution or a bare signature.

use super::driver::{Driver, Plan};
use super::given::Given;
use super::problem::{Function, Problem, Type};
use super::source::{self, Edits, Id, Kind, Outline, range};
use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;
use syn::ImplItemFn;

/// The absolute error that LeetCode allows in a float.
const TOLERANCE: f64 = 1e-5;
/// Far above any real solution. With `STACK_BYTES`, it bounds the parser's recursion.
const MOST_BYTES: usize = 64 << 10;
const STACK_BYTES: usize = 1 << 30;
/// Types that a signature may name without declaring them, and where they are from.
const STD_TYPES: [(&str, &str); 2] = [("RefCell", "std::cell"), ("Rc", "std::rc")];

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

pub fn puzzle(text: &str) -> Result<Starter> {
    ensure!(text.len() <= MOST_BYTES, "the code is longer than {} KB", MOST_BYTES >> 10);
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let text = tidy(text);
    let reading = thread.spawn(move || write(&complete(&text)?))?;
    reading.join().map_err(|_| anyhow!("the code could not be read"))?
}

/// How many values make one case of this solution, hidden arguments included.
pub fn values_per_case(solution: &str) -> Option<usize> {
    let text = source::normalise(solution);
    let file = source::parse(&text).ok()?;
    let problem = Problem::find(&Outline::new(&text, &file).ok()?).ok()?;
    match Driver::new(&problem).plan {
        Plan::Run { arguments, .. } => Some(arguments.len()).filter(|&count| count > 0),
        Plan::Calls { .. } => Some(2),
    }
}

fn tidy(text: &str) -> String {
    let text = source::normalise(text);
    // A web page leaves these between tokens. In a literal, they are the author's.
    let is_stray = |letter: char| matches!(letter, '\u{a0}' | '\u{200b}');
    if source::lex(&text).is_ok() {
        return text.trim().into();
    }
    let mut is_in_string = false;
    let letters = text.chars().filter_map(|letter| {
        is_in_string = letter != '\n' && is_in_string != (letter == '"');
        if is_in_string || !is_stray(letter) {
            Some(letter)
        } else {
            (letter == '\u{a0}').then_some(' ')
        }
    });
    letters.collect::<String>().trim().into()
}

/// Makes a Rust file of `text`, with the function in an `impl`.
fn complete(text: &str) -> Result<String> {
    let in_impl = |function: &str| {
        let public = if function.starts_with("fn ") { "pub " } else { "" };
        format!("impl Solution {{\n    {public}{function}\n}}")
    };
    if syn::parse_str::<ImplItemFn>(text).is_ok() && !text.ends_with(';') {
        return Ok(in_impl(text));
    }
    // A bare signature, perhaps with the start of what is around it.
    let head = text.strip_prefix("impl Solution {").unwrap_or(text).trim_start();
    let head = head.trim_end_matches(|last: char| "{};".contains(last) || last.is_whitespace());
    let signature = head.strip_prefix("pub ").unwrap_or(head);
    let signature = if signature.contains("fn ") { signature } else { &format!("fn {signature}") };
    if syn::parse_str::<syn::Signature>(signature).is_ok() {
        return Ok(in_impl(&format!("{signature} {{}}")));
    }
    // A design problem's starter ends in a doc comment, which must not document what we add.
    let tokens: Vec<TokenTree> = source::lex(text)?.into_iter().collect();
    let mut edits = Edits::new(text);
    let comments = tokens.iter().rev().map(|token| range(token).start);
    for start in comments.take_while(|&at| text[at..].starts_with('/')).collect::<BTreeSet<usize>>()
    {
        edits.replace(start + 2..start + 3, "");
    }
    Ok(edits.apply())
}

fn write(text: &str) -> Result<Starter> {
    let file = source::parse(text).context(
        "expected LeetCode's starter, a solution, or a signature such as \
         `fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32>`",
    )?;
    let outline = Outline::new(text, &file)?;
    let problem = Problem::find(&outline)?;
    let (given, driver) = (Given::of(&problem), Driver::new(&problem));
    let generics = &problem.function.syntax(&outline).sig.generics;
    ensure!(generics.params.is_empty(), "a generic function is not supported");

    let mut edits = Edits::new(text);
    let mut notes: Vec<String> = driver.notes.clone();
    let is_ours = |id: Id| {
        let name = outline.owner(id).unwrap_or(&outline[id].name);
        Some(id) == outline.main()
            || given.covers(&outline, id) && given.unknown.iter().all(|unknown| unknown != name)
    };
    edits.cut(&outline, |id| !is_ours(id));
    if outline.ids().any(|id| is_ours(id) && outline[id].name != "Solution") {
        notes.push("`main` and what LeetCode declares are written anew, in place of yours".into());
    }
    if !problem.is_design() && outline.functions("Solution").count() > 1 {
        notes.push(format!(
            "of the functions of `Solution`, a case calls `{}`",
            problem.function.name
        ));
    }
    let is_blank = |function: &Function| function.syntax(&outline).block.stmts.is_empty();
    // In a finished solution, a method with no result may have nothing to do.
    let is_starter = problem.functions().all(is_blank);
    for function in
        problem.functions().filter(|it| is_blank(it) && (is_starter || it.result.is_some()))
    {
        let end = range(&function.syntax(&outline).block).end - 1;
        let comments_end = text[..end].trim_end().len();
        edits.replace(comments_end..end, function.blank_body());
    }
    edits.insert(imports_place(&outline), missing_imports(&outline, &problem));
    let names = problem
        .functions()
        .flat_map(|it| it.parameters.iter().map(|it| &it.name).chain([&it.name]));
    if names.into_iter().any(|name| name.contains(char::is_uppercase))
        && !text.contains("non_snake_case")
    {
        edits.replace(0..0, "#![allow(non_snake_case)] // The names are LeetCode's.\n\n");
    }

    let solution = edits.apply();
    let lines: Vec<&str> = solution.lines().map(str::trim_end).collect();
    let solution = if is_starter { lines.join("\n") + "\n" } else { solution.clone() };
    let has_float = |kind: &Type| matches!(kind.innermost(), Type::Float(_));
    let has_float_result = match &driver.plan {
        Plan::Run { result, .. } => ["f32", "f64"].iter().any(|name| result.contains(name)),
        Plan::Calls { methods } => methods.iter().flat_map(|it| &it.result).any(has_float),
    };
    let stand_ins = stand_ins(&outline, &problem, &given);
    Ok(Starter {
        source: format!(
            "{solution}\n// The rest stands in for LeetCode, and `bundle` leaves it out.\n{stand_ins}{}",
            driver.main(&problem)
        ),
        tolerance: has_float_result.then_some(TOLERANCE),
        // The site sorts this problem's result before it compares.
        is_unordered: problem.function.name == "remove_element",
        notes,
    })
}

/// After the inner attributes, which must come first.
fn imports_place(outline: &Outline) -> usize {
    let end = outline.file.attrs.last().map_or(0, |last| range(last).end);
    end + usize::from(end > 0)
}

fn missing_imports(outline: &Outline, problem: &Problem) -> String {
    let types: String = problem.item_types().map(|kind| format!("{kind} ")).collect();
    let is_missing = |(name, _): &&(&str, &str)| {
        types.contains(&format!("{name}<")) && !is_in_scope(outline, name)
    };
    let missing = STD_TYPES.iter().filter(is_missing);
    let lines: String = missing.map(|(name, module)| format!("use {module}::{name};\n")).collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}

fn is_in_scope(outline: &Outline, name: &str) -> bool {
    outline.ids().any(|id| {
        outline[id].name == name
            && outline.modules(id).next().is_none()
            && !matches!(outline[id].kind, Kind::Impl | Kind::TraitImpl { .. })
    })
}

/// Declares what the site does. A blank line follows, unless there is nothing.
fn stand_ins(outline: &Outline, problem: &Problem, given: &Given) -> String {
    let unknown = given.unknown.iter().filter(|name| !is_in_scope(outline, name));
    let structs =
        (!problem.is_design()).then_some("Solution").into_iter().chain(unknown.map(String::as_str));
    let mut lines: String = structs.map(|name| format!("pub struct {name};\n")).collect();
    let known: Vec<&str> = given.known.iter().map(|known| known.name).collect();
    if !known.is_empty() {
        lines += &format!("common::leetcode::declare!({});\n", known.join(", "));
    }
    if lines.is_empty() { lines } else { lines + "\n" }
}
