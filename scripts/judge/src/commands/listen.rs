//! `listen`: makes a puzzle of each problem that Competitive Companion sends.

use super::Status;
use crate::companion::{self, Problem, Stream};
use crate::paste::Order;
use crate::report;
use crate::scaffold::{self, Naming, NewCase, NewPuzzle, Program, Setting, Url};
use crate::site::Site;
use crate::workspace::{Binary, Workspace};
use anyhow::{Context, Result};
use std::collections::HashMap;

/// For each batch and address, the first title that came with them.
type Titles = HashMap<(String, String), String>;

#[derive(clap::Args)]
pub struct Args {
    /// One of the ports that the extension sends to
    #[arg(long, default_value_t = 10043)]
    port: u16,
}

pub fn run(args: Args) -> Result<Status> {
    let (port, problems) = companion::listen(args.port)?;
    scaffold::open_workspace()?.layout()?;
    report::note(format!("listening for Competitive Companion on port {port}; Ctrl-C stops"));
    let mut titles = Titles::new();
    for problem in problems {
        if let Err(error) = problem.and_then(|problem| import(problem, &mut titles)) {
            report::error(&error);
        }
    }
    Ok(Status::Passed)
}

fn import(mut problem: Problem, titles: &mut Titles) -> Result<()> {
    // A page with several problems gives them all its address, and each needs one of its own.
    if let Some(own) = Url::parse(&problem.url)?.within_problem_set(&problem.name) {
        problem.url = own;
    } else if let Some(batch) = problem.batch.take() {
        let first = titles.entry((batch.id, problem.url.clone())).or_insert(problem.name.clone());
        if *first != problem.name {
            problem.url += &format!("#title={}", problem.name.replace(['/', ' '], "+"));
        }
    }
    let (workspace, url) = (scaffold::open_workspace()?, Url::parse(&problem.url)?);
    let is_interactive = problem.interactive == Some(true);
    // An interactive problem's samples are a dialogue, and no input for an interactor.
    let tests = problem.tests.drain(..).filter(|_| !is_interactive);
    let samples: Vec<NewCase> = tests
        .map(|test| NewCase { input: test.input.into(), answer: Some(test.output.into()) })
        .collect();

    let (identity, wanted) = (url.identity(), url.name());
    let is_same = |binary: &&Binary| match binary.url() {
        Some(known) => Url::parse(known).is_ok_and(|known| known.identity() == identity),
        None => binary.name == wanted,
    };
    match workspace.binaries.iter().find(is_same) {
        Some(known) => complete(&workspace, known, samples),
        None => create(&workspace, &problem, &wanted, samples),
    }
}

/// Gives its samples to a puzzle that has no cases.
fn complete(workspace: &Workspace, known: &Binary, samples: Vec<NewCase>) -> Result<()> {
    let (puzzle, name) = (workspace.open(known)?, &known.name);
    if samples.is_empty() || !puzzle.cases()?.cases.is_empty() {
        report::result(format!("{name} is here already, and stays as it is"));
        return Ok(());
    }
    let count = report::counted(samples.len(), "sample");
    let named = samples.into_iter().map(|sample| Ok((Naming::Numbered("sample".into()), sample)));
    let imported = scaffold::import(workspace, &puzzle, named, Order::Fixed)?;
    report::result(format!("{name} is here already, and now has {count}"));
    super::add::explain(name, &imported.settings);
    Ok(())
}

fn create(
    workspace: &Workspace,
    problem: &Problem,
    wanted: &str,
    samples: Vec<NewCase>,
) -> Result<()> {
    let name = scaffold::free_name(workspace, wanted, &problem.url)?;
    let package = name.package.clone();
    let mut settings: Vec<Setting> = vec![Setting::new("url", &problem.url)];
    for (key, limit) in
        [("time-limit-ms", problem.time_limit), ("memory-limit-mb", problem.memory_limit)]
    {
        let limit = limit.filter(|&limit| limit >= 1.0).map(|limit| limit.round() as u32);
        settings.extend(limit.map(|limit| Setting::new(key, i64::from(limit))));
    }

    let (program, summary) = if problem.interactive == Some(true) {
        let interactor = include_str!("../../templates/interactor.rs").into();
        (Program::Interactive { interactor }, "interactive".into())
    } else {
        let mut summary = report::counted(samples.len(), "sample");
        let mut file = |key: &'static str, stream: &Option<Stream>| {
            let name = stream.as_ref()?.file_name.clone().filter(|name| !name.is_empty())?;
            if scaffold::case_name(&name).is_err() {
                report::note(format!(
                    "{package} has no `{key}`: `{name:.100}` is no plain file name"
                ));
                return None;
            }
            let setting = Setting::new(key, &name);
            summary += &format!(", {setting}");
            settings.push(setting);
            Some(name)
        };
        let input_file = file("input-file", &problem.input);
        let output_file = file("output-file", &problem.output);
        (Program::Plain { input_file, output_file }, summary)
    };

    let title = report::escape(format!("{:.200}", problem.name.trim()));
    let header = vec![title.clone(), report::escape(problem.url.trim())];
    let new =
        NewPuzzle { name, header, site: Site::of_url(&problem.url), program, settings, samples };
    let created =
        scaffold::puzzle(workspace, new).with_context(|| format!("cannot add {package}"))?;
    report::result(format!(
        "{}  {title}, {summary}",
        workspace.relative(&created.source).display()
    ));
    super::add::explain(&package, &created.settings);
    if problem.interactive == Some(true) {
        report::note(format!(
            "to judge {package} here, fill in the interactor in its examples/, \
             and give that an input with `{}`",
            report::command(["add", &package])
        ));
    }
    Ok(())
}
