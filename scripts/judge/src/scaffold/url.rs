//! What a problem's address tells: its site, and a name for it.

use crate::site::Site;
use anyhow::{Result, ensure};
use clap::ValueEnum;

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
    /// The query and the fragment.
    extras: &'a str,
}

impl<'a> Url<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let rest =
            text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or_default();
        ensure!(
            !rest.is_empty(),
            "expected an address that starts with https:// or http://, found {text:.100}"
        );
        let (rest, extras) = rest.split_once(['?', '#']).unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        Ok(Self { host: host.to_lowercase().trim_start_matches("www.").into(), path, extras })
    }

    pub fn site(&self) -> Option<Site> {
        Site::value_variants().iter().copied().find(|site| {
            format!(".{}", self.host).ends_with(&format!(".{}", site.facts().hosts[0]))
        })
    }

    /// The same for all the addresses of one problem, and different for different problems.
    pub fn identity(&self) -> String {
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
            None => parts.extend(
                self.extras.split(['&', '=', '#', '/']).filter(|part| !FILLER.contains(part)),
            ),
        }
        let prefix = site.map_or(&*self.host, |site| site.facts().prefix);
        let full = [prefix]
            .into_iter()
            .chain(parts)
            .filter(|part| !part.is_empty())
            .collect::<Vec<&str>>()
            .join("_");
        if site.is_some() { full.to_lowercase() } else { full }
    }

    /// For a crate. Different problems may get the same one.
    pub fn name(&self) -> String {
        let plain = |letter: char| {
            if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' }
        };
        let mut name: String = self.identity().chars().map(plain).take(MOST_NAME_BYTES).collect();
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert(0, 'p');
        }
        name
    }
}
