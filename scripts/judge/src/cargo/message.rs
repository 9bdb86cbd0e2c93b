//! A line of `cargo build --message-format=json`.

use super::{Diagnostic, PackageId, Target};
use serde::Deserialize;
use std::path::PathBuf;

pub enum Message {
    Artifact(Artifact),
    BuildScript(BuildScript),
    Diagnostic(CompilerMessage),
    /// Cargo got as far as compiling.
    Finished,
}

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: PackageId,
    pub target: Target,
    pub features: Vec<String>,
    pub filenames: Vec<PathBuf>,
    pub profile: Profile,
}

#[derive(Deserialize)]
pub struct Profile {
    pub opt_level: String,
}

/// What a build script asked for.
#[derive(Clone, Deserialize)]
pub struct BuildScript {
    pub package_id: PackageId,
    pub cfgs: Vec<String>,
    pub env: Vec<(String, String)>,
    pub linked_libs: Vec<String>,
    pub out_dir: PathBuf,
}

#[derive(Deserialize)]
pub struct CompilerMessage {
    pub package_id: PackageId,
    pub message: Diagnostic,
}

#[derive(Deserialize)]
struct Header {
    reason: String,
}

impl Message {
    pub fn parse(line: &[u8]) -> Option<Self> {
        match &*serde_json::from_slice::<Header>(line).ok()?.reason {
            "compiler-artifact" => serde_json::from_slice(line).ok().map(Self::Artifact),
            "build-script-executed" => serde_json::from_slice(line).ok().map(Self::BuildScript),
            "compiler-message" => serde_json::from_slice(line).ok().map(Self::Diagnostic),
            "build-finished" => Some(Self::Finished),
            _ => None,
        }
    }
}
