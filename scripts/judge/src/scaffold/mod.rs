//! Adds puzzles, cases and helpers to a workspace. Nothing here overwrites a solution or a case.

mod changes;
mod manifest;
mod signature;
mod url;

pub use url::Url;

use crate::report;
use crate::site::Site;
use crate::workspace::cases::{self, Case};
use crate::workspace::{Puzzle, Workspace};
use anyhow::{Context, Result, bail, ensure};
use changes::Changes;
use clap::ValueEnum;
use manifest::Manifest;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, value};

const LEETCODE_TOLERANCE: f64 = 1e-5;
const MOST_NAME_BYTES: usize = 64;
/// Names that Cargo, Rust or Windows keeps for itself, and the libraries that a puzzle uses.
const RESERVED: &str = "alloc aux build common con core crate deps examples incremental itertools \
    nul prn proconio self std super target test testdata";

#[derive(Default)]
pub struct NewPuzzle {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<Site>,
    pub signature: Option<String>,
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mb: Option<u32>,
    pub samples: Vec<NewCase>,
}

pub struct NewCase {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// How to name new cases. A name that is taken is passed over for `name-1`, `name-2` and so on.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    Plain(&'a str),
    Numbered(&'a str),
}

/// Returns the solution's file.
pub fn puzzle(workspace: &Workspace, new: NewPuzzle) -> Result<PathBuf> {
    let _turn = take_turn(workspace)?;
    let (dir, root) = (workspace.root.join(&new.name), workspace.root.join("Cargo.toml"));
    ensure_free(&new.name, workspace)?;
    let mut changes = Changes::default();
    create_testdata(workspace, &mut changes)?;
    let mut manifest = Manifest::read(&root)?;
    let common = workspace.members.iter().find(|member| member.is_our_common());
    let program = match (&new.signature, common) {
        (Some(_), None) => bail!(
            "--signature needs the `common` crate to read LeetCode's notation, \
             and this workspace has none"
        ),
        (Some(signature), Some(_)) => signature::program(signature)?,
        (None, Some(_)) => include_str!("../../templates/with_common.rs").into(),
        (None, None) => include_str!("../../templates/with_proconio.rs").into(),
    };
    let header: String = [new.title.as_ref().or(Some(&new.name)), new.url.as_ref()]
        .into_iter()
        .flatten()
        .map(|line| format!("//! {}\n", report::escape(line.trim())))
        .collect();

    let common = common.map(|common| Path::new("..").join(workspace.relative(common.dir())));
    changes.create(&dir.join("src/main.rs"), format!("{header}\n{program}"))?;
    changes.create(
        &dir.join("Cargo.toml"),
        package(&new, &manifest, common.as_deref())?.to_string(),
    )?;
    let testdata = workspace.testdata().join(&new.name);
    changes.create_folder(&testdata)?;
    store(&testdata, Naming::Numbered("sample"), new.samples, &mut changes)?;
    // A pattern in `members` may cover it already.
    let is_member = || {
        Workspace::load()
            .map(|workspace| workspace.members.iter().any(|member| member.name == new.name))
    };
    if !is_member().unwrap_or(false) {
        manifest.add_to("members", &new.name)?;
        changes.replace(&root, &manifest.text())?;
        ensure!(is_member()?, "Cargo does not take {} as a member of this workspace", new.name);
    }
    changes.keep();
    Ok(dir.join("src/main.rs"))
}

pub fn cases(
    workspace: &Workspace,
    puzzle: &Puzzle,
    naming: Naming,
    new: Vec<NewCase>,
) -> Result<Vec<Case>> {
    let mut changes = Changes::default();
    create_testdata(workspace, &mut changes)?;
    let stored = store(&puzzle.testdata, naming, new, &mut changes)?;
    changes.keep();
    Ok(stored)
}

pub fn case_name(name: &str) -> Result<String> {
    let is_portable = !name.starts_with('.')
        && !name.contains(|letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter));
    ensure!(
        is_portable && (1..=MOST_NAME_BYTES).contains(&name.len()),
        "it cannot be the name of a file on every system"
    );
    Ok(name.into())
}

/// Writes a stub for each of the generator and the brute force that the puzzle lacks.
pub fn helpers(puzzle: &Puzzle) -> Result<Vec<PathBuf>> {
    let stubs = [
        ("generator", &puzzle.settings.generator, include_str!("../../templates/generator.rs")),
        ("brute", &puzzle.settings.brute, include_str!("../../templates/brute.rs")),
    ];
    let (mut manifest, mut changes, mut files) =
        (Manifest::read(&puzzle.package.manifest_path)?, Changes::default(), Vec::new());
    for (role, _, stub) in stubs.into_iter().filter(|(_, helper, _)| helper.is_none()) {
        // Cargo puts the examples of all crates in one folder.
        let example = format!("{}_{role}", puzzle.name());
        let file = puzzle.package.dir().join("examples").join(format!("{example}.rs"));
        if !file.exists() {
            changes.create(&file, stub)?;
        }
        manifest.table(&["package", "metadata", "judge"])[role] = value(example);
        files.push(file);
    }
    changes.replace(&puzzle.package.manifest_path, &manifest.text())?;
    Workspace::load()?;
    changes.keep();
    Ok(files)
}

/// Under `members = ["*"]`, Cargo would take the new folder for a broken crate.
fn create_testdata(workspace: &Workspace, changes: &mut Changes) -> Result<()> {
    if !workspace.testdata().exists() {
        changes.create_folder(&workspace.testdata())?;
        if Workspace::load().is_err() {
            let root = workspace.root.join("Cargo.toml");
            let mut manifest = Manifest::read(&root)?;
            manifest.add_to("exclude", "testdata")?;
            changes.replace(&root, &manifest.text())?;
            Workspace::load()?;
        }
    }
    Ok(())
}

/// Two commands that both rewrote the root manifest at once would lose one of the members.
fn take_turn(workspace: &Workspace) -> Result<File> {
    let dir = workspace.store().0;
    let lock = fs::create_dir_all(&dir).and_then(|()| File::create(dir.join("lock")));
    lock.and_then(|file| file.lock().map(|()| file))
        .with_context(|| format!("cannot lock {}", dir.display()))
}

fn ensure_free(name: &str, workspace: &Workspace) -> Result<()> {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    ensure!(
        is_plain && name.len() <= MOST_NAME_BYTES,
        "`{name:.80}` cannot be a crate's name: use up to {MOST_NAME_BYTES} ASCII letters, \
         digits, `_` and `-`, starting with a letter, as in `boj_1000`"
    );
    // Some file systems ignore case, and Rust reads `-` as `_`.
    let key = |name: &str| name.to_lowercase().replace('-', "_");
    let binaries = workspace.members.iter().flat_map(|member| {
        member.targets_of("bin").map(|binary| &binary.name).chain([&member.name])
    });
    let is_taken = binaries.map(|name| key(name)).any(|taken| taken == key(name));
    ensure!(
        !is_taken && workspace.root.join(name).symlink_metadata().is_err(),
        "{name} exists already"
    );
    ensure!(
        RESERVED.split(' ').all(|reserved| reserved != key(name)),
        "the name `{name}` is reserved"
    );
    Ok(())
}

/// The new crate's manifest. `common` is the way to that crate.
fn package(new: &NewPuzzle, root: &Manifest, common: Option<&Path>) -> Result<DocumentMut> {
    let mut manifest: DocumentMut = include_str!("../../templates/manifest.toml").parse()?;
    manifest["package"]["name"] = value(&new.name);
    let site = new.site.and_then(|site| site.to_possible_value());
    let number = |number: Option<u32>| number.map(|number| value(i64::from(number)));
    let has_floats =
        new.signature.as_ref().is_some_and(|text| text.contains("f32") || text.contains("f64"));
    let settings = [
        ("site", site.map(|site| value(site.get_name()))),
        ("url", new.url.as_ref().map(value)),
        ("time-limit-ms", number(new.time_limit_ms)),
        ("memory-limit-mb", number(new.memory_limit_mb)),
        ("tolerance", has_floats.then(|| value(LEETCODE_TOLERANCE))),
    ];
    for (key, setting) in settings {
        manifest["package"]["metadata"]["judge"][key] = setting.unwrap_or(Item::None);
    }
    let path = common.map(|path| path.to_string_lossy().replace('\\', "/"));
    let libraries = [
        ("common", "path", path.as_deref()),
        ("itertools", "version", common.map(|_| "0.14")),
        ("proconio", "version", Some("0.5")),
    ];
    for (name, key, source) in libraries {
        let Some(source) = source else { continue };
        let (key, source) =
            if root.shares(name) { ("workspace", value(true)) } else { (key, value(source)) };
        manifest["dependencies"][name][key] = source;
    }
    Ok(manifest)
}

fn store(
    dir: &Path,
    naming: Naming,
    new: Vec<NewCase>,
    changes: &mut Changes,
) -> Result<Vec<Case>> {
    let (Naming::Plain(stem) | Naming::Numbered(stem)) = naming;
    let file = |name: &str, extension: &str| dir.join(format!("{name}.{extension}"));
    let plain = matches!(naming, Naming::Plain(_)).then(|| stem.to_owned());
    let names = plain.into_iter().chain((1..).map(|number: u64| format!("{stem}-{number}")));
    let free = names.filter(|name| {
        ["in", "out", "ans"].iter().all(|extension| !file(name, extension).exists())
    });
    let store = |(case, name): (NewCase, String)| {
        let stored = Case {
            input: file(&name, "in"),
            answer: case.answer.as_ref().map(|_| file(&name, "out")),
            name,
        };
        // The answer first, so that `--watch` never sees half a case.
        for (path, text) in
            stored.answer.iter().zip(case.answer).chain([(&stored.input, case.input)])
        {
            changes.create(path, cases::normalise(text))?;
        }
        Ok(stored)
    };
    new.into_iter().zip(free).map(store).collect()
}
