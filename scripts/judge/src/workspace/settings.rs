//! A puzzle's `[package.metadata.judge]` table.

use crate::run::Limits;
use crate::site::{ANY_SITE, Edition, Facts, Site};
use crate::size::Size;
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::num::NonZeroU32;
use std::time::Duration;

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
    pub compare: Compare,
    pub tolerance: Option<f64>,
    pub generator: Option<Helper>,
    pub brute: Option<Helper>,
    pub explainer: Option<Helper>,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    #[default]
    Lines,
    Tokens,
    Exact,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected the name of an example, or a command as a list of strings")]
pub enum Helper {
    Example(String),
    Command(Vec<String>),
}

impl Settings {
    pub fn parse(table: &serde_json::Value) -> Result<Self> {
        ensure!(table.is_object(), "expected a table");
        let settings: Self = serde_path_to_error::deserialize(table)?;
        // Cargo passes on `nan` and `inf` as null, which would read as no tolerance at all.
        let usable = settings.tolerance.is_some_and(|tolerance| tolerance >= 0.0);
        ensure!(
            usable || table.get("tolerance").is_none(),
            "tolerance: expected a finite number, 0 or more"
        );
        Ok(settings)
    }

    pub fn facts(&self) -> Facts {
        self.site.map_or(ANY_SITE, Site::facts)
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
