//! Makes the few changes that the author's own text needs.

use super::cfg::open_conditions;
use super::graph::{AUTHOR, Crate, Role};
use super::paths::{self, ExternCrate, Module};
use super::{Loader, macro_names};
use crate::bundle::syntax::{
    Attribute, Edits, Import, Item, Span, Tokens, behind, called_macro, has_word, lex, peek,
    span_of, text_of, visit,
};
use anyhow::Result;
use std::collections::BTreeSet;

/// Goes first in the function. The writer is flushed as it is dropped, on every way out.
const FASTOUT: &str = "
    // In place of #[fastout]: `print!` and `println!` go through one buffer.
    let mut __stdout = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($t:tt)*) => {{ use ::std::io::Write as _; write!(__stdout, $($t)*).unwrap() }};
    }
    #[allow(unused_macros)]
    macro_rules! println {
        ($($t:tt)*) => {{ use ::std::io::Write as _; writeln!(__stdout, $($t)*).unwrap() }};
    }";

/// Gives each module the crates that it names, by imports wherever those can do it.
pub fn link(source: &str, loader: &Loader) -> Result<String> {
    let (tokens, dependencies) = (lex(source)?, &loader.crates[AUTHOR].dependencies);
    let mut edits = Edits::new(source);
    // An `extern crate name as alias` at the root names the crate in every module.
    let aliases = paths::extern_crates(tokens);
    let path = |name: &str| {
        let own = aliases.iter().find(|one| one.alias == name).map_or(name, |one| one.item.name);
        dependencies.get(own).map(|&id| loader.paths[id]).filter(|path| *path != format!("::{own}"))
    };
    let modules = paths::modules("", tokens, &|name| path(name).is_some());
    // A macro's paths are looked up where it is called, which may be anywhere.
    let in_macros = modules
        .iter()
        .flat_map(|module| &module.references)
        .filter(|reference| reference.is_in_macro && !reference.is_absolute);
    let in_macros: BTreeSet<&str> = in_macros.map(|reference| reference.name).collect();
    for (index, module) in modules.iter().enumerate() {
        let mut named: BTreeSet<&str> = BTreeSet::new();
        let is_hidden = |name: &'static str| loader.hidden.contains(&(module.name, name));
        for reference in &module.references {
            // An import does not see the name that it brings in itself.
            let is_absolute =
                reference.is_absolute || reference.follows_use && is_hidden(reference.name);
            match path(reference.name) {
                Some(path) if is_absolute => reference.redirect(path, &mut edits),
                _ => drop(named.insert(reference.name)),
            }
        }
        for declared in &module.extern_crates {
            if let Some(path) = path(declared.item.name) {
                replace_extern_crate(declared, path, loader, &modules, &mut edits);
            }
        }
        let Some(first) = Item::all(module.body).next() else { continue };
        let bound = paths::bound(module.body);
        for &name in
            named.union(&in_macros).filter(|&&name| !bound.contains(name) && !is_hidden(name))
        {
            let path = path(name).expect("only such names were looked for");
            let allow = if named.contains(name) { "" } else { "#[allow(unused_imports)] " };
            let alias = if path.ends_with(&format!("::{name}")) {
                String::new()
            } else {
                format!(" as {name}")
            };
            // At the root, the crate's module is in scope already. Without `self`, a function of
            // that name would come along.
            if index > 0 || !alias.is_empty() {
                let line = format!("{allow}use {path}::{{self{alias}}};");
                edits.insert_line(first.span().start, &line);
            }
        }
    }
    // No library could allow what the file forbids.
    if dependencies.values().any(|&id| loader.crates[id].role == Role::Inlined) {
        for attribute in Attribute::run(tokens, true).filter(|one| one.name() == "forbid") {
            edits.replace(attribute.content()[0].span(), "deny");
        }
    }
    Ok(edits.apply())
}

/// Writes out proconio's `#[fastout]`, unless the site has proconio.
pub fn expand_fastout(source: String, crates: &[Crate]) -> Result<String> {
    let has = |name: &str, role: Role| {
        crates.iter().any(|krate| krate.package.name == name && krate.role == role)
    };
    if !has("proconio-derive", Role::ProceduralMacro) || has("proconio", Role::Provided) {
        return Ok(source);
    }
    let (tokens, mut edits) = (lex(&source)?, Edits::new(&source));
    let mut spellings = remove_imports(tokens, |import| import.target() == "fastout", &mut edits);
    spellings.push("fastout");
    for ExternCrate { item, .. } in paths::extern_crates(tokens) {
        if item.name == "proconio_derive" {
            edits.remove(item.span());
        }
    }
    Item::each(tokens, "fn", &mut |item| {
        let is_fastout = |attribute: &Attribute| {
            attribute.content().last().is_some_and(|last| spellings.contains(&last.text))
        };
        if let Some((attribute, body)) =
            Attribute::run(item.tokens, false).find(is_fastout).zip(item.body())
        {
            edits.remove(attribute.span());
            let inner = Attribute::run(body.inner, true).last();
            edits.insert(
                inner.map_or(body.span().start + 1, |attribute| attribute.span().end),
                FASTOUT,
            );
        }
    });
    Ok(edits.apply())
}

pub fn without_imports(source: &str, names: &[&str]) -> Result<String> {
    let mut edits = Edits::new(source);
    remove_imports(lex(source)?, |import| names.contains(&import.name()), &mut edits);
    Ok(edits.apply())
}

/// Returns the names that they gave.
fn remove_imports(
    tokens: Tokens,
    goes: impl Fn(&Import) -> bool,
    edits: &mut Edits,
) -> Vec<&'static str> {
    let mut names = Vec::new();
    Item::each(tokens, "use", &mut |item| {
        let all = Import::all(item);
        let (going, others): (Vec<&Import>, Vec<&Import>) = all.iter().partition(|one| goes(one));
        names.extend(going.iter().map(|import| import.name()));
        if others.is_empty() {
            edits.remove(item.span());
        } else if !going.is_empty() {
            let tree = text_of(&Import::tokens(&others)).replace(',', ", ");
            edits.replace(span_of(item.rest), format!("use {tree};"));
        }
    });
    names
}

/// Makes an import of `extern crate`. With `#[macro_use]`, every module imports those of the
/// crate's macros that the text names.
fn replace_extern_crate(
    declared: &ExternCrate,
    path: &str,
    loader: &Loader,
    modules: &[Module],
    edits: &mut Edits,
) {
    const UNUSED: &str = "#[allow(unused_imports)]";
    let ExternCrate { item, alias } = declared;
    let visibility = Attribute::skip(item.prefix(), false);
    let shown = if visibility.len() > 1 { "pub(crate) " } else { "" };
    edits.replace(
        visibility[0].span().start..item.span().end,
        format!("{UNUSED} {shown}use {path}::{{self as {alias}}};"),
    );
    let Some(macro_use) = item.attribute("macro_use") else { return };
    edits.remove(macro_use.span());
    let macros = loader.linker(AUTHOR).macros.iter().filter(|(_, from)| **from == path);
    let mut names: BTreeSet<&str> = macros.map(|(&name, _)| name).collect();
    let own = macro_names(modules[0].body);
    // Under a `cfg`, the author's own macro is taken for the stand-in under the opposite one.
    let conditions = text_of(open_conditions(*item));
    names.retain(|name| {
        has_word(modules[0].body, &[name]) && (!own.contains(name) || !conditions.is_empty())
    });
    for module in modules {
        let imports = Item::all(module.body).filter(|item| item.keyword == "use");
        let imported: BTreeSet<&str> =
            imports.flat_map(Import::all).map(|one| one.name()).collect();
        let names: Vec<&str> = names.difference(&imported).copied().collect();
        if let Some(first) = Item::all(module.body).next().filter(|_| !names.is_empty()) {
            let line = format!("{conditions}{UNUSED} use {path}::{{{}}};", names.join(", "));
            edits.insert_line(first.span().start, &line);
        }
    }
}

/// Before edition 2024, `$e:expr` does not take `_` or `const {…}`, and leaves them to a later rule.
/// These are the `expr`s in `tokens`, if one of their macros is called with such input.
pub fn expressions_that_differ(tokens: Tokens) -> Vec<Span> {
    let (names, mut places, mut is_called) = (macro_names(tokens), Vec::new(), false);
    visit(tokens, &mut |before, rest| match peek(rest) {
        ["$", _, ":", "expr"] => places.push(rest[3].span()),
        _ if called_macro(before).is_some_and(|name| names.contains(name)) => {
            visit(rest[0].inner, &mut |before, rest| {
                let starts = !matches!(behind(before, 1), "let" | "for" | "|" | "<" | "*" | "as");
                is_called |= starts && matches!(peek(rest), ["_", _] | ["const", "{"]);
            });
        }
        _ => {}
    });
    if is_called { places } else { Vec::new() }
}

/// For text that moves to edition 2024: spells out what `expr` meant, where that would matter, and
/// that `gen` is a name.
pub fn keep_words(source: &str) -> Result<String> {
    let (tokens, mut edits) = (lex(source)?, Edits::new(source));
    for place in expressions_that_differ(tokens) {
        edits.replace(place, "expr_2021");
    }
    visit(tokens, &mut |before, rest| {
        if rest[0].text == "gen" && behind(before, 1) != "$" {
            edits.replace(rest[0].span(), "r#gen");
        }
    });
    Ok(edits.apply())
}
