//! Has the compiler check a layout, and turns what it says into nodes.

use super::marks::{Marks, erased};
use crate::bundle::load::graph::{AUTHOR, CrateId, Role, link_flags};
use crate::bundle::refusal::{Reason, Refusal};
use crate::bundle::rustc::{FILE_NAME, Rustc};
use crate::bundle::syntax::{Span, is_apart};
use crate::bundle::tree::{NodeId, ROOT, Tree};
use crate::bundle::write::{Layout, Style};
use crate::cargo::{Diagnostic, Place};
use crate::site::Edition;
use anyhow::Result;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::iter;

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
    /// A trial has been made with an earlier text of the author's.
    pub has_reused: Cell<bool>,
}

/// A text, and what the compiler says of it.
#[derive(Default)]
pub struct Trial {
    pub text: String,
    /// Where the libraries start.
    pub(super) libraries: usize,
    /// Where the head of each of their nodes is, in order.
    pub(super) places: Vec<(Span, NodeId)>,
    pub(super) marks: Marks,
    pub diagnostics: Vec<Diagnostic>,
}

/// A trial's errors: each with its node, and as text.
pub struct Failure(Vec<(NodeId, String)>);

/// The lints that some libraries set off, if they compile.
pub type Confirmed = Result<BTreeSet<String>, Failure>;

impl Trials<'_> {
    /// The first of the author's texts that has come with this `key`, for which the compiler's answers are
    /// remembered. Notes in `has_reused` if that is not the present one.
    pub(super) fn first_author(&self, key: impl Hash) -> Result<String> {
        let own = || Ok(self.author.to_owned());
        let first = if self.is_retry { own() } else { self.rustc.remember(key, own) }?;
        self.has_reused.set(self.has_reused.get() || first != self.author);
        Ok(first)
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
            // Its macros are not linked, and may call each other by their bare names.
            let is_used = |&id: &CrateId| {
                tree.loader.linker(id).macros.values().any(|&from| from == paths[other])
            };
            let attribute = if group.iter().any(is_used) { "#[macro_use]" } else { "" };
            trial.text += &format!("{attribute} extern crate {name};\n");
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
        let mut trial = Trial::of(String::new());
        for (_, library) in layout.libraries(tree) {
            trial.add(tree, layout, library, "#[allow(unused, nonstandard_style)]", Some(style));
        }
        if trial.library_text().is_empty() && !self.is_retry {
            return Ok(Ok(BTreeSet::new()));
        }
        let author = self.first_author((trial.library_text(), probe.library_text()))?;
        let mut trial = trial.after(layout.root(tree, &author));
        for flags in builds(&trial.text, self.flags(tree, tree.loader.edition, &[])) {
            trial.diagnostics.extend(self.rustc.check(&trial.text, &flags)?);
        }
        let start = trial.libraries;
        trial.diagnostics.retain(|one| {
            one.is_error() || one.places().filter_map(written).any(|span| span.start >= start)
        });
        let lints = trial
            .diagnostics
            .iter()
            .map(|one| one.code().to_owned())
            .filter(|lint| lint.starts_with(char::is_lowercase));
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
        let mut trial = Trial::of(author.into());
        for flags in builds(author, self.flags_beside_libraries(tree, edition, lints)) {
            trial.diagnostics.extend(self.rustc.check(&trial.text, &flags)?);
        }
        Ok(trial)
    }

    pub(super) fn flags_beside_libraries(
        &self,
        tree: &Tree,
        edition: Edition,
        lints: &[&str],
    ) -> Vec<String> {
        let (crates, mut flags) = (tree.loader.crates, self.flags(tree, edition, lints));
        flags.retain(|flag| !flag.starts_with("--extern"));
        let externs = crates[AUTHOR].dependencies.iter();
        flags.extend(
            externs.map(|(name, &id)| format!("--extern={name}={}", crates[id].built.display())),
        );
        flags.push("-Awarnings".into());
        flags
    }

    /// They link the crates that are not inlined.
    pub(super) fn flags(&self, tree: &Tree, edition: Edition, lints: &[&str]) -> Vec<String> {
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
    pub(super) fn of(author: String) -> Self {
        Self { libraries: author.len() + 1, text: author + "\n", ..Self::default() }
    }

    /// The same libraries after another text of the author's.
    pub(super) fn after(mut self, author: String) -> Self {
        let (old, new) = (self.libraries, author.len() + 1);
        self.text.replace_range(..old - 1, &author);
        for (span, _) in &mut self.places {
            *span = span.start - old + new..span.end - old + new;
        }
        Self { libraries: new, ..self }
    }

    pub(super) fn library_text(&self) -> &str {
        &self.text[self.libraries..]
    }

    /// With a `style` it is the text for the judge.
    pub(super) fn add(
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
}

/// The judge's `flags` and, if that changes the text, the same for debugging.
pub(super) fn builds(text: &str, flags: Vec<String>) -> Vec<Vec<String>> {
    let for_debugging = [&flags[..], &["-Cdebug-assertions".into()]].concat();
    iter::once(flags).chain(text.contains("debug_assertions").then_some(for_debugging)).collect()
}

/// The bytes of our text that a message is about. For code that a macro makes, that is the call.
pub(super) fn sites(diagnostic: &Diagnostic) -> impl Iterator<Item = usize> {
    let places = diagnostic.places().map(Place::outermost);
    places.filter(|place| place.file_name == FILE_NAME).map(|place| place.byte_start)
}

/// A place and the macro calls that have made it, from the inside out, as far as they are in our text.
pub(super) fn calls(place: &Place) -> impl Iterator<Item = &Place> {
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
        let messages = self.0.iter().filter_map(|(_, text)| text.lines().next());
        messages.map(|text| text.split(is_apart).filter(|word| !word.is_empty()).collect())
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
