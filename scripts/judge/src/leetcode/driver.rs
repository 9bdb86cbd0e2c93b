//! Decides how a case is run for each kind of problem, and writes the `main` that does it.

use super::given::Known;
use super::problem::{Function, Parameter, Problem};
use super::source::{self, Outline, each_token, range};
use super::types::Type;
use proc_macro2::TokenTree;

/// rustfmt's width.
const WIDTH: usize = 100;

pub struct Driver<'a> {
    pub plan: Plan<'a>,
    /// What was assumed, or is left to do.
    pub notes: Vec<String>,
}

pub enum Plan<'a> {
    /// A case is a list of arguments, and `body` makes the result from them.
    Run { arguments: Vec<Parameter>, result: Type, body: Vec<String> },
    /// A case is a sequence of calls to these methods.
    Calls { methods: Vec<&'a Function> },
}

impl<'a> Driver<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        if problem.is_design() {
            return codec(problem).or_else(|| iterator(problem)).unwrap_or_else(|| design(problem));
        }
        with_api(problem).unwrap_or_else(|| plain(&problem.function))
    }

    /// How a puzzle that exists reads a case. Its author may have changed the arguments in `main`.
    pub fn of_puzzle(outline: &Outline, problem: &'a Problem) -> Self {
        match written_arguments(outline) {
            Some(arguments) => Self::run(arguments, &Type::Other("()".into()), &[]),
            None => Self::new(problem),
        }
    }

    /// The types of what is judged.
    pub fn results(&self) -> impl Iterator<Item = &Type> {
        let results: Vec<&Type> = match &self.plan {
            Plan::Run { result, .. } => vec![result],
            Plan::Calls { methods } => methods.iter().flat_map(|method| &method.result).collect(),
        };
        results.into_iter()
    }

    pub fn main(&self, problem: &Problem) -> String {
        let call = match &self.plan {
            Plan::Run { arguments, result, body } => {
                let head = |gap: &str, last_gap: &str| {
                    let list = declarations(arguments).join(&format!(",{gap}"));
                    format!("common::leetcode::run!(|{list}|{last_gap}-> {result} {{")
                };
                let head = Some(head(" ", " "))
                    .filter(|head| head.len() + 4 <= WIDTH)
                    .unwrap_or_else(|| head(&format!("\n{:28}", ""), "\n     "));
                format!("{head}\n        {}\n    }});", body.join("\n        "))
            }
            Plan::Calls { methods } => {
                let lines =
                    [&problem.function].into_iter().chain(methods.clone()).map(|function| {
                        let list = declarations(&function.parameters).join(", ");
                        let result = function.result.as_ref().map(|kind| format!(" -> {kind}"));
                        format!("{}({list}){};", function.name, result.unwrap_or_default())
                    });
                let lines = lines.collect::<Vec<String>>().join("\n        ");
                format!("common::leetcode::design! {{\n        {}::{lines}\n    }}", problem.owner)
            }
        };
        format!("fn main() {{\n    {call}\n}}\n")
    }

    fn run(arguments: Vec<Parameter>, result: &Type, body: &[&str]) -> Self {
        let body = body.iter().map(|&line| line.to_owned()).collect();
        Self { plan: Plan::Run { arguments, result: result.clone(), body }, notes: Vec::new() }
    }

    /// A `main` that reads what it can, and leaves the rest to the user.
    fn unfinished(function: &Function, missing: &str) -> Self {
        let readable = function.parameters.iter().filter(|it| it.kind.has_notation());
        let body = format!("todo!(\"call `{}`, and return what is to be judged\")", function.name);
        Self::run(readable.cloned().collect(), &Type::Other("()".into()), &[&body])
            .with_note(format!("`main` is yours to finish: {missing}"))
    }

    fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

/// The parameters of the closure that `main` gives to `run!`.
fn written_arguments(outline: &Outline) -> Option<Vec<Parameter>> {
    let main = &outline[outline.main()?].span;
    let mut closure: Option<syn::ExprClosure> = None;
    each_token(source::lex(outline.text).ok()?, &mut |tokens, index| {
        if let [TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(call), ..] =
            &tokens[index..]
            && name == "run"
            && main.contains(&range(name).start)
        {
            closure = syn::parse2(call.stream()).ok();
        }
    });
    let parameter = |(index, pattern): (usize, &syn::Pat)| match pattern {
        syn::Pat::Type(typed) => Some(Parameter::new(outline, index, typed)),
        _ => None,
    };
    closure?.inputs.iter().enumerate().map(parameter).collect()
}

fn plain(function: &Function) -> Driver<'static> {
    if let Some(missing) = lacks_notation(function) {
        return Driver::unfinished(function, &missing);
    }
    let (arguments, call) = (function.parameters.clone(), call(function));
    let mut changed = function.parameters.iter().filter(|it| it.borrow == "&mut ");
    let driver = match (&function.result, changed.next()) {
        (Some(result), None) => Driver::run(arguments, result, &[&call]),
        (
            Some(length @ Type::Integer(_)),
            Some(Parameter { name, kind: kind @ Type::Vec(_), .. }),
        ) => {
            let first = format!("let new_length: {length} = {call};");
            let last = format!("common::leetcode::prefix({name}, new_length)");
            Driver::run(arguments, kind, &[&first, &last]).with_note(format!(
                "the result is taken for a length: that many items of `{name}` are judged"
            ))
        }
        (Some(result), Some(Parameter { name, .. })) => Driver::run(arguments, result, &[&call])
            .with_note(format!("the result is judged, and what becomes of `{name}` is not")),
        (None, Some(Parameter { name, kind, .. })) => {
            let driver = Driver::run(arguments, kind, &[&format!("let () = {call};"), name]);
            match changed.next() {
                Some(_) => driver.with_note(format!("of the `&mut` arguments, `{name}` is judged")),
                None => driver,
            }
        }
        (None, None) => {
            return Driver::unfinished(function, "there is no result, and no `&mut` argument");
        }
    };
    if !function.takes_self && !function.is_unsafe {
        return driver;
    }
    driver.with_note(
        "the signature suggests an API that is not known here: \
         write a stand-in for it, and read its hidden arguments in `main`",
    )
}

/// A problem whose examples have an argument that only the site's API sees.
fn with_api(problem: &Problem) -> Option<Driver<'static>> {
    let function = &problem.function;
    let integer = || Type::Integer("i32".into());
    let list = |item: Type| Type::Vec(Box::new(item));
    let run = |arguments: Vec<(&str, Type)>, result: Type, body: &[&str]| {
        let new = |(name, kind): (&str, Type)| Parameter { name: name.into(), kind, borrow: "" };
        Driver::run(arguments.into_iter().map(new).collect(), &result, body)
    };
    // The examples' names are used, whatever the function calls its parameters.
    let call = |arguments: &str| call_with(function, arguments);
    let api = Known::first_of(problem)?;
    Some(match (api, function.parameters.len()) {
        ("isBadVersion", 1) => run(
            vec![("n", integer()), ("bad", integer())],
            integer(),
            &["common::leetcode::hide(bad);", &call("n")],
        ),
        ("guess", 1) => run(
            vec![("n", integer()), ("pick", integer())],
            integer(),
            &["common::leetcode::hide(pick);", &call("n")],
        ),
        ("rand7", 0) => run(
            vec![("n", integer())],
            Type::integers(),
            &[&format!("(0..n).map(|_| {}).collect()", call(""))],
        )
        .with_note("the result is random, so only a `checker` can judge it"),
        ("MountainArray", 2) => run(
            vec![("mountain_arr", Type::integers()), ("target", integer())],
            integer(),
            &[&call("target, &MountainArray::new(mountain_arr)")],
        ),
        ("Master", 2) => run(
            vec![
                ("secret", Type::String),
                ("words", list(Type::String)),
                ("allowed_guesses", integer()),
            ],
            Type::Other("Master".into()),
            &[
                "let master = Master::new(secret, &words, allowed_guesses);",
                &format!("let () = {};", call("words, &master")),
                "master",
            ],
        ),
        ("CustomFunction", 2) => run(
            vec![("function_id", integer()), ("z", integer())],
            list(Type::integers()),
            &[
                "let formulas: [fn(i32, i32) -> i32; 2] = [|x, y| x + y, |x, y| x * y];",
                &call("&CustomFunction(formulas[function_id as usize - 1]), z"),
            ],
        )
        .with_note("the site hides all formulas but two: add any others to `main`"),
        _ => return None,
    })
}

/// What one method encodes, the other must decode.
fn codec(problem: &Problem) -> Option<Driver<'_>> {
    let method = |names: [&str; 2]| problem.methods.iter().find(|it| names.contains(&&*it.name));
    let (encode, decode) = (method(["serialize", "encode"])?, method(["deserialize", "decode"])?);
    let [value] = &encode.parameters[..] else { return None };
    if !problem.function.parameters.is_empty() || decode.result.as_ref() != Some(&value.kind) {
        return None;
    }
    let body: [&str; 4] = [
        "#[allow(unused_mut)] // The methods may take `&mut self`.",
        &format!("let mut codec = {}::new();", problem.owner),
        &format!("let code: {} = codec.{}({});", encode.result.as_ref()?, encode.name, value.name),
        &format!("codec.{}(code)", decode.name),
    ];
    let note = format!("what `{}` returns goes into `{}`", encode.name, decode.name);
    Some(Driver::run(vec![value.clone()], &value.kind, &body).with_note(note))
}

/// The site runs this iterator to its end. Other iterators get a sequence of calls.
fn iterator(problem: &Problem) -> Option<Driver<'_>> {
    let [list] = &problem.function.parameters[..] else { return None };
    let body: [&str; 3] = [
        "#[allow(unused_mut)] // The methods may take `&mut self`.",
        &format!("let mut iterator = NestedIterator::new({});", list.name),
        "std::iter::from_fn(|| iterator.has_next().then(|| iterator.next())).collect()",
    ];
    (problem.owner == "NestedIterator")
        .then(|| Driver::run(vec![list.clone()], &Type::integers(), &body))
}

fn design(problem: &Problem) -> Driver<'_> {
    let obstacle = |function: &Function| {
        let borrowed = function.parameters.iter().find(|it| !it.borrow.is_empty());
        lacks_notation(function).or(borrowed.map(|it| format!("`{}` is borrowed", it.name)))
    };
    if let Some(missing) = obstacle(&problem.function) {
        return Driver::unfinished(&problem.function, &missing);
    }
    let methods: Vec<&Function> =
        problem.methods.iter().filter(|it| obstacle(it).is_none()).collect();
    let names: Vec<String> = methods.iter().map(|method| format!("`{}`", method.name)).collect();
    let mut notes =
        vec![format!("a case makes a `{}`, and calls {}", problem.owner, names.join(", "))];
    notes.extend(problem.methods.iter().filter_map(|method| {
        Some(format!("`main` cannot call `{}`: {}", method.name, obstacle(method)?))
    }));
    Driver { plan: Plan::Calls { methods }, notes }
}

fn lacks_notation(function: &Function) -> Option<String> {
    let kind = function.types().find(|kind| !kind.has_notation())?;
    Some(format!("LeetCode's notation has no form for `{kind}`"))
}

fn call(function: &Function) -> String {
    let arguments = function.parameters.iter().map(|it| format!("{}{}", it.borrow, it.name));
    call_with(function, &arguments.collect::<Vec<String>>().join(", "))
}

fn call_with(function: &Function, arguments: &str) -> String {
    let mark = if function.takes_self { "." } else { "::" };
    let call = format!("Solution{mark}{}({arguments})", function.name);
    if function.is_unsafe { format!("unsafe {{ {call} }}") } else { call }
}

fn declarations(parameters: &[Parameter]) -> Vec<String> {
    let declare = |Parameter { name, kind, borrow }: &Parameter| {
        format!("{}{name}: {kind}", borrow.trim_start_matches('&'))
    };
    parameters.iter().map(declare).collect()
}
