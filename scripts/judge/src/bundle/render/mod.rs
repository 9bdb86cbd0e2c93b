//! Bundling, step 3: writes the file. The author's text comes first, as it was written.

mod notice;

use super::load::graph::{AUTHOR, CrateId};
use super::prune::Pruned;
use super::syntax::comma_separated;
use super::tree::{ROOT, Tree};
use super::write::Style;
use notice::Notices;

/// A readable file past this size is near the lowest limit of a judge, and is indented with tabs.
const MOST_WITH_SPACES: usize = 60 << 10;

#[derive(Default)]
pub struct Bundle {
    pub text: String,
    /// Each crate in the text, with its first line, counted from 1. The author's comes first.
    pub parts: Vec<(CrateId, usize)>,
    /// The author's code would have been refused as it was written.
    pub is_fixed: bool,
}

impl Bundle {
    /// The crate that a line of the text comes from.
    pub fn crate_at(&self, line: usize) -> CrateId {
        self.parts.iter().rfind(|&&(_, first)| first <= line).map_or(AUTHOR, |&(id, _)| id)
    }
}

pub fn file(author: &str, tree: &Tree, pruned: &Pruned, style: Style) -> Bundle {
    let bundle = in_style(author, tree, pruned, style);
    if style != Style::Compact && bundle.text.len() > MOST_WITH_SPACES {
        return in_style(author, tree, pruned, Style::Readable("\t"));
    }
    bundle
}

fn in_style(author: &str, tree: &Tree, pruned: &Pruned, style: Style) -> Bundle {
    let libraries = Vec::from_iter(pruned.layout.libraries(tree));

    let text = pruned.layout.root(tree, author.trim()) + "\n";
    let mut bundle = Bundle { text, parts: vec![(AUTHOR, 1)], is_fixed: false };
    if !libraries.is_empty() {
        bundle.text += "\n// Below: the library code that this uses.\n";
    }
    let (allow, mut notices) = (allow(tree, pruned), Notices::default());
    let gap = if style == Style::Compact { "" } else { "\n" };
    for (id, root) in libraries {
        let text = &pruned.layout.write(tree, root, style, false).text;
        bundle.parts.push((id, bundle.text.lines().count() + 1));
        bundle.text.extend(["\n", &notices.of(&tree.loader.crates[id]), &allow, gap, text]);
    }
    bundle
}

/// Cargo keeps quiet about a library's lints too.
fn allow(tree: &Tree, pruned: &Pruned) -> String {
    let authors = tree[ROOT]
        .inner_attributes()
        .filter(|attribute| matches!(attribute.name(), "deny" | "warn"));
    let authors =
        authors.flat_map(|attribute| comma_separated(attribute.arguments())).filter_map(|lint| {
            match lint {
                [name] if name.text != "warnings" => Some(name.text),
                _ => None,
            }
        });
    let lints: Vec<&str> = ["warnings"]
        .into_iter()
        .chain(pruned.lints.iter().map(String::as_str))
        .chain(authors)
        .collect();
    format!("#[allow({})]", lints.join(","))
}
