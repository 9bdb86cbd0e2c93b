//! The cases in a puzzle's `testdata` folder, and their text as a judge would hold it.

use anyhow::{Context, Result, bail};
use encoding_rs::{Decoder, Encoding, UTF_8};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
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
pub fn normalise(text: Vec<u8>) -> Vec<u8> {
    let mut normal: Vec<u8> = Vec::with_capacity(text.len() + 1);
    copy_normalised(&text[..], &mut normal).expect("copying in memory cannot fail");
    normal
}

/// A file with the normalised text of `path`: itself as a rule, else a copy written to `spare`.
pub fn normalised<'a>(path: &'a Path, spare: &Path) -> Result<Cow<'a, Path>> {
    if is_normal(path).with_context(|| format!("cannot read {}", path.display()))? {
        return Ok(path.into());
    }
    let copy = || {
        let mut copy = BufWriter::with_capacity(1 << 16, File::create(spare)?);
        copy_normalised(open(path)?, &mut copy).and_then(|()| copy.flush())
    };
    copy().with_context(|| format!("cannot write {}", spare.display()))?;
    Ok(spare.to_owned().into())
}

fn copy_normalised(mut from: impl BufRead, to: &mut impl Write) -> io::Result<()> {
    let mut utf16: Option<Decoder> = None;
    match Encoding::for_bom(from.fill_buf()?) {
        // Not decoded, so that bytes which are not UTF-8 stay as they are.
        Some((encoding, mark)) if encoding == UTF_8 => from.consume(mark),
        Some((encoding, _)) => utf16 = Some(encoding.new_decoder()),
        None => {}
    }
    let (mut decoded, mut last) = (String::new(), b'\n');
    loop {
        let mut piece = from.fill_buf()?;
        let length = piece.len();
        if let Some(decoder) = &mut utf16 {
            decoded.clear();
            decoded.reserve(decoder.max_utf8_buffer_length(length).expect("it fits in memory"));
            let _all_of_it = decoder.decode_to_string(piece, &mut decoded, length == 0);
            piece = decoded.as_bytes();
        }
        while let [first, ..] = *piece {
            // Each `\r` is written as `\n`, so a `\n` after it is left out.
            let start = usize::from(last == b'\r' && first == b'\n');
            let end = memchr::memchr(b'\r', piece).map_or(piece.len(), |at| at + 1);
            last = piece[end - 1];
            if last == b'\r' {
                to.write_all(&piece[start..end - 1])?;
                to.write_all(b"\n")?;
            } else {
                to.write_all(&piece[start..end])?;
            }
            piece = &piece[end..];
        }
        if length == 0 {
            return if matches!(last, b'\n' | b'\r') { Ok(()) } else { to.write_all(b"\n") };
        }
        from.consume(length);
    }
}

fn is_normal(path: &Path) -> io::Result<bool> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_normalised_alike_in_pieces_of_any_size() {
        let text = "\u{feff}한\r\n\r\nb\r\r𝔸\n\rend";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [text.as_bytes(), &utf16] {
            for size in 3..=saved.len() {
                let mut normal = Vec::new();
                copy_normalised(BufReader::with_capacity(size, saved), &mut normal).unwrap();
                assert_eq!(str::from_utf8(&normal), Ok("한\n\nb\n\n𝔸\n\nend\n"), "{size}");
            }
        }
        assert_eq!([normalise(b"".into()), normalise(b"\xff\r".into())], [&b""[..], b"\xff\n"]);
    }
}
