//! Has the compiler check a layout, and turns what it says into nodes.

use super::constants::Constants;
use super::marks::{Marking, Marks, Uses, erased};
use crate::bundle::load::graph::{AUTHOR, CrateId, Role, link_flags};
use crate::bundle::refusal::{Reason, Refusal};
use crate::bundle::rustc::{FILE_NAME, Rustc};
use crate::bundle::syntax::{Attribute, Edits, Span, behind, lex, peek, visit};
use crate::bundle::tree::{Kind, Map, NodeId, NodeSet, ROOT, Set, Tree};
use crate::bundle::write::{Layout, Style};
use crate::cargo::{Diagnostic, Place};
use crate::site::Edition;
use anyhow::Result;
use std::collections::BTreeSet;
use std::iter;

/// Imports and macros take no mark, but these lints name the unused ones.
const UNUSED: [&str; 3] = ["unused_imports", "unused_macros", "unused_macro_rules"];
/// The compiler checks no lifetimes in such code, and so reports no use of an `impl` there.
const UNREACHABLE: &str = "unreachable_code";
const MOST_ERRORS_SHOWN: usize = 5;

/// What all trials have in common.
pub struct Trials<'a> {
    pub rustc: Rustc<'a>,
    /// The author's text with the judge's surroundings: before it is linked, and as the tree has it.
    pub unlinked: &'a str,
    pub author: &'a str,
    pub cfgs: &'a [&'a str],
    pub is_windows: bool,
    pub is_retry: bool,
}

/// A text, and what the compiler says of it.
#[derive(Default)]
pub struct Trial {
    pub text: String,
    /// Where the libraries start.
    libraries: usize,
    /// Where the head of each of their nodes is, in order.
    places: Vec<(Span, NodeId)>,
    marks: Marks,
    pub diagnostics: Vec<Diagnostic>,
}

/// A trial's errors: each with its node, and as text.
pub struct Failure(Vec<(NodeId, String)>);

/// The lints that some libraries set off, if they compile.
pub type Confirmed = Result<BTreeSet<String>, Failure>;

impl Trials<'_> {
    /// The whole bundle, with what the `lints` say of it. There are no uses if it does not compile.
    pub fn probe(
        &self,
        tree: &Tree,
        layout: &Layout,
        edition: Edition,
        lints: &[&str],
    ) -> Result<(Trial, Uses)> {
        let mut flags = self.flags(tree, edition, &[lints, &["deprecated", UNREACHABLE]].concat());
        flags.extend(["-Aunused", "-Anonstandard_style"].map(String::from));
        let mut valid = self.marked(tree, layout, Marking::Values);
        let builds = builds(&valid.text, flags);
        let uses = |trial: &Trial, reports: &[Vec<Diagnostic>]| {
            let each: Option<Vec<Uses>> = reports.iter().map(|one| trial.uses(tree, one)).collect();
            each?.into_iter().reduce(Uses::join)
        };
        let runs = |trial: &Trial| -> Vec<(String, &[String])> {
            builds.iter().map(|flags| (trial.text.clone(), &flags[..])).collect()
        };
        let mut in_constants = NodeSet::default();
        let (mut found, mut linted) = loop {
            let marked = self.marked(tree, layout, Marking::ValuesAndImpls(in_constants.clone()));
            // The marks of `impl`s are errors, and most lints run only on code that has none.
            let linted = runs(&valid).into_iter().take(usize::from(!lints.is_empty()));
            let mut reports = self.rustc.check_all(runs(&marked).into_iter().chain(linted))?;
            let linted = reports.split_off(builds.len());
            if !in_constants.extend(marked.impls_in_constants(tree, &reports)?) {
                break (uses(&marked, &reports), linted);
            }
        };
        if found.is_none() {
            linted = self.rustc.check_all(runs(&valid))?;
            found = uses(&valid, &linted);
        }
        valid.diagnostics = linted.into_iter().next().unwrap_or_default();
        Ok((valid, found.unwrap_or_default()))
    }

    fn marked(&self, tree: &Tree, layout: &Layout, marking: Marking) -> Trial {
        // Whatever the author's code passes on in public would count as used.
        let mut author = Edits::new(self.author);
        for node in tree[ROOT].children.iter().map(|&id| &tree[id]) {
            let visibility = Attribute::skip(node.head, false);
            if matches!(peek(visibility), ["pub", "mod" | "use"]) {
                author.insert(visibility[0].span().end, "(crate)");
            }
        }
        let mut layout = layout.clone();
        if let Marking::ValuesAndImpls(excepted) = &marking {
            let is_marked = |&id: &NodeId| tree.derived(id).is_some() && !excepted.has(id);
            layout.written_out.extend(layout.kept.iter().filter(is_marked));
        }
        let attribute = format!("#[warn(warnings, {})]", UNUSED.join(", "));
        let mut trial =
            Trial { marks: Marks::new(marking), ..Trial::of(layout.root(tree, &author.apply())) };
        for (_, library) in layout.libraries(tree) {
            trial.add(tree, &layout, library, &attribute, None);
        }
        trial.text += &trial.marks.definitions();
        trial
    }

    /// The author's crate or some libraries in an older `edition`, beside the others as Cargo built them.
    pub fn apart(
        &self,
        tree: &Tree,
        layout: &Layout,
        group: &[CrateId],
        edition: Edition,
        lints: &[&str],
    ) -> Result<Trial> {
        if group == [AUTHOR] {
            return self.beside_libraries(tree, self.unlinked, edition, lints);
        }
        let (crates, paths) = (tree.loader.crates, &tree.loader.paths);
        let mut trial = Trial::of(layout.root(tree, "fn main() {}"));
        for (_, library) in tree.libraries().filter(|(id, _)| group.contains(id)) {
            trial.add(tree, layout, library, "", None);
        }
        // Linking has already made code of 2015 into code of 2018.
        let mut flags = self.flags(tree, edition.max(Edition::E2018), lints);
        for other in (1..crates.len())
            .filter(|other| !group.contains(other) && trial.text.contains(paths[*other]))
            .collect::<Vec<CrateId>>()
        {
            let name = paths[other].rsplit(':').next().unwrap_or_default();
            trial.text += &format!("extern crate {name};\n");
            flags.push(format!("--extern={name}={}", crates[other].built.display()));
        }
        flags.push("-Awarnings".into());
        trial.diagnostics = self.rustc.check(&trial.text, &flags)?;
        Ok(trial)
    }

    /// What is wrong with the author's code even beside the real libraries.
    pub fn author_alone(&self, tree: &Tree) -> Result<Option<Failure>> {
        Ok(self.beside_libraries(tree, self.unlinked, tree.loader.edition, &[])?.failure())
    }

    /// Checks the libraries as the judge will get them, and returns the lints that they set off.
    /// After an edit which changes neither them nor those of the `probe`, only a retry does that again.
    pub fn confirm(
        &self,
        tree: &Tree,
        layout: &Layout,
        style: Style,
        probe: &Trial,
    ) -> Result<Confirmed> {
        let mut trial = Trial::of(layout.root(tree, self.author));
        for (_, library) in layout.libraries(tree) {
            trial.add(tree, layout, library, "#[allow(unused, nonstandard_style)]", Some(style));
        }
        let [own, probed] = [&trial, probe].map(|trial| &trial.text[trial.libraries..]);
        if own.is_empty() && !self.is_retry {
            return Ok(Ok(BTreeSet::new()));
        }
        let flags = self.flags(tree, tree.loader.edition, &[]);
        let is_of_interest = |one: &Diagnostic| {
            one.is_error()
                || one.places().filter_map(written).any(|span| span.start >= trial.libraries)
        };
        let key = (own, probed, self.is_retry.then_some(self.author));
        let mut diagnostics: Vec<Diagnostic> = Vec::new();
        for flags in builds(&trial.text, flags) {
            diagnostics.extend(self.rustc.check_once(key, &trial.text, &flags, is_of_interest)?);
        }
        trial.diagnostics = diagnostics;
        let lints = trial
            .diagnostics
            .iter()
            .map(|one| one.code().to_owned())
            .filter(|lint| !lint.is_empty());
        Ok(trial.failure().map_or_else(|| Ok(lints.collect()), Err))
    }

    /// The `author`'s code, beside the libraries as Cargo built them.
    pub fn beside_libraries(
        &self,
        tree: &Tree,
        author: &str,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Trial> {
        let (crates, mut trial) = (tree.loader.crates, Trial::of(author.into()));
        let mut flags = self.flags(tree, edition, lints);
        flags.retain(|flag| !flag.starts_with("--extern"));
        let externs = crates[AUTHOR].dependencies.iter();
        flags.extend(
            externs.map(|(name, &id)| format!("--extern={name}={}", crates[id].built.display())),
        );
        flags.push("-Awarnings".into());
        for flags in builds(author, flags) {
            trial.diagnostics.extend(self.rustc.check(&trial.text, &flags)?);
        }
        Ok(trial)
    }

    /// They link the crates that are not inlined.
    fn flags(&self, tree: &Tree, edition: Edition, lints: &[&str]) -> Vec<String> {
        let crates = tree.loader.crates;
        let mut flags =
            vec![format!("--edition={edition}"), "-O".into(), "--cap-lints=warn".into()];
        flags.extend(self.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        flags.extend(link_flags(crates, |id| crates[id].role != Role::Inlined));
        flags
    }
}

impl Trial {
    fn of(author: String) -> Self {
        Self { libraries: author.len() + 1, text: author + "\n", ..Self::default() }
    }

    /// With a `style` it is the text for the judge.
    fn add(
        &mut self,
        tree: &Tree,
        layout: &Layout,
        library: NodeId,
        attribute: &str,
        style: Option<Style>,
    ) {
        let written =
            layout.write(tree, library, style.unwrap_or(Style::Readable(" ")), style.is_none());
        self.text += attribute;
        let mut done = 0;
        for (head, id) in written.places {
            let (before, after) = self.marks.around(tree, id);
            self.text.extend([&written.text[done..head.start], &before]);
            self.places.push((self.text.len()..self.text.len() + head.len(), id));
            self.text.extend([&written.text[head.clone()], &after]);
            done = head.end;
        }
        self.text += &written.text[done..];
    }

    /// The node whose head has the byte `at`, and where that head is. [`ROOT`] for the author's text.
    pub fn node_at(&self, at: usize) -> (Span, NodeId) {
        let before = self.places.partition_point(|(span, _)| span.start <= at);
        before.checked_sub(1).map_or((0..self.libraries, ROOT), |index| self.places[index].clone())
    }

    /// The line that has the byte `at`.
    pub fn line_at(&self, at: usize) -> String {
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = erased(self.text[start..].lines().next().unwrap_or_default());
        line.trim().chars().take(200).collect()
    }

    pub fn failure(&self) -> Option<Failure> {
        let mut errors: Vec<(NodeId, String)> = Vec::new();
        for error in self.diagnostics.iter().filter(|one| one.is_error()) {
            let (known, message) = (errors.len(), &error.message);
            for at in sites(error) {
                errors.push((self.node_at(at).1, format!("{message}\n    {}", self.line_at(at))));
            }
            errors.extend((errors.len() == known).then(|| (ROOT, message.clone())));
        }
        (!errors.is_empty()).then_some(Failure(errors))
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
            if let (".", [_, "(" | "::"]) | ("::", _) = (behind(before, 1), peek(rest)) {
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

/// The judge's `flags` and, if that changes the text, the same for debugging.
fn builds(text: &str, flags: Vec<String>) -> Vec<Vec<String>> {
    let for_debugging = [&flags[..], &["-Cdebug-assertions".into()]].concat();
    iter::once(flags).chain(text.contains("debug_assertions").then_some(for_debugging)).collect()
}

/// The bytes of our text that a message is about. For code that a macro makes, that is the call.
fn sites(diagnostic: &Diagnostic) -> impl Iterator<Item = usize> {
    let places = diagnostic.places().map(Place::outermost);
    places.filter(|place| place.file_name == FILE_NAME).map(|place| place.byte_start)
}

/// A place and the macro calls that have made it, from the inside out, as far as they are in our text.
fn calls(place: &Place) -> impl Iterator<Item = &Place> {
    let all = iter::successors(Some(place), |place| Some(&place.expansion.as_ref()?.span));
    all.filter(|place| place.file_name == FILE_NAME)
}

/// Where the text of a place stands, which may be in a macro's rule. `None` outside our text.
pub fn written(place: &Place) -> Option<Span> {
    calls(place).next().map(|place| place.byte_start..place.byte_end)
}

impl Failure {
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.0.iter().map(|&(id, _)| id)
    }

    /// Those of each error's message.
    pub fn words(&self) -> impl Iterator<Item = Vec<&str>> {
        let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let messages = self.0.iter().filter_map(|(_, text)| text.lines().next());
        messages.map(move |text| text.split(is_apart).filter(|word| !word.is_empty()).collect())
    }

    pub fn refusal(&self, tree: &Tree) -> Refusal {
        let krate = tree[self.0[0].0].krate;
        let own = self.0.iter().filter(|&&(id, _)| tree[id].krate == krate);
        let errors = own.take(MOST_ERRORS_SHOWN).map(|(_, text)| format!("\n  {text}")).collect();
        Refusal::new(
            tree.loader.crates,
            krate,
            Reason::DoesNotCompile { edition: tree.loader.edition, errors },
        )
    }
}
