//! Adds helpers, such as a generator, as examples of a puzzle's crate.

use super::manifest::{Manifest, Setting};
use crate::files::Changes;
use crate::workspace::{Puzzle, Workspace};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// `stubs` are keys of the settings, each with its source. A file that is there already stays.
pub fn helpers(
    workspace: &Workspace,
    puzzle: &Puzzle,
    stubs: &[(&'static str, String)],
) -> Result<Vec<PathBuf>> {
    let mut changes = Changes::begin(&workspace.store().0)?;
    let mut manifest = Manifest::read(&puzzle.package.manifest_path)?;
    let has_auto = manifest.get(&["package", "autoexamples"]).and_then(|item| item.as_bool());
    ensure!(
        has_auto != Some(false),
        "{} has `autoexamples = false`, so Cargo would not find the stubs",
        puzzle.package.name
    );
    let mut files: Vec<PathBuf> = Vec::new();
    for (key, source) in stubs {
        let (setting, file) = example(puzzle.name(), key);
        let file = puzzle.package.dir().join(file);
        if !file.exists() {
            changes.create(&file, source)?;
        }
        manifest.set(&puzzle.table(), &[setting])?;
        files.push(file);
    }
    manifest.save(&mut changes)?;
    changes.apply(|| Ok(()))?;
    Ok(files)
}

/// A helper's setting, and its file within the crate.
pub fn example(puzzle: &str, key: &'static str) -> (Setting, PathBuf) {
    // Cargo puts the examples of all crates in one folder, so their names must differ.
    let name = format!("{}_{key}", puzzle.replace(['/', '.', ' '], "_"));
    let file = Path::new("examples").join(format!("{name}.rs"));
    (Setting::new(key, name), file)
}
