//! Has the compiler check a layout, and turns what it says into nodes.

use crate::bundle::load::graph::{AUTHOR, CrateId, Role, link_flags};
use crate::bundle::refusal::{Reason, Refusal};
use crate::bundle::rustc::{FILE_NAME, Rustc};
use crate::bundle::syntax::{Attribute, Edits, Span, peek};
use crate::bundle::tree::{Kind, NodeId, NodeSet, ROOT, Tree};
use crate::bundle::write::{Layout, Style};
use crate::cargo::{Diagnostic, Place};
use crate::site::Edition;
use anyhow::Result;
use std::collections::BTreeSet;
use std::{iter, thread};

const DEAD: [&str; 4] = ["dead_code", "unused_imports", "unused_macros", "unused_macro_rules"];
const MOST_ERRORS_SHOWN: usize = 5;

/// What all trials have in common.
pub struct Trials<'a> {
    pub rustc: Rustc<'a>,
    /// The author's text with the judge's surroundings: before it is linked, and as the tree has it.
    pub unlinked: &'a str,
    pub author: &'a str,
    /// The program's `main` is the author's, and not the judge's.
    pub has_main: bool,
    pub cfgs: &'a [&'a str],
    pub is_windows: bool,
}

/// A text, and what the compiler says of it.
#[derive(Default)]
pub struct Trial {
    pub text: String,
    /// Where the libraries start.
    libraries: usize,
    /// Where the head of each of their nodes is, in order.
    places: Vec<(Span, NodeId)>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A trial's errors: each with its node, and as text.
pub struct Failure(Vec<(NodeId, String)>);

impl Trials<'_> {
    /// The whole bundle, set up so that the lints report all that is dead in the libraries.
    pub fn probe(
        &self,
        tree: &Tree,
        layout: &Layout,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Trial> {
        // Whatever the author's code mentions has to stay, so none of that code may count as dead.
        // But nor may it be public, or all that it passes on would count as used.
        let mut author = Edits::new(self.author);
        for node in tree[ROOT].children.iter().map(|&id| &tree[id]) {
            let visibility = Attribute::skip(node.head, false);
            if matches!(peek(visibility), ["pub", "fn" | "mod" | "use"]) {
                author.insert(visibility[0].span().end, "(crate)");
            }
        }
        let attribute = format!("#[warn(warnings, {})]", DEAD.join(", "));
        let mut trial = Trial::of(format!("#![allow(dead_code)] {}", author.apply()));
        for (_, library) in layout.libraries(tree) {
            trial.add(tree, layout, library, &attribute, None);
        }
        let mut flags =
            self.flags(tree, edition, lints, |id| tree.loader.crates[id].role != Role::Inlined);
        flags.extend(["-Aunused", "-Anonstandard_style"].map(String::from));
        trial.diagnostics = self.rustc.check(&trial.text, &flags)?;
        Ok(trial)
    }

    /// One crate in its own edition, beside the others as Cargo built them.
    pub fn alone(
        &self,
        tree: &Tree,
        layout: &Layout,
        id: CrateId,
        lints: &[&str],
    ) -> Result<Trial> {
        let (crates, paths) = (tree.loader.crates, &tree.loader.paths);
        let Some((_, library)) = tree.libraries().find(|&(known, _)| known == id) else {
            return self.author_beside_libraries(tree, crates[AUTHOR].target.edition, lints);
        };
        let mut trial = Trial::of("fn main() {}".into());
        trial.add(tree, layout, library, "", None);
        // Linking has already made code of 2015 into code of 2018.
        let mut flags =
            self.flags(tree, crates[id].target.edition.max(Edition::E2018), lints, |id| {
                crates[id].role != Role::Inlined
            });
        for other in (1..crates.len())
            .filter(|&other| other != id && trial.text.contains(paths[other]))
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
        Ok(self.author_beside_libraries(tree, tree.loader.edition, &[])?.failure())
    }

    /// Checks the libraries as the judge will get them, and returns the lints that they set off.
    /// That is not done again after an edit which changes neither them nor those of the `probe`.
    pub fn confirm(
        &self,
        tree: &Tree,
        layout: &Layout,
        style: Style,
        probe: &Trial,
    ) -> Result<Result<BTreeSet<String>, Failure>> {
        let mut trial = Trial::of(self.author.into());
        for (_, library) in layout.libraries(tree) {
            trial.add(tree, layout, library, "#[allow(unused, nonstandard_style)]", Some(style));
        }
        let [own, probed] = [&trial, probe].map(|trial| &trial.text[trial.libraries..]);
        if own.is_empty() {
            return Ok(Ok(BTreeSet::new()));
        }
        let flags = self.flags(tree, tree.loader.edition, &[], |id| {
            tree.loader.crates[id].role != Role::Inlined
        });
        let is_of_interest = |one: &Diagnostic| {
            one.is_error()
                || one.places().filter_map(written).any(|span| span.start >= trial.libraries)
        };
        trial.diagnostics =
            self.rustc.check_once((own, probed), &trial.text, &flags, is_of_interest)?;
        let lints = trial
            .diagnostics
            .iter()
            .map(|one| one.code().to_owned())
            .filter(|lint| !lint.is_empty());
        Ok(trial.failure().map_or_else(|| Ok(lints.collect()), Err))
    }

    /// The libraries' nodes that the compiler generates code for, with debug assertions or without.
    pub fn generated(&self, tree: &Tree, layout: &Layout) -> Result<Option<NodeSet>> {
        let mut trial = Trial::of(self.author.into());
        for (_, library) in layout.libraries(tree) {
            trial.add(tree, layout, library, "", None);
        }
        let mut flags = self.flags(tree, tree.loader.edition, &[], |id| {
            tree.loader.crates[id].role != Role::Inlined
        });
        flags.retain(|flag| flag != "-O");
        let lines = |assertions: &str| {
            self.rustc.generated_lines(
                &trial.text,
                &[&flags[..], &[format!("-Cdebug-assertions={assertions}")]].concat(),
            )
        };
        let (with, without) = thread::scope(|scope| {
            let with = scope.spawn(|| lines("on"));
            let without = lines("off");
            (with.join().expect("asking never panics"), without)
        });
        let (Some(with), Some(without)) = (with?, without?) else { return Ok(None) };
        // Each node starts a line.
        let ends: Vec<usize> = trial.text.match_indices('\n').map(|(at, _)| at).collect();
        let mut generated = NodeSet::default();
        generated.extend(
            with.iter()
                .chain(&without)
                .filter_map(|line| Some(trial.node_at(*ends.get(line.checked_sub(1)?)? - 1).1)),
        );
        Ok(Some(generated))
    }

    fn author_beside_libraries(
        &self,
        tree: &Tree,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Trial> {
        let (crates, mut trial) = (tree.loader.crates, Trial::of(self.unlinked.into()));
        let mut flags = self.flags(tree, edition, lints, |_| false);
        let externs = crates[AUTHOR].dependencies.iter();
        flags.extend(
            externs.map(|(name, &id)| format!("--extern={name}={}", crates[id].built.display())),
        );
        flags.push("-Awarnings".into());
        trial.diagnostics = self.rustc.check(&trial.text, &flags)?;
        Ok(trial)
    }

    fn flags(
        &self,
        tree: &Tree,
        edition: Edition,
        lints: &[&str],
        linked: impl Fn(CrateId) -> bool,
    ) -> Vec<String> {
        let mut flags =
            vec![format!("--edition={edition}"), "-O".into(), "--cap-lints=warn".into()];
        flags.extend(self.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        flags.extend(link_flags(tree.loader.crates, linked));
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
        let start = self.text.len();
        self.places.extend(
            written.places.into_iter().map(|(span, id)| (start + span.start..start + span.end, id)),
        );
        self.text += &written.text;
    }

    /// The node whose head has the byte `at`, and where that head is. [`ROOT`] for the author's text.
    pub fn node_at(&self, at: usize) -> (Span, NodeId) {
        let before = self.places.partition_point(|(span, _)| span.start <= at);
        before.checked_sub(1).map_or((0..self.libraries, ROOT), |index| self.places[index].clone())
    }

    /// The line that has the byte `at`.
    pub fn line_at(&self, at: usize) -> String {
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        line.trim_start_matches("#![allow(dead_code)]").trim().chars().take(200).collect()
    }

    pub fn failure(&self) -> Option<Failure> {
        let mut errors: Vec<(NodeId, String)> = Vec::new();
        for error in self.diagnostics.iter().filter(|one| one.is_error()) {
            // In a macro, it is the call that has lost what it needs.
            let places =
                error.places().map(Place::outermost).filter(|place| place.file_name == FILE_NAME);
            let (known, message) = (errors.len(), &error.message);
            for at in places.map(|place| place.byte_start) {
                errors.push((self.node_at(at).1, format!("{message}\n    {}", self.line_at(at))));
            }
            errors.extend((errors.len() == known).then(|| (ROOT, message.clone())));
        }
        (!errors.is_empty()).then_some(Failure(errors))
    }

    pub fn dead(&self, tree: &Tree) -> NodeSet {
        let mut dead = NodeSet::default();
        for lint in self.diagnostics.iter().filter(|one| DEAD.contains(&one.code())) {
            for place in lint
                .places()
                .filter(|place| place.expansion.is_none() && place.file_name == FILE_NAME)
            {
                let (head, id) = self.node_at(place.byte_start);
                let before = self.text[head.start..place.byte_start].trim();
                // It may be about a field, or about an item inside a function, and not about the node.
                let is_about_node = match tree[id].kind {
                    Kind::Import(_) => true,
                    Kind::Rule => before.is_empty() && lint.code() == "unused_macro_rules",
                    Kind::Call | Kind::Expanded(_) | Kind::Module => false,
                    _ => {
                        let named =
                            self.text[place.byte_start..place.byte_end].trim_start_matches("r#");
                        named == tree[id].name() && !before.contains('{')
                    }
                };
                dead.extend(is_about_node.then_some(id));
            }
        }
        // No lint reports a rule that is just an error, but code that compiles has not used it.
        let only_refuses = |&id: &NodeId| {
            tree[id].kind == Kind::Rule
                && tree[id]
                    .head
                    .last()
                    .is_some_and(|body| peek(body.inner) == ["compile_error", "!"])
        };
        dead.extend(self.places.iter().map(|&(_, id)| id).filter(only_refuses));
        dead
    }
}

/// Where the text of a place stands, which may be in a macro's rule. `None` outside our text.
pub fn written(place: &Place) -> Option<Span> {
    let mut calls = iter::successors(Some(place), |place| Some(&place.expansion.as_ref()?.span));
    calls.find(|place| place.file_name == FILE_NAME).map(|place| place.byte_start..place.byte_end)
}

impl Failure {
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.0.iter().map(|&(id, _)| id)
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
