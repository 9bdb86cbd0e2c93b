//! Writes among the user's files, so that no full disk and no signal leaves half a file.
//!
//! Everything is first written somewhere else, and then renamed into place in one step.

use crate::store;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

/// Several changes that are made together, or not at all.
///
/// Nothing shows until [`Changes::apply`] renames them into place, in the order they were asked
/// for. A new folder appears with all its files at once. If the process is killed between two
/// renames, the same changes can be asked for again: a file that is there with the same content
/// is no obstacle.
pub struct Changes {
    staging: PathBuf,
    moves: Vec<Move>,
    /// For each new file or outermost new folder, its index in `moves`.
    created: HashMap<PathBuf, usize>,
    _lock: File,
}

struct Move {
    staged: PathBuf,
    target: PathBuf,
    /// A copy of the file that this replaces.
    backup: Option<PathBuf>,
}

/// Creates or replaces one file.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        let path = match path.canonicalize() {
            Ok(real) if real.is_file() => real,
            // A device, a pipe or a link to nothing has no content to lose, and must stay.
            _ if path.symlink_metadata().is_ok() => return fs::write(path, &content),
            _ => std::path::absolute(path)?,
        };
        let beside = hidden_folder_beside(&path)?;
        let staged = beside.path().join("new");
        stage(&staged, content.as_ref(), &path)?;
        fs::rename(staged, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

impl Changes {
    /// `own_dir` is the tool's folder. Waits for any other command that is changing files, so
    /// what is read from here on stays true.
    pub fn begin(own_dir: &Path) -> Result<Self> {
        let staging = own_dir.join("staging");
        let lock = store::lock(&own_dir.join("staging.lock"))?;
        let prepare = || -> io::Result<()> {
            if staging.exists() {
                fs::remove_dir_all(&staging)?;
            }
            fs::create_dir(&staging)
        };
        prepare().with_context(|| format!("cannot write in {}", own_dir.display()))?;
        Ok(Self { staging, moves: Vec::new(), created: HashMap::new(), _lock: lock })
    }

    pub fn create_folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            let staged = self.staged_path(path)?;
            fs::create_dir_all(staged)
                .with_context(|| format!("cannot create {}", path.display()))?;
        }
        Ok(())
    }

    /// Fails if the file exists with other content.
    pub fn create(&mut self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        if has_content(path, content.as_ref()) {
            return Ok(());
        }
        let staged = self.staged_path(path)?;
        fs::create_dir_all(staged.parent().expect("it lies in the staging folder"))
            .and_then(|()| fs::write(staged, content))
            .with_context(|| format!("cannot create {}", path.display()))
    }

    /// A link stays a link, and the file keeps its permissions.
    pub fn replace(&mut self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        let staged = self.staging.join(self.moves.len().to_string());
        let backup = staged.with_extension("old");
        let prepare = || -> io::Result<PathBuf> {
            stage(&staged, content.as_ref(), path)?;
            fs::copy(path, &backup)?;
            path.canonicalize()
        };
        let target = prepare().with_context(|| format!("cannot change {}", path.display()))?;
        self.moves.push(Move { staged, target, backup: Some(backup) });
        Ok(())
    }

    /// Puts all in place, and takes it back if that fails, or if `check` then does.
    pub fn apply(self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut done: usize = 0;
        let moved = self.moves.iter().try_for_each(|Move { staged, target, .. }| {
            rename(staged, target).with_context(|| format!("cannot write {}", target.display()))?;
            done += 1;
            Ok(())
        });
        moved.and_then(|()| check()).inspect_err(|_| {
            for Move { staged, target, backup } in self.moves[..done].iter().rev() {
                // The error that led here is the one to report.
                let _ = match backup {
                    Some(backup) => rename(backup, target),
                    None if target.is_dir() => {
                        fs::rename(target, staged).or_else(|_| fs::remove_dir_all(target))
                    }
                    None => fs::remove_file(target),
                };
            }
        })
    }

    /// Where to write `path` for now: inside the staged copy of its outermost missing folder.
    fn staged_path(&mut self, path: &Path) -> Result<PathBuf> {
        let is_missing = |path: &&Path| path.symlink_metadata().is_err();
        let Some(target) = path.ancestors().take_while(is_missing).last() else {
            bail!("cannot create {}: it exists already", path.display())
        };
        let parent = target.parent().context("a new file needs an absolute path")?;
        ensure!(
            parent.is_dir(),
            "cannot create {}: {} is no folder",
            path.display(),
            parent.display()
        );
        let index = *self.created.entry(target.to_owned()).or_insert_with(|| {
            let staged = self.staging.join(self.moves.len().to_string());
            self.moves.push(Move { staged, target: target.to_owned(), backup: None });
            self.moves.len() - 1
        });
        let mut staged = self.moves[index].staged.clone();
        staged.extend(path.strip_prefix(target)?);
        Ok(staged)
    }
}

impl Drop for Changes {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.staging);
    }
}

pub fn has_content(path: &Path, content: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == content.len() as u64)
        && fs::read(path).is_ok_and(|found| found == content)
}

/// Writes what is to take the place of `target`.
fn stage(staged: &Path, content: &[u8], target: &Path) -> io::Result<()> {
    let mut file = File::create(staged)?;
    io::Write::write_all(&mut file, content)?;
    if let Ok(old) = fs::metadata(target) {
        if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()
}

/// Cargo's target folder may be on another disk, and no rename crosses disks.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {}
        result => return result,
    }
    let beside = hidden_folder_beside(to)?;
    let copy = beside.path().join("new");
    for entry in WalkDir::new(from) {
        let (entry, mut path) = (entry?, copy.clone());
        path.extend(entry.path().components().skip(from.components().count()));
        if entry.file_type().is_dir() {
            fs::create_dir(path)?;
        } else {
            fs::copy(entry.path(), path)?;
        }
    }
    fs::rename(copy, to)
}

fn hidden_folder_beside(path: &Path) -> io::Result<TempDir> {
    TempDir::with_prefix_in(".judge-", path.parent().unwrap_or(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(root: &Path) -> Vec<String> {
        let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().flatten();
        let describe = |entry: walkdir::DirEntry| {
            let name =
                entry.path().strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            format!("{name}={}", fs::read_to_string(entry.path()).unwrap_or_default())
        };
        entries.map(describe).collect()
    }

    fn plan(own: &Path, root: &Path) -> Changes {
        let mut changes = Changes::begin(own).unwrap();
        changes.create(&root.join("a/b/one"), "1").unwrap();
        changes.create_folder(&root.join("a/empty")).unwrap();
        changes.create(&root.join("two"), "2").unwrap();
        changes.replace(&root.join("list"), "new").unwrap();
        changes
    }

    #[test]
    fn changes_are_made_together_or_not_at_all() {
        // Where there is one, this is another file system than the temporary folder's.
        let other_disk = TempDir::new_in("/dev/shm").ok();
        for own in other_disk.into_iter().chain([TempDir::new().unwrap()]) {
            let root = TempDir::new().unwrap();
            let (own, root) = (own.path(), root.path());
            fs::write(root.join("list"), "old").unwrap();

            let unapplied = plan(own, root);
            assert_eq!(listing(root), ["list=old"]);
            drop(unapplied);
            assert!(plan(own, root).apply(|| bail!("no")).is_err());
            assert_eq!(listing(root), ["list=old"]);

            // The second round is a retry.
            for _ in 0..2 {
                plan(own, root).apply(|| Ok(())).unwrap();
                assert_eq!(
                    listing(root),
                    ["a=", "a/b=", "a/b/one=1", "a/empty=", "list=new", "two=2"]
                );
            }
            let mut changes = Changes::begin(own).unwrap();
            assert!(changes.create(&root.join("two"), "other").is_err());
            assert!(changes.create(&root.join("two/below"), "").is_err());
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_link_and_its_mode() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let root = TempDir::new().unwrap();
        let (file, link) = (root.path().join("file"), root.path().join("link"));
        write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o750)).unwrap();
        symlink("file", &link).unwrap();
        write(&link, "new").unwrap();
        assert_eq!(listing(root.path()), ["file=new", "link=new"]);
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o750);

        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write(&file, "again").is_err());
        assert_eq!(listing(root.path()), ["file=new", "link=new"]);
    }
}
