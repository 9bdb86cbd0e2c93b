//! `check --watch`: does it all again whenever a file that it depends on changes.
//!
//! It polls, which needs no support from the file system and sees through every way of saving.

use super::Status;
use crate::report;
use crate::workspace::Selection;
use crate::workspace::settings::Helper;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};
use walkdir::{DirEntry, WalkDir};

const POLL: Duration = Duration::from_millis(40);
/// A look at a group of files is followed by a pause this many times as long.
const REST_FACTOR: u32 = 200;

/// A file's size, and when it was modified and created. `None` if it is not there.
type Stamp = Option<(u64, Option<SystemTime>, Option<SystemTime>)>;

/// Files that are looked at together.
struct Group {
    stamps: BTreeMap<PathBuf, Stamp>,
    due: Instant,
}

/// `round` adds the files that the compiler read to its second argument. This returns only if the
/// first round cannot start. Later, a broken set-up may yet be fixed.
pub fn forever(
    select: impl Fn() -> Result<Vec<Result<Selection>>>,
    round: impl Fn(&[Result<Selection>], &mut BTreeSet<PathBuf>) -> Result<Status>,
) -> Result<Status> {
    let (mut selections, mut sources) = (select()?, BTreeSet::new());
    let mut obstacle: Option<anyhow::Error> = None;
    loop {
        // Taken before the round, so that a save during it starts another.
        let start = SystemTime::now();
        let [mut code, mut cases] = watched(&selections).map(Group::of);
        code.stamps.extend(Group::of(sources.clone()).stamps);
        if let Some(error) = obstacle.or_else(|| round(&selections, &mut sources).err()) {
            report::error(&error);
        }
        for source in &sources {
            let is_older =
                |(_, modified, _): &(u64, Option<SystemTime>, _)| *modified < Some(start);
            code.stamps.entry(source.clone()).or_insert_with(|| stamp(source).filter(is_older));
        }
        report::note("watching for changes; Ctrl-C stops");
        while !code.has_changed() && !cases.has_changed() {
            thread::sleep(POLL);
        }
        thread::sleep(POLL / 2); // An editor may save in several steps.
        report::note("");
        obstacle = select().map(|new| selections = new).err();
    }
}

/// The few paths that show an edit at once, and the case files, which may be many.
fn watched(selections: &[Result<Selection>]) -> [BTreeSet<PathBuf>; 2] {
    let [mut code, mut cases]: [BTreeSet<PathBuf>; 2] = Default::default();
    for Selection { workspace, binaries } in selections.iter().flatten() {
        code.extend(["Cargo.toml", ".cargo/config.toml"].map(|file| workspace.root.join(file)));
        let mut crates: BTreeSet<&Path> = BTreeSet::new();
        for binary in binaries {
            let (dir, libraries) = (binary.package.dir(), &binary.package.dependencies);
            crates.extend(
                libraries.iter().filter_map(|library| library.path.as_deref()).chain([dir]),
            );
            let Ok(puzzle) = workspace.open(binary) else { continue };
            for helper in [&puzzle.settings.checker, &puzzle.settings.interactor] {
                if let Some(Helper::Command(words)) = helper {
                    code.extend(
                        words.iter().map(|word| dir.join(word)).filter(|file| file.is_file()),
                    );
                }
            }
            // A folder's date changes when a file is added to it.
            code.extend(puzzle.case_places());
            cases.extend(
                puzzle
                    .case_places()
                    .iter()
                    .flat_map(WalkDir::new)
                    .flatten()
                    .map(DirEntry::into_path),
            );
        }
        // The compiler's list lacks the manifests, and a module's file that is yet to be written.
        let is_entered = |entry: &DirEntry| {
            let is_hidden =
                entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
            !is_hidden
                && entry.path() != workspace.target_dir
                && entry.path() != workspace.testdata()
        };
        for dir in crates {
            let is_code = |entry: &DirEntry| match entry.file_type().is_dir() {
                true => entry.path().starts_with(dir.join("src")),
                false => entry.path().extension().is_some_and(|end| end == "rs" || end == "toml"),
            };
            let entries = WalkDir::new(dir).into_iter().filter_entry(is_entered).flatten();
            code.extend(entries.filter(is_code).map(DirEntry::into_path));
        }
    }
    [code, cases]
}

impl Group {
    fn of(paths: BTreeSet<PathBuf>) -> Self {
        let stamps =
            paths.into_iter().map(|path| (stamp(&path), path)).map(|(stamp, path)| (path, stamp));
        Self { stamps: stamps.collect(), due: Instant::now() }
    }

    fn has_changed(&mut self) -> bool {
        let start = Instant::now();
        if start < self.due {
            return false;
        }
        let has_changed = self.stamps.iter().any(|(path, known)| stamp(path) != *known);
        self.due = start + start.elapsed() * REST_FACTOR;
        has_changed
    }
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok(), file.created().ok()))
}
