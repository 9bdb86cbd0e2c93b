//! The root manifest: starts a workspace, and keeps its `members` in step with its folders.

use super::manifest::Manifest;
use crate::files;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail};
use glob::{MatchOptions, Pattern};
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

const ROOT_MANIFEST: &str = "[workspace]\nresolver = \"3\"\nmembers = [\n]\n";

/// The workspace around the current folder, which is started if there is none.
pub fn open_workspace() -> Result<Workspace> {
    let here = env::current_dir()?;
    let Some(root) = here.ancestors().find(|dir| dir.join("Cargo.toml").is_file()) else {
        start(&here)?;
        return Workspace::load();
    };
    Workspace::load()
        .or_else(|error| if fill_empty_patterns(root)? { Workspace::load() } else { Err(error) })
}

/// Makes a member of the crate in `dir`, a path from the root, unless a pattern does already.
pub fn add(root: &mut Manifest, dir: &str) -> Result<()> {
    if is_member(root, dir) { Ok(()) } else { root.add_to("members", dir) }
}

/// Under `members = ["*"]`, Cargo would take any new folder for a broken crate.
pub fn keep_out(root: &mut Manifest, dir: &str) -> Result<()> {
    if is_member(root, dir) { root.add_to("exclude", dir) } else { Ok(()) }
}

/// The way from one folder to another, as a manifest writes it.
pub fn way(from: &Path, to: &Path) -> String {
    let (from, to) = (without_dots(from), without_dots(to));
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return to.to_string_lossy().into_owned();
    }
    let up = from.iter().skip(shared).map(|_| "..".into());
    up.chain(to.iter().skip(shared).map(|name| name.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}

/// Resolves `.` and `..` without looking at the disk, as Cargo does.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

fn is_member(root: &Manifest, dir: &str) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let entries = |list: &'static str| root.list(list).map(|entry| without_dots(Path::new(entry)));
    let is_match = |entry: PathBuf| {
        Pattern::new(&entry.to_string_lossy())
            .is_ok_and(|pattern| pattern.matches_with(dir, options))
    };
    // `exclude` wins over a pattern, but not over the folder's own name.
    entries("members").any(|entry| entry == Path::new(dir))
        || entries("members").any(is_match)
            && !entries("exclude").any(|entry| Path::new(dir).starts_with(entry))
}

fn start(dir: &Path) -> Result<()> {
    // Every crate below a workspace's root must be its member, so one started here could break some.
    let mut entries = fs::read_dir(dir)?.flatten();
    let is_folder = |entry: &fs::DirEntry| {
        entry.path().is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    if let Some(folder) = entries.find(is_folder) {
        bail!(
            "there is no Cargo.toml in this folder or above it, and a workspace is started only \
             in an empty folder, but this one has `{}`",
            folder.file_name().display()
        );
    }
    if !dir.join(".gitignore").exists() {
        files::write(&dir.join(".gitignore"), "/target\n")?;
    }
    files::write(&dir.join("Cargo.toml"), ROOT_MANIFEST)
}

/// Cargo refuses `puzzles/*` while it matches nothing, and any file is enough of a match.
fn fill_empty_patterns(root: &Path) -> Result<bool> {
    let Ok(manifest) = Manifest::read(&root.join("Cargo.toml")) else { return Ok(false) };
    let mut has_filled = false;
    for dir in manifest.list("members").filter_map(|entry| entry.strip_suffix("/*")) {
        let is_empty =
            fs::read_dir(root.join(dir)).map_or(true, |mut entries| entries.next().is_none());
        if is_empty && Pattern::escape(dir) == dir {
            fs::create_dir_all(root.join(dir)).with_context(|| format!("cannot create {dir}"))?;
            files::write(&root.join(dir).join(".gitkeep"), "")?;
            has_filled = true;
        }
    }
    Ok(has_filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_listed_unless_a_pattern_covers_it() {
        for (lists, dir, is_covered) in [
            ("members = ['p/*']", "p/a", true),
            ("members = ['./p/abc*/']", "p/abc1", true),
            ("members = ['[ab]']", "a", true),
            ("members = ['*']", "p/a", false),
            ("members = ['p/*']", "a", false),
            ("members = ['p/*']\nexclude = ['p']", "p/a", false),
            ("members = ['p/a']\nexclude = ['p']", "p/a", true),
        ] {
            let root = Manifest::parse(Path::new(""), format!("[workspace]\n{lists}")).unwrap();
            assert_eq!(is_member(&root, dir), is_covered, "{lists}");
        }
    }

    #[test]
    fn the_way_goes_up_and_then_down() {
        assert_eq!(way(Path::new("/w/p/a"), Path::new("/w/t/../lib/x")), "../../lib/x");
        assert_eq!(way(Path::new("/w"), Path::new("/w/./p/a")), "p/a");
    }
}
