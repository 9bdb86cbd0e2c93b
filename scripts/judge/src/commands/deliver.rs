//! Where a bundle goes: a file or the clipboard.

use crate::os;
use crate::store::{self, Shelf};
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Notes that `text` is a bundle, so that a file which holds it may be replaced later.
pub fn remember(workspace: &Workspace, text: &str) -> Result<()> {
    store::create_empty(&record(workspace, text.as_bytes())).map(drop)
}

/// A slip of the shell's completion must not cost the user a file, so only a bundle is replaced.
pub fn ensure_replaceable(output: &Path, workspace: &Workspace) -> Result<()> {
    let Some(file) = output.canonicalize().ok().filter(|file| file.is_file()) else {
        return Ok(());
    };
    let is_in = |dir: &Path| dir.canonicalize().is_ok_and(|dir| file.starts_with(dir));
    // A solution that uses no library is its own bundle.
    let targets = workspace.members.iter().flat_map(|member| &member.targets);
    let is_source = targets.map(|target| &*target.src_path).any(|source| {
        is_in(source) || source.ancestors().take(3).any(|dir| dir.ends_with("src") && is_in(dir))
    });
    let content = fs::read(&file)?;
    let is_bundle = content.is_empty() || record(workspace, &content).exists();
    ensure!(
        is_in(&workspace.target_dir) || is_bundle && !is_source && !is_in(&workspace.testdata()),
        "{} is not a bundle from this workspace, and will not be overwritten: delete it, or name another file",
        output.display()
    );
    Ok(())
}

fn record(workspace: &Workspace, content: &[u8]) -> PathBuf {
    workspace.store().shelf(Shelf::Given).join(store::digest(content))
}

/// Through the system's own programs, since on Linux a clipboard's text lasts only as long as its
/// owner, and they stay behind to be that.
pub fn copy(text: &str) -> Result<()> {
    let mut failures = String::new();
    for words in os::CLIPBOARDS {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let status = command.spawn().and_then(|mut program| {
            let sent =
                program.stdin.take().expect("it is piped").write_all(&os::clipboard_bytes(text));
            program.wait().and_then(|status| sent.map(|()| status))
        });
        match status {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => failures += &format!("\n  {}: {status}; is there a display?", words[0]),
            Err(error) => failures += &format!("\n  {}: {error}", words[0]),
        }
    }
    bail!("cannot reach a clipboard, so use `-o FILE`:{failures}")
}
