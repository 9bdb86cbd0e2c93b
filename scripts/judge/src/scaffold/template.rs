//! A new puzzle's crate: a copy of the user's template, or the built-in one.

use super::manifest::Manifest;
use super::members;
use crate::cargo;
use crate::leetcode::starter;
use crate::site::{ANY_SITE, Edition, RustVersion, Site};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, Entry, InlineTable, Item, KeyMut, Value, value};
use walkdir::WalkDir;

const MAIN: &str = "src/main.rs";
const FIRST_WITH_2024: RustVersion = RustVersion(85);
/// What Cargo and git make, at the top of a template.
const NOT_COPIED: [&str; 4] = [".git", "Cargo.lock", "Cargo.toml", "target"];

/// What the new solution starts as.
pub enum Program {
    /// With the files that it reads and writes in place of the standard streams.
    Plain { input_file: Option<String>, output_file: Option<String> },
    /// With the source of its interactor's stub.
    Interactive { interactor: String },
    /// With its source.
    LeetCode(String),
}

pub struct Crate {
    dir: PathBuf,
    pub manifest: Manifest,
    /// All but the manifest, by their paths within the crate.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

/// Rewrites each `path` in a manifest that leads out of the crate, for the crate's new place.
struct Relocate<'a> {
    from: &'a Path,
    to: &'a Path,
}

impl Crate {
    pub fn built_in(
        workspace: &Workspace,
        root: &Manifest,
        dir: &Path,
        name: &str,
        site: Option<Site>,
        program: &Program,
    ) -> Result<Self> {
        let shared = workspace.settings()?;
        let facts = site.or(shared.site).map_or(ANY_SITE, Site::facts);
        // Cargo refuses to build a crate that asks for a newer Rust than it has.
        let rust = shared.rust_version.unwrap_or(facts.rust).min(installed_rust(&workspace.root)?);
        let newest = if rust < FIRST_WITH_2024 { Edition::E2021 } else { Edition::E2024 };
        let edition = facts.editions.last().map_or(newest, |&last| newest.min(last));

        let mut manifest =
            Manifest::parse(dir, include_str!("../../templates/manifest.toml").into())?;
        let package = manifest.table(&["package"])?;
        for (key, text) in
            [("name", name), ("edition", &edition.to_string()), ("rust-version", &rust.to_string())]
        {
            package.insert(key, value(text));
        }
        let files = BTreeMap::from([(MAIN.into(), source(program).into())]);
        let mut new = Self { dir: dir.to_owned(), manifest, files };
        if !matches!(program, Program::LeetCode(_)) {
            new.manifest.document.remove("features");
            new.add_common(workspace, root)?;
            for (name, version) in [("itertools", "0.14"), ("proconio", "0.5")] {
                let source = if root.shares(name) {
                    ("workspace", value(true))
                } else {
                    ("version", value(version))
                };
                new.manifest.document["dependencies"][name][source.0] = source.1;
            }
            // For `#[fastout]`.
            new.manifest.document["dependencies"]["proconio"]["features"] =
                value(Array::from_iter(["derive"]));
        }
        Ok(new)
    }

    pub fn copy(template: &Path, dir: &Path, name: &str) -> Result<Self> {
        let template = &members::without_dots(template);
        ensure!(!dir.starts_with(template), "new puzzles would lie inside it");
        let mut manifest = Manifest::read(&template.join("Cargo.toml"))?;
        let old_name = manifest.get(&["package", "name"]).and_then(Item::as_str);
        let old_name = old_name.context("its Cargo.toml names no package")?.to_owned();

        let mut files: BTreeMap<PathBuf, Vec<u8>> = BTreeMap::new();
        let is_copied = |entry: &walkdir::DirEntry| {
            entry.depth() != 1 || !NOT_COPIED.iter().any(|name| entry.file_name() == *name)
        };
        for entry in WalkDir::new(template).follow_links(true).into_iter().filter_entry(is_copied) {
            let path = entry?.into_path();
            if path.is_file() {
                files.insert(path.strip_prefix(template)?.to_owned(), fs::read(&path)?);
            }
        }

        Relocate { from: template, to: dir }.visit_document_mut(&mut manifest.document);
        // A template may be a workspace of its own, to keep it out of the user's.
        manifest.document.remove("workspace");
        let package = manifest.table(&["package"])?;
        package.remove("workspace");
        let rename = |item: Option<&mut Item>| {
            if let Some(item) = item.filter(|item| item.as_str() == Some(&old_name)) {
                *item = value(name);
            }
        };
        rename(package.get_mut("name"));
        rename(package.get_mut("default-run"));
        let binaries = manifest.document.get_mut("bin").and_then(Item::as_array_of_tables_mut);
        for binary in binaries.into_iter().flat_map(|binaries| binaries.iter_mut()) {
            rename(binary.get_mut("name"));
        }
        if files.contains_key(Path::new("src/lib.rs")) {
            // Its `main.rs` calls the library by this name.
            manifest.table(&["lib"])?.entry("name").or_insert(value(old_name.replace('-', "_")));
        }
        Ok(Self { dir: dir.to_owned(), manifest, files })
    }

    /// Makes `source` the solution, with the crates that it and LeetCode have.
    pub fn use_starter(
        &mut self,
        workspace: &Workspace,
        root: &Manifest,
        source: &str,
    ) -> Result<()> {
        if !self.add_common(workspace, root)? {
            bail!(
                "--signature needs the `common` crate that comes with this tool's source: add \
                 `common = {{ path = \"…/common\" }}`, or its `git` address, under \
                 [workspace.dependencies]"
            );
        }
        // Cargo and editors see these, and `check` builds one only when the solution names it.
        for (name, version) in starter::CRATES {
            let dependency = self.manifest.table(&["dependencies"])?.entry(name);
            if let Entry::Vacant(vacant) = dependency {
                let source = [("version", Value::from(version)), ("optional", true.into())];
                vacant.insert(value(InlineTable::from_iter(source)));
                let features = self.manifest.table(&["features"])?;
                let default = features.entry("default").or_insert(value(Array::new()));
                default.as_array_mut().context("the feature `default` is not a list")?.push(name);
            }
        }
        self.files.insert(MAIN.into(), source.into());
        Ok(())
    }

    /// Puts `lines` above the solution as a comment, and gives its file.
    pub fn add_header(&mut self, lines: &[String]) -> PathBuf {
        let Some(source) = self.files.get_mut(Path::new(MAIN)) else {
            let is_source = |path: &&PathBuf| path.extension().is_some_and(|end| end == "rs");
            return self.files.keys().find(is_source).cloned().unwrap_or_default();
        };
        if !lines.is_empty() {
            let end = if source.contains(&b'\r') { "\r\n" } else { "\n" };
            let header: String = lines.iter().map(|line| format!("//! {line}{end}")).collect();
            let rest = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
            *source = [header.as_bytes(), end.as_bytes(), rest].concat();
        }
        ["src", "main.rs"].iter().collect()
    }

    /// Tells whether the workspace has it.
    fn add_common(&mut self, workspace: &Workspace, root: &Manifest) -> Result<bool> {
        let member = workspace.members.iter().find(|member| member.name == "common");
        let (key, source) = match member {
            _ if self.manifest.get(&["dependencies", "common"]).is_some() => return Ok(true),
            Some(other) if !other.is_our_common() => return Ok(false),
            _ if root.shares("common") => ("workspace", value(true)),
            Some(member) => ("path", value(members::way(&self.dir, member.dir()))),
            None => return Ok(false),
        };
        self.manifest.table(&["dependencies"])?.entry("common").or_insert(Item::None)[key] = source;
        Ok(true)
    }
}

impl VisitMut for Relocate<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut, item: &mut Item) {
        match (key.get(), item.as_str().map(Path::new)) {
            ("metadata", _) => {}
            ("path" | "build", Some(path)) if path.is_relative() => {
                let target = members::without_dots(&self.from.join(path));
                if !target.starts_with(self.from) {
                    *item = value(members::way(self.to, &target));
                }
            }
            _ => visit_mut::visit_table_like_kv_mut(self, key, item),
        }
    }
}

fn source(program: &Program) -> String {
    let plain = include_str!("../../templates/main.rs");
    match program {
        Program::LeetCode(source) => source.clone(),
        // `input!` would wait for the end of the input, which comes only after the last question.
        Program::Interactive { .. } => {
            plain.replace("input;", "input_interactive;").replace("input!", "input_interactive!")
        }
        Program::Plain { input_file, output_file } => {
            let mut source = plain.to_owned();
            if let Some(name) = output_file {
                let write = format!(
                    "let mut out = BufWriter::new(File::create({name:?}).unwrap());\n    \
                     writeln!(out).unwrap();"
                );
                let imports = "input;\nuse std::fs::File;\nuse std::io::{BufWriter, Write};";
                source = source.replacen("input;", imports, 1).replace("println!();", &write);
            }
            if let Some(name) = input_file {
                let read = format!(
                    "let text = std::fs::read_to_string({name:?}).unwrap();\n    input! {{\n        \
                     from proconio::source::once::OnceSource::from(&*text),"
                );
                source = source.replacen("input! {", &read, 1);
            }
            source
        }
    }
}

fn installed_rust(dir: &Path) -> Result<RustVersion> {
    let output = cargo::command(dir).arg("--version").output().context("cannot start cargo")?;
    let text = String::from_utf8_lossy(&output.stdout);
    let version = text.split(' ').nth(1).unwrap_or_default().to_owned();
    RustVersion::try_from(version)
        .map_err(anyhow::Error::msg)
        .context("cannot read Cargo's version")
}
