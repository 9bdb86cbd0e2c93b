//! The `metadata.judge` tables of a workspace, a package and a binary.

use crate::program::Limits;
use crate::site::{ANY_SITE, Compare, Edition, Facts, RustVersion, Site};
use crate::size::Size;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

/// The keys of one table, or of several with the later ones winning.
pub type Table = Map<String, Value>;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub site: Option<Site>,
    pub url: Option<String>,
    time_limit_ms: Option<NonZeroU32>,
    memory_limit_mb: Option<NonZeroU32>,
    output_limit_mb: Option<NonZeroU32>,
    stack_mb: Option<NonZeroU32>,
    source_limit_kb: Option<NonZeroU32>,
    pub edition: Option<Edition>,
    pub rust_version: Option<RustVersion>,
    pub provided: Vec<String>,
    pub compare: Option<Compare>,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<f64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub generator: Option<Helper>,
    pub brute: Option<Helper>,
    pub explainer: Option<Helper>,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
}

/// The keys that only the workspace's table has, as paths from its root.
#[derive(Default)]
pub struct Layout {
    /// A crate that new puzzles are copies of.
    pub template: Option<PathBuf>,
    /// Where new puzzles go.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected the name of an example, or a command as a list of strings")]
pub enum Helper {
    Example(String),
    Command(Vec<String>),
}

/// The keys of `value`, which may be absent, without those in `except`. Fails if one is wrong.
pub fn table(value: &Value, except: &[&str]) -> Result<Table> {
    if value.is_null() {
        return Ok(Table::new());
    }
    let entries = value.as_object().context("expected a table")?.iter();
    let own = entries.filter(|(key, _)| !except.contains(&key.as_str()));
    let table: Table = own.map(|(key, value)| (key.clone(), value.clone())).collect();
    Settings::parse(&table).map(|_| table)
}

impl Layout {
    pub const KEYS: [&str; 2] = ["template", "folder"];

    pub fn parse(table: &Value) -> Result<Self> {
        let [template, folder] = Self::KEYS.map(|key| {
            let path = |value: &Value| {
                value.as_str().map(PathBuf::from).with_context(|| format!("{key}: expected a path"))
            };
            table.get(key).map(path).transpose()
        });
        Ok(Self { template: template?, folder: folder? })
    }
}

impl Settings {
    pub fn parse(table: &Table) -> Result<Self> {
        let settings: Self = serde_path_to_error::deserialize(table)?;
        // Cargo passes on `nan` and `inf` as null, which would read as no tolerance at all.
        ensure!(
            settings.tolerance.is_some_and(|tolerance| (0.0..1.0).contains(&tolerance))
                || !table.contains_key("tolerance"),
            "tolerance: expected a number from 0 to below 1, such as 1e-6"
        );
        for (key, name) in
            [("input-file", &settings.input_file), ("output-file", &settings.output_file)]
        {
            let is_plain = |name: &String| {
                !name.contains(['/', '\\', ':']) && !["", ".", ".."].contains(&&**name)
            };
            ensure!(
                name.as_ref().is_none_or(is_plain),
                "{key}: expected a file's name, without a folder"
            );
        }
        Ok(settings)
    }

    pub fn facts(&self) -> Facts {
        self.site.map_or(ANY_SITE, Site::facts)
    }

    pub fn compare(&self) -> Compare {
        self.compare.unwrap_or(self.facts().compare)
    }

    pub fn limits(&self) -> Limits {
        let mb = |setting: Option<NonZeroU32>| setting.map(|mb| Size::mb(mb.get()));
        let memory = mb(self.memory_limit_mb).unwrap_or(Size::mb(512));
        Limits {
            time: Duration::from_millis(self.time_limit_ms.map_or(2000, NonZeroU32::get).into()),
            memory,
            output: mb(self.output_limit_mb).unwrap_or(Size::mb(64)),
            stack: mb(self.stack_mb).or(self.facts().stack).unwrap_or(memory),
        }
    }

    pub fn source_limit(&self) -> Option<Size> {
        self.source_limit_kb.map(|kb| Size::kb(kb.get())).or(self.facts().source_limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_wrong_setting_is_named() {
        for (value, part) in [
            (json!(5), "expected a table"),
            (json!({"time-limit": 5}), "unknown field `time-limit`"),
            (json!({"time-limit-ms": 0}), "time-limit-ms"),
            (json!({"memory-limit-mb": "1"}), "memory-limit-mb"),
            (json!({"site": "boj"}), "baekjoon"),
            (json!({"tolerance": null}), "tolerance"),
            (json!({"tolerance": -1.0}), "tolerance"),
            (json!({"tolerance": 1e6}), "such as 1e-6"),
            (json!({"checker": 1}), "the name of an example"),
            (json!({"rust-version": "new"}), "such as \"1.79\""),
            (json!({"output-file": "../x"}), "output-file: expected a file's name"),
        ] {
            let error = table(&value, &[]).unwrap_err().to_string();
            assert!(error.contains(part), "{value}: {error}");
        }
    }
}
