//! Finds the puzzles that the names on a command line mean.

use super::{Binary, Puzzle, Workspace};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Some of one workspace's binaries.
pub struct Selection {
    pub workspace: Workspace,
    pub binaries: Vec<Binary>,
}

/// A position in [`Workspace::binaries`].
type BinaryId = usize;

/// A workspace, with its binaries by all that they can be called.
struct Index {
    workspace: Workspace,
    /// Each under `PACKAGE`, `PACKAGE/STEM` and Cargo's name for it.
    by_name: HashMap<String, Vec<BinaryId>>,
    /// Each under its package's folder, its source file and its folder of cases.
    by_path: HashMap<PathBuf, Vec<BinaryId>>,
    chosen: BTreeSet<BinaryId>,
}

/// The puzzle of this name or, without a name, the one whose folder we are in.
pub fn one(name: Option<&str>) -> Result<(Workspace, Puzzle)> {
    let mut found = search(&Vec::from_iter(name.map(String::from)), true)?;
    ensure!(found.len() <= 1, "name one puzzle");
    let Some(index) = found.pop().and_then(Result::ok) else {
        bail!("name a puzzle, or run this inside a puzzle's folder");
    };
    let chosen: Vec<&Binary> =
        index.chosen.iter().map(|&id| &index.workspace.binaries[id]).collect();
    let is_one_package = chosen.iter().all(|binary| binary.package.id == chosen[0].package.id);
    let only =
        chosen.iter().find(|binary| chosen.len() == 1 || is_one_package && binary.is_default());
    let Some(binary) = only else { bail!("name one puzzle, such as `{}`", chosen[0].name) };
    let puzzle = index.workspace.open(binary)?;
    Ok((index.workspace, puzzle))
}

/// The puzzles of these names, packages and patterns or, without any, those of the folder that we
/// are in. Each contest may be a workspace of its own, and one that is broken leaves the others.
pub fn several(names: &[String]) -> Result<Vec<Result<Selection>>> {
    let select = |index: Index| {
        let all = &index.workspace.binaries;
        Selection {
            binaries: index.chosen.iter().map(|&id| all[id].clone()).collect(),
            workspace: index.workspace,
        }
    };
    Ok(search(names, false)?.into_iter().map(|index| index.map(select)).collect())
}

fn search(names: &[String], wants_one: bool) -> Result<Vec<Result<Index>>> {
    let here = env::current_dir()?.canonicalize()?;
    let is_inside = here.ancestors().any(|dir| dir.join("Cargo.toml").is_file());
    let mut indexes: BTreeMap<PathBuf, Result<Index>> = BTreeMap::new();
    let mut names: Vec<String> = names.iter().map(|name| tidy(name)).collect();
    if is_inside {
        let mut index = Index::new(Workspace::load()?);
        if names.is_empty() {
            index.choose_around(&here, wants_one);
        }
        names.retain(|name| !index.choose(name, &here));
        indexes.insert(PathBuf::new(), Ok(index));
    } else if names.is_empty() && !wants_one {
        ensure!(
            !package_folders("*").is_empty(),
            "there is no Cargo.toml in this folder, above it or one level below"
        );
        names.push("*".into());
    }
    for name in &names {
        let mut is_found = false;
        for folder in package_folders(name) {
            let index = indexes.entry(folder);
            let index = index.or_insert_with_key(|folder| {
                Workspace::around(folder)
                    .map(Index::new)
                    .with_context(|| folder.display().to_string())
            });
            is_found |= match index {
                Ok(index) => index.choose(name, &here),
                Err(error) if wants_one => bail!("{error:#}"),
                Err(_) => true,
            };
        }
        if !is_found {
            let known = indexes.values().flatten().flat_map(|index| &index.workspace.binaries);
            return Err(unknown("puzzle", name, known.map(|binary| &*binary.name)));
        }
    }
    let is_wanted =
        |index: &Result<Index>| !index.as_ref().is_ok_and(|index| index.chosen.is_empty());
    Ok(indexes.into_values().filter(is_wanted).collect())
}

/// Without what a shell's completion adds, as in `.\boj_1000\`.
fn tidy(name: &str) -> String {
    let name = name.replace('\\', "/");
    name.trim_end_matches('/').trim_start_matches("./").to_owned()
}

/// The packages that a path or a pattern leads into.
fn package_folders(name: &str) -> Vec<PathBuf> {
    let is_package = |dir: &PathBuf| dir.join("Cargo.toml").is_file();
    let first = name.split('/').next().unwrap_or_default();
    if !first.contains('*') {
        let above = Path::new(name).ancestors().filter(|dir| !dir.as_os_str().is_empty());
        return Vec::from_iter(above.map(Path::to_owned).find(is_package));
    }
    let entries = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.file_name());
    entries
        .filter(|entry| matches(first, &entry.to_string_lossy()))
        .map(PathBuf::from)
        .filter(is_package)
        .collect()
}

impl Index {
    fn new(workspace: Workspace) -> Self {
        let mut by_name: HashMap<String, Vec<BinaryId>> = HashMap::new();
        let mut by_path: HashMap<PathBuf, Vec<BinaryId>> = HashMap::new();
        let root = workspace.root.canonicalize().unwrap_or_default();
        for (id, binary) in workspace.binaries.iter().enumerate() {
            let package = &binary.package;
            for name in [package.name.clone(), format!("{}/{}", package.name, binary.stem)] {
                by_name.entry(name).or_default().push(id);
            }
            for path in [package.dir(), &binary.target.src_path, &binary.testdata] {
                by_path
                    .entry(root.join(path.strip_prefix(&workspace.root).unwrap_or(path)))
                    .or_default()
                    .push(id);
            }
        }
        for (id, binary) in workspace.binaries.iter().enumerate() {
            by_name.entry(binary.target.name.clone()).or_insert_with(|| vec![id]);
        }
        Self { workspace, by_name, by_path, chosen: BTreeSet::new() }
    }

    /// Adds the binaries that `name` means, and says whether there are any.
    fn choose(&mut self, name: &str, here: &Path) -> bool {
        let found: Vec<BinaryId> = if name.contains('*') {
            let is_match = |binary: &Binary| {
                matches(name, &binary.name) || matches(name, &binary.package.name)
            };
            self.puzzles().filter(|&id| is_match(&self.workspace.binaries[id])).collect()
        } else {
            self.narrow(self.named(name, here).unwrap_or_default())
        };
        self.chosen.extend(&found);
        !found.is_empty()
    }

    fn named(&self, name: &str, here: &Path) -> Option<Vec<BinaryId>> {
        // The last part stays as it is, since a source file may be a link.
        let path = here.join(name.replace('/', std::path::MAIN_SEPARATOR_STR));
        let (dir, last) = (path.parent().and_then(|dir| dir.canonicalize().ok()), path.file_name());
        let path: Option<PathBuf> =
            dir.zip(last).map(|(dir, last)| dir.join(last)).or(path.canonicalize().ok());
        // `a` inside a package's folder, or `FOLDER/a` outside it.
        let by_stem = || {
            let (path, all) = (path.as_ref()?, &self.workspace.binaries);
            let ids = path.ancestors().skip(1).find_map(|dir| self.by_path.get(dir))?;
            ids.iter().find(|&&id| path.ends_with(&all[id].stem)).map(|&id| vec![id])
        };
        by_stem().or_else(|| {
            self.by_name.get(name).or_else(|| self.by_path.get(path.as_ref()?)).cloned()
        })
    }

    /// Adds the puzzles of the package or the folder of cases that `here` is in, or else all.
    fn choose_around(&mut self, here: &Path, wants_one: bool) {
        let root = self.workspace.root.canonicalize().unwrap_or_default();
        // A root that several packages share stands for them all, even if it is one itself.
        let is_shared_root = here == root && self.workspace.members.len() > 1;
        let mut folders = here.ancestors().skip(usize::from(is_shared_root));
        let around = folders.find_map(|dir| self.by_path.get(dir));
        let has_puzzle =
            |ids: &&Vec<BinaryId>| ids.iter().any(|&id| self.workspace.binaries[id].is_puzzle());
        let found: Vec<BinaryId> = match around.filter(|ids| wants_one || has_puzzle(ids)) {
            Some(ids) => self.narrow(ids.clone()),
            None if wants_one => Vec::new(),
            None => self.puzzles().collect(),
        };
        self.chosen.extend(found);
    }

    /// A package means its puzzles or, if it has none, all its binaries.
    fn narrow(&self, ids: Vec<BinaryId>) -> Vec<BinaryId> {
        let puzzles: Vec<BinaryId> =
            ids.iter().copied().filter(|&id| self.workspace.binaries[id].is_puzzle()).collect();
        if puzzles.is_empty() { ids } else { puzzles }
    }

    /// The template has settings too, but only to hand them on.
    fn puzzles(&self) -> impl Iterator<Item = BinaryId> {
        let Workspace { root, binaries, .. } = &self.workspace;
        let template = self
            .workspace
            .layout()
            .ok()
            .and_then(|layout| layout.template)
            .map(|dir| root.join(dir));
        (0..binaries.len()).filter(move |&id| {
            binaries[id].is_puzzle() && Some(binaries[id].package.dir()) != template.as_deref()
        })
    }
}

/// Whether `name` fits `pattern`, in which `*` stands for any text.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    let after =
        |text| middle.split('*').try_fold(text, |text: &str, part| Some(text.split_once(part)?.1));
    between.and_then(after).is_some()
}

/// The error for a mistyped name, with the closest real one.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let scored = known.map(|known| (strsim::jaro_winkler(name, known), known));
    match scored.filter(|(score, _)| *score > 0.7).min_by(|a, b| b.0.total_cmp(&a.0)) {
        Some((_, closest)) => anyhow!("no {what} is named `{name}`; did you mean `{closest}`?"),
        None => anyhow!("no {what} is named `{name}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text() {
        for pattern in ["abc300/a", "*", "abc*", "*/a", "a*3*0/*a", "abc300/a*"] {
            assert!(matches(pattern, "abc300/a"), "{pattern}");
        }
        for pattern in ["abc300", "b*", "*/b", "abc300/a*a", "*0*3*"] {
            assert!(!matches(pattern, "abc300/a"), "{pattern}");
        }
    }
}
