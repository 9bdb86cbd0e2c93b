//! Fixes the author's code where it is valid, and yet would be refused as it stands.

use super::edition;
use super::trial::Trials;
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::load::without_imports;
use crate::bundle::syntax::visit;
use crate::bundle::tree::{Kind, Map, Meaning, Namespace, ROOT, Target, Tree};
use anyhow::Result;

/// The code in the bundle's edition and without unused imports, which may lead to what no judge could
/// compile. `None` if that changes nothing, or if the code has an error of its own.
pub fn fixed(tree: &mut Tree, trials: &Trials, author: &str) -> Result<Option<String>> {
    let migrated = edition::migrated(tree, trials, author)?;
    let fixed = without_imports(&migrated, &unused_imports(tree))?;
    if fixed == author {
        return Ok(None);
    }
    let own = tree.loader.crates[AUTHOR].target.edition;
    let as_written = trials.beside_libraries(tree, trials.unlinked, own, &[])?;
    Ok(as_written.failure().is_none().then_some(fixed))
}

/// The names that the author imports from a library and writes nowhere else. A trait is not among them,
/// since it is used without its name.
fn unused_imports(tree: &mut Tree) -> Vec<&'static str> {
    let mut counts: Map<&str, usize> = Map::default();
    visit(tree[ROOT].item.tokens, &mut |_, rest| {
        for word in rest[0].names() {
            *counts.entry(word).or_default() += 1;
        }
    });
    let mut imports = tree.family(ROOT);
    imports.retain(|&id| {
        let meanings = Namespace::ALL.map(|space| tree.imported(id, space)).concat();
        let needs_its_name = |one: &Meaning| {
            matches!(one.target, Target::Node(to) if tree[to].krate != AUTHOR
                && matches!(tree[to].kind, Kind::Module | Kind::Other | Kind::Type))
        };
        let is_named_once = tree[id].name() != "*" && counts.get(tree[id].name()) == Some(&1);
        is_named_once && !meanings.is_empty() && meanings.iter().all(needs_its_name)
    });
    imports.into_iter().map(|id| tree[id].name()).collect()
}
