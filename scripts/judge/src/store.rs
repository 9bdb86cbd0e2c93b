//! The tool's own files, in `target/judge`. They are named by content, so none ever changes.

use anyhow::{Context, Result};
use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::NamedTempFile;

/// What has not been used for this long is deleted.
const MOST_AGE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const VERSIONS_KEPT: usize = 3;

/// A folder of the store.
#[derive(Clone, Copy)]
pub enum Shelf {
    /// A folder for each way of compiling a crate, with a folder in it for each version of its code.
    Builds,
    /// rustc's incremental state, which takes several megabytes a program.
    Incremental,
    /// What the bundler remembers.
    Bundler,
    /// Bundles that the site's compiler, or clippy in its place, has passed.
    Checks,
    /// An empty file for each bundle that was given out, so that `bundle -o` knows one again.
    Given,
    /// Cases that another tool keeps in one file.
    Cases,
}

#[derive(Clone)]
pub struct Store(pub PathBuf);

/// While one is alive in any process, nothing is deleted. The last one to go deletes old files.
pub struct Lease {
    store: Store,
    lock: File,
}

impl Store {
    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.0.join(match shelf {
            Shelf::Builds => "builds",
            Shelf::Incremental => "incremental",
            Shelf::Bundler => "bundler",
            Shelf::Checks => "checks",
            Shelf::Given => "given",
            Shelf::Cases => "cases",
        })
    }

    pub fn lease(&self) -> Result<Lease> {
        let lock = create_empty(&self.0.join("lease"))?;
        lock.lock_shared().with_context(|| format!("cannot lock {}", self.0.display()))?;
        Ok(Lease { store: self.clone(), lock })
    }

    /// A file that holds `text`.
    pub fn case_file(&self, text: &str) -> Result<PathBuf> {
        let dir = self.shelf(Shelf::Cases);
        let path = dir.join(digest(text));
        let write = || -> io::Result<()> {
            fs::create_dir_all(&dir)?;
            let file = NamedTempFile::new_in(&dir)?;
            fs::write(&file, text)?;
            file.persist(&path)?;
            Ok(())
        };
        let touched = File::options().write(true).open(&path);
        (touched.and_then(|file| file.set_modified(SystemTime::now())).or_else(|_| write()))
            .with_context(|| format!("cannot write in {}", dir.display()))?;
        Ok(path)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.lock.unlock().is_err() || self.lock.try_lock().is_err() {
            return;
        }
        let trim = |shelf: Shelf, count: usize, age: Duration| {
            keep_newest(&self.store.shelf(shelf), count, age)
        };
        trim(Shelf::Incremental, 32, MOST_AGE);
        trim(Shelf::Bundler, 500, MOST_AGE);
        trim(Shelf::Checks, 50, MOST_AGE);
        trim(Shelf::Given, 2000, Duration::MAX);
        trim(Shelf::Cases, usize::MAX, MOST_AGE);
        for build in trim(Shelf::Builds, 10_000, MOST_AGE) {
            keep_newest(&build.join("versions"), VERSIONS_KEPT, MOST_AGE);
        }
    }
}

/// A name that depends on all of `content`.
pub fn digest(content: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(content))
}

/// Waits until no other command holds the lock at `path`, and holds it until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let file = create_empty(path)?;
    file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
    Ok(file)
}

/// Creates the file's folder too.
pub fn create_empty(path: &Path) -> Result<File> {
    let dir = path.parent().expect("a file lies in a folder");
    (fs::create_dir_all(dir).and_then(|()| File::create(path)))
        .with_context(|| format!("cannot write in {}", dir.display()))
}

/// Marks a folder as used now. Only a change to its entries does that on every system.
pub fn touch(dir: &Path) {
    let _ = NamedTempFile::new_in(dir);
}

/// Deletes all of a folder's entries but the `count` that were used last and within `age`. Returns those.
fn keep_newest(dir: &Path, count: usize, age: Duration) -> Vec<PathBuf> {
    let dated = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    let mut entries: Vec<(SystemTime, PathBuf)> = entries.filter_map(dated).collect();
    entries.sort_by_key(|(used, _)| Reverse(*used));
    let recent = entries.partition_point(|(used, _)| used.elapsed().unwrap_or_default() < age);
    for (_, path) in entries.drain(recent.min(count)..) {
        // Renamed first, so that an interruption leaves no half of a build under its name.
        let doomed = dir.join("doomed");
        let _ = fs::remove_dir_all(&doomed);
        let _ = fs::rename(path, &doomed);
        let _ = fs::remove_file(&doomed).or_else(|_| fs::remove_dir_all(&doomed));
    }
    entries.into_iter().map(|(_, path)| path).collect()
}
