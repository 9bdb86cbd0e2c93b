//! Cargo's and rustc's JSON, as far as the tool reads it.

mod diagnostic;
mod message;
mod metadata;

pub use diagnostic::{Diagnostic, Place};
pub use message::{Artifact, BuildScript, Message};
pub use metadata::{Metadata, Package, PackageId, Target};

use std::env;
use std::path::Path;
use std::process::Command;

/// The Cargo that started the tool, if one did. `dir` decides its configuration and toolchain.
pub fn command(dir: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(dir);
    command
}
