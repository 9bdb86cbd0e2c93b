//! Bundling, step 1: reads a crate, once something leads into it, as code that can share a file with
//! the others.

mod author;
mod cfg;
mod docs;
mod flatten;
pub mod graph;
mod link;
mod parameters;
mod paths;
mod script;

pub use author::{expressions_that_differ, without_imports};
pub use cfg::Condition;
pub use script::SystemUse;

use super::syntax::{Import, Item, Token, Tokens, behind, lex, peek, visit};
use crate::site::Edition;
use anyhow::{Context, Result};
use cfg::Known;
use graph::{AUTHOR, Crate, CrateId, Role};
use link::Linker;
use std::cell::OnceCell;
use std::collections::BTreeSet;

/// Names of the author's dependencies that an import gives to something else, each after the name of
/// the module where it does so.
pub type Hidden = BTreeSet<(&'static str, &'static str)>;

pub struct Loader<'a> {
    pub crates: &'a [Crate],
    /// The bundle's.
    pub edition: Edition,
    /// The judge puts nothing around the file, which may therefore start with `#![…]`.
    pub is_whole_file: bool,
    /// Where each crate is, seen from anywhere in the bundle: `crate::name`, or `::name` if it is
    /// not inlined.
    pub paths: Vec<&'static str>,
    /// The names of the macros that the author's code defines.
    pub authors_macros: BTreeSet<&'static str>,
    pub hidden: Hidden,
    author: Tokens,
    judges_cfgs: &'a [&'a str],
    read: Vec<Read>,
}

/// What has been read of one crate.
#[derive(Default)]
struct Read {
    system_use: OnceCell<SystemUse>,
    tokens: OnceCell<Tokens>,
    linker: OnceCell<Linker>,
}

impl<'a> Loader<'a> {
    /// `author` is the author's code, whose names the crates have to avoid.
    pub fn new(
        crates: &'a [Crate],
        author: Tokens,
        edition: Edition,
        is_whole_file: bool,
        judges_cfgs: &'a [&'a str],
    ) -> Self {
        let (paths, authors_macros, hidden, read) = Default::default();
        Self {
            crates,
            edition,
            is_whole_file,
            paths,
            authors_macros,
            hidden,
            author,
            judges_cfgs,
            read,
        }
        .with_hidden(Hidden::new())
    }

    /// A loader that has read nothing yet, and that avoids the `hidden` names too.
    pub fn with_hidden(&self, hidden: Hidden) -> Self {
        let (crates, author, mut taken) = (self.crates, self.author, paths::bound(self.author));
        taken.extend(hidden.iter().filter(|(module, _)| module.is_empty()).map(|(_, name)| name));
        let path = |(id, krate): (CrateId, &Crate)| -> &'static str {
            if id == AUTHOR || krate.role != Role::Inlined {
                return format!("::{}", krate.name()).leak();
            }
            let alias = crates[AUTHOR].dependencies.iter().find(|&(_, &used)| used == id);
            let mut name = alias.map_or(krate.name(), |(alias, _)| alias.clone());
            // A module at the root would hide whatever else goes by this name in the author's code.
            let is_anothers = |name: &String| match crates[AUTHOR].dependencies.get(name) {
                Some(&other) => other != id,
                None => super::syntax::has_word(author, &[name]),
            };
            while is_anothers(&name) || !taken.insert(name.clone().leak()) {
                name.push('_');
            }
            format!("crate::{name}").leak()
        };
        let paths = crates.iter().enumerate().map(path).collect();
        let read = crates.iter().map(|_| Read::default()).collect();
        Self { paths, authors_macros: macro_names(author), hidden, read, ..*self }
    }

    /// A crate's files as one text, without its tests and with its features settled.
    pub fn text(&self, id: CrateId) -> Result<String> {
        let krate = &self.crates[id];
        flatten::flatten(&krate.target.src_path, self.known(id)).with_context(|| krate.title())
    }

    /// The author's text as it will be pasted.
    pub fn author(&self, source: &str) -> Result<String> {
        let mut source = author::expand_fastout(source.to_owned(), self.crates)?;
        if self.crates[AUTHOR].target.edition < Edition::E2024 && self.edition == Edition::E2024 {
            source = author::keep_words(&source)?;
            if self.is_whole_file && source.contains("static mut ") {
                source.insert_str(
                    0,
                    "#![allow(static_mut_refs)] // An error only since edition 2024.\n",
                );
            }
        }
        let linker = Linker::new(self, AUTHOR, lex(&source)?)?;
        self.read[AUTHOR].linker.get_or_init(|| linker);
        author::link(&source, self)
    }

    /// The body of a library's module.
    pub fn library(&self, id: CrateId) -> Result<Tokens> {
        let tokens = self.tokens(id)?;
        let linker = Linker::new(self, id, tokens)?;
        let edition = Some(self.crates[id].target.edition);
        Ok(self.read[id].linker.get_or_init(|| linker).link(tokens, self.known(id), edition))
    }

    /// The body of a module that a macro has declared in a library.
    pub fn module(&self, id: CrateId, path: &[&str]) -> Result<Tokens> {
        let tokens = lex(&flatten::flatten_module(path, self.known(id))?)?;
        Ok(self.linker(id).link(tokens, self.known(id), Some(self.crates[id].target.edition)))
    }

    /// Links what a macro has made in a library.
    pub fn expansion(&self, id: CrateId, tokens: Tokens) -> Tokens {
        self.linker(id).link(tokens, self.known(id), None)
    }

    /// The names of a crate's procedural macros, which have to be declared in its root file.
    pub fn procedural_macros(&self, id: CrateId) -> Result<Vec<&'static str>> {
        let name = |item: Item| match item.attribute("proc_macro_derive") {
            Some(derive) => Some(peek::<1>(derive.arguments())[0]),
            None => item
                .attribute("proc_macro")
                .or(item.attribute("proc_macro_attribute"))
                .map(|_| item.name),
        };
        Ok(Item::all(self.tokens(id)?).filter_map(name).collect())
    }

    pub fn system_use(&self, id: CrateId) -> &SystemUse {
        self.read[id].system_use.get_or_init(|| {
            let krate = &self.crates[id];
            // With `is_exported`, every `cfg` of the script stays in its text.
            let known = Known {
                krate,
                system_use: &SystemUse::default(),
                judges_cfgs: &[],
                is_exported: true,
            };
            let script = krate.package.targets_of("custom-build").next();
            let text = script.and_then(|script| flatten::flatten(&script.src_path, known).ok());
            let tokens = text.and_then(|text| lex(&text).ok()).unwrap_or_default();
            SystemUse::of(tokens, krate.is_published())
        })
    }

    /// Whether a crate that is not inlined has a public module of this name, under the `parent` module.
    pub fn has_outside_module(&self, root: &str, parent: &str, name: &str) -> bool {
        let provided =
            (1..self.crates.len()).find(|&id| self.paths[id][2..] == *root.trim_start_matches(':'));
        let Some(tokens) = provided.and_then(|id| self.tokens(id).ok()) else {
            return paths::is_standard_module(parent, name);
        };
        let mut is_found = false;
        visit(tokens, &mut |_, rest| is_found |= peek(rest) == ["pub", "mod", name]);
        is_found
    }

    fn exported_macros(&self, id: CrateId) -> Result<BTreeSet<&'static str>> {
        let mut names = BTreeSet::new();
        Item::each(self.tokens(id)?, "macro_rules", &mut |item| {
            names.extend(item.attribute("macro_export").map(|_| item.name));
        });
        let is_public = |item: &Item| item.keyword == "use" && behind(item.prefix(), 1) == "pub";
        for import in Item::all(self.tokens(id)?).filter(is_public).flat_map(Import::all) {
            let path = import.path.strip_prefix(&[""]).unwrap_or(&import.path);
            if let (&[_, last], Some(&from)) = (path, self.crates[id].dependencies.get(path[0])) {
                let passed = self
                    .exported_macros(from)?
                    .into_iter()
                    .filter(|name| last == "*" || last == *name);
                names.extend(passed.map(|name| if last == "*" { name } else { import.name() }));
            }
        }
        if self.crates[id].target.is("proc-macro") {
            names.extend(self.procedural_macros(id)?);
        }
        Ok(names)
    }

    fn tokens(&self, id: CrateId) -> Result<Tokens> {
        if let Some(tokens) = self.read[id].tokens.get() {
            return Ok(tokens);
        }
        let tokens = lex(&self.text(id)?)?;
        Ok(self.read[id].tokens.get_or_init(|| tokens))
    }

    pub fn linker(&self, id: CrateId) -> &Linker {
        self.read[id].linker.get().expect("a crate is read before it is in the tree")
    }

    fn known(&self, id: CrateId) -> Known<'_> {
        let (krate, system_use) = (&self.crates[id], self.system_use(id));
        Known { krate, system_use, judges_cfgs: self.judges_cfgs, is_exported: false }
    }
}

pub fn macro_names(tokens: &[Token]) -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    visit(tokens, &mut |_, rest| {
        if rest[0].text == "macro_rules" {
            names.insert(peek::<3>(rest)[2]);
        }
    });
    names
}
