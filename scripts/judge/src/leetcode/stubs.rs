//! Writes a generator and a brute force that follow a solution's signature.

use super::driver::{Driver, Plan};
use super::given::Known;
use super::problem::{Function, Parameter, Problem};
use super::source::{self, Edits, Id, Kind, Outline, range};
use super::types::Type;
use anyhow::{Context, Result, ensure};
use syn::Item;

const GENERATOR_HEADER: &str = "\
//! Prints one random case. SEED decides which; SIZE runs from 1 (simplest) to 100 (largest).
//!
//! It knows only the types of the arguments. Fit the values to the problem's constraints.
";
const BRUTE_HEADER: &str =
    "//! Solves the problem again, by the simplest method that is surely right.\n\n";

pub fn generator(solution: &str) -> Result<String> {
    let text = source::normalise(solution);
    let file = source::parse(&text)?;
    let outline = Outline::new(&text, &file)?;
    let problem = Problem::find(&outline)?;
    ensure!(text.contains("common::"), "the solution reads its input without `common`");
    let lines = match Driver::of_puzzle(&outline, &problem).plan {
        Plan::Run { arguments, .. } => print_arguments(&problem, &arguments),
        Plan::Calls { methods } => print_calls(&problem, &methods),
    };
    Ok(format!(
        "{GENERATOR_HEADER}\nuse common::leetcode::{{Random, notation}};\n\nfn main() {{\n    \
         let (mut random, size): (Random, i32) = Random::from_command_line();\n\n    {}\n}}\n",
        lines.join("\n    ")
    ))
}

/// The solution's file with its `main`, and with the functions that the site calls left blank.
pub fn brute(solution: &str) -> Result<String> {
    let blank = blank_out(&source::normalise(solution))?;
    let file: syn::File = source::parse(&blank)?;
    let outline = Outline::new(&blank, &file)?;
    let main = outline.main().context("the solution has no `main`")?;
    let needed = outline.reach([main], |_| false);
    let is_file = |id: Id| matches!(outline[id].kind, Kind::Definition(Item::Mod(_)));
    ensure!(!outline.ids().any(|id| needed.has(id) && is_file(id)), "`main` needs other files");
    let mut edits = Edits::new(&blank);
    edits.cut(&outline, |id| needed.has(id));
    for header in file.attrs.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        edits.remove(range(header), range(header).start);
    }
    Ok(format!("{BRUTE_HEADER}{}", edits.apply()))
}

fn blank_out(text: &str) -> Result<String> {
    let file = source::parse(text)?;
    let outline = Outline::new(text, &file)?;
    let problem = Problem::find(&outline)?;
    let mut edits = Edits::new(text);
    for function in problem.functions() {
        let block = range(&function.syntax(&outline).block);
        edits.replace(block, format!("{{{}}}", function.blank_body()));
    }
    let definition = outline.definition(&problem.owner).map(|id| &outline[id].kind);
    if let Some(Kind::Definition(Item::Struct(item))) = definition.filter(|_| problem.is_design()) {
        edits.replace(range(item), format!("struct {} {{}}", problem.owner));
    }
    // The struct's other members and traits would use the fields that it no longer has.
    let is_helper = |id: Id| {
        problem.is_design()
            && outline.owner(id) == Some(&problem.owner)
            && problem.functions().all(|function| function.id != id)
    };
    edits.cut(&outline, |id| !is_helper(id));
    Ok(edits.apply())
}

fn print_arguments(problem: &Problem, arguments: &[Parameter]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for argument in arguments {
        let usual = || random_value(&argument.kind, "length");
        let value =
            fitting_value(problem, &arguments[0], argument).map_or_else(usual, String::from);
        lines.push(format!("let {} = {value};", variable(&argument.name)));
    }
    if lines.iter().any(|line| line.contains("(length") || line.contains("length)")) {
        lines.insert(0, "let length: i32 = random.between(1, size);".into());
    }
    let print = |it: &Parameter| format!("println!(\"{{}}\", notation(&{}));", variable(&it.name));
    lines.extend(arguments.iter().map(print));
    lines
}

/// An expression for an argument whose name tells more than its type does.
fn fitting_value(
    problem: &Problem,
    first: &Parameter,
    argument: &Parameter,
) -> Option<&'static str> {
    let is_tree = argument.kind == Type::Tree;
    let is_table = argument.kind == Type::Vec(Box::new(Type::integers()));
    Some(match (&*first.name, &*argument.name) {
        // What a given API hides must suit the other arguments.
        ("n", "bad" | "pick") if Known::first_of(problem).is_some() => "random.between(1, n)",
        (_, "mountain_arr") => "(0..=length).chain((0..length).rev()).collect::<Vec<i32>>()",
        ("secret", "words") => "vec![random.word(length), secret.clone(), random.word(length)]",
        (_, "allowed_guesses") => "10",
        (_, "function_id") => "random.between(1, 2)",
        // A node of the tree is written as its value.
        ("root", "p" | "q" | "target") if is_tree => "random.between(1, length)",
        _ if is_tree && problem.function.name.contains("bst") => "random.search_tree(length)",
        (_, "edges" | "intervals" | "pairs" | "points" | "queries") if is_table => {
            "random.list(length, |random| random.interval(size))"
        }
        _ => return None,
    })
}

fn print_calls(problem: &Problem, methods: &[&Function]) -> Vec<String> {
    let list = |function: &Function| {
        let values = function.parameters.iter().map(|it| random_value(&it.kind, "size.min(5)"));
        let values: Vec<String> = values.map(|value| format!("notation(&{value})")).collect();
        format!("vec![{}]", values.join(", "))
    };
    let mut lines: Vec<String> = vec![
        format!("let first = (\"{}\", {});", problem.owner, list(&problem.function)),
        "let mut calls: Vec<(&str, Vec<String>)> = vec![first];".into(),
        "for _ in 0..random.between(1, size) {".into(),
        format!("    calls.push(match random.between(1, {}) {{", methods.len()),
    ];
    for (number, method) in (1..).zip(methods) {
        let pattern = if number == methods.len() { "_".into() } else { number.to_string() };
        lines.push(format!(
            "        {pattern} => (\"{}\", {}),",
            camel_case(&method.name),
            list(method)
        ));
    }
    lines.extend(["    });", "}", "common::leetcode::print_calls(&calls);"].map(String::from));
    lines
}

/// An expression for a random value. All its lists have the same `length`, so a grid is square.
fn random_value(kind: &Type, length: &str) -> String {
    match kind {
        Type::Integer(_) | Type::Other(_) => "random.between(1, size)".into(),
        Type::Float(_) => "random.float(size)".into(),
        Type::Bool => "random.coin()".into(),
        Type::Char => "random.letter()".into(),
        Type::String => format!("random.word({length})"),
        Type::Vec(item) => {
            format!("random.list({length}, |random| {})", random_value(item, length))
        }
        Type::List => format!("random.list({length}, |random| random.between(1, size))"),
        Type::Tree => format!("random.tree({length})"),
        Type::NestedInteger => format!("random.nested({length})"),
    }
}

/// The generator has variables of its own.
fn variable(name: &str) -> String {
    let is_taken = ["random", "size", "length", "notation"].contains(&name);
    format!("{}{}", name.to_lowercase(), if is_taken { "_argument" } else { "" })
}

fn camel_case(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_').filter(|word| !word.is_empty());
    let mut result: String = words.next().unwrap_or_default().into();
    for mut letters in words.map(str::chars) {
        result.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        result.extend(letters);
    }
    result
}
