//! Bundling, step 1: reads each crate that the puzzle names into one text that can share a file
//! with the others.

mod author;
mod cfg;
mod edition;
mod flatten;
pub mod graph;
mod library;
mod paths;

pub use flatten::flatten;

use super::rustc::Rustc;
use super::syntax::{Attribute, Edits, Item, Token, lex, peek, visit};
use super::tree::UnitId;
use crate::site::Edition;
use anyhow::{Context, Result};
use graph::{AUTHOR, Crate, CrateId, Role};
use paths::{ExternCrate, Module};
use std::collections::BTreeSet;

/// The module, in each library's own, that holds its exported macros.
const MACROS: &str = "macros_";

/// A crate as a part of the bundle.
pub struct Unit {
    pub id: CrateId,
    /// The author's text as it will be pasted, or a library's as `mod name { … }`.
    pub source: String,
}

/// What the crates have to know of each other.
#[derive(Hash)]
struct Names {
    /// Where each crate is, seen from anywhere in the bundle.
    paths: Vec<String>,
    authors_macros: BTreeSet<String>,
}

/// The author's unit, and then the libraries.
pub fn units(crates: &[Crate], author: &str, edition: Edition, rustc: &Rustc) -> Result<Vec<Unit>> {
    let read = |id: CrateId| {
        let flat = flatten(&crates[id], &crates[AUTHOR]).with_context(|| crates[id].title())?;
        edition::migrate(flat, &crates[id], crates, edition, rustc)
    };
    let source = edition::migrate(author.into(), &crates[AUTHOR], crates, edition, rustc)?;
    let source = author::expand_fastout(source, crates)?;
    let names = Names::choose(crates, &lex(&source)?);
    let library = |id: CrateId| {
        let link = || library::link(&read(id)?, id, crates, &names);
        // Only a local crate can change while its version, its commit and its features stay.
        let key = (
            &crates[id].package.source,
            &crates[id].built,
            &crates[AUTHOR].features,
            edition,
            &names,
        );
        if crates[id].package.source.is_some() { rustc.cache.value(key, link) } else { link() }
    };
    let mut units = vec![Unit { id: AUTHOR, source: author::link(&source, crates, &names)? }];
    let mut next = 0;
    while let Some(user) = units.get(next) {
        let inlined = crates[user.id]
            .dependencies
            .values()
            .filter_map(|&id| Some((id, names.paths[id].strip_prefix("crate::")?)));
        let wanted: Vec<(CrateId, &str)> =
            inlined.filter(|(_, module)| user.source.contains(module)).collect();
        for (id, module) in wanted {
            if units.iter().all(|unit| unit.id != id) {
                units.push(Unit { id, source: format!("mod {module} {{\n{}\n}}", library(id)?) });
            }
        }
        next += 1;
    }
    Ok(units)
}

/// For each unit: itself, and all that it depends on.
pub fn dependencies(units: &[Unit], crates: &[Crate]) -> Vec<BTreeSet<UnitId>> {
    let unit_of = |&id: &CrateId| units.iter().position(|unit| unit.id == id);
    let from = |start: UnitId| {
        let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(unit) = pending.pop() {
            let used = crates[units[unit].id].dependencies.values().filter_map(unit_of);
            pending.extend(used.filter(|&unit| reached.insert(unit)));
        }
        reached
    };
    (0..units.len()).map(from).collect()
}

impl Names {
    fn choose(crates: &[Crate], author: &[Token]) -> Self {
        let mut taken = paths::bound(author);
        let path = |(id, krate): (CrateId, &Crate)| {
            if id == AUTHOR || krate.role != Role::Inlined {
                return format!("::{}", krate.name());
            }
            let alias = crates[AUTHOR].dependencies.iter().find(|&(_, &used)| used == id);
            let mut name = alias.map_or(krate.name(), |(alias, _)| alias.clone());
            // Another crate may go by this name in the author's code.
            let is_anothers = |name: &String| {
                crates[AUTHOR].dependencies.get(name).is_some_and(|&other| other != id)
            };
            while is_anothers(&name) || !taken.insert(name.clone()) {
                name.push('_');
            }
            format!("crate::{name}")
        };
        Self {
            paths: crates.iter().enumerate().map(path).collect(),
            authors_macros: macro_names(author),
        }
    }
}

fn macro_names(tokens: &[Token]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    visit(tokens, &mut |_, rest| {
        if let ["macro_rules", "!", name] = peek(rest) {
            names.insert(name.to_owned());
        }
    });
    names
}

fn exported_macros(tokens: &[Token]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    visit(tokens, &mut |_, rest| {
        if Attribute::at(rest).is_some_and(|attribute| attribute.name() == "macro_export") {
            names.extend(Item::at(rest).map(|item| item.name.to_owned()));
        }
    });
    names
}

/// Makes an import of `extern crate`. With `#[macro_use]`, every module imports the macros of
/// `krate`: by name where they are called, as a glob may clash with the standard macros.
fn replace_extern_crate(
    declared: &ExternCrate,
    path: &str,
    krate: Option<&Crate>,
    modules: &[Module],
    edits: &mut Edits,
) -> Result<()> {
    const UNUSED: &str = "#[allow(unused_imports)]";
    let ExternCrate { item, alias } = declared;
    let visibility = Attribute::skip(item.prefix(), false);
    let shown = if visibility.len() > 1 { "pub(crate) " } else { "" };
    edits.replace(
        visibility[0].span.start..item.span().end,
        format!("{UNUSED} {shown}use {path}::{{self as {alias}}};"),
    );
    let Some(macro_use) = item.attribute("macro_use") else { return Ok(()) };
    edits.remove(macro_use.span());
    if let Some(krate) = krate.filter(|krate| krate.role == Role::Inlined) {
        let mut names = exported_macros(&lex(&flatten(krate, krate)?)?);
        let own = macro_names(modules[0].body);
        names.retain(|name| edits.source.contains(&format!("{name}!")) && !own.contains(name));
        for module in modules {
            let bound = paths::bound(module.body);
            let names: String = names.difference(&bound).map(|name| format!(", {name}")).collect();
            if let Some(first) = Item::all(module.body).next() {
                edits.insert_line(
                    first.span().start,
                    &format!("{UNUSED} use {path}::{MACROS}::{{*{names}}};"),
                );
            }
        }
    }
    Ok(())
}
