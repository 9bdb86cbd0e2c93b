//! Chooses the features of a puzzle's own package.
//!
//! A judge knows no features, so they are off. But a default feature may be all that brings in an
//! optional dependency, and that is wanted if the code names it. One that it does not name is not
//! built, so a crate can have many libraries at hand and wait for none of them.

use crate::cargo::{Package, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

type Features = BTreeMap<String, Vec<String>>;

/// The features that Cargo must switch on to build `target`.
pub fn needed(package: &Package, target: &Target) -> BTreeSet<String> {
    let mut needed: BTreeSet<String> = target.required_features.iter().cloned().collect();
    if package.features.contains_key("default") {
        needed.extend(for_named_crates(&package.features, &code(package, target)));
    }
    needed
}

/// The target's file, and all that may be its modules or its package's library.
fn code(package: &Package, target: &Target) -> String {
    let (src, root) = (package.dir().join("src"), &target.src_path);
    let bin = src.join("bin");
    let folders = [Some(&*src), root.parent().filter(|&dir| dir != package.dir())];
    let walk = |dir: &Path| WalkDir::new(dir).into_iter().filter_entry(|entry| entry.path() != bin);
    let files = folders.into_iter().flatten().flat_map(walk).flatten().map(DirEntry::into_path);
    let files: BTreeSet<PathBuf> = files.chain([root.clone()]).collect();
    let is_rust = |file: &&PathBuf| file.extension().is_some_and(|end| end == "rs");
    files.iter().filter(is_rust).flat_map(fs::read_to_string).collect()
}

/// For each optional dependency that `code` names, the smallest default feature that has it.
fn for_named_crates(features: &Features, code: &str) -> Vec<String> {
    let mut defaults: Vec<&str> = vec!["default"];
    let mut smallest: BTreeMap<&str, &str> = BTreeMap::new();
    let mut next: usize = 0;
    while let Some(&feature) = defaults.get(next) {
        for entry in &features[feature] {
            // `dep:name`, or `name/feature`, which switches an optional `name` on too.
            let name = entry.split('/').next().unwrap_or(entry);
            if let Some(dependency) = name.strip_prefix("dep:") {
                let best = smallest.entry(dependency).or_insert(feature);
                if features[feature].len() < features[*best].len() {
                    *best = feature;
                }
            } else if features.contains_key(name) && !defaults.contains(&name) {
                defaults.push(name);
            }
        }
        next += 1;
    }
    let words: BTreeSet<&str> =
        code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let named = smallest
        .into_iter()
        .filter(|(dependency, _)| words.contains(&*dependency.replace('-', "_")));
    named.map(|(_, feature)| feature.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_default_dependencies_that_the_code_names_are_switched_on() {
        let features: Features = serde_json::from_str(
            r#"{"default": ["rand", "fast", "local", "dep:num-bigint"], "rand": ["dep:rand"],
                "fast": ["dep:num-bigint"], "local": ["lib/debug"], "other": ["dep:regex"]}"#,
        )
        .unwrap();
        assert!(for_named_crates(&features, "use regex; lib::random()").is_empty());
        assert_eq!(for_named_crates(&features, "rand::f(num_bigint::g())"), ["fast", "rand"]);
    }
}
