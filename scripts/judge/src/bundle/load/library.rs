//! Turns a library crate into a module of the bundle.

use super::graph::{Crate, CrateId};
use super::{MACROS, Names, paths};
use crate::bundle::refusal::mark;
use crate::bundle::syntax::{
    Attribute, Edits, Item, Token, behind, called_macro, lex, peek, span_of,
};
use crate::site::Edition;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

const STANDARD_MACROS: [&str; 8] =
    ["assert", "dbg", "eprint", "eprintln", "format", "print", "println", "vec"];

struct Linker<'a> {
    edits: Edits<'a>,
    /// `crate::name`
    root: String,
    edition: Edition,
    /// The author's macros that would hide the standard ones of the same name from this crate.
    hidden: BTreeSet<&'a str>,
    /// The standard macros that this crate exports its own version of.
    overridden: Vec<&'a str>,
    /// The exported macros, each with its export.
    exported: String,
}

/// Where the tokens at hand stand.
#[derive(Clone, Default)]
struct Scope {
    /// How many modules deep; `None` in a macro, which may be called at any depth.
    depth: Option<usize>,
    /// The `cfg` attributes of the modules around.
    conditions: String,
    is_exported: bool,
    local_inner_macros: bool,
}

/// The body of the module.
pub fn link(source: &str, id: CrateId, crates: &[Crate], names: &Names) -> Result<String> {
    let (krate, root) = (&crates[id], &*names.paths[id]);
    let tokens = lex(source)?;
    let mut edits = Edits::new(source);
    Attribute::run(&tokens, true).for_each(|attribute| edits.replace(attribute.span(), ""));

    let mut targets: BTreeMap<&str, String> =
        krate.dependencies.iter().map(|(name, &id)| (&**name, names.paths[id].clone())).collect();
    let target = |targets: &BTreeMap<&str, String>, name: &str| match name {
        "self" => root.to_owned(),
        "alloc" => "::std".into(), // All of it is in `std` under the same paths.
        _ => targets.get(name).cloned().unwrap_or(format!("::{name}")),
    };
    for declared in paths::extern_crates(&tokens)
        .iter()
        .filter(|declared| !["std", "core"].contains(&declared.alias))
    {
        targets.insert(declared.alias, target(&targets, declared.item.name));
    }
    let modules = paths::modules(&tokens, &|name| targets.contains_key(name));
    for module in &modules {
        for reference in &module.references {
            reference.redirect(&targets[reference.name], &mut edits);
        }
        for declared in &module.extern_crates {
            let (name, path) = (declared.item.name, target(&targets, declared.item.name));
            let used = krate.dependencies.get(name).map(|&id| &crates[id]);
            super::replace_extern_crate(declared, &path, used, &modules, &mut edits)?;
        }
    }

    let (own, exports) = (super::macro_names(&tokens), super::exported_macros(&tokens));
    let imported: BTreeSet<String> =
        modules.iter().flat_map(|module| paths::bound(module.body)).collect();
    let hidden = names
        .authors_macros
        .iter()
        .filter(|name| !own.contains(*name) && !imported.contains(*name));
    let mut linker = Linker {
        edits,
        root: root.into(),
        edition: krate.target.edition,
        hidden: hidden.map(|name| &**name).collect(),
        overridden: STANDARD_MACROS.into_iter().filter(|name| exports.contains(*name)).collect(),
        exported: String::new(),
    };
    linker.walk(&tokens, &Scope { depth: Some(0), ..Scope::default() });
    // Exported macros have to be found at the crate's root, and must stay out of the file's.
    let Linker { edits, exported, .. } = linker;
    Ok(format!(
        "#[macro_use] pub mod {MACROS} {{{exported}}} pub(crate) use {MACROS}::*;\n{}",
        edits.apply()
    ))
}

impl Linker<'_> {
    fn walk(&mut self, tokens: &[Token], scope: &Scope) {
        let mut at = 0;
        while let rest @ [token, ..] = &tokens[at..] {
            let previous = behind(&tokens[..at], 1);
            let may_start_item = matches!(&*token.text, "#" | "pub" | "mod" | "macro_rules");
            let item = may_start_item
                .then(|| Item::at(rest))
                .flatten()
                .filter(|item| matches!(item.keyword, "mod" | "macro_rules"));
            if let Some((item, body)) = item.and_then(|item| Some((item, item.body()?))) {
                self.walk(item.prefix(), scope);
                self.container(item, body, scope);
                at += item.tokens.len();
                continue;
            }
            let root = &self.root;
            match peek(rest) {
                ["$", "crate", _] => self.edits.replace(span_of(&rest[..2]), format!(" {root}")),
                // Without a `$`, an exported macro means the crate that calls it.
                ["crate", "::" | "as" | "", _] if !scope.is_exported && previous != "$" => {
                    let shorter = match scope.depth.filter(|_| peek(&rest[1..]) == ["::"]) {
                        Some(0) => "self",
                        Some(1) => "super",
                        _ => root,
                    };
                    self.edits.replace(token.span.clone(), shorter)
                }
                ["pub", "(", _] if peek(&rest[1].inner) == ["crate", ""] => {
                    let visibility = match scope.depth {
                        _ if scope.is_exported => "pub(crate)".into(),
                        Some(0) => String::new(),
                        Some(1) => "pub(super)".into(),
                        _ => format!("pub(in {root})"),
                    };
                    self.edits.replace(span_of(&rest[..2]), visibility);
                    at += 1;
                }
                // A macro without `#[macro_export]` can be passed on no further than this.
                ["pub", "use", _] => self.edits.replace(token.span.clone(), "pub(crate)"),
                // No lint looks into a macro that its own crate never calls.
                [".", "into_iter", "("] if scope.is_exported && self.edition < Edition::E2021 => {
                    let reason = "has a macro that calls `.into_iter()`, which gives references \
                                  to an array's items before edition 2021, and values since";
                    self.edits.insert(token.span.start, mark(reason));
                }
                [name, "!", "(" | "[" | "{"]
                    if called_macro(&rest[..2]).is_some() && !matches!(previous, "::" | "$") =>
                {
                    if scope.local_inner_macros {
                        self.edits.insert(token.span.start, format!(" {root}::"));
                    } else if self.overridden.contains(&name) && !scope.is_exported {
                        let reason =
                            format!("exports and calls a `{name}!`, which may be its own or std's");
                        self.edits.insert(token.span.start, mark(&reason));
                    } else if self.hidden.contains(name) && !scope.is_exported {
                        self.edits.insert(token.span.start, " ::std::");
                    }
                }
                // A macro may put its input in a module of its own.
                _ if previous == "!" => {
                    self.walk(&token.inner, &Scope { depth: None, ..scope.clone() })
                }
                _ => self.walk(&token.inner, scope),
            }
            at += 1;
        }
    }

    /// A module, or the definition of a macro.
    fn container(&mut self, item: Item, body: &Token, scope: &Scope) {
        let source = self.edits.source;
        let own = Attribute::run(item.tokens, false).filter(|attribute| attribute.name() == "cfg");
        let conditions =
            own.fold(scope.conditions.clone(), |all, attribute| all + &source[attribute.span()]);
        if item.keyword == "mod" {
            return self.walk(
                &body.inner,
                &Scope { depth: scope.depth.map(|depth| depth + 1), conditions, ..scope.clone() },
            );
        }
        let Some(export) = item.attribute("macro_export").filter(|_| scope.depth.is_some()) else {
            return self.walk(&body.inner, &Scope { depth: None, ..scope.clone() });
        };
        let local_inner_macros = peek(export.arguments()) == ["local_inner_macros"];
        self.walk(
            &body.inner,
            &Scope { is_exported: true, local_inner_macros, ..Scope::default() },
        );
        self.edits.replace(export.span(), "");
        let definition = self.edits.cut(item.span());
        self.exported += &format!(
            "{}{definition}\n{conditions} pub(crate) use {};\n",
            scope.conditions, item.name
        );
    }
}
