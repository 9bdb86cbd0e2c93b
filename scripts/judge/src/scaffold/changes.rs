//! Changes to the user's files, which are all undone unless they all succeed.

use crate::os::Uninterrupted;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Dropping it before [`Changes::keep`] takes back what it did.
#[derive(Default)]
pub struct Changes {
    done: Vec<Undo>,
    _whole: Uninterrupted,
}

enum Undo {
    RemoveFile(PathBuf),
    RemoveFolder(PathBuf),
    Restore(PathBuf, Vec<u8>),
}

impl Changes {
    pub fn create_folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            path.parent().map(|parent| self.create_folder(parent)).transpose()?;
            fs::create_dir(path).with_context(|| format!("cannot create {}", path.display()))?;
            self.done.push(Undo::RemoveFolder(path.into()));
        }
        Ok(())
    }

    /// Fails if the file exists.
    pub fn create(&mut self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        let context = || format!("cannot create {}", path.display());
        path.parent().map(|parent| self.create_folder(parent)).transpose()?;
        let mut file = File::create_new(path).with_context(context)?;
        self.done.push(Undo::RemoveFile(path.into()));
        file.write_all(content.as_ref()).with_context(context)
    }

    pub fn replace(&mut self, path: &Path, content: &str) -> Result<()> {
        let context = || format!("cannot change {}", path.display());
        let old = fs::read(path).with_context(context)?;
        swap_in(path, content.as_bytes()).with_context(context)?;
        self.done.push(Undo::Restore(path.into(), old));
        Ok(())
    }

    pub fn keep(mut self) {
        self.done.clear();
    }
}

impl Drop for Changes {
    fn drop(&mut self) {
        for undo in self.done.drain(..).rev() {
            // The error that led here is the one to report.
            let _ = match undo {
                Undo::RemoveFile(path) => fs::remove_file(path),
                Undo::RemoveFolder(path) => fs::remove_dir(path),
                Undo::Restore(path, content) => swap_in(&path, &content),
            };
        }
    }
}

/// In one step, so that the file is never half written.
fn swap_in(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let mut file = NamedTempFile::new_in(path.parent().expect("a file lies in a folder"))?;
    file.write_all(content)?;
    file.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    file.persist(path)?;
    Ok(())
}
