//! What LeetCode declares beside a submission, so that the submission must not.

use super::problem::Problem;
use super::source::{self, Id, Kind, Outline, each_token, is_separator, range};
use super::types::Type;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;

/// A type or function that the site declares for some problems.
pub struct Known {
    pub name: &'static str,
    /// For an API that no signature shows, the function of the problem that has it.
    function: Option<&'static str>,
    /// Its shape. This is only compiled against, and never run.
    declaration: &'static str,
}

const KNOWN: [Known; 9] = [
    Known {
        name: "ListNode",
        function: None,
        declaration: "#[derive(Clone, Debug, Eq, PartialEq)]
pub struct ListNode { pub val: i32, pub next: Option<Box<Self>> }
impl ListNode { fn new(_: i32) -> Self { todo!() } }",
    },
    Known {
        name: "TreeNode",
        function: None,
        declaration: "#[derive(Debug, Eq, PartialEq)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<std::rc::Rc<std::cell::RefCell<Self>>>,
    pub right: Option<std::rc::Rc<std::cell::RefCell<Self>>>,
}
impl TreeNode { pub fn new(_: i32) -> Self { todo!() } }",
    },
    Known {
        name: "NestedInteger",
        function: None,
        declaration: "#[derive(Debug, Eq, PartialEq)]
pub enum NestedInteger { Int(i32), List(Vec<Self>) }",
    },
    Known {
        name: "MountainArray",
        function: None,
        declaration: "pub struct MountainArray;
impl MountainArray {
    fn get(&self, _: i32) -> i32 { todo!() }
    fn length(&self) -> i32 { todo!() }
}",
    },
    Known {
        name: "Master",
        function: None,
        declaration: "pub struct Master;
impl Master { fn guess(&self, _: String) -> i32 { todo!() } }",
    },
    Known {
        name: "CustomFunction",
        function: None,
        declaration: "pub struct CustomFunction;
impl CustomFunction { pub fn f(&self, _: i32, _: i32) -> i32 { todo!() } }",
    },
    Known {
        name: "isBadVersion",
        function: Some("first_bad_version"),
        declaration: "impl Solution { fn isBadVersion(&self, _: i32) -> bool { todo!() } }",
    },
    Known {
        name: "guess",
        function: Some("guessNumber"),
        declaration: "unsafe fn guess(_: i32) -> i32 { todo!() }",
    },
    Known { name: "rand7", function: Some("rand10"), declaration: "fn rand7() -> i32 { todo!() }" },
];

impl Known {
    /// The name of the first thing that this problem is given, besides `Solution`.
    pub fn first_of(problem: &Problem) -> Option<&'static str> {
        KNOWN.iter().find(|known| known.belongs_to(problem)).map(|known| known.name)
    }

    fn belongs_to(&self, problem: &Problem) -> bool {
        match self.function {
            Some(function) => problem.function.name == function,
            None => (problem.item_types())
                .any(|kind| words(&kind.to_string()).any(|word| word == self.name)),
        }
    }

    /// Solutions also use the site's nodes where no signature has them, without declaring them.
    fn is_assumed_by(&self, outline: &Outline) -> bool {
        let mut users =
            outline.pieces.iter().filter(|piece| piece.mentions.names.contains(self.name));
        let is_bound = outline.definition(self.name).is_some()
            || outline.imports(self.name).next().is_some()
            || outline.imports("*").any(|(_, path)| path[0] != "std");
        users.any(|user| is_declaration(&user.kind) || !is_bound && self.name.ends_with("Node"))
    }
}

/// Whether it is a call of `common::leetcode::declare!`.
fn is_declaration(kind: &Kind) -> bool {
    let Kind::MacroCall(call) = kind else { return false };
    call.path.segments.last().is_some_and(|last| last.ident == "declare")
}

/// What the site declares for one problem. A `TreeNode` that the author defines, and that no
/// signature has, is the author's own.
pub struct Given {
    pub has_solution: bool,
    pub known: Vec<&'static Known>,
    /// Other types that the function borrows. The site must make them, so it must declare them.
    pub unknown: Vec<String>,
}

impl Given {
    pub fn of(outline: &Outline, problem: &Problem) -> Self {
        let is_given = |known: &&Known| known.belongs_to(problem) || known.is_assumed_by(outline);
        let known: Vec<&Known> = KNOWN.iter().filter(is_given).collect();
        let borrowed = problem.function.parameters.iter().filter(|it| !it.borrow.is_empty());
        let mut unknown: Vec<String> = borrowed
            .filter_map(|parameter| match &parameter.kind {
                Type::Other(name) if words(name).eq([&**name]) => Some(name.clone()),
                _ => None,
            })
            .filter(|name| known.iter().all(|known| known.name != name))
            .collect();
        unknown.sort();
        unknown.dedup();
        Self { has_solution: !problem.is_design(), known, unknown }
    }

    /// The names that the site puts in scope.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let known = self.known.iter().map(|known| known.name).filter(|&it| it != "isBadVersion");
        let unknown = self.unknown.iter().map(String::as_str);
        self.has_solution.then_some("Solution").into_iter().chain(known).chain(unknown)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|given| given == name)
    }

    /// Whether a piece of the author's file stands in for the site's code.
    pub fn covers(&self, outline: &Outline, id: Id) -> bool {
        let piece = &outline[id];
        let owner = outline.owner(id).filter(|owner| self.has(owner));
        match (&piece.kind, owner) {
            (Kind::Import { .. } | Kind::Definition(_), _) => self.has(&piece.name),
            (Kind::MacroCall(_), _) => {
                is_declaration(&piece.kind)
                    && self.known.iter().any(|known| piece.mentions.has(known.name))
            }
            // Authors add members and traits of their own to these.
            (Kind::Member(_), Some("Solution")) => matches!(&*piece.name, "isBadVersion" | "new"),
            (Kind::Member(_), Some("ListNode" | "TreeNode")) => piece.name == "new",
            (Kind::Member(_), Some(owner)) => owner != "NestedInteger",
            (Kind::TraitImpl { path }, Some(owner)) => (self.known.iter())
                .filter(|known| known.name == owner)
                .flat_map(|known| words(known.declaration))
                .any(|derived| path.last().is_some_and(|name| name == derived)),
            _ => false,
        }
    }

    /// Each path such as `nodes::ListNode` that leads to a given name: where `nodes::` stands, and
    /// the name.
    pub fn qualified_names(&self, text: &str) -> Result<Vec<(Range<usize>, String)>> {
        let is_module = |token: &TokenTree| {
            let word = token.to_string();
            word.starts_with(char::is_lowercase) && !["use", "for", "impl", "mut"].contains(&&*word)
        };
        let mut found: Vec<(Range<usize>, String)> = Vec::new();
        each_token(source::lex(text)?, &mut |tokens, index| {
            let TokenTree::Ident(name) = &tokens[index] else { return };
            let mut first = index;
            while first >= 3 && is_separator(&tokens[first - 2..]) && is_module(&tokens[first - 3])
            {
                first -= 3;
            }
            if first < index && self.has(&name.to_string()) {
                first -= if first >= 2 && is_separator(&tokens[first - 2..]) { 2 } else { 0 };
                found.push((range(&tokens[first]).start..range(name).start, name.to_string()));
            }
        });
        Ok(found)
    }

    /// The site's declarations. Those of an unknown API follow the author's stand-in.
    pub fn declarations(&self, outline: &Outline) -> String {
        let mut text = String::from(if self.has_solution { "struct Solution;\n" } else { "" });
        text.extend(self.known.iter().flat_map(|known| [known.declaration, "\n"]));
        for name in &self.unknown {
            let methods = outline.functions(name).filter(|(_, it)| it.sig.receiver().is_some());
            let methods: String = methods
                .map(|(_, method)| format!("{} {{ todo!() }}\n", &outline.text[range(&method.sig)]))
                .collect();
            text += &format!("pub struct {name};\nimpl {name} {{\n{methods}}}\n");
        }
        text
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
