//! Makes the few changes that the author's own text needs.

use super::graph::{AUTHOR, Crate, Role};
use super::{Names, paths};
use crate::bundle::syntax::{Attribute, Edits, Import, Item, Token, lex, span_of, visit};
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
pub fn link(source: &str, crates: &[Crate], names: &Names) -> Result<String> {
    let (tokens, dependencies) = (lex(source)?, &crates[AUTHOR].dependencies);
    let mut edits = Edits::new(source);
    let path = |name: &str| {
        dependencies
            .get(name)
            .map(|&id| &names.paths[id])
            .filter(|path| **path != format!("::{name}"))
    };
    let modules = paths::modules(&tokens, &|name| path(name).is_some());
    // A macro's paths are looked up where it is called, which may be anywhere.
    let in_macros = modules
        .iter()
        .flat_map(|module| &module.references)
        .filter(|reference| reference.is_in_macro && !reference.is_absolute);
    let in_macros: BTreeSet<&str> = in_macros.map(|reference| reference.name).collect();
    for (index, module) in modules.iter().enumerate() {
        let mut named: BTreeSet<&str> = BTreeSet::new();
        for reference in &module.references {
            match path(reference.name) {
                Some(path) if reference.is_absolute => reference.redirect(path, &mut edits),
                _ => drop(named.insert(reference.name)),
            }
        }
        for declared in &module.extern_crates {
            if let Some(path) = path(declared.item.name) {
                let krate = dependencies.get(declared.item.name).map(|&id| &crates[id]);
                super::replace_extern_crate(declared, path, krate, &modules, &mut edits)?;
            }
        }
        let (bound, Some(first)) = (paths::bound(module.body), Item::all(module.body).next())
        else {
            continue;
        };
        for &name in named.union(&in_macros).filter(|&&name| !bound.contains(name)) {
            let path = path(name).expect("only such names were looked for");
            let allow = if named.contains(name) { "" } else { "#[allow(unused_imports)] " };
            let alias = if path.ends_with(&format!("::{name}")) {
                String::new()
            } else {
                format!(" as {name}")
            };
            // At the root, the crate's module is in scope already.
            if index > 0 || !alias.is_empty() {
                edits.insert_line(first.span().start, &format!("{allow}use {path}{alias};"));
            }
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
    let mut spellings: Vec<String> = vec!["fastout".into()];
    each_item(&tokens, "use", |item| {
        let all = Import::all(item);
        let (fastout, others): (Vec<&Import>, Vec<&Import>) =
            all.iter().partition(|import| import.target() == "fastout");
        spellings.extend(fastout.iter().map(|import| import.name().into()));
        if others.is_empty() {
            edits.remove(item.span());
        } else if !fastout.is_empty() {
            edits.replace(span_of(item.rest), format!("use {};", Import::write(&others)));
        }
    });
    each_item(&tokens, "fn", |item| {
        let is_fastout = |attribute: &Attribute| {
            attribute.content().last().is_some_and(|last| spellings.contains(&last.text))
        };
        if let Some((attribute, body)) =
            Attribute::run(item.tokens, false).find(is_fastout).zip(item.body())
        {
            edits.remove(attribute.span());
            let inner = Attribute::run(&body.inner, true).last();
            edits.insert(
                inner.map_or(body.span.start + 1, |attribute| attribute.span().end),
                FASTOUT,
            );
        }
    });
    Ok(edits.apply())
}

/// Calls `each` on the items with this keyword, however deep.
fn each_item<'a>(tokens: &'a [Token], keyword: &str, mut each: impl FnMut(Item<'a>)) {
    visit(tokens, &mut |before, rest| {
        let follows_item = Attribute::skip(before, true)
            .last()
            .is_none_or(|last| matches!(&*last.text, ";" | "{"));
        if let Some(item) =
            follows_item.then(|| Item::at(rest)).flatten().filter(|item| item.keyword == keyword)
        {
            each(item);
        }
    });
}
