//! Names that work for a crate or a case on every system.

use anyhow::{Result, ensure};

const MOST_CHARACTERS: usize = 64;
/// File systems allow 255, and a number and an extension may follow.
const MOST_BYTES: usize = 200;
/// Names that Cargo or Rust keeps for itself, and the libraries that a puzzle uses.
const RESERVED: &str = "alloc build common core crate deps examples incremental itertools \
    proconio rand regex self std super target test testdata";

/// What a new puzzle is called.
#[derive(Debug, PartialEq, Eq)]
pub struct PuzzleName {
    pub folder: String,
    /// The same, unless that starts with a digit, which Cargo refuses.
    pub package: String,
}

impl PuzzleName {
    pub fn parse(typed: &str) -> Result<Self> {
        // As a shell completes a folder: `./name/` or `.\name\`.
        let name =
            ["./", ".\\"].iter().find_map(|start| typed.strip_prefix(start)).unwrap_or(typed);
        let name = name.trim_end_matches(['/', '\\']);
        let is_plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
        ensure!(
            is_plain && name.len() <= MOST_CHARACTERS,
            "`{name:.80}` cannot be a crate's name: use up to {MOST_CHARACTERS} ASCII letters, \
             digits, `_` and `-`, as in `boj_1000`"
        );
        let is_reserved = RESERVED.split(' ').any(|reserved| reserved == key(name));
        ensure!(!is_reserved && !is_windows_device(name), "the name `{name}` is reserved");
        let prefix = if name.starts_with(|first: char| first.is_ascii_digit()) { "p" } else { "" };
        Ok(Self { folder: name.to_owned(), package: format!("{prefix}{name}") })
    }
}

/// Names with one key clash: some file systems ignore case, and Rust reads `-` as `_`.
pub fn key(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

pub fn case_name(name: &str) -> Result<String> {
    let is_portable = !name.starts_with('.')
        && !name.contains(|letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter))
        && !is_windows_device(name);
    ensure!(
        is_portable && (1..=MOST_BYTES).contains(&name.len()),
        "it cannot be the name of a file on every system"
    );
    Ok(name.into())
}

/// Whatever its extension, a file of such a name is a device there.
fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(&*stem, "aux" | "con" | "nul" | "prn") || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_is_named_as_it_was_typed() {
        for (typed, folder, package) in [
            ("two-sum", "two-sum", "two-sum"),
            ("1-two-sum", "1-two-sum", "p1-two-sum"),
            (".\\boj_1000\\", "boj_1000", "boj_1000"),
            ("./1000/", "1000", "p1000"),
        ] {
            let expected = PuzzleName { folder: folder.into(), package: package.into() };
            assert_eq!(PuzzleName::parse(typed).unwrap(), expected);
        }
        for typed in ["", "../up", "a/b", "-x", "two sum", "Deps", "COM1", &"x".repeat(65)] {
            assert!(PuzzleName::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_case_may_be_named_in_any_script() {
        for name in ["예제 1", "ตัวอย่างที่หนึ่งของโจทย์ข้อนี้", "उदाहरण", "com10"]
        {
            assert_eq!(case_name(name).unwrap(), name);
        }
        for name in ["", ".hidden", "../up", "a:b", "nul.1", "a\n"] {
            assert!(case_name(name).is_err(), "{name}");
        }
    }
}
