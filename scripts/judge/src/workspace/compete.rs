//! Reads what cargo-compete has stored about a problem: its address, its limits and its samples.

use super::cases::{self, Case};
use super::settings::Table;
use crate::cargo::{Package, Target};
use crate::site::Site;
use crate::store::Store;
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use yaml_rust2::{Yaml, YamlLoader};

/// A file in `testcases/`.
#[derive(Clone)]
pub struct Suite {
    path: PathBuf,
    yaml: Yaml,
}

/// The binary's line under `[package.metadata.cargo-compete.bin]`.
pub fn entry<'a>(package: &'a Package, binary: &Target) -> Option<&'a Value> {
    package.metadata["cargo-compete"]["bin"].get(&binary.name)
}

pub fn suite_path(package: &Package, binary: &Target, stem: &str) -> PathBuf {
    let alias = entry(package, binary).and_then(|entry| entry["alias"].as_str());
    package.dir().join("testcases").join(format!("{}.yml", alias.unwrap_or(stem)))
}

/// The problem's address and site, as our settings.
pub fn address(entry: Option<&Value>) -> Table {
    let url = entry.and_then(|entry| entry["problem"].as_str());
    let site = url.and_then(Site::of_url).map(|site| ("site".into(), site.key().into()));
    url.map(|url| ("url".into(), url.into())).into_iter().chain(site).collect()
}

impl Suite {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &String::from_utf8_lossy(&cases::read(path)?))
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        let yaml = YamlLoader::load_from_str(text)?.pop().unwrap_or(Yaml::Null);
        Ok(Self { path: path.to_owned(), yaml })
    }

    pub fn is_interactive(&self) -> bool {
        self.yaml["type"].as_str() == Some("Interactive")
    }

    /// Its time limit and its comparison, as our settings. `Lines` is only its default.
    pub fn settings(&self) -> Result<Table> {
        let mut table = Table::new();
        if let Some(limit) = self.yaml["timelimit"].as_str() {
            let ms =
                milliseconds(limit).with_context(|| format!("timelimit: cannot read `{limit}`"))?;
            table.insert("time-limit-ms".into(), ms.into());
        }
        let compare = match self.yaml["match"].as_str() {
            Some("Exact") => Some("exact"),
            Some("SplitWhitespace") => Some("tokens"),
            _ => None,
        };
        table.extend(compare.map(|compare| ("compare".into(), compare.into())));
        let errors =
            ["relative_error", "absolute_error"].map(|key| &self.yaml["match"]["Float"][key]);
        let tolerance = errors.into_iter().filter_map(Yaml::as_f64).reduce(f64::max);
        table.extend(tolerance.map(|tolerance| ("tolerance".into(), tolerance.into())));
        Ok(table)
    }

    /// Those in the file are copied to the store, since a case is read from files.
    pub fn cases(&self, store: &Store) -> Result<Vec<Case>> {
        let list = |key: &str| self.yaml[key].as_vec().into_iter().flatten();
        let mut cases: Vec<Case> = Vec::new();
        for (index, case) in list("cases").enumerate() {
            let name = text(&case["name"]).unwrap_or_else(|| (index + 1).to_string());
            let Some(input) = text(&case["in"]) else {
                bail!("{}: the case {name} has no `in`", self.path.display());
            };
            let answer = text(&case["out"]).map(|answer| store.case_file(&answer)).transpose()?;
            cases.push(Case { name, input: store.case_file(&input)?, answer });
        }
        // Where `cargo compete download --full` puts the judge's own cases.
        for folder in list("extend").filter_map(|extension| extension["path"].as_str()) {
            let folder = self.path.with_file_name("").join(folder);
            for entry in fs::read_dir(folder.join("in")).into_iter().flatten() {
                let (input, file_name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
                if input.extension().is_none_or(|end| end != "txt") {
                    continue;
                }
                let name = input.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let answer = Some(folder.join("out").join(file_name)).filter(|file| file.exists());
                cases.push(Case { name, input, answer });
            }
        }
        Ok(cases)
    }
}

/// A value that a person has typed may lack its quotes.
fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// Of a text such as `2s 500ms`.
fn milliseconds(text: &str) -> Option<u32> {
    text.split_whitespace().try_fold(0_u32, |sum, part| {
        let (number, unit) = part.split_at(part.find(char::is_alphabetic)?);
        let units = [("ms", 1), ("s", 1000), ("m", 60_000)];
        let (_, factor) = units.into_iter().find(|(name, _)| *name == unit)?;
        sum.checked_add(number.parse::<u32>().ok()?.checked_mul(factor)?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_suite_gives_its_limit_and_its_comparison() {
        for (text, settings) in [
            ("timelimit: ~\nmatch: Lines", json!({})),
            (
                "timelimit: 2s 500ms\nmatch: Exact",
                json!({"time-limit-ms": 2500, "compare": "exact"}),
            ),
            (
                "match:\n  Float:\n    relative_error: ~\n    absolute_error: 1e-7",
                json!({"tolerance": 1e-7}),
            ),
        ] {
            let suite = Suite::parse(Path::new("a.yml"), text).unwrap();
            assert_eq!(Value::from(suite.settings().unwrap()), settings);
        }
        assert_eq!(milliseconds("2 fortnights"), None);
    }
}
