//! The comments that credit each inlined crate.

use crate::bundle::load::graph::Crate;
use std::fs;

/// A licence up to this size, such as MIT or BSD, asks to be quoted. Longer ones ask to be named.
const QUOTABLE: usize = 2500;
const LINE_LENGTH: usize = 100;

#[derive(Default)]
pub struct Notices {
    /// The terms quoted so far, with the crate that they stand under.
    quoted: Vec<(String, String)>,
}

impl Notices {
    pub fn of(&mut self, krate: &Crate) -> String {
        let package = &krate.package;
        let mut paragraphs: Vec<String> = vec![
            package
                .license
                .iter()
                .fold(krate.title(), |title, licence| format!("{title}, licence {licence}")),
        ];
        if let Some(text) = licence_file(krate) {
            let (holders, terms): (Vec<&str>, Vec<&str>) =
                text.lines().partition(|line| line.trim().starts_with("Copyright"));
            let terms = terms
                .iter()
                .flat_map(|line| line.split_whitespace())
                .collect::<Vec<&str>>()
                .join(" ");
            paragraphs.extend(holders.into_iter().map(String::from));
            match self.quoted.iter().find(|(quoted, _)| *quoted == terms) {
                Some((_, first)) => {
                    paragraphs.push(format!("The terms are those quoted for {first}."))
                }
                None => {
                    paragraphs.push(terms.clone());
                    self.quoted.push((terms, package.name.clone()));
                }
            }
        } else if let Some(header) = file_header(krate) {
            paragraphs.push(header);
        } else if package.source.is_some() && !package.authors.is_empty() {
            // Not for a local crate, whose author is the user.
            paragraphs.push(format!("By {}", package.authors.join(", ")));
        }
        paragraphs.iter().map(|paragraph| comment(paragraph)).collect()
    }
}

/// The shortest one, where the crate offers a choice.
fn licence_file(krate: &Crate) -> Option<String> {
    let files = fs::read_dir(krate.package.dir()).ok()?.flatten().filter(|file| {
        let name = file.file_name().to_string_lossy().to_uppercase();
        name.starts_with("LICEN") || name.starts_with("COPYING")
    });
    let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok());
    texts
        .filter(|text| text.len() <= QUOTABLE)
        .min_by_key(|text| (!text.contains("Copyright"), text.len(), text.clone()))
}

fn file_header(krate: &Crate) -> Option<String> {
    let source = fs::read_to_string(&krate.target.src_path).ok()?;
    let lines = source
        .lines()
        .map_while(|line| line.strip_prefix("//").filter(|text| !text.starts_with(['/', '!'])));
    Some(lines.collect::<Vec<&str>>().join(" ")).filter(|header| header.contains("Copyright"))
}

/// Splitting at all whitespace keeps any text inside the comment.
fn comment(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_LENGTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("// {word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
