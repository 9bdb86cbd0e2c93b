//! `check --watch`: does it all again whenever a file that it depends on changes.

use super::Status;
use crate::report;
use crate::workspace::Workspace;
use crate::workspace::settings::Helper;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};
use walkdir::{DirEntry, WalkDir};

/// Polling needs no support from the file system, and sees through every editor's way of saving.
const POLL: Duration = Duration::from_millis(150);

type Snapshot = BTreeSet<(PathBuf, u64, Option<SystemTime>)>;

/// Returns only if the first round cannot start. Later, a broken set-up may yet be mended.
pub fn forever(names: &[String], round: impl Fn(&Workspace) -> Result<Status>) -> Result<Status> {
    let mut workspace = Workspace::load()?;
    let mut roots = watched(&workspace, names)?;
    let mut seen = snapshot(&workspace, &roots);
    let mut outcome = round(&workspace);
    loop {
        if let Err(error) = outcome {
            report::error(&error);
        }
        report::note("watching for changes; Ctrl-C stops");
        while snapshot(&workspace, &roots) == seen {
            thread::sleep(POLL);
        }
        thread::sleep(POLL / 3); // An editor may save in several steps.
        let reloaded = Workspace::load().and_then(|new| Ok((watched(&new, names)?, new)));
        let reloaded = reloaded.map(|new| (roots, workspace) = new);
        // Taken before the round, so that a save during it starts another.
        seen = snapshot(&workspace, &roots);
        report::note("");
        outcome = reloaded.and_then(|()| round(&workspace));
    }
}

/// The root manifest, and each puzzle's folder, cases, helper scripts and local dependencies.
fn watched(workspace: &Workspace, names: &[String]) -> Result<BTreeSet<PathBuf>> {
    let puzzles = workspace.puzzles(names)?;
    let mut roots: BTreeSet<PathBuf> =
        puzzles.iter().map(|puzzle| puzzle.testdata.clone()).collect();
    roots.insert(workspace.root.join("Cargo.toml"));
    for puzzle in &puzzles {
        for helper in [&puzzle.settings.checker, &puzzle.settings.interactor] {
            if let Some(Helper::Command(words)) = helper {
                roots.extend(
                    words
                        .iter()
                        .map(|word| puzzle.package.dir().join(word))
                        .filter(|file| file.is_file()),
                );
            }
        }
    }
    let mut crates: Vec<PathBuf> =
        puzzles.iter().map(|puzzle| puzzle.package.dir().into()).collect();
    while let Some(dir) = crates.pop() {
        let member = workspace.members.iter().find(|member| member.dir() == dir);
        if roots.insert(dir) {
            crates.extend(
                member
                    .into_iter()
                    .flat_map(|member| &member.dependencies)
                    .filter_map(|dependency| dependency.path.clone()),
            );
        }
    }
    Ok(roots)
}

fn snapshot(workspace: &Workspace, roots: &BTreeSet<PathBuf>) -> Snapshot {
    let matters = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.')
                || name.ends_with('~')
                || entry.path() == workspace.target_dir)
    };
    let entries = roots
        .iter()
        .flat_map(|root| WalkDir::new(root).follow_links(true).into_iter().filter_entry(matters));
    // Not all files, since a solution may write a log beside its source.
    let testdata = workspace.testdata();
    let is_input = |entry: &DirEntry| {
        let is_source = entry.path().extension().is_some_and(|end| end == "rs" || end == "toml");
        is_source || entry.depth() == 0 || entry.path().starts_with(&testdata)
    };
    let stamp = |entry: DirEntry| {
        let file = entry.metadata().ok().filter(|entry| entry.is_file())?;
        Some((entry.into_path(), file.len(), file.modified().ok()))
    };
    entries.flatten().filter(is_input).filter_map(stamp).collect()
}
