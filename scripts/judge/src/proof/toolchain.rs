//! The compilers on this machine.

use crate::site::RustVersion;
use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Toolchain {
    /// The real program, which unlike rustup's stand-in is the same from any folder.
    pub rustc: PathBuf,
    /// What `rustc -vV` prints.
    identity: String,
}

impl Toolchain {
    /// The one that Cargo uses in `dir`.
    pub fn of_folder(dir: &Path) -> Result<Self> {
        let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        Self::at(ask(&rustc, &["--print=sysroot"], dir)?.trim_end().as_ref())
    }

    /// The one of this version, if rustup has installed it.
    pub fn of_version(version: RustVersion) -> Option<Self> {
        let list = ask("rustup".as_ref(), &["toolchain", "list"], ".".as_ref()).ok()?;
        let is_wanted = |name: &&str| {
            name.strip_prefix(&version.to_string()).is_some_and(|rest| rest.starts_with(['.', '-']))
        };
        let name = list.split_whitespace().rfind(is_wanted)?;
        let sysroot =
            ask("rustup".as_ref(), &["run", name, "rustc", "--print=sysroot"], ".".as_ref());
        Self::at(sysroot.ok()?.trim_end().as_ref()).ok()
    }

    fn at(sysroot: &Path) -> Result<Self> {
        let rustc = sysroot.join("bin/rustc").with_extension(env::consts::EXE_EXTENSION);
        Ok(Self { identity: ask(rustc.as_ref(), &["-vV"], sysroot)?, rustc })
    }

    /// A line of `rustc -vV`, such as `host` or `release`.
    pub fn fact(&self, name: &str) -> &str {
        let value =
            self.identity.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_default()
    }

    pub fn version(&self) -> Option<RustVersion> {
        self.fact("release").to_owned().try_into().ok()
    }

    pub fn clippy(&self) -> Option<PathBuf> {
        let name = format!("clippy-driver{}", env::consts::EXE_SUFFIX);
        Some(self.rustc.with_file_name(name)).filter(|program| program.exists())
    }
}

fn ask(program: &OsStr, args: &[&str], dir: &Path) -> Result<String> {
    let output = Command::new(program).args(args).current_dir(dir).output();
    let output = output.with_context(|| format!("cannot start {}", program.display()))?;
    ensure!(
        output.status.success(),
        "{} failed: {}",
        program.display(),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
