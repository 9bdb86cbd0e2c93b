//! `new`: adds a puzzle that compiles at once.

use super::Status;
use crate::leetcode::starter;
use crate::report;
use crate::scaffold::{self, NewPuzzle, Program, PuzzleName, Setting, Url};
use crate::site::Site;
use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle's name, such as boj_1000
    name: String,
    /// The judge that it is for [default: the one in --url]
    #[arg(long)]
    site: Option<Site>,
    /// The problem's address
    #[arg(long)]
    url: Option<String>,
    /// LeetCode's starter code, a finished solution or a function's signature; `-` reads it from
    /// standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    signature: Option<String>,
}

pub fn run(Args { name, site, url, signature }: Args) -> Result<Status> {
    let name = PuzzleName::parse(&name)?;
    url.as_deref().map(Url::parse).transpose()?;
    let implied = url.as_deref().and_then(Site::of_url);
    let site = site.or(implied).or(signature.as_ref().map(|_| Site::Leetcode));
    let mut settings: Vec<Setting> =
        Vec::from_iter(url.as_ref().map(|url| Setting::new("url", url)));
    let mut notes: Vec<String> = Vec::new();
    let program = match signature {
        Some(text) => {
            let text = if text == "-" { pasted_starter()? } else { text };
            let starter = starter::puzzle(&text)?;
            settings.extend(starter.tolerance.map(Setting::tolerance));
            settings.extend(starter.is_unordered.then(|| Setting::new("compare", "unordered")));
            notes = starter.notes;
            Program::LeetCode(starter.source)
        }
        None => {
            if site == Some(Site::Leetcode) {
                notes.push(
                    "LeetCode takes an `impl Solution`, which --signature would have written"
                        .into(),
                );
            }
            Program::Plain { input_file: None, output_file: None }
        }
    };
    notes.push(format!("paste its statement into `{}`", report::command(["add", &name.package])));

    let workspace = scaffold::open_workspace()?;
    let header = url.iter().map(|url| report::escape(url.trim())).collect();
    let new = NewPuzzle { name, header, site, program, settings, samples: Vec::new() };
    report::result(workspace.relative(&scaffold::puzzle(&workspace, new)?.source).display());
    notes.iter().for_each(report::note);
    Ok(Status::Passed)
}

fn pasted_starter() -> Result<String> {
    String::from_utf8(super::add::pasted("the starter code")?)
        .context("the starter code is not UTF-8")
}
