//! Finds where a module's code names other crates.

use crate::bundle::macros;
use crate::bundle::syntax::{
    Attribute, Edits, Import, Item, Span, Token, Tokens, behind, comma_separated, is_keyword, peek,
};
use std::collections::BTreeSet;

/// A path that starts with a crate's name.
pub struct Reference {
    pub name: &'static str,
    /// The name, with the `::` before it if there is one.
    span: Span,
    /// It is `::name`, or it imports the crate itself, so an import of that name would not help.
    pub is_absolute: bool,
    pub is_in_macro: bool,
    pub follows_use: bool,
    /// Where an `as` has to go if the crate is imported under this name but lives under another.
    binds_at: Option<usize>,
}

impl Reference {
    pub fn redirect(&self, path: &str, edits: &mut Edits) {
        edits.replace(self.span.clone(), path);
        if let Some(at) = self.binds_at {
            edits.insert(at, format!(" as {}", self.name));
        }
    }
}

/// `extern crate name as alias;`
pub struct ExternCrate {
    pub item: Item,
    pub alias: &'static str,
}

/// One module, without the modules inside it.
pub struct Module {
    /// Empty for the root.
    pub name: &'static str,
    pub body: Tokens,
    pub references: Vec<Reference>,
    pub extern_crates: Vec<ExternCrate>,
}

/// The root module, and then all the others.
pub fn modules(name: &'static str, body: Tokens, is_crate: &impl Fn(&str) -> bool) -> Vec<Module> {
    let extern_crates = extern_crates(body);
    let mut finder =
        Finder { is_crate, shadowed: shadowed(body), references: Vec::new(), inner: Vec::new() };
    finder.walk(body, false, false, false);
    let mut all = vec![Module { name, body, references: finder.references, extern_crates }];
    all.extend(finder.inner.into_iter().flat_map(|(name, body)| modules(name, body, is_crate)));
    all
}

pub fn extern_crates(body: Tokens) -> Vec<ExternCrate> {
    let items = Item::all(body).filter(|item| item.keyword == "crate");
    items.map(|item| ExternCrate { item, alias: item.rest[item.rest.len() - 2].text }).collect()
}

/// Which of a crate's `macros` a `#[macro_use]` on its `extern crate` brings.
pub fn macros_used(attribute: Attribute, macros: BTreeSet<&'static str>) -> BTreeSet<&'static str> {
    match attribute.arguments() {
        [] => macros,
        listed => comma_separated(listed).map(|name| name[0].text).collect(),
    }
}

/// Every name that a module gives to a module, type or import.
pub fn bound(body: Tokens) -> BTreeSet<&'static str> {
    let names = |item: Item| match item.keyword {
        "mod" | "struct" | "enum" | "union" | "trait" | "type" => vec![item.name],
        "crate" => vec![item.rest[item.rest.len() - 2].text],
        // `use matches::matches` is a macro or a function, which hides no crate.
        "use" => (Import::all(item)
            .iter()
            .filter(|import| is_crate_itself(import) || import.path[0] != import.name()))
        .filter(|import| !is_standard_function(import))
        .map(|import| import.name())
        .collect(),
        _ => Vec::new(),
    };
    Item::all(body).flat_map(names).collect()
}

/// The bound names that do not stand for the crate of that name.
fn shadowed(body: Tokens) -> BTreeSet<&'static str> {
    let mut names = bound(body);
    for import in Item::all(body)
        .filter(|item| item.keyword == "use")
        .flat_map(Import::all)
        .filter(is_crate_itself)
    {
        names.remove(import.target());
    }
    for declared in extern_crates(body) {
        names.remove(declared.alias);
    }
    names
}

/// `use name;` or `use name::{self};`
fn is_crate_itself(import: &Import) -> bool {
    import.path.iter().filter(|segment| !matches!(**segment, "" | "self")).count() == 1
        && import.path[0] != "self"
}

struct Finder<'f, F> {
    is_crate: &'f F,
    shadowed: BTreeSet<&'static str>,
    references: Vec<Reference>,
    inner: Vec<(&'static str, Tokens)>,
}

impl<F: Fn(&str) -> bool> Finder<'_, F> {
    /// `continues` is true inside the braces of `use a::{…}`, where no path starts.
    fn walk(&mut self, tokens: Tokens, continues: bool, is_in_macro: bool, is_input: bool) {
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| behind(&tokens[..at], steps);
            if token.text == "{" && (back(2) == "mod" || [back(3), back(2)] == ["mod", "$"]) {
                self.inner.push((back(1), token.inner));
            } else if back(3) == "macro_rules" {
                for template in macros::rules(token.inner).filter_map(|rule| rule.get(2..)) {
                    self.walk(template, false, true, false);
                }
            } else if token.closer().is_some() {
                self.walk(token.inner, back(1) == "::", is_in_macro, back(1) == "!");
            } else if !continues && (self.is_crate)(token.text) {
                self.name(&tokens[..at], &tokens[at..], is_in_macro, is_input);
            }
        }
    }

    fn name(&mut self, before: &[Token], rest: Tokens, is_in_macro: bool, is_input: bool) {
        let (name, mut span) = (rest[0].text, rest[0].span());
        let is_rooted = match before {
            [.., last] if matches!(last.text, "." | "$") => return,
            [.., end, colons] if colons.text == "::" && ends_path(end, colons) => return,
            [.., colons] => colons.text == "::",
            [] => false,
        };
        if is_rooted {
            span.start = before[before.len() - 1].span().start;
        }
        let follows_use = before
            .iter()
            .rev()
            .nth(usize::from(is_rooted))
            .is_some_and(|token| token.text == "use");
        let (itself, after): (Option<&Token>, &str) = match peek(rest) {
            [_, after @ (";" | "as"), _] if follows_use => (Some(&rest[0]), after),
            [_, "::", "{"] => {
                let branch = comma_separated(rest[2].inner).find(|branch| peek(branch) == ["self"]);
                branch.map_or((None, ""), |branch| (branch.first(), peek::<2>(branch)[1]))
            }
            [_, "::", next] if next != "<" => (None, ""),
            // A macro may make a path of it.
            [_, "" | ",", _] if is_input => (None, ""),
            _ => return,
        };
        let binds_at = itself.filter(|_| after != "as").map(|token| token.span().end);
        if is_rooted || !self.shadowed.contains(name) {
            self.references.push(Reference {
                name,
                span,
                is_absolute: is_rooted || itself.is_some(),
                binds_at,
                follows_use,
                is_in_macro: is_in_macro
                    || is_input && rest.get(1).is_none_or(|next| next.text == ","),
            });
        }
    }
}

/// Whether `colons` continues a path, unlike those of `return ::name` and `a > ::name`.
pub fn ends_path(end: &Token, colons: &Token) -> bool {
    if end.is_word() {
        !is_keyword(end.text)
    } else {
        matches!(end.text, ">" | ">>") && end.end == colons.start || end.text.is_empty()
    }
}

fn is_standard_function(import: &Import) -> bool {
    matches!(import.source(), ["core" | "std", .., parent, name]
        if name.starts_with(char::is_lowercase) && !is_standard_module(parent, name))
}

/// Whether the standard library's module `parent` has a module of this name. We do not read its source.
pub fn is_standard_module(parent: &str, name: &str) -> bool {
    let modules = match parent {
        "::std" | "alloc" | "core" | "std" => {
            "alloc any arch array ascii backtrace borrow boxed cell char clone cmp collections convert
            default env error ffi fmt fs future hash hint io iter marker mem net num ops option os panic
            path pin prelude primitive process ptr rc result slice str string sync task thread time vec"
        }
        "collections" => "binary_heap btree_map btree_set hash_map hash_set linked_list vec_deque",
        "f32" | "f64" => "consts",
        "io" => "prelude",
        "sync" => "atomic mpsc",
        _ => "",
    };
    modules.split_whitespace().any(|module| module == name)
}
