//! Stores cases under free names, each only once.

use super::manifest::{Manifest, Setting};
use crate::files::{self, Changes};
use crate::paste::{self, Order};
use crate::site::{Compare, Takes};
use crate::workspace::cases::{self, Case};
use crate::workspace::{Puzzle, Workspace};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

pub const TOLERANCE: f64 = 1e-6;

pub struct NewCase {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// A name that is taken is passed over for `name-1`, `name-2` and so on.
#[derive(Clone)]
pub enum Naming {
    /// Starts at `name-1`.
    Numbered(String),
    Plain(String),
    /// The user named this very case, so it is stored even as a copy of another.
    Chosen(String),
}

pub enum Outcome {
    /// `contradicts` names a case with the same input and another answer.
    Stored {
        case: Case,
        contradicts: Option<String>,
    },
    /// The input was there, and now has its answer.
    Answered(Case),
    Known(Case),
}

pub struct Imported {
    pub outcomes: Vec<Outcome>,
    /// What was added to the manifest.
    pub settings: Vec<Setting>,
}

/// A hash of an input or an answer, so that many large cases need not be held at once.
type Fingerprint = u64;

/// One puzzle's folder of cases.
pub struct CaseFolder<'a> {
    dir: &'a Path,
    is_leetcode: bool,
    hasher: RandomState,
    by_input: HashMap<Fingerprint, Vec<(Case, Option<Fingerprint>)>>,
    /// In lower case, as some file systems see them.
    names: HashSet<String>,
    last_numbers: HashMap<String, u64>,
    pub has_six_decimals: bool,
}

/// Stores all of `new` or none, with the settings that its answers and their `order` call for.
pub fn import(
    workspace: &Workspace,
    puzzle: &Puzzle,
    new: impl IntoIterator<Item = Result<(Naming, NewCase)>>,
    order: Order,
) -> Result<Imported> {
    let mut changes = Changes::begin(&workspace.store().0)?;
    let mut folder = CaseFolder::of(workspace, puzzle, &mut changes)?;
    let store =
        |new: Result<_>| new.and_then(|(naming, case)| folder.add(&mut changes, &naming, case));
    let outcomes: Vec<Outcome> = new.into_iter().map(store).collect::<Result<_>>()?;

    let own = &puzzle.settings;
    let mut settings: Vec<Setting> = Vec::new();
    if own.checker.is_none() && own.compare != Some(Compare::Exact) {
        if folder.has_six_decimals && own.tolerance.is_none() {
            settings.push(Setting::tolerance(TOLERANCE));
        }
        match (order, own.compare) {
            (_, Some(Compare::Unordered | Compare::UnorderedDeep)) => {}
            (Order::Any, _) => settings.push(Setting::new("compare", "unordered")),
            (Order::AnyDeep, _) => settings.push(Setting::new("compare", "unordered-deep")),
            (Order::Fixed | Order::Partly, _) => {}
        }
    }
    if !settings.is_empty() {
        let mut manifest = Manifest::read(&puzzle.package.manifest_path)?;
        let table = manifest.table(&puzzle.table())?;
        settings.retain(|setting| table.get(setting.key).is_none());
        manifest.set(&puzzle.table(), &settings)?;
        manifest.save(&mut changes)?;
    }
    changes.apply(|| Ok(()))?;
    Ok(Imported { outcomes, settings })
}

/// Stores one case as `stem-N`, or finds it among those that the puzzle has.
pub fn store_case(
    workspace: &Workspace,
    puzzle: &Puzzle,
    stem: &str,
    new: NewCase,
) -> Result<Case> {
    let mut changes = Changes::begin(&workspace.store().0)?;
    let mut folder = CaseFolder::of(workspace, puzzle, &mut changes)?;
    let (Outcome::Stored { case, .. } | Outcome::Answered(case) | Outcome::Known(case)) =
        folder.add(&mut changes, &Naming::Numbered(stem.into()), new)?;
    changes.apply(|| Ok(()))?;
    Ok(case)
}

impl<'a> CaseFolder<'a> {
    pub fn new(dir: &'a Path, known: Vec<Case>, is_leetcode: bool) -> Result<Self> {
        let mut folder = Self {
            dir,
            is_leetcode,
            hasher: RandomState::new(),
            by_input: HashMap::new(),
            names: HashSet::new(),
            last_numbers: HashMap::new(),
            has_six_decimals: false,
        };
        for case in known {
            let of_file = |path: &Path| cases::read(path).map(|text| folder.fingerprint(&text));
            let (input, answer) =
                (of_file(&case.input)?, case.answer.as_deref().map(of_file).transpose()?);
            folder.names.insert(case.name.to_lowercase());
            folder.by_input.entry(input).or_default().push((case, answer));
        }
        Ok(folder)
    }

    fn of(workspace: &Workspace, puzzle: &'a Puzzle, changes: &mut Changes) -> Result<Self> {
        if !workspace.testdata().exists() {
            let mut root = Manifest::read(&workspace.root.join("Cargo.toml"))?;
            super::members::keep_out(&mut root, "testdata")?;
            root.save(changes)?;
        }
        let is_leetcode = puzzle.settings.facts().takes == Takes::ImplSolution;
        Self::new(&puzzle.testdata, puzzle.cases()?.cases, is_leetcode)
    }

    pub fn add(&mut self, changes: &mut Changes, naming: &Naming, new: NewCase) -> Result<Outcome> {
        let (input, answer) = (cases::normalise(new.input), new.answer.map(cases::normalise));
        // LeetCode's tolerance comes from the result's type.
        self.has_six_decimals |=
            !self.is_leetcode && answer.as_deref().is_some_and(paste::has_six_decimals);
        let (input_key, answer_key) =
            (self.fingerprint(&input), answer.as_deref().map(|text| self.fingerprint(text)));

        let mut contradicts: Option<String> = None;
        let may_skip = !matches!(naming, Naming::Chosen(_));
        let same_input = self.by_input.entry(input_key).or_default();
        let is_same = |known: &Option<Fingerprint>| answer_key.is_none() || *known == answer_key;
        if let Some((case, _)) = same_input.iter().find(|(_, known)| may_skip && is_same(known)) {
            return Ok(Outcome::Known(case.clone()));
        }
        for (case, known) in same_input.iter_mut().filter(|(_, known)| !is_same(known)) {
            if known.is_some() {
                contradicts = Some(case.name.clone());
            } else if may_skip && case.input.parent() == Some(self.dir) {
                let path = case.answer.insert(case.input.with_extension("out"));
                changes.create(path, answer.unwrap_or_default())?;
                *known = answer_key;
                return Ok(Outcome::Answered(case.clone()));
            }
        }

        let name = self.free_name(naming, answer.as_deref());
        let file = |extension: &str| self.dir.join(format!("{name}.{extension}"));
        let case = Case { input: file("in"), answer: answer.as_ref().map(|_| file("out")), name };
        // The answer first: without its input it is no case yet, and so never half of one.
        for (path, text) in case.answer.iter().zip(answer).chain([(&case.input, input)]) {
            changes.create(path, text)?;
        }
        self.by_input.entry(input_key).or_default().push((case.clone(), answer_key));
        Ok(Outcome::Stored { case, contradicts })
    }

    /// White space at the end never counts, nor on LeetCode how the values are laid out.
    fn fingerprint(&self, text: &[u8]) -> Fingerprint {
        let values =
            str::from_utf8(text).ok().filter(|_| self.is_leetcode).and_then(paste::bare_values);
        self.hasher.hash_one(values.as_ref().map_or(text, String::as_bytes).trim_ascii_end())
    }

    fn free_name(&mut self, naming: &Naming, answer: Option<&[u8]>) -> String {
        let (Naming::Numbered(stem) | Naming::Plain(stem) | Naming::Chosen(stem)) = naming;
        let mut is_free = |name: &str| {
            let file = |extension: &str| self.dir.join(format!("{name}.{extension}"));
            let is_absent = |extension: &str| file(extension).symlink_metadata().is_err();
            // An earlier try may have been killed between the two files.
            let has_same_answer =
                || answer.is_some_and(|text| files::has_content(&file("out"), text));
            self.names.insert(name.to_lowercase())
                && is_absent("in")
                && is_absent("ans")
                && (is_absent("out") || has_same_answer())
        };
        if !matches!(naming, Naming::Numbered(_)) && is_free(stem) {
            return stem.clone();
        }
        let number = self.last_numbers.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let name = format!("{stem}-{number}");
            if is_free(&name) {
                return name;
            }
        }
    }
}
