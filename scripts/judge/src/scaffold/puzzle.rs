//! Adds a puzzle: its samples, its crate and its entry in `members`.

use super::cases::{CaseFolder, Naming, NewCase, TOLERANCE};
use super::manifest::{Manifest, Setting};
use super::name::{self, PuzzleName};
use super::template::{Crate, Program};
use super::{helpers, members};
use crate::files::{self, Changes};
use crate::site::Site;
use crate::workspace::{Workspace, cases};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct NewPuzzle {
    pub name: PuzzleName,
    /// Lines for the comment at the top of its source, each already escaped.
    pub header: Vec<String>,
    pub site: Option<Site>,
    pub program: Program,
    pub settings: Vec<Setting>,
    pub samples: Vec<NewCase>,
}

pub struct Created {
    /// The file to write the solution in.
    pub source: PathBuf,
    /// What its samples called for.
    pub settings: Vec<Setting>,
}

pub fn puzzle(workspace: &Workspace, new: NewPuzzle) -> Result<Created> {
    let NewPuzzle { name, header, site, program, mut settings, samples } = new;
    let dir = folder(workspace)?.join(&name.folder);
    let exists = || format!("{} exists already", name.folder);
    ensure!(!taken_names(workspace).contains(&name::key(&name.package)), exists());

    let mut changes = Changes::begin(&workspace.store().0)?;
    let mut root = Manifest::read(&workspace.root.join("Cargo.toml"))?;
    let way = members::way(&workspace.root, &dir);
    // Each step leaves a workspace that Cargo accepts: the entry in `members` comes last.
    let testdata = workspace.testdata().join(&name.package);
    let outer_folders = Path::new(&way).ancestors().skip(1).chain([Path::new("testdata")]);
    for outer in outer_folders.filter(|outer| !workspace.root.join(outer).exists()) {
        members::keep_out(&mut root, &outer.to_string_lossy())?;
    }
    members::keep_out(&mut root, &members::way(&workspace.root, &workspace.target_dir))?;
    root.save(&mut changes)?;

    changes.create_folder(&testdata)?;
    let mut folder = CaseFolder::new(&testdata, cases::list(&testdata)?.cases, false)?;
    for sample in samples {
        folder.add(&mut changes, &Naming::Numbered("sample".into()), sample)?;
    }

    let mut new = match workspace.layout()?.template {
        Some(template) => Crate::copy(&workspace.root.join(&template), &dir, &name.package)
            .with_context(|| format!("cannot copy the template {}", template.display()))?,
        None => Crate::built_in(workspace, &root, &dir, &name.package, site, &program)?,
    };
    let table = ["package", "metadata", "judge"];
    let has_tolerance = new.manifest.table(&table)?.contains_key("tolerance")
        || workspace.settings()?.tolerance.is_some();
    let mut implied: Vec<Setting> = Vec::new();
    if folder.has_six_decimals && !has_tolerance {
        implied.push(Setting::tolerance(TOLERANCE));
    }
    match &program {
        Program::LeetCode(source) => new.use_starter(workspace, &root, source)?,
        Program::Interactive { interactor } => {
            let (setting, file) = helpers::example(&name.package, "interactor");
            settings.push(setting);
            new.files.insert(file, interactor.clone().into());
        }
        Program::Plain { .. } => {}
    }
    settings.splice(..0, site.map(|site| Setting::new("site", site.key())));
    new.manifest.set(&table, &[settings, implied.clone()].concat())?;
    let source = new.add_header(&header);

    // Only an earlier try, killed before its last step, leaves this very manifest.
    let manifest = new.manifest.text();
    let is_retry = files::has_content(&dir.join("Cargo.toml"), manifest.as_bytes());
    ensure!(is_retry || dir.symlink_metadata().is_err(), exists());
    changes.create(&dir.join("Cargo.toml"), manifest)?;
    for (path, content) in &new.files {
        changes.create(&dir.join(path), content)?;
    }
    members::add(&mut root, &way)?;
    root.save(&mut changes)?;
    changes.apply(|| {
        let is_member = Workspace::around(&workspace.root)?
            .members
            .iter()
            .any(|member| member.name == name.package);
        ensure!(is_member, "Cargo does not take {way} as a member of this workspace");
        Ok(())
    })?;
    Ok(Created { source: dir.join(source), settings: implied })
}

/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that no other problem has.
pub fn free_name(workspace: &Workspace, wanted: &str, url: &str) -> Result<PuzzleName> {
    let (taken, folder) = (taken_names(workspace), folder(workspace)?);
    let is_free = |name: &PuzzleName| {
        let dir = folder.join(&name.folder);
        let is_retry = Manifest::read(&dir.join("Cargo.toml")).is_ok_and(|manifest| {
            manifest.get(&["package", "metadata", "judge", "url"]).and_then(|item| item.as_str())
                == Some(url)
        });
        !taken.contains(&name::key(&name.package)) && (is_retry || !dir.exists())
    };
    let numbered = (2..).map(|number: u32| format!("{wanted}_{number}"));
    let mut names = [wanted.to_owned()].into_iter().chain(numbered);
    Ok(names
        .find_map(|name| PuzzleName::parse(&name).ok().filter(is_free))
        .expect("there are always more"))
}

/// Where new puzzles go.
fn folder(workspace: &Workspace) -> Result<PathBuf> {
    let folder =
        members::without_dots(&workspace.root.join(workspace.layout()?.folder.unwrap_or_default()));
    ensure!(folder.starts_with(&workspace.root), "`folder` must lie within the workspace");
    Ok(folder)
}

fn taken_names(workspace: &Workspace) -> HashSet<String> {
    let packages = workspace.members.iter().map(|member| &member.name);
    let binaries = workspace.binaries.iter().map(|binary| &binary.target.name);
    packages.chain(binaries).map(|name| name::key(name)).collect()
}
