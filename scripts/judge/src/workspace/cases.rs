//! The cases in a puzzle's `testdata` folder, and their text as a judge would hold it.

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Folder {
    /// In natural order: `2` before `10`.
    pub cases: Vec<Case>,
    /// Files that look meant as part of a case but are not, such as `1.in.txt` or a lone `1.out`.
    pub strays: Vec<PathBuf>,
}

pub fn list(dir: &Path) -> Result<Folder> {
    let mut folder = Folder::default();
    if !dir.exists() {
        return Ok(folder);
    }
    let (mut inputs, mut answers) = (BTreeMap::new(), BTreeMap::new());
    for entry in fs::read_dir(dir).with_context(|| format!("cannot list {}", dir.display()))? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let files = match extension.to_str() {
            _ if name.starts_with('.') => continue,
            Some("in") => &mut inputs,
            Some("out" | "ans") => &mut answers,
            _ => {
                let hides_extension = [".in", ".out", ".ans"].iter().any(|end| name.ends_with(end));
                if hides_extension || extension == "txt" || path.is_dir() {
                    folder.strays.push(path);
                }
                continue;
            }
        };
        if let Some(twin) = files.insert(name, path.clone())
            && read(&twin)? != read(&path)?
        {
            bail!("{} and {} disagree: keep one", twin.display(), path.display());
        }
    }
    for (name, input) in inputs {
        let answer = answers.remove(&name);
        folder.cases.push(Case { name, input, answer });
    }
    folder.cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    folder.strays.extend(answers.into_values());
    Ok(folder)
}

/// A case file's text, normalised.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(normalise(bytes))
}

/// Undoes what editors and shells add: UTF-16, a byte-order mark, `\r`, a missing last newline.
pub fn normalise(mut text: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&text) {
        // Not decoded, so that bytes which are not UTF-8 stay as they are.
        Some((encoding, mark)) if encoding == UTF_8 => drop(text.drain(..mark)),
        Some((encoding, _)) => text = encoding.decode(&text).0.into_owned().into_bytes(),
        None => {}
    }
    let (mut kept, mut from) = (0, 0);
    while let Some(run) = memchr::memchr(b'\r', &text[from..]) {
        text[from + run] = b'\n';
        let lone = usize::from(text.get(from + run + 1) != Some(&b'\n'));
        text.copy_within(from..from + run + lone, kept);
        (kept, from) = (kept + run + lone, from + run + 1);
    }
    text.drain(kept..from);
    if text.last().is_some_and(|&last| last != b'\n') {
        text.push(b'\n');
    }
    text
}

/// A file with the normalised text of `path`: itself as a rule, else a copy written to `spare`.
pub fn normalised<'a>(path: &'a Path, spare: &Path) -> Result<Cow<'a, Path>> {
    if is_normal(path).with_context(|| format!("cannot read {}", path.display()))? {
        return Ok(path.into());
    }
    fs::write(spare, read(path)?).with_context(|| format!("cannot write {}", spare.display()))?;
    Ok(spare.to_owned().into())
}

/// Streams, since loading a large case costs several times as much.
pub fn is_normal(path: &Path) -> io::Result<bool> {
    let mut file = open(path)?;
    if Encoding::for_bom(file.fill_buf()?).is_some() {
        return Ok(false);
    }
    let mut last = b'\n';
    while let piece @ &[.., end] = file.fill_buf()? {
        if memchr::memchr(b'\r', piece).is_some() {
            return Ok(false);
        }
        let length = piece.len();
        file.consume(length);
        last = end;
    }
    Ok(last == b'\n')
}

pub fn open(path: &Path) -> io::Result<BufReader<File>> {
    Ok(BufReader::with_capacity(1 << 16, File::open(path)?))
}
