//! Finds where a module's code names other crates.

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
    pub body: Tokens,
    pub references: Vec<Reference>,
    pub extern_crates: Vec<ExternCrate>,
}

/// The root module, and then all the others.
pub fn modules(body: Tokens, is_crate: &impl Fn(&str) -> bool) -> Vec<Module> {
    let extern_crates = extern_crates(body);
    let mut finder =
        Finder { is_crate, shadowed: shadowed(body), references: Vec::new(), inner: Vec::new() };
    finder.walk(body, false, false, false);
    let mut all = vec![Module { body, references: finder.references, extern_crates }];
    all.extend(finder.inner.into_iter().flat_map(|body| modules(body, is_crate)));
    all
}

pub fn extern_crates(body: Tokens) -> Vec<ExternCrate> {
    let items = Item::all(body).filter(|item| item.keyword == "crate");
    items.map(|item| ExternCrate { item, alias: item.rest[item.rest.len() - 2].text }).collect()
}

/// Whether a `use` anywhere in `tokens` brings in this name, other than from the standard library.
pub fn imports(tokens: Tokens, name: &str) -> bool {
    let is_own =
        |import: &Import| !import.path.iter().take(2).any(|one| matches!(*one, "core" | "std"));
    let mut is_found = false;
    Item::each(tokens, "use", &mut |item| {
        is_found |= Import::all(item).iter().any(|import| import.name() == name && is_own(import));
    });
    is_found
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
        .map(|import| import.name())
        .collect(),
        _ => Vec::new(),
    };
    Item::all(body).flat_map(names).collect()
}

/// The modules that a module's globs bring in. `root` has the tokens of its own crate, and `others`
/// those of a crate that it depends on.
pub fn modules_by_glob(
    body: Tokens,
    root: Tokens,
    others: &impl Fn(&str) -> Option<Tokens>,
) -> BTreeSet<&'static str> {
    let imports =
        Item::all(if root.is_empty() { &[] } else { body }).filter(|item| item.keyword == "use");
    let holds_body = |tokens: Tokens| tokens.iter().any(|token| std::ptr::eq(token.inner, body));
    let mut names = BTreeSet::new();
    for glob in imports.flat_map(Import::all).filter(Import::is_glob) {
        let path = glob.source().strip_prefix(&[""]).unwrap_or(glob.source());
        let (Some(first), Some(&last)) = (path.first(), path.last()) else { continue };
        let (other, mut sources) = (others(first), Vec::new());
        Item::each(other.unwrap_or(root), "mod", &mut |module| {
            let is_source =
                |inner: &Tokens| module.name == last || last == "super" && holds_body(inner);
            sources.extend(module.body().map(|braces| braces.inner).filter(is_source));
        });
        if other.is_some() && path.len() == 1 {
            sources = Vec::from_iter(other);
        } else if !std::ptr::eq(body, root)
            && (last == "crate" || last == "super" && holds_body(root))
        {
            sources.push(root);
            names.extend(modules_by_glob(root, root, others));
        }
        let is_shown = |item: &Item| {
            other.is_none() || peek(Attribute::skip(item.tokens, false)) == ["pub", "mod"]
        };
        let modules = sources.into_iter().flat_map(Item::all).filter(|item| item.keyword == "mod");
        names.extend(modules.filter(is_shown).map(|module| module.name));
    }
    names
}

/// The bound names that do not stand for the crate of that name.
pub fn shadowed(body: Tokens) -> BTreeSet<&'static str> {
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
    inner: Vec<Tokens>,
}

impl<F: Fn(&str) -> bool> Finder<'_, F> {
    /// `continues` is true inside the braces of `use a::{…}`, where no path starts.
    fn walk(&mut self, tokens: Tokens, continues: bool, is_in_macro: bool, is_input: bool) {
        for (at, token) in tokens.iter().enumerate() {
            let back = |steps: usize| behind(&tokens[..at], steps);
            if token.text == "{" && back(2) == "mod" && !is_in_macro {
                self.inner.push(token.inner);
            } else if token.closer().is_some() {
                self.walk(
                    token.inner,
                    back(1) == "::",
                    is_in_macro || back(3) == "macro_rules",
                    back(1) == "!",
                );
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
