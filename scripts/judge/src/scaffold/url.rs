//! What a problem's address tells: its site, and a name for it.

use crate::site::Site;
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const MOST_NAME_BYTES: usize = 48;
/// Parts of a path that tell no two problems apart.
const FILLER: [&str; 10] = [
    "challenges",
    "contest",
    "contests",
    "description",
    "gym",
    "problem",
    "problems",
    "problemset",
    "task",
    "tasks",
];

pub struct Url<'a> {
    host: String,
    path: &'a str,
    query: &'a str,
}

impl<'a> Url<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let rest =
            text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or_default();
        ensure!(
            !rest.is_empty(),
            "expected an address that starts with https:// or http://, found {text:.100}"
        );
        let rest = rest.split('#').next().unwrap_or_default();
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        Ok(Self { host: host.to_lowercase().trim_start_matches("www.").into(), path, query })
    }

    pub fn site(&self) -> Option<Site> {
        Site::value_variants()
            .iter()
            .copied()
            .find(|site| format!(".{}", self.host).ends_with(&format!(".{}", site.facts().host)))
    }

    /// The same for all the addresses of one problem, and different for different problems.
    pub fn name(&self) -> String {
        let mut parts: Vec<&str> = self
            .path
            .split('/')
            .filter(|part| !part.is_empty() && !FILLER.contains(part))
            .collect();
        let site = self.site();
        match site {
            // A task's own name has its contest in it.
            Some(Site::Atcoder) => drop(parts.drain(..parts.len().saturating_sub(1))),
            Some(_) => {}
            None => parts.extend(self.query.split(['&', '=']).filter(|part| !part.is_empty())),
        }
        let prefix = site.map_or(&*self.host, |site| site.facts().prefix);
        let full = [prefix]
            .into_iter()
            .chain(parts)
            .filter(|part| !part.is_empty())
            .collect::<Vec<&str>>()
            .join("_");
        let plain = |letter: char| {
            if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' }
        };
        let mut name: String = full.chars().map(plain).take(MOST_NAME_BYTES).collect();
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert(0, 'p');
        }
        if full.len() > MOST_NAME_BYTES || !full.is_ascii() {
            name += &format!(
                "_{:08x}",
                BuildHasherDefault::<DefaultHasher>::new().hash_one(&full) as u32
            );
        }
        name
    }
}
