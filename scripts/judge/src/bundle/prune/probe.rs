//! Has the compiler check a selection of nodes, and turns what it says into nodes.

use super::Roots;
use crate::bundle::render::{Compact, Reader};
use crate::bundle::rustc::{Diagnostic, Options, Place, Rustc};
use crate::bundle::tree::{Kept, Kind, NodeId, Tree};
use anyhow::Result;
use std::collections::BTreeSet;

const DEAD: [&str; 4] = ["dead_code", "unused_imports", "unused_macros", "unused_macro_rules"];

pub struct Probe<'a> {
    tree: &'a Tree<'a>,
    roots: &'a Roots,
    rustc: &'a Rustc,
    options: Options,
}

#[derive(Default)]
pub struct Findings {
    pub dead: Vec<NodeId>,
    /// The other lints that library code sets off.
    pub lints: BTreeSet<String>,
    pub errors: Vec<Error>,
}

pub struct Error {
    pub node: Option<NodeId>,
    pub code: String,
    pub message: String,
}

impl<'a> Probe<'a> {
    pub fn new(tree: &'a Tree, roots: &'a Roots, rustc: &'a Rustc, mut options: Options) -> Self {
        options
            .flags
            .extend(["--cap-lints=warn", "-Aunused", "-Anonstandard_style"].map(String::from));
        options.flags.extend(DEAD.map(|lint| format!("-W{lint}")));
        Self { tree, roots, rustc, options }
    }

    pub fn ask(&self, kept: &Kept) -> Result<Findings> {
        // The compiler counts an item that is allowed to be dead as alive.
        let attribute = |id: NodeId| match (self.roots.used.contains(&id), self.tree[id].parent) {
            (true, None) => "#![allow(dead_code)]",
            (true, Some(_)) => "#[allow(dead_code)]",
            (false, None) if self.tree[id].unit != 0 => "#[warn(dead_code)]",
            (false, _) => "",
        };
        let mut code = Compact::new(self.tree, kept, Reader::Lints, &attribute);
        self.tree.roots.iter().for_each(|&root| code.node(root));
        let mut findings = Findings::default();
        for diagnostic in
            self.rustc.check(&format!("{}\n{}", code.text, self.roots.stand_in), &self.options)?
        {
            if diagnostic.is_error() {
                findings.errors.extend(errors(&diagnostic, &code, self.tree));
            } else {
                diagnostic.places().for_each(|place| {
                    _ = self.note(diagnostic.code(), place, &code, &mut findings)
                });
            }
        }
        Ok(findings)
    }

    fn note(
        &self,
        lint: &str,
        place: &Place,
        code: &Compact,
        findings: &mut Findings,
    ) -> Option<()> {
        let span = place.origin()?;
        let (id, before) = code.node_at(&span)?;
        let node = &self.tree[id];
        // It may be about a field, or about an item inside a function, and not about the node.
        let is_about_node = match node.kind {
            Kind::Use | Kind::Import(_) => true,
            Kind::Rule => before.is_empty(),
            // The lint overlooks that an `impl` is written on an alias.
            Kind::Call | Kind::Alias => false,
            _ => code.text[span].trim_start_matches("r#") == node.name && !before.contains('{'),
        };
        if !DEAD.contains(&lint) {
            findings.lints.extend((node.unit != 0 && !lint.is_empty()).then(|| lint.to_owned()));
        } else if is_about_node && !place.is_expanded() {
            findings.dead.push(id);
        }
        Some(())
    }
}

/// One for each place that the diagnostic points at, and at least one.
fn errors(diagnostic: &Diagnostic, code: &Compact, tree: &Tree) -> Vec<Error> {
    let mut nodes: Vec<Option<NodeId>> =
        diagnostic.places().map(|place| Some(code.node_at(&place.origin()?)?.0)).collect();
    nodes.resize(nodes.len().max(1), None);
    let error = |node: Option<NodeId>| {
        let place = node
            .map(|id| tree.path(id))
            .filter(|path| !path.is_empty())
            .map(|path| format!("in `{path}`: "));
        Error {
            node,
            code: diagnostic.code().into(),
            message: place.unwrap_or_default() + &diagnostic.message,
        }
    };
    nodes.into_iter().map(error).collect()
}
