//! Points a library's paths into the bundle, where each crate is a module.
//!
//! The path of a crate, such as `crate::itertools`, becomes a single token, as `$crate` is. So
//! linking can be done again on what a macro has made of linked code.

use super::cfg::Known;
use super::graph::CrateId;
use super::{Loader, docs, macro_names, parameters, paths};
use crate::bundle::macros::{is_ordinary, is_standard, plain};
use crate::bundle::syntax::{
    Gap, Import, Item, Token, TokenKind, Tokens, behind, called_macro, comma_separated, has_word,
    lex, peek, visit,
};
use crate::site::Edition;
use anyhow::Result;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

type Names = BTreeSet<&'static str>;
/// Tells the names that the module around has for something other than a crate.
pub type IsBound<'a> = &'a dyn Fn(&'static str) -> bool;

/// What linking needs to know of one library.
pub struct Linker {
    root: &'static str,
    /// The path of each crate that it can name.
    crates: BTreeMap<String, &'static str>,
    /// Macros that it calls by a bare name which would mean something else, with where they are.
    macros: BTreeMap<&'static str, &'static str>,
    /// The exported macros, by which its exported macros mean its own.
    helpers: Names,
    /// The macros that it defines, and those of them that are in scope where the walk is.
    own: Names,
    in_scope: RefCell<Vec<&'static str>>,
    /// Its tokens, if one of its modules has the name of a crate.
    with_namesake: Tokens,
    is_for_2024: bool,
}

/// Where the tokens at hand stand.
#[derive(Clone, Copy)]
struct Place<'a> {
    known: Known<'a>,
    is_bound: IsBound<'a>,
    /// `None` in an expansion, whose parts were linked for their own editions.
    edition: Option<Edition>,
    is_macro_input: bool,
    is_template: bool,
    local_inner_macros: bool,
}

impl<'a> Place<'a> {
    fn top(known: Known<'a>, is_bound: IsBound<'a>, edition: Option<Edition>) -> Self {
        let (is_macro_input, is_template, local_inner_macros) = Default::default();
        Self { known, is_bound, edition, is_macro_input, is_template, local_inner_macros }
    }
}

impl Linker {
    pub fn new(loader: &Loader, id: CrateId) -> Result<Self> {
        let (krate, root, tokens) = (&loader.crates[id], loader.paths[id], loader.tokens(id)?);
        let dependencies = krate.dependencies.iter();
        let crates = dependencies.map(|(name, &id)| (name.clone(), loader.paths[id])).collect();
        let exported = loader.exported_macros(id)?;
        let mut helpers = exported.clone();
        helpers.retain(|name| !is_standard(name) && !loader.authors_macros.contains(name));
        for (user, _) in loader.crates.iter().enumerate().skip(1).filter(|(_, user)| {
            !user.is_published() && user.dependencies.values().any(|&used| used == id)
        }) {
            if !helpers.is_empty() {
                helpers = &helpers - &macro_names(loader.tokens(user)?);
            }
        }
        let mut with_namesake: Tokens = &[];
        Item::each(
            if krate.dependencies.is_empty() { &[] } else { tokens },
            "mod",
            &mut |module| {
                if krate.dependencies.contains_key(module.name) {
                    with_namesake = tokens;
                }
            },
        );
        let (macros, own, in_scope) = Default::default();
        let is_for_2024 = loader.edition == Edition::E2024;
        let mut linker =
            Self { root, crates, macros, helpers, own, in_scope, with_namesake, is_for_2024 };

        // The author's macros come first in the file, and so are in scope everywhere.
        for &name in &loader.authors_macros {
            let has_own = || exported.contains(name) || paths::imports(tokens, name);
            let means_std = is_standard(name) && !has_own();
            linker.macros.insert(name, if means_std { "::std" } else { "self" });
        }
        for declared in paths::extern_crates(tokens) {
            let path = linker.declared(declared.item.name);
            if !matches!(declared.alias, "std" | "core") {
                linker.crates.insert(declared.alias.into(), path);
            }
            let used = krate.dependencies.get(declared.item.name);
            if let Some((attribute, &used)) = declared.item.attribute("macro_use").zip(used) {
                let names = paths::macros_used(attribute, loader.exported_macros(used)?);
                linker.macros.extend(names.into_iter().map(|name| (name, path)));
            }
        }
        if !linker.macros.is_empty() {
            linker.own = macro_names(tokens);
        }
        Ok(linker)
    }

    pub fn source(&self, tokens: Tokens, known: Known) -> Vec<Token> {
        self.module(tokens, Place::top(known, &|_| false, Some(known.krate.target.edition)))
    }

    pub fn expansion(&self, tokens: Tokens, known: Known, is_bound: IsBound) -> Vec<Token> {
        self.module(tokens, Place::top(known, is_bound, None))
    }

    fn module(&self, body: Tokens, place: Place) -> Vec<Token> {
        let mut bound = if self.crates.is_empty() { Names::new() } else { paths::shadowed(body) };
        bound.extend(paths::modules_by_glob(body, self.with_namesake, &|_| None));
        let is_bound = &|name| bound.contains(name) || (place.is_bound)(name);
        let mut tokens = self.walk(body, Place { is_bound, ..place });
        if place.edition.is_some() && !place.is_macro_input && !self.crates.is_empty() {
            let bound = paths::bound(body);
            for name in self.crates_as_input(body).difference(&bound) {
                let import = Import { path: vec![self.crates[*name], "self"], alias: Some(name) };
                tokens.extend(
                    [&[Token::new("use")], &Import::tokens(&[&import])[..], &[Token::new(";")]]
                        .concat(),
                );
            }
        }
        tokens
    }

    /// The crates whose bare names go into a macro inside one of a module's items. We do not expand
    /// such a call, so the module has to import them.
    fn crates_as_input(&self, body: Tokens) -> Names {
        let mut names = Names::new();
        for item in Item::all(body).filter(|item| !matches!(item.keyword, "!" | "mod")) {
            visit(item.tokens, &mut |before, rest| {
                if called_macro(before).is_some_and(|name| !is_ordinary(name)) {
                    let bare = rest[0].inner.split(|token| !token.is_word() && token.text != "::");
                    let words = bare.filter(|part| part.len() == 1).map(|part| part[0].text);
                    names.extend(words.filter(|word| self.crates.contains_key(*word)));
                }
            });
        }
        names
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
                    let outer = self.in_scope.borrow().len();
                    output.push(token.with_inner(self.inner(before, token.inner, place)));
                    self.end_scope(before, outer);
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

    /// Of the macros defined in the brackets after `before`, leaves those in scope that outlast them.
    fn end_scope(&self, before: Tokens, outer: usize) {
        let mut in_scope = self.in_scope.borrow_mut();
        if behind(before, 3) == "macro_rules" {
            in_scope.push(behind(before, 1));
        } else if in_scope.len() > outer && called_macro(before).is_none() {
            let head = before.rsplit(|token| matches!(token.text, ";" | "{")).next();
            if !has_word(head.unwrap_or_default(), &["macro_use"]) {
                in_scope.truncate(outer);
            }
        }
    }

    /// What is in the brackets that come after `before`.
    fn inner(&self, before: Tokens, inner: Tokens, place: Place) -> Vec<Token> {
        match [behind(before, 3), behind(before, 2), behind(before, 1)] {
            [_, "mod", _] => self.module(inner, Place { is_bound: &|_| false, ..place }),
            ["macro_rules", "!", _] => {
                let attributes = before.rsplit(|token| matches!(token.text, ";" | "{")).next();
                let mut attributes = attributes.unwrap_or_default().iter().map(|token| token.inner);
                let export = attributes.find(|content| peek(content) == ["macro_export"]);
                let known = Known { is_exported: export.is_some(), ..place.known };
                let local_inner_macros = export.is_some_and(|content| content.len() > 1);
                self.walk(inner, Place { known, is_template: true, local_inner_macros, ..place })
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
            _ if inner.iter().any(|token| matches!(token.text, "mod" | "use")) => {
                let bound = paths::shadowed(inner);
                self.walk(
                    inner,
                    Place {
                        is_bound: &|name| bound.contains(name) || (place.is_bound)(name),
                        ..place
                    },
                )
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
            ["use", ..] => {
                self.imports(rest, place).map_or(0, |(count, tokens)| replace(count, &tokens))
            }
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
                match self.crates.get(name) {
                    Some(path) => replace(2, &[word(path)]),
                    None if is_older(Edition::E2018) && !matches!(name, "std" | "core") => {
                        replace(1, &[word(self.root), token.with_gap(Gap::None)])
                    }
                    None => 0,
                }
            }
            _ if !token.is_word() || matches!(previous, "::" | "$" | ".") => 0,
            [name, "::", next] if next != "<" => match self.crates.get(name) {
                Some(path) if !(place.is_bound)(name) => replace(1, &[word(path)]),
                _ => 0,
            },
            [name, "!", "(" | "[" | "{"] if called_macro(&rest[..2]).is_some() => {
                let is_own = place.local_inner_macros
                    || place.known.is_exported && self.helpers.contains(name);
                let path = match self.macros.get(name) {
                    _ if is_own => self.root,
                    // A template's names are looked up wherever it is called.
                    _ if self.own.contains(name)
                        && (place.is_template
                            || place.edition.is_none()
                            || self.in_scope.borrow().contains(&name)) =>
                    {
                        return 0;
                    }
                    Some(path) if !place.known.is_exported || path.starts_with("crate") => path,
                    _ => return 0,
                };
                replace(1, &[word(path), Token::new("::"), token.with_gap(Gap::None)])
            }
            _ => 0,
        }
    }

    /// If a `use` has to change: how many tokens it has before its `;`, and those to replace them.
    fn imports(&self, rest: Tokens, place: Place) -> Option<(usize, Vec<Token>)> {
        let item = Item::at(rest).filter(|item| !has_word(item.tokens, &["$", ""]))?;
        let old = Import::all(item);
        let linked = |import: &Import| {
            let (is_rooted, path) = match &import.path[..] {
                ["", path @ ..] => (true, path),
                path => (false, path),
            };
            let path = match self.crates.get(*path.first()?) {
                _ if path[0] == "crate" && !place.known.is_exported => {
                    [&[self.root], &path[1..]].concat()
                }
                Some(&krate) if is_rooted || !(place.is_bound)(path[0]) => {
                    [&[krate], &path[1..]].concat()
                }
                _ if matches!(path[0], "core" | "crate" | "self" | "std" | "super") => return None,
                _ if place.edition == Some(Edition::E2015) => [&[self.root], path].concat(),
                _ => return None,
            };
            let mut new = Import { path, alias: import.alias };
            if new.name() != import.name() {
                new.alias = Some(import.name());
            }
            Some(new)
        };
        let new: Vec<Import> =
            old.iter().map(|import| linked(import).unwrap_or(import.clone())).collect();
        let tokens = || [vec![rest[0]], Import::tokens(&Vec::from_iter(&new))].concat();
        (new != old).then(|| (item.tokens.len() - 1, tokens()))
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
