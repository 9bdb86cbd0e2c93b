//! The first trial of a selection, whose [`marks`](super::marks) tell who uses what.

use super::constants::Constants;
use super::demands;
use super::marks::{Marking, Marks, Uses};
use super::mentions::is_member;
use super::trial::{Trial, Trials, builds, calls, sites, written};
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::syntax::{Attribute, Edits, Item, lex, peek, visit};
use crate::bundle::tree::{Kind, Map, NodeId, NodeSet, Set, Tree};
use crate::bundle::write::Layout;
use crate::cargo::Diagnostic;
use crate::site::Edition;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Imports and macros take no mark, but these lints name the unused ones.
const UNUSED: [&str; 3] = ["unused_imports", "unused_macros", "unused_macro_rules"];
/// The compiler checks no lifetimes in such code, and so reports no use of an `impl` there.
const UNREACHABLE: &str = "unreachable_code";

/// What the compiler says of a text, in each build.
type Reports = Vec<Vec<Diagnostic>>;

/// What the rounds of one probe have in common.
struct Probe<'a> {
    trials: &'a Trials<'a>,
    tree: &'a Tree<'a>,
    layout: &'a Layout,
    /// The text with the marks that are no errors.
    valid: Trial,
    /// The flags of each build.
    builds: Vec<Vec<String>>,
    has_lints: bool,
}

impl Trials<'_> {
    /// The whole bundle, with what the `lints` say of it. There are no uses if it does not compile.
    pub fn probe(
        &self,
        tree: &Tree,
        layout: &Layout,
        edition: Edition,
        lints: &[&str],
    ) -> Result<(Trial, Uses)> {
        let valid = Trial::marked(tree, layout, Marking::Values);
        let author = match self.demands(tree, layout, lints)? {
            Some(demands) => self.first_author((demands, valid.library_text()))?,
            None => self.author.into(),
        };
        let valid = valid.after(layout.root(tree, &kept_private(&author)?));
        let mut flags = self.flags(tree, edition, &[lints, &["deprecated", UNREACHABLE]].concat());
        flags.extend(["-Aunused", "-Anonstandard_style"].map(String::from));
        let (builds, has_lints) = (builds(&valid.text, flags), !lints.is_empty());
        Probe { trials: self, tree, layout, valid, builds, has_lints }.run()
    }

    /// Those of each build. `None` if the probe has more to find in the author's code than its uses.
    fn demands(
        &self,
        tree: &Tree,
        layout: &Layout,
        lints: &[&str],
    ) -> Result<Option<Vec<BTreeSet<String>>>> {
        let (own, to) = (tree.loader.crates[AUTHOR].target.edition, tree.loader.edition);
        if own > to || self.is_retry || demands::may_be_hidden(tree) {
            return Ok(None);
        }
        let lints = [if own < to { lints } else { &[] }, &[UNREACHABLE]].concat();
        let mut flags = self.flags_beside_libraries(tree, own, &lints);
        // The optimiser would inline the calls.
        flags.retain(|flag| flag != "-O");
        let mut all = Vec::new();
        for flags in builds(self.unlinked, [flags, vec!["-Cdebug-assertions=off".into()]].concat())
        {
            let (linted, mir) = self.rustc.mir(self.unlinked, &flags, demands::plain)?;
            if mir.is_empty() || linted.iter().any(|one| lints.contains(&one.code())) {
                return Ok(None);
            }
            all.push(demands::of(tree, &layout.kept, &mir));
        }
        Ok(Some(all))
    }
}

impl Probe<'_> {
    fn run(mut self) -> Result<(Trial, Uses)> {
        // The next probe of these libraries starts with the `impl`s that this one has to except.
        let mut nodes = Vec::from_iter(self.layout.kept.iter());
        nodes.sort_by_key(|&id| Reverse(self.tree[id].krate));
        let (mut excepted, mut found) = (NodeSet::default(), None);
        let known: Vec<usize> = self.trials.rustc.remember(self.valid.library_text(), || {
            found = Some(self.with_impls(&mut excepted)?);
            Ok((0..nodes.len()).filter(|&at| excepted.has(nodes[at])).collect())
        })?;
        excepted.extend(known.iter().filter_map(|&at| nodes.get(at).copied()));
        let (mut uses, mut linted) = found.map_or_else(|| self.with_impls(&mut excepted), Ok)?;
        if uses.is_none() {
            linted = self.trials.rustc.check_all(self.runs(&self.valid))?;
            uses = self.uses(&self.valid, &linted);
        }
        self.valid.diagnostics = linted.into_iter().next().unwrap_or_default();
        Ok((self.valid, uses.unwrap_or_default()))
    }

    /// The uses with `impl`s marked too, until those that constants use are `excepted`; and the lints.
    fn with_impls(&self, excepted: &mut NodeSet) -> Result<(Option<Uses>, Reports)> {
        loop {
            let marking = Marking::ValuesAndImpls(excepted.clone());
            let author = &self.valid.text[..self.valid.libraries - 1];
            let marked = Trial::marked(self.tree, self.layout, marking).after(author.into());
            // The marks of `impl`s are errors, and most lints run only on code that has none.
            let linted = self.runs(&self.valid).take(usize::from(self.has_lints));
            let mut reports = self.trials.rustc.check_all(self.runs(&marked).chain(linted))?;
            let linted = reports.split_off(self.builds.len());
            if !excepted.extend(marked.impls_in_constants(self.tree, &reports)?) {
                return Ok((self.uses(&marked, &reports), linted));
            }
        }
    }

    fn runs<'s>(&'s self, trial: &'s Trial) -> impl Iterator<Item = (&'s str, &'s [String])> {
        self.builds.iter().map(|flags| (&*trial.text, &flags[..]))
    }

    fn uses(&self, trial: &Trial, reports: &Reports) -> Option<Uses> {
        let each: Option<Vec<Uses>> =
            reports.iter().map(|one| trial.uses(self.tree, one)).collect();
        each?.into_iter().reduce(Uses::join)
    }
}

impl Trial {
    /// With no code of the author's yet.
    fn marked(tree: &Tree, layout: &Layout, marking: Marking) -> Self {
        let mut layout = layout.clone();
        if let Marking::ValuesAndImpls(excepted) = &marking {
            let is_marked = |&id: &NodeId| tree.derived(id).is_some() && !excepted.has(id);
            layout.written_out.extend(layout.kept.iter().filter(is_marked));
        }
        let attribute = format!("#[warn(warnings, {})]", UNUSED.join(", "));
        let mut trial = Self { marks: Marks::new(marking), ..Self::of(String::new()) };
        for (_, library) in layout.libraries(tree) {
            trial.add(tree, &layout, library, &attribute, None);
        }
        trial.text += &trial.marks.definitions();
        trial
    }

    fn impls_in_constants(&self, tree: &Tree, reports: &[Vec<Diagnostic>]) -> Result<Vec<NodeId>> {
        let constants = Constants::of(lex(&self.text)?);
        let has_constant = |report: &Diagnostic| {
            report.places().flat_map(calls).any(|place| constants.have(place.byte_start))
        };
        let used =
            |report: &Diagnostic| self.marks.used_impl(report).filter(|_| has_constant(report));
        let mut impls: Vec<NodeId> = reports.iter().flatten().filter_map(used).collect();
        // A constant can be a pattern only if its `PartialEq` is really derived.
        if reports.iter().flatten().any(|one| one.message.contains("in a pattern")) {
            let nodes = self.places.iter().map(|&(_, id)| id);
            impls.extend(nodes.filter(|&id| tree.derived(id) == Some("PartialEq")));
        }
        Ok(impls)
    }

    fn uses(&self, tree: &Tree, diagnostics: &[Diagnostic]) -> Option<Uses> {
        let users = |report: &Diagnostic| -> Vec<NodeId> {
            sites(report).map(|at| self.node_at(at).1).collect()
        };
        let mut uses = self.marks.uses(diagnostics, users)?;
        for lint in diagnostics.iter().filter(|one| UNUSED.contains(&one.code())) {
            for place in lint.places().filter(|place| place.expansion.is_none()) {
                let (head, id) = self.node_at(place.byte_start);
                // It may be about something inside a function or a rule, and not about the node.
                let is_about_node = match tree[id].kind {
                    Kind::Import(_) | Kind::Macro => true,
                    Kind::Rule => self.text[head.start..place.byte_start].trim().is_empty(),
                    _ => false,
                };
                uses.marked.extend(is_about_node.then_some(id));
            }
        }
        // A published crate has such code only to assert bounds, and for those an error will do.
        let unreachable = diagnostics.iter().filter(|one| one.code() == UNREACHABLE);
        for id in unreachable.flat_map(users) {
            if !tree.loader.crates[tree[id].krate].is_published() {
                uses.unchecked.extend(tree.family(id));
            }
        }
        // No lint reports a rule that is just an error, but code that compiles has not used it.
        let only_refuses = |&id: &NodeId| {
            let template = tree[id].head.last().map_or(&[][..], |template| template.inner);
            tree[id].kind == Kind::Rule && peek(template) == ["compile_error", "!"]
        };
        uses.marked.extend(self.places.iter().map(|&(_, id)| id).filter(only_refuses));
        uses.own_members = self.own_members(diagnostics);
        Some(uses)
    }

    fn own_members(&self, diagnostics: &[Diagnostic]) -> Map<NodeId, Set<&'static str>> {
        let reports = diagnostics.iter().filter(|one| self.marks.used_value(one));
        let places = reports.flat_map(Diagnostic::places).filter_map(written);
        let ends: Set<usize> = places.map(|span| span.end).collect();
        let mut own: Map<NodeId, Set<&str>> = Map::default();
        let mut others: Vec<(NodeId, &str)> = Vec::new();
        visit(lex(&self.text).unwrap_or_default(), &mut |before, rest| {
            if is_member(before, rest) {
                let (id, end) = (self.node_at(rest[0].span().start).1, rest[0].span().end);
                match ends.contains(&end) {
                    true => _ = own.entry(id).or_default().insert(rest[0].name()),
                    false => others.push((id, rest[0].name())),
                }
            }
        });
        for (id, name) in others {
            own.entry(id).or_default().remove(name);
        }
        own
    }
}

/// Whatever the `author`'s code passes on in public would count as used.
fn kept_private(author: &str) -> Result<String> {
    let mut edits = Edits::new(author);
    for item in Item::all(lex(author)?) {
        let visibility = Attribute::skip(item.tokens, false);
        if matches!(peek(visibility), ["pub", "mod" | "use"]) {
            edits.insert(visibility[0].span().end, "(crate)");
        }
    }
    Ok(edits.apply())
}
