//! Bundling, step 3: writes the file. The author's text comes first, as it was written.

mod compact;
mod locals;
mod notice;

pub use compact::{Compact, Reader};

use super::load::Unit;
use super::load::graph::Crate;
use super::prune::Pruned;
use super::syntax::{Attribute, comma_separated};
use super::tree::{NodeId, Tree};
use anyhow::{Context, Result};
use notice::Notices;

pub fn file(
    units: &[Unit],
    crates: &[Crate],
    tree: &Tree,
    pruned: &Pruned,
    readable: bool,
) -> Result<super::Bundle> {
    let mut text = format!("{}\n", units[0].source.trim());
    let mut parts = vec![(0, 1)];
    let mut notices = Notices::default();
    let libraries =
        units.iter().zip(&tree.roots).skip(1).filter(|&(_, &root)| pruned.kept.has(root));
    // Cargo keeps quiet about a library's lints too.
    let authors = Attribute::run(tree[tree.roots[0]].inner_attributes, true)
        .filter(|attribute| matches!(attribute.name(), "deny" | "warn"));
    let authors =
        authors.flat_map(|attribute| comma_separated(attribute.arguments())).filter_map(|lint| {
            match lint {
                [name] if name.text != "warnings" => Some(&name.text),
                _ => None,
            }
        });
    let lints = pruned
        .lints
        .iter()
        .chain(authors)
        .fold("warnings".to_owned(), |all, lint| all + "," + lint);
    let allow = format!("#[allow({lints})]");
    for (index, (unit, &root)) in libraries.enumerate() {
        if index == 0 {
            text += "\n// Below: the library code that this uses.\n";
        }
        let attribute = |id: NodeId| if id == root { allow.as_str() } else { "" };
        let mut code = Compact::new(
            tree,
            &pruned.kept,
            if readable { Reader::Formatter } else { Reader::Judge },
            &attribute,
        );
        code.node(root);
        let code = if readable {
            prettyplease::unparse(
                &syn::parse_file(&code.text).context("cannot format the library code")?,
            )
        } else {
            code.text + "\n"
        };
        parts.push((unit.id, text.lines().count() + 1));
        text.extend(["\n", &notices.of(&crates[unit.id]), &code]);
    }
    Ok(super::Bundle { text, parts })
}
