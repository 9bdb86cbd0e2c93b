//! Finds the words that mean nothing outside the libraries, so that a compact file may shorten them.
//!
//! Such a word is replaced wherever it stands, by one that stands nowhere. Words that were alike stay
//! alike and all others still differ, so each name means what it did. A word is *fixed* if even one
//! of its places may mean something of the author's or of the standard library, or may be printed.

use super::mentions::is_member;
use super::reach::Memory;
use super::{Selection, Uses};
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::macros::{PRIMITIVES, is_ordinary};
use crate::bundle::syntax::{
    Import, Item, Tokens, behind, called_macro, comma_separated, has_word, is_keyword, peek,
    starts_attribute, visit,
};
use crate::bundle::tree::{Kind, Map, Meaning, Namespace, NodeId, ROOT, Set, Target, Tree};
use crate::bundle::write::Layout;

/// The words that need no import: those of the language and the prelude, the standard library's public
/// fields, and the method that `write!` calls.
const BUILT_IN: &str = "Self block crate expr gen ident item lifetime literal macro_rules meta pat \
    path raw safe self stmt super try tt ty union vis yield alloc core std \
    AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default DoubleEndedIterator Drop Eq Err \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator \
    Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned \
    ToString TryFrom TryInto Unpin Vec align_of align_of_val drop size_of size_of_val \
    end start status stderr stdin stdout write_fmt";
/// Any other `derive` may make text of a name.
const SILENT_DERIVES: [&str; 8] =
    ["Clone", "Copy", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

/// What a word means in one place.
#[derive(Clone, Copy, PartialEq)]
enum Sense {
    Own,
    /// It may come from a glob of the standard library. If so, the code would not compile without it.
    Doubtful,
    Fixed,
}

struct Finder<'a, 't> {
    tree: &'a mut Tree<'t>,
    uses: &'a Uses,
    /// In how many places each word is the libraries' own.
    counts: Map<&'static str, usize>,
    fixed: Set<&'static str>,
}

/// The words that may be replaced, each with about how often it stands in the layout.
pub fn find(
    tree: &mut Tree,
    memory: &mut Memory,
    uses: &Uses,
    selection: &Selection,
    layout: &Layout,
) -> Map<&'static str, usize> {
    let fixed = BUILT_IN.split_whitespace().chain(PRIMITIVES.split(' ')).collect();
    // A published crate names a type only in a panic's message.
    let shows_types = layout.kept.iter().any(|id| {
        !tree.loader.crates[tree[id].krate].is_published()
            && has_word(tree[id].head, &["type_name", "type_name_of_val"])
    });
    let mut finder = Finder { tree, uses, counts: Map::default(), fixed };
    finder.fix(finder.tree[ROOT].item.tokens);
    // A macro may bring an import into the code that calls it.
    for &(user, rule) in &selection.calls {
        if has_word(finder.tree[rule].head, &["use"]) {
            finder.fix(layout.head(finder.tree, user));
        }
    }
    for id in layout.kept.iter() {
        let tree = &mut *finder.tree;
        if tree[id].krate == AUTHOR || tree.lineage(id).any(|id| tree.derived(id).is_some()) {
            continue;
        }
        let (tokens, owner) = (layout.head(tree, id), tree.owner(id));
        let has_fixed_name = match tree[owner].kind {
            _ if selection.swappable.has(id) => true,
            Kind::TraitImpl => memory.subjects(tree, owner, true).main.is_none(),
            // Under a `cfg` that hides the member, a call may reach a standard one of that name.
            Kind::Impl | Kind::Trait => !uses.marked.has(id) && tree[id].kind != Kind::Alias,
            _ => shows_types || tree[id].parent.is_none(),
        };
        finder.fixed.extend(has_fixed_name.then(|| tree[id].name()));
        for attribute in tree[id].conditions().chain(tree[id].own_attributes()) {
            finder.fix(attribute.tokens);
        }
        match finder.tree[id].kind {
            // A folded call and its rules come down to the items that it makes.
            Kind::Expanded(_) => {}
            Kind::Rule if !selection.kept.has(id) => {}
            Kind::Rule | Kind::Call => finder.fix(tokens),
            Kind::Import(_) => finder.import(id),
            _ if selection.unchecked.has(id) => finder.fix(tokens),
            _ => finder.item(id, tokens),
        }
    }
    let is_free =
        |word: &str| !(finder.fixed.contains(word) || is_keyword(word) || word.contains(':'));
    finder.counts.iter().map(|(&word, &count)| (word, count)).filter(|one| is_free(one.0)).collect()
}

impl Finder<'_, '_> {
    fn fix(&mut self, tokens: Tokens) {
        visit(tokens, &mut |_, rest| self.fixed.extend(rest[0].names()));
    }

    fn note(&mut self, word: &'static str, sense: Sense) {
        match sense {
            Sense::Own => *self.counts.entry(word).or_default() += 1,
            Sense::Doubtful => {}
            Sense::Fixed => _ = self.fixed.insert(word),
        }
    }

    fn import(&mut self, id: NodeId) {
        let path = self.tree[id].import().map_or(Vec::new(), |import| import.source().to_vec());
        for (at, word) in path.iter().enumerate() {
            let sense = self.path(id, &path[..=at]).filter(|&sense| sense == Sense::Own);
            self.note(word.trim_start_matches("r#"), sense.unwrap_or(Sense::Fixed));
        }
    }

    fn item(&mut self, id: NodeId, tokens: Tokens) {
        // The linker sees such names, or they stand in a scope that the tree does not have.
        let mut is_opaque = has_word(tokens, &["extern", "no_mangle"]);
        let mut has_glob = false;
        for inner in tokens.iter().map(|token| token.inner) {
            is_opaque |= has_word(inner, &["macro_rules", "mod"]);
            Item::each(inner, "impl", &mut |item| is_opaque |= item.body().is_some());
            Item::each(inner, "use", &mut |item| {
                self.fix(item.tokens);
                for glob in Import::all(item).iter().filter(|import| import.is_glob()) {
                    // The names in `std::arch` start with `_`, and so hide none of the module's.
                    (has_glob, is_opaque) = (true, is_opaque || !glob.path.contains(&"arch"));
                }
            });
        }
        if is_opaque {
            return self.fix(tokens);
        }
        visit(tokens, &mut |before, rest| {
            self.fixed.extend(rest[0].captures());
            if rest[0].is_word() {
                let sense = self.word(id, before, rest, has_glob);
                self.note(rest[0].name(), sense);
            } else if behind(before, 1) == "derive" && !is_silent(rest[0].inner) {
                self.fix(tokens);
            } else if starts_attribute(before) || self.may_quote(id, before) {
                self.fix(&rest[..1]);
            }
        });
    }

    /// Of the word that `rest` starts with.
    fn word(&mut self, id: NodeId, before: Tokens, rest: Tokens, has_glob: bool) -> Sense {
        let (word, [_, next]) = (rest[0].name(), peek(rest));
        let (mut path, mut stem) = (vec![word], before);
        while let [earlier @ .., segment, colons] = stem
            && colons.text == "::"
            && segment.is_word()
            && !is_keyword(segment.text)
        {
            path.insert(0, segment.name());
            stem = earlier;
        }
        let previous = behind(stem, 1);
        let is_member = is_member(before, rest);
        let is_reported = self.uses.own_members.get(&id).is_some_and(|own| own.contains(word));
        match (previous, next) {
            _ if is_member && is_reported => Sense::Own,
            // The second is as in `Iterator<Item = u8>`.
            (".", "(" | "::") | ("::", _) | ("<" | ",", "=") => Sense::Fixed,
            (".", _) => Sense::Doubtful,
            ("const" | "fn" | "type", _) if word == self.tree[id].name() => Sense::Own,
            ("!", _) if behind(stem, 2) == "macro_rules" => Sense::Own,
            _ => match self.path(id, &path) {
                Some(sense @ (Sense::Own | Sense::Fixed)) => sense,
                _ if is_member || next == "!" => Sense::Fixed,
                _ if next == ":" || matches!(previous, "fn" | "let") => Sense::Own,
                // A word that its module does not know is a variable or a field.
                None if !has_glob && !is_capital(word) => Sense::Own,
                _ => Sense::Doubtful,
            },
        }
    }

    /// Of its last word. `None` if the path means nothing in its module.
    fn path(&mut self, id: NodeId, path: &[&'static str]) -> Option<Sense> {
        let meanings = Namespace::ALL.map(|space| self.tree.resolve(id, path, space)).concat();
        let (tree, word) = (&*self.tree, path[path.len() - 1]);
        let sense = |one: &Meaning| match one.target {
            Target::Node(to) if one.rest == 0 && tree[to].kind != Kind::Call => Sense::Own,
            Target::Node(to) if one.rest == 1 && tree[to].item.keyword == "enum" => {
                let mut variants = comma_separated(tree[to].item.body().map_or(&[], |it| it.inner));
                if variants.any(|one| one[0].text == word) { Sense::Own } else { Sense::Fixed }
            }
            // Renamed, a variant or a constant would still compile as a pattern, and take any value.
            _ if tree.is_guess(one) => {
                let mut imports = one.route.iter().filter_map(|&id| tree[id].import());
                let may_be_pattern = !word.contains(char::is_lowercase)
                    || is_capital(word) && imports.any(may_bring_variants);
                if may_be_pattern { Sense::Fixed } else { Sense::Doubtful }
            }
            _ => Sense::Fixed,
        };
        let senses: Vec<Sense> = meanings.iter().map(sense).collect();
        [Sense::Fixed, Sense::Own, Sense::Doubtful].into_iter().find(|one| senses.contains(one))
    }

    /// Whether the brackets after `before` go to a macro that may make text of a name, or test it.
    fn may_quote(&mut self, id: NodeId, before: Tokens) -> bool {
        called_macro(before).is_some_and(|name| {
            let meanings = self.tree.resolve(id, &[name], Namespace::Macro);
            let is_standard =
                behind(before, 3) != "::" && meanings.iter().all(|one| self.tree.is_guess(one));
            !(is_standard && is_ordinary(name)) || name == "cfg"
        })
    }
}

/// It is of an enum, or of a crate that the judge has. No standard module passes variants on.
fn may_bring_variants(import: &Import) -> bool {
    let is_provided =
        import.path[0].starts_with("::") && !matches!(import.path[0], "::core" | "::std");
    is_provided || import.source().last().is_some_and(|name| is_capital(name))
}

fn is_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

fn is_silent(derives: Tokens) -> bool {
    comma_separated(derives).all(|derive| SILENT_DERIVES.contains(&behind(derive, 1)))
}
