//! Catches the changes that Cargo misses.
//!
//! Cargo rebuilds only for a source that is newer than the build. An older file that is moved into
//! place, or another workspace that shares the target folder, would leave us judging the wrong
//! binary. So each binary gets a stamp with the content of its sources.

use super::log::Artifact;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

type Stamp = BTreeMap<PathBuf, u64>;

/// The hash of each source, since many binaries share the same ones.
#[derive(Default)]
pub struct Stamps(HashMap<PathBuf, u64>);

impl Stamps {
    /// The sources that may have changed without Cargo's noticing.
    pub fn unnoticed(&mut self, artifact: &Artifact) -> Vec<PathBuf> {
        let Some((file, new)) = self.current(artifact) else { return Vec::new() };
        let (old, stamped) = (read(&file), modified(&file));
        let is_unnoticed = |(source, hash): &(PathBuf, u64)| {
            old.get(source) != Some(hash) && (artifact.fresh || modified(source) <= stamped)
        };
        new.into_iter().filter(is_unnoticed).map(|(source, _)| source).collect()
    }

    pub fn record(&mut self, artifact: &Artifact) -> Result<()> {
        match self.current(artifact) {
            Some((file, new)) if new != read(&file) => {
                Ok(fs::write(file, serde_json::to_vec(&new)?)?)
            }
            _ => Ok(()),
        }
    }

    /// Where a binary's stamp is, and what it should say now.
    fn current(&mut self, artifact: &Artifact) -> Option<(PathBuf, Stamp)> {
        let binary = artifact.executable.as_ref()?;
        // Cargo lists the local sources here as a rule for `make`: `binary: one.rs two\ words.rs`.
        let rule = fs::read_to_string(binary.with_extension("d")).ok()?.replace("\\ ", "\0");
        let sources = rule
            .split_once(": ")?
            .1
            .split_whitespace()
            .map(|path| PathBuf::from(path.replace('\0', " ")));
        let hash = |source: &PathBuf| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one(fs::read(source).ok())
        };
        let stamp =
            sources.map(|source| (source.clone(), *self.0.entry(source).or_insert_with_key(hash)));
        Some((binary.with_extension("stamp"), stamp.collect()))
    }
}

fn read(file: &Path) -> Stamp {
    fs::read(file).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}
