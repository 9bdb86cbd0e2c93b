//! Splits the author's program into the solution, which is pasted, and the rest, which is not.

mod proof;
#[cfg(test)]
mod tests;

use super::given::Given;
use super::problem::Problem;
use super::source::{self, Edits, Id, Kind, Outline, Reached, range};
use anyhow::Result;
use std::collections::BTreeSet;

#[derive(Debug)]
pub struct Form {
    /// The solution and what it needs, as the author wrote them.
    pub submission: String,
    /// What the site declares, and an empty `main`.
    pub surroundings: String,
    /// The rest of the author's code, in a module of its own, and a `main` that calls it.
    driver: String,
}

impl Form {
    /// A program that runs the `bundled` submission, with its libraries, under the author's `main`.
    /// The libraries that `main` uses are not in it, and must be linked.
    pub fn program(&self, bundled: &str) -> String {
        format!("{bundled}\n{}", self.driver)
    }
}

pub fn split(author: &str) -> Result<Form> {
    let text = source::normalise(author);
    let file = source::parse(&text)?;
    let outline = Outline::new(&text, &file)?;
    let problem = Problem::find(&outline)?;
    let given = Given::of(&outline, &problem);

    let main = outline.main();
    let is_left_out =
        |id: Id| Some(id) == main || given.covers(&outline, id) || is_for_common(&outline, id);
    let members = outline.functions(&problem.owner).map(|(id, _)| id);
    let roots = members.filter(|&id| !is_left_out(id) && !outline[id].is_test);
    let kept = outline.reach(roots, is_left_out);
    Ok(Form {
        submission: submission(&outline, &given, &kept)?,
        surroundings: format!("{}fn main() {{}}\n", given.declarations(&outline)),
        driver: proof::driver(&outline, &given, &kept)?,
    })
}

/// Whether the piece implements a trait of `common`. Those read and print, which is `main`'s work.
fn is_for_common(outline: &Outline, id: Id) -> bool {
    let Kind::TraitImpl { path: written } = &outline[id].kind else { return false };
    written[0] == "common" || outline.imports(&written[0]).any(|(_, path)| path[0] == "common")
}

fn submission(outline: &Outline, given: &Given, kept: &Reached) -> Result<String> {
    let mut edits = Edits::new(outline.text);
    edits.cut(outline, |id| kept.has(id));
    // The site puts lines of its own first.
    edits.remove_inner_attributes(outline);
    // Its declarations are in the crate's root, wherever the author's stand-ins were.
    for (prefix, _) in given.qualified_names(outline.text)? {
        edits.replace(prefix, "crate::");
    }
    let mut imports: BTreeSet<(Id, &str)> = BTreeSet::new();
    for id in outline.ids().filter(|&id| kept.has(id)) {
        let used = given.names().filter(|name| outline[id].mentions.has(name));
        imports.extend(used.filter_map(|name| Some((outline.modules(id).next()?, name))));
    }
    for (module, name) in imports {
        let indent = "    ".repeat(outline.modules(module).count() + 1);
        edits.insert(body_start(outline, module), format!("\n{indent}use crate::{name};"));
    }
    Ok(edits.apply())
}

/// After a module's brace and its inner attributes.
fn body_start(outline: &Outline, module: Id) -> usize {
    let attributes = outline[module].attributes.iter().map(|attribute| range(attribute).end);
    attributes
        .chain(outline.children(module).take(1).map(|id| outline[id].previous_end))
        .max()
        .unwrap_or(0)
}
