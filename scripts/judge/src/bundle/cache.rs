//! Remembers slow results in Cargo's target folder, by all that they depend on.

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::PathBuf;
use std::time::SystemTime;
use std::{env, fs};
use tempfile::{NamedTempFile, TempDir};

pub struct Cache {
    dir: PathBuf,
    /// Another build of the tool might work things out differently.
    tool: SystemTime,
    pub scratch: TempDir,
}

impl Cache {
    pub fn open(dir: PathBuf) -> Result<Self> {
        fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        Ok(Self {
            tool: env::current_exe()?.metadata()?.modified()?,
            scratch: TempDir::new_in(&dir)?,
            dir,
        })
    }

    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        key: impl Hash,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let path = self.dir.join(self.name(key));
        if let Some(known) =
            fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok())
        {
            return Ok(known);
        }
        let (value, file) = (compute()?, NamedTempFile::new_in(self.scratch.path())?);
        fs::write(&file, serde_json::to_vec(&value)?)?;
        file.persist(path)?;
        Ok(value)
    }

    fn name(&self, key: impl Hash) -> String {
        format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one((self.tool, key)))
    }
}
