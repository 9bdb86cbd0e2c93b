//! A puzzle: a binary target, with its settings and its cases.

use super::cases::{self, Case, Folder};
use super::compete::{self, Suite};
use super::settings::{self, Settings, Table};
use crate::cargo::{Package, Target};
use crate::store::Store;
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A binary target of the workspace. It is cheap to list, and is opened into a [`Puzzle`].
#[derive(Clone)]
pub struct Binary {
    /// `PACKAGE` for a package's only or default binary, else `PACKAGE/STEM`.
    pub name: String,
    /// Its file's name without `.rs`, as the `a` of `src/bin/a.rs`.
    pub stem: String,
    pub package: Arc<Package>,
    pub target: Target,
    /// Where its own cases are stored.
    pub testdata: PathBuf,
    has_siblings: bool,
    /// Whether the package's settings make a puzzle of it, and not only of another binary.
    is_meant_by_package: bool,
}

#[derive(Clone)]
pub struct Puzzle {
    name: String,
    pub package: Arc<Package>,
    pub binary: Target,
    pub settings: Settings,
    /// Where its own cases are stored.
    pub testdata: PathBuf,
    /// The STEM of `[package.metadata.judge.bin.STEM]`, if its package has other binaries.
    pub stem: Option<String>,
    /// Where online-judge-tools keeps its cases.
    oj_folder: Option<PathBuf>,
    suite_path: PathBuf,
    suite: Option<Suite>,
    store: Store,
}

impl Binary {
    pub fn all_of(package: &Arc<Package>, testdata: &Path) -> Vec<Self> {
        let targets: Vec<&Target> = package.targets_of("bin").collect();
        let default_name = package.default_run.as_ref().unwrap_or(&package.name);
        let is_default = |target: &Target| targets.len() == 1 || target.name == *default_name;
        let has_default = targets.iter().any(|target| is_default(target));
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for target in &targets {
            *uses.entry(file_stem(target)).or_default() += 1;
        }
        let binary = |target: &&Target| {
            let stem = if uses[file_stem(target)] == 1 { file_stem(target) } else { &target.name };
            let (mut name, mut testdata) = (package.name.clone(), testdata.join(&package.name));
            if !is_default(target) {
                name = format!("{name}/{stem}");
                testdata.push(stem);
            }
            Self {
                name,
                stem: stem.to_owned(),
                package: package.clone(),
                target: (*target).clone(),
                testdata,
                has_siblings: targets.len() > 1,
                is_meant_by_package: is_default(target) || !has_default,
            }
        };
        targets.iter().map(binary).collect()
    }

    pub fn is_default(&self) -> bool {
        self.name == self.package.name
    }

    /// The problem's address, without the cost of opening the puzzle.
    pub fn url(&self) -> Option<&str> {
        let table = &self.package.metadata["judge"];
        let of_compete = || compete::entry(&self.package, &self.target)?["problem"].as_str();
        let of_package = table["url"].as_str().filter(|_| self.is_meant_by_package);
        table["bin"][&self.stem]["url"].as_str().or(of_package).or_else(of_compete)
    }

    /// Whether it has settings or cases. The others may be tools, and are judged only by name.
    pub fn is_puzzle(&self) -> bool {
        let table = &self.package.metadata["judge"];
        let has_only_bins =
            table.as_object().is_some_and(|keys| keys.len() == 1 && keys.contains_key("bin"));
        // A default binary's folder may be there only to hold its siblings'.
        let has_testdata = || match self.has_siblings && self.is_default() {
            true => has_input(&self.testdata),
            false => self.testdata.is_dir(),
        };
        !table.is_null() && !has_only_bins && self.is_meant_by_package
            || !table["bin"][&self.stem].is_null()
            || compete::entry(&self.package, &self.target).is_some()
            || has_testdata()
            || self.oj_folder().is_some_and(|folder| has_input(&folder))
            || compete::suite_path(&self.package, &self.target, &self.stem).is_file()
    }

    /// `shared` is the workspace's settings. Errors show paths from `base`.
    pub(super) fn open(&self, shared: &Table, base: &Path, store: Store) -> Result<Puzzle> {
        let shown = |path: &Path| path.strip_prefix(base).unwrap_or(path).display().to_string();
        let mut table = shared.clone();
        table.extend(compete::address(compete::entry(&self.package, &self.target)));
        let suite_path = compete::suite_path(&self.package, &self.target, &self.stem);
        let mut suite: Option<Suite> = None;
        if suite_path.is_file() {
            let read = Suite::read(&suite_path).and_then(|read| suite.insert(read).settings());
            table.extend(read.with_context(|| shown(&suite_path))?);
        }
        let own: &Value = &self.package.metadata["judge"];
        let place = |rest: &str| {
            format!("{}: [package.metadata.judge{rest}]", shown(&self.package.manifest_path))
        };
        table.extend(settings::table(own, &["bin"]).with_context(|| place(""))?);
        let for_binary = settings::table(&own["bin"][&self.stem], &[]);
        table.extend(for_binary.with_context(|| place(&format!(".bin.{}", self.stem)))?);
        Ok(Puzzle {
            name: self.name.clone(),
            package: self.package.clone(),
            binary: self.target.clone(),
            settings: Settings::parse(&table).with_context(|| shown(&suite_path))?,
            testdata: self.testdata.clone(),
            stem: self.has_siblings.then(|| self.stem.clone()),
            oj_folder: self.oj_folder(),
            suite_path,
            suite,
            store,
        })
    }

    fn oj_folder(&self) -> Option<PathBuf> {
        self.is_default().then(|| self.package.dir().join("test"))
    }
}

impl Puzzle {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The manifest's table in which a setting for this puzzle alone belongs.
    pub fn table(&self) -> Vec<&str> {
        let binary = self.stem.iter().flat_map(|stem| ["bin", stem]);
        ["package", "metadata", "judge"].into_iter().chain(binary).collect()
    }

    pub fn is_interactive(&self) -> bool {
        self.settings.interactor.is_some() || self.suite.as_ref().is_some_and(Suite::is_interactive)
    }

    /// Its own cases, and those that other tools have stored for it.
    pub fn cases(&self) -> Result<Folder> {
        let mut all = cases::list(&self.testdata)?;
        if self.stem.is_some() {
            all.strays.retain(|stray| !stray.is_dir());
        }
        let of_oj = self.oj_folder.as_deref().filter(|folder| folder.is_dir()).map(cases::list);
        let of_oj: Vec<Case> = of_oj.transpose()?.unwrap_or_default().cases;
        let of_suite = self.suite.as_ref().map(|suite| suite.cases(&self.store)).transpose()?;
        let mut names: HashSet<String> = all.cases.iter().map(|case| case.name.clone()).collect();
        for (folder, cases) in [("test", of_oj), ("testcases", of_suite.unwrap_or_default())] {
            for mut case in cases {
                while !names.insert(case.name.clone()) {
                    case.name = format!("{folder}/{}", case.name);
                }
                all.cases.push(case);
            }
        }
        all.cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(all)
    }

    pub fn case(&self, name: &str) -> Result<Case> {
        let cases = self.cases()?.cases;
        let case = cases.iter().find(|case| case.name == name).cloned();
        case.ok_or_else(|| super::unknown("case", name, cases.iter().map(|case| &*case.name)))
    }

    /// The files and folders that its cases come from, whether they exist or not.
    pub fn case_places(&self) -> Vec<PathBuf> {
        let of_suite = [self.suite_path.clone(), self.suite_path.with_extension("")];
        [self.testdata.clone()].into_iter().chain(self.oj_folder.clone()).chain(of_suite).collect()
    }
}

/// A `main.rs` says nothing, so there Cargo's name for the target serves.
fn file_stem(target: &Target) -> &str {
    let stem = target.src_path.file_stem().and_then(|stem| stem.to_str());
    stem.filter(|&stem| stem != "main").unwrap_or(&target.name)
}

fn has_input(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("in")))
}
