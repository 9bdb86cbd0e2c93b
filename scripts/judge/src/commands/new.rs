//! `new`: adds a puzzle that compiles at once.

use super::Status;
use crate::report;
use crate::scaffold::{self, NewPuzzle, Url};
use crate::site::Site;
use crate::workspace::Workspace;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The crate's name, such as boj_1000
    name: String,
    /// The judge that it is for [default: the one in --url]
    #[arg(long)]
    site: Option<Site>,
    /// The problem's address
    #[arg(long)]
    url: Option<String>,
    /// LeetCode's function, to write `impl Solution` and a `main` for
    #[arg(long, value_name = "FN")]
    signature: Option<String>,
}

pub fn run(Args { name, site, url, signature }: Args) -> Result<Status> {
    let workspace = Workspace::load()?;
    let implied = url.as_deref().map(Url::parse).transpose()?.and_then(|url| url.site());
    let site = site.or(implied).or(signature.as_ref().map(|_| Site::Leetcode));
    let lacks_stub = site == Some(Site::Leetcode) && signature.is_none();
    let next = report::command(["add", &name]);
    let file = scaffold::puzzle(
        &workspace,
        NewPuzzle { name, site, url, signature, ..NewPuzzle::default() },
    )?;
    report::result(workspace.relative(&file).display());
    if lacks_stub {
        report::note("LeetCode takes an `impl Solution`, which --signature would have written");
    }
    report::note(format!("add its samples with `{next}`"));
    Ok(Status::Passed)
}
