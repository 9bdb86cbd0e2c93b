//! Finds where a module's code names other crates.

use crate::bundle::syntax::{Edits, Import, Item, Span, Token, behind, comma_separated, peek};
use std::collections::BTreeSet;

/// A path that starts with a crate's name.
pub struct Reference<'a> {
    pub name: &'a str,
    /// The name, with the `::` before it if there is one.
    span: Span,
    /// It is `::name`, or it imports the crate itself, so an import of that name would not help.
    pub is_absolute: bool,
    pub is_in_macro: bool,
    /// Where an `as` has to go if the crate is imported under this name but lives under another.
    binds_at: Option<usize>,
}

impl Reference<'_> {
    pub fn redirect(&self, path: &str, edits: &mut Edits) {
        edits.replace(self.span.clone(), path);
        if let Some(at) = self.binds_at {
            edits.insert(at, format!(" as {}", self.name));
        }
    }
}

/// `extern crate name as alias;`
pub struct ExternCrate<'a> {
    pub item: Item<'a>,
    pub alias: &'a str,
}

/// One module, without the modules inside it.
pub struct Module<'a> {
    pub body: &'a [Token],
    pub references: Vec<Reference<'a>>,
    pub extern_crates: Vec<ExternCrate<'a>>,
}

/// The root module, and then all the others.
pub fn modules<'a>(body: &'a [Token], is_crate: &impl Fn(&str) -> bool) -> Vec<Module<'a>> {
    let extern_crates = extern_crates(body);
    let mut finder =
        Finder { is_crate, shadowed: shadowed(body), references: Vec::new(), inner: Vec::new() };
    finder.walk(body, false, false);
    let mut all = vec![Module { body, references: finder.references, extern_crates }];
    all.extend(finder.inner.into_iter().flat_map(|body| modules(body, is_crate)));
    all
}

pub fn extern_crates(body: &[Token]) -> Vec<ExternCrate<'_>> {
    let items = Item::all(body).filter(|item| item.keyword == "crate");
    items.map(|item| ExternCrate { item, alias: &item.rest[item.rest.len() - 2].text }).collect()
}

/// Every name that a module gives to a module, type or import.
pub fn bound(body: &[Token]) -> BTreeSet<String> {
    let names = |item: Item| match item.keyword {
        "mod" | "struct" | "enum" | "union" | "trait" | "type" => vec![item.name.to_owned()],
        "crate" => vec![item.rest[item.rest.len() - 2].text.clone()],
        // `use matches::matches` is a macro or a function, which hides no crate.
        "use" => (Import::all(item)
            .iter()
            .filter(|import| is_crate_itself(import) || import.path[0] != import.name()))
        .map(|import| import.name().to_owned())
        .collect(),
        _ => Vec::new(),
    };
    Item::all(body).flat_map(names).collect()
}

/// The bound names that do not stand for the crate of that name.
fn shadowed(body: &[Token]) -> BTreeSet<String> {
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
    import.path.iter().filter(|segment| !matches!(segment.as_str(), "" | "self")).count() == 1
        && import.path[0] != "self"
}

struct Finder<'a, 'f, F> {
    is_crate: &'f F,
    shadowed: BTreeSet<String>,
    references: Vec<Reference<'a>>,
    inner: Vec<&'a [Token]>,
}

impl<'a, F: Fn(&str) -> bool> Finder<'a, '_, F> {
    /// `continues` is true inside the braces of `use a::{…}`, where no path starts.
    fn walk(&mut self, tokens: &'a [Token], continues: bool, is_in_macro: bool) {
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| behind(&tokens[..at], steps);
            if token.text == "{" && back(2) == "mod" && !is_in_macro {
                self.inner.push(&token.inner);
            } else if token.closer().is_some() {
                self.walk(&token.inner, back(1) == "::", is_in_macro || back(3) == "macro_rules");
            } else if !continues && (self.is_crate)(&token.text) {
                self.name(&tokens[..at], &tokens[at..], is_in_macro);
            }
        }
    }

    fn name(&mut self, before: &[Token], rest: &'a [Token], is_in_macro: bool) {
        let (name, mut span) = (&*rest[0].text, rest[0].span.clone());
        let is_rooted = match before {
            [.., last] if matches!(&*last.text, "." | "$") => return,
            [.., end, colons] if colons.text == "::" && ends_path(end, colons) => return,
            [.., colons] => colons.text == "::",
            [] => false,
        };
        if is_rooted {
            span.start = before[before.len() - 1].span.start;
        }
        let follows_use = before
            .iter()
            .rev()
            .nth(usize::from(is_rooted))
            .is_some_and(|token| token.text == "use");
        let (itself, after): (Option<&Token>, &str) = match peek(rest) {
            [_, after @ (";" | "as"), _] if follows_use => (Some(&rest[0]), after),
            [_, "::", "{"] => {
                let branch =
                    comma_separated(&rest[2].inner).find(|branch| peek(branch) == ["self"]);
                branch.map_or((None, ""), |branch| (branch.first(), peek::<2>(branch)[1]))
            }
            [_, "::", next] if next != "<" => (None, ""),
            _ => return,
        };
        let binds_at = itself.filter(|_| after != "as").map(|token| token.span.end);
        if is_rooted || !self.shadowed.contains(name) {
            self.references.push(Reference {
                name,
                span,
                is_absolute: is_rooted || itself.is_some(),
                binds_at,
                is_in_macro,
            });
        }
    }
}

/// Whether `colons` continues a path, unlike those of `return ::name` and `a > ::name`.
fn ends_path(end: &Token, colons: &Token) -> bool {
    const KEYWORDS: [&str; 14] = [
        "as", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "return",
        "use", "where",
    ];
    if end.is_word() {
        !KEYWORDS.contains(&&*end.text)
    } else {
        matches!(&*end.text, ">" | ">>") && end.span.end == colons.span.start
    }
}
