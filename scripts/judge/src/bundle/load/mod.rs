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
use super::syntax::{Edits, Item, Token, lex, peek, span_of, visit};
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
pub fn units(crates: &[Crate], edition: Edition, rustc: &Rustc) -> Result<Vec<Unit>> {
    let read = |id: CrateId| {
        let flat = flatten(&crates[id], &crates[AUTHOR]).with_context(|| crates[id].title())?;
        edition::migrate(flat, &crates[id], crates, edition, rustc)
    };
    let source = author::expand_fastout(read(AUTHOR)?, crates)?;
    let names = Names::choose(crates, &lex(&source)?);
    let library = |id: CrateId| {
        let link = || library::link(&read(id)?, &crates[id], &names.paths[id], &names);
        // A published crate never changes, and Cargo names what it builds by version and features.
        let key = (&crates[id].built, &crates[AUTHOR].features, edition, &names);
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

/// Makes an import of `extern crate`. With `#[macro_use]`, every module imports the macros.
fn replace_extern_crate(declared: &ExternCrate, path: &str, modules: &[Module], edits: &mut Edits) {
    let ExternCrate { item, alias } = declared;
    let start = item.prefix()[item.prefix().len() - 1].span.start;
    edits.replace(start..span_of(item.rest).end, format!("use {path} as {alias};"));
    edits.insert(item.span().start, "#[allow(unused_imports)] ");
    let Some(macro_use) = item.attribute("macro_use") else { return };
    edits.remove(macro_use.span());
    if path.starts_with("crate::") {
        for first in modules.iter().filter_map(|module| Item::all(module.body).next()) {
            edits.insert_line(
                first.span().start,
                &format!("#[allow(unused_imports)] use {path}::{MACROS}::*;"),
            );
        }
    }
}
