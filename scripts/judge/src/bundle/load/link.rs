//! Points a library's paths into the bundle, where each crate is a module.
//!
//! The path of a crate, such as `crate::itertools`, becomes a single token, as `$crate` is. So
//! linking can be done again on what a macro has made of linked code. A path that starts with a bare
//! name depends on what is in scope, and is left to the tree.

use super::cfg::{Known, open_conditions};
use super::graph::{AUTHOR, CrateId};
use super::{Loader, docs, parameters, paths};
use crate::bundle::macros::plain;
use crate::bundle::syntax::{
    Gap, Import, Item, Token, TokenKind, Tokens, behind, called_macro, comma_separated, has_word,
    lex, peek,
};
use crate::site::Edition;
use anyhow::Result;
use std::collections::BTreeMap;

/// What linking needs to know of one crate.
pub struct Linker {
    root: &'static str,
    /// The path of each crate that it can name.
    pub crates: BTreeMap<String, &'static str>,
    /// The macros that a `#[macro_use] extern crate` brings in, each with the path of its crate.
    pub macros: BTreeMap<&'static str, &'static str>,
    /// Those that it brings in only under some `cfg`, or that a `cfg` may hide: each with its attributes.
    pub conditional_macros: Vec<(Tokens, Import)>,
    /// In edition 2015, the modules at its root, which is where an import's path starts.
    modules: Vec<&'static str>,
    is_for_2024: bool,
}

/// Where the tokens at hand stand.
#[derive(Clone, Copy)]
struct Place<'a> {
    known: Known<'a>,
    /// `None` in an expansion, whose parts were linked for their own editions.
    edition: Option<Edition>,
    is_macro_input: bool,
    local_inner_macros: bool,
}

impl Linker {
    pub fn new(loader: &Loader, id: CrateId, tokens: Tokens) -> Result<Self> {
        let (krate, root) = (&loader.crates[id], loader.paths[id]);
        let dependencies = krate.dependencies.iter();
        let crates = dependencies.map(|(name, &id)| (name.clone(), loader.paths[id])).collect();
        let items = Item::all(if krate.target.edition == Edition::E2015 { tokens } else { &[] });
        let modules = items.filter(|item| item.keyword == "mod").map(|item| item.name).collect();
        let is_for_2024 = loader.edition == Edition::E2024;
        let (macros, conditional_macros) = Default::default();
        let mut linker = Self { root, crates, macros, conditional_macros, modules, is_for_2024 };
        for declared in paths::extern_crates(tokens) {
            let path = linker.declared(declared.item.name);
            if !matches!(declared.alias, "std" | "core") {
                linker.crates.insert(declared.alias.into(), path);
            }
            // The author's `extern crate` stays if the judge has that crate.
            let stays = id == AUTHOR && path.strip_prefix("::") == Some(declared.item.name);
            let used = krate.dependencies.get(declared.item.name).filter(|_| !stays);
            if let Some((attribute, &used)) = declared.item.attribute("macro_use").zip(used) {
                let names = paths::macros_used(attribute, loader.exported_macros(used)?);
                let (conditions, mut hidden) = (open_conditions(declared.item), Vec::new());
                Item::each(tokens, "macro_rules", &mut |own| {
                    hidden.extend((!open_conditions(own).is_empty()).then_some(own.name));
                });
                for name in names {
                    if id == AUTHOR || conditions.is_empty() && !hidden.contains(&name) {
                        linker.macros.insert(name, path);
                    } else if has_word(tokens, &[name]) {
                        let import = Import { path: vec![path, name], alias: None };
                        linker.conditional_macros.push((conditions, import));
                    }
                }
            }
        }
        Ok(linker)
    }

    pub fn link(&self, tokens: Tokens, known: Known, edition: Option<Edition>) -> Tokens {
        let place = Place { known, edition, is_macro_input: false, local_inner_macros: false };
        self.walk(tokens, place).leak()
    }

    fn walk(&self, tokens: Tokens, place: Place) -> Vec<Token> {
        let (mut output, mut at): (Vec<Token>, usize) = (Vec::with_capacity(tokens.len()), 0);
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            let token = rest[0];
            let taken = match token.kind {
                // A macro gets it as an attribute. Anywhere else it is left out.
                TokenKind::Doc if place.is_macro_input => {
                    output.extend(docs::attribute(token));
                    1
                }
                TokenKind::Doc => 1,
                TokenKind::Word | TokenKind::Operator => {
                    self.rewrite(before, rest, place, &mut output)
                }
                TokenKind::Bracket | TokenKind::Fragment(_) => {
                    output.push(token.with_inner(self.inner(before, token.inner, place)));
                    1
                }
                TokenKind::Lifetime | TokenKind::Literal => 0,
            };
            if taken == 0 {
                output.push(token);
            }
            at += taken.max(1);
        }
        output
    }

    /// What is in the brackets that come after `before`.
    fn inner(&self, before: Tokens, inner: Tokens, place: Place) -> Vec<Token> {
        match [behind(before, 3), behind(before, 2), behind(before, 1)] {
            ["macro_rules", "!", _] => {
                let attributes = before.rsplit(|token| matches!(token.text, ";" | "{")).next();
                let mut attributes = attributes.unwrap_or_default().iter().map(|token| token.inner);
                let export = attributes.find(|content| peek(content) == ["macro_export"]);
                let known = Known { is_exported: export.is_some(), ..place.known };
                let local_inner_macros = export.is_some_and(|content| content.len() > 1);
                self.walk(inner, Place { known, local_inner_macros, ..place })
            }
            [_, _, "cfg" | "cfg_attr"] | [_, "cfg", "!"] if place.edition.is_none() => {
                let predicate = comma_separated(inner).next().unwrap_or_default();
                let settled =
                    place.known.rewrite(&plain(predicate)).and_then(|text| lex(&text).ok());
                [settled.unwrap_or(predicate), &self.walk(&inner[predicate.len()..], place)]
                    .concat()
            }
            [_, _, "pub"] if peek(inner) == ["crate", ""] && !place.known.is_exported => {
                vec![Token::new("in"), Token::new(self.root).with_gap(Gap::Space)]
            }
            _ if place.edition == Some(Edition::E2015) && parameters::follow(before) => {
                parameters::named(self.walk(inner, place))
            }
            _ if called_macro(before).is_some() => {
                self.walk(inner, Place { is_macro_input: true, ..place })
            }
            _ => self.walk(inner, place),
        }
    }

    /// Writes the new form of what `rest` starts with. Returns how many tokens that replaces.
    fn rewrite(
        &self,
        before: Tokens,
        rest: Tokens,
        place: Place,
        output: &mut Vec<Token>,
    ) -> usize {
        let (token, previous) = (rest[0], behind(before, 1));
        let word = |text: &'static str| Token { text, kind: TokenKind::Word, ..token };
        let mut replace = |count: usize, tokens: &[Token]| {
            output.extend(tokens);
            count
        };
        let is_older = |edition: Edition| place.edition.is_some_and(|own| own < edition);
        match peek(rest) {
            ["$", "crate", _] => replace(2, &[word(self.root)]),
            ["#", "[", _] if !place.is_macro_input && docs::is_void(rest) => 2,
            ["use", ..] => match Import::rewritten(rest, |import| self.import(import, place)) {
                Some((count, tokens)) => replace(count, &tokens),
                None => 0,
            },
            ["extern", "crate", name] if !place.is_macro_input && name != "$" => {
                let (alias, count) =
                    if peek(&rest[3..]) == ["as"] { (rest[4].text, 5) } else { (name, 3) };
                let words =
                    [self.declared(name), "as", alias].map(|text| word(text).with_gap(Gap::Space));
                replace(count, &[&[word("use")], &words[..]].concat())
            }
            // The compiler would suggest this too, but not under another system's `cfg`.
            ["extern", "{", _] | ["extern", _, "{"]
                if self.is_for_2024 && is_older(Edition::E2024) && previous != "unsafe" =>
            {
                replace(1, &[word("unsafe"), token.with_gap(Gap::Space)])
            }
            // Without a `$`, an exported macro means the crate that calls it.
            ["crate", "::", _] if !place.known.is_exported => replace(1, &[word(self.root)]),
            ["expr", ..]
                if is_fragment_kind(before) && self.is_for_2024 && is_older(Edition::E2024) =>
            {
                replace(1, &[word("expr_2021")])
            }
            [name @ ("async" | "await" | "try"), ..]
                if is_older(Edition::E2018) && previous != "$" =>
            {
                replace(1, &[word(format!("r#{name}").leak())])
            }
            ["pat", ..] if is_fragment_kind(before) && is_older(Edition::E2021) => {
                replace(1, &[word("pat_param")])
            }
            ["::", name, _]
                if rest.len() > 1
                    && rest[1].is_word()
                    && !before.last().is_some_and(|end| paths::ends_path(end, &token)) =>
            {
                match self.rooted(name, place) {
                    Some(path) => replace(2, &[word(path)]),
                    None if is_older(Edition::E2018) && !matches!(name, "std" | "core") => {
                        replace(1, &[word(self.root), token.with_gap(Gap::None)])
                    }
                    None => 0,
                }
            }
            [_, "!", "(" | "[" | "{"]
                if place.local_inner_macros
                    && called_macro(&rest[..2]).is_some()
                    && !matches!(previous, "::" | "$" | ".") =>
            {
                replace(1, &[word(self.root), Token::new("::"), token.with_gap(Gap::None)])
            }
            _ => 0,
        }
    }

    /// The import's new form, if it has to change.
    fn import(&self, import: &Import, place: Place) -> Option<Import> {
        let is_2015 = place.edition == Some(Edition::E2015);
        let (is_rooted, path) = match &import.path[..] {
            ["", path @ ..] => (true, path),
            path => (is_2015, path),
        };
        let (start, rest) = match self.rooted(path.first()?, place) {
            _ if path[0] == "crate" && !place.known.is_exported => (self.root, &path[1..]),
            Some(krate) if is_rooted => (krate, &path[1..]),
            _ if matches!(path[0], "core" | "crate" | "self" | "std" | "super") => return None,
            _ if is_2015 => (self.root, path),
            _ => return None,
        };
        Some(import.moved([&[start], rest].concat()))
    }

    /// The path of the crate that `::name` means. An exported macro may name its own.
    fn rooted(&self, name: &str, place: Place) -> Option<&'static str> {
        let own =
            (place.known.is_exported && name == place.known.krate.name()).then_some(self.root);
        self.crates.get(name).copied().filter(|_| !self.modules.contains(&name)).or(own)
    }

    /// The path of the crate in `extern crate name`.
    fn declared(&self, name: &str) -> &'static str {
        match name {
            "self" => self.root,
            "alloc" => "::std", // All of it is in `std` under the same paths.
            _ => self.crates.get(name).copied().unwrap_or_else(|| format!("::{name}").leak()),
        }
    }
}

/// Whether `before` ends in the `$name:` of a macro's pattern.
fn is_fragment_kind(before: Tokens) -> bool {
    behind(before, 1) == ":" && behind(before, 3) == "$"
}
