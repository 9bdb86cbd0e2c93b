//! Tells by their names which files are inputs, and which answer goes with each.

use anyhow::{Result, bail};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
const ANSWER_WORDS: [&str; 7] =
    ["ans", "answer", "answers", "expected", "out", "output", "outputs"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    /// What the two names share. It may be empty.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// By the last telling word: `1.in`, `input1.txt`, `sum.in.1` and `in/1.txt` are inputs.
pub fn role(path: &Path) -> Option<Role> {
    let (folder, file) = last_two(path);
    runs(&file).rev().find_map(word_role).or(word_role(&folder))
}

/// The files among `paths`, and in the folders among them, that have a role. Then those in the
/// folders that have none.
pub fn list(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut listed, mut others): (Vec<PathBuf>, Vec<PathBuf>) = Default::default();
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for path in paths.iter().filter(|path| path.is_dir() || role(path).is_some()) {
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_visible) {
            let file = entry?.into_path();
            if !file.is_dir() {
                if role(&file).is_some() { &mut listed } else { &mut others }.push(file);
            }
        }
    }
    Ok((listed, others))
}

/// Pairs the files that have a role, in the order of the inputs.
pub fn pair(files: &[PathBuf]) -> Result<Vec<Pair>> {
    let with_role = |wanted: Role| files.iter().filter(move |file| role(file) == Some(wanted));
    let mut pairs: Vec<Pair> = Vec::new();
    let mut by_key: HashMap<(&Path, String), usize> = HashMap::new();
    for input in with_role(Role::Input) {
        let (folder, name) = key(input);
        by_key.insert((folder, name.clone()), pairs.len());
        pairs.push(Pair { name, input: input.clone(), answer: None });
    }
    for answer in with_role(Role::Answer) {
        let Some(&index) = by_key.get(&key(answer)) else {
            bail!("{} looks like an answer, and no input goes with it", answer.display())
        };
        if let Some(other) = pairs[index].answer.replace(answer.clone()) {
            bail!(
                "{} and {} are answers to one input: name only one",
                other.display(),
                answer.display()
            );
        }
    }
    Ok(pairs)
}

/// What is left of a path without its role.
fn key(path: &Path) -> (&Path, String) {
    let (folder, file) = last_two(path);
    let mut parts: Vec<&str> = runs(file.strip_suffix(".txt").unwrap_or(&file)).collect();
    if let Some(index) = parts.iter().rposition(|part| word_role(part).is_some()) {
        let is_separator = index > 0 && !parts[index - 1].contains(char::is_alphanumeric);
        parts.drain(index - usize::from(is_separator)..=index);
    }
    let levels = if word_role(&folder).is_some() { 2 } else { 1 };
    let name = parts.concat().trim_matches(['.', '_', '-', ' ']).to_owned();
    (path.ancestors().nth(levels).unwrap_or(path), name)
}

fn last_two(path: &Path) -> (String, String) {
    let mut names = path.iter().rev().map(|name| name.to_string_lossy().into_owned());
    let file = names.next().unwrap_or_default();
    (names.next().unwrap_or_default(), file)
}

/// `text` cut wherever letters, digits or other characters start.
fn runs(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let class = |byte: &u8| (byte.is_ascii_alphabetic() || !byte.is_ascii(), byte.is_ascii_digit());
    let runs = text.as_bytes().chunk_by(move |one, next| class(one) == class(next));
    runs.map(|run| str::from_utf8(run).expect("no run ends inside a character"))
}

fn word_role(word: &str) -> Option<Role> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_among(&INPUT_WORDS) {
        Some(Role::Input)
    } else {
        is_among(&ANSWER_WORDS).then_some(Role::Answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(files: &str) -> Result<Vec<String>> {
        let files: Vec<PathBuf> = files.split(' ').map(PathBuf::from).collect();
        let show = |Pair { name, input, answer }| {
            format!("{name}: {} {}", input.display(), answer.unwrap_or_default().display())
        };
        Ok(pair(&files)?.into_iter().map(show).collect())
    }

    #[test]
    fn files_pair_up_in_the_usual_layouts() {
        for (files, expected) in [
            ("1.in 2.in", &["1: 1.in ", "2: 2.in "][..]),
            ("1.ans 1.in README", &["1: 1.in 1.ans"]),
            ("in/a.txt out/a.txt", &["a: in/a.txt out/a.txt"]),
            ("input01.txt output01.txt", &["01: input01.txt output01.txt"]),
            ("sum.in.1 sum.out.1", &["sum.1: sum.in.1 sum.out.1"]),
            ("way-out.IN way-out.out", &["way-out: way-out.IN way-out.out"]),
            ("a/1.in b/1.in b/1.out", &["1: a/1.in ", "1: b/1.in b/1.out"]),
        ] {
            assert_eq!(paired(files).unwrap(), expected);
        }
        assert!(paired("1.in 2.out").is_err());
        assert!(paired("1.in 1.out 1.ans").is_err());
    }
}
