//! `listen`: makes a puzzle of each problem that Competitive Companion sends.

use super::Status;
use crate::cargo::Package;
use crate::companion::{self, Problem};
use crate::report;
use crate::scaffold::{self, Naming, NewCase, NewPuzzle, Url};
use crate::workspace::{Workspace, cases};
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Args {
    /// One of the ports that the extension sends to
    #[arg(long, default_value_t = 10043)]
    port: u16,
}

pub fn run(args: Args) -> Result<Status> {
    Workspace::load()?;
    let (port, problems) = companion::listen(args.port)?;
    report::note(format!("listening for Competitive Companion on port {port}; Ctrl-C stops"));
    for problem in problems {
        if let Err(error) = problem.and_then(import) {
            report::error(&error);
        }
    }
    Ok(Status::Passed)
}

fn import(problem: Problem) -> Result<()> {
    let (workspace, url) = (Workspace::load()?, Url::parse(&problem.url)?);
    let is_interactive = problem.interactive == Some(true);
    // An interactive problem's samples are a dialogue, and no input for an interactor.
    let tests = problem.tests.into_iter().filter(|_| !is_interactive);
    let samples: Vec<NewCase> = tests
        .map(|test| NewCase { input: test.input.into(), answer: Some(test.output.into()) })
        .collect();
    let count = report::counted(samples.len(), "sample");

    let wanted = url.name();
    let is_same = |member: &&std::sync::Arc<Package>| match member.metadata["judge"]["url"].as_str()
    {
        Some(known) => Url::parse(known).is_ok_and(|known| known.identity() == url.identity()),
        None => member.name == wanted,
    };
    if let Some(known) = workspace.members.iter().find(is_same) {
        let (_, puzzle) = crate::workspace::one(Some(&known.name))?;
        if cases::list(&puzzle.testdata)?.cases.is_empty() {
            scaffold::cases(&workspace, &puzzle, Naming::Numbered("sample"), samples)?;
            report::result(format!("{} is here already, and now has {count}", known.name));
        } else {
            report::result(format!("{} is here already, and stays as it is", known.name));
        }
        return Ok(());
    }

    let mut names =
        [wanted.clone()].into_iter().chain((2..).map(|number: u32| format!("{wanted}_{number}")));
    let name =
        names.find(|name| !workspace.root.join(name).exists()).expect("there are always more");
    let limit =
        |limit: Option<f64>| limit.filter(|&limit| limit >= 1.0).map(|limit| limit.round() as u32);
    let title = format!("{:.200}", problem.name);
    let new = NewPuzzle {
        name: name.clone(),
        title: Some(title.clone()),
        site: url.site(),
        url: Some(problem.url.clone()),
        signature: None,
        time_limit_ms: limit(problem.time_limit),
        memory_limit_mb: limit(problem.memory_limit),
        samples,
    };
    let file = scaffold::puzzle(&workspace, new).with_context(|| format!("cannot add {name}"))?;
    report::result(format!(
        "{}  {}, {count}",
        workspace.relative(&file).display(),
        report::escape(title)
    ));
    if is_interactive {
        report::note(format!(
            "{name} is interactive: to be judged here, it needs an `interactor` and cases for that"
        ));
    }
    for file in [problem.input, problem.output].into_iter().filter_map(|stream| stream?.file_name) {
        report::note(format!(
            "{name} uses the file {file:.100} on its site, but standard input and output here"
        ));
    }
    Ok(())
}
