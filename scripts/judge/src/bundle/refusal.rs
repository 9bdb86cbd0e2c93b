//! What cannot go into a single file, and how to tell the user so.

use super::load::Unit;
use super::load::graph::{Crate, Role};
use super::prune::Pruned;
use super::syntax::{Item, Token, lex, peek, visit};
use super::tree::{Kept, Node, NodeId, Tree};
use crate::site::Edition;
use std::collections::BTreeSet;
use std::{fmt, fs};

const MARK: &str = "/*refused: ";
const SCRIPT: &str = "needs its build script, which a judge would not run";

/// Why a puzzle cannot be bundled, as opposed to a fault in the set-up.
#[derive(Debug)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// A comment that marks its place as one that the bundle must not need. Being a comment, it stays
/// at that place through all later edits. `reason` goes on from the crate's name.
pub fn mark(reason: &str) -> String {
    format!(" {MARK}{} */", reason.replace("*/", "* /").replace("/*", "/ *"))
}

/// Fails if the kept code would not work on a judge.
pub fn check(
    units: &[Unit],
    crates: &[Crate],
    tree: &Tree,
    pruned: &Pruned,
    is_windows: bool,
    edition: Edition,
) -> Result<(), Refusal> {
    let errors = pruned.errors.iter().take(10).fold(String::new(), |all, error| all + "\n" + error);
    let broken = || {
        (!errors.is_empty())
            .then(|| format!("it does not compile as one file of edition {edition}:{errors}"))
    };
    let unportable = || {
        let path = is_windows.then(|| unix_only(tree, &pruned.kept))??;
        Some(format!("it uses `{path}`, and the judge runs on Windows"))
    };
    // A known reason says more than the errors that it causes.
    known_reason(units, crates, tree, &pruned.kept)
        .or_else(unportable)
        .or_else(broken)
        .map_or(Ok(()), |reason| Err(Refusal(reason)))
}

fn known_reason(units: &[Unit], crates: &[Crate], tree: &Tree, kept: &Kept) -> Option<String> {
    let nodes = || tree.ids().filter(|&id| kept.has(id)).map(|id| &tree[id]);
    let in_node = |node: &Node| {
        let krate = &crates[units[node.unit].id];
        let reason = outside_needs(node.head, krate).or_else(|| {
            let macros = macro_crate(node, crates)?;
            let used: BTreeSet<&str> = nodes().flat_map(|node| words(node.head)).collect();
            let names =
                procedural_macros(macros).into_iter().filter(|name| used.contains(name.as_str()));
            let names: String = names.map(|name| format!("`{name}` ")).collect();
            Some(format!(
                "needs the procedural macro {names}from {}, which a judge could not run",
                macros.title()
            ))
        })?;
        Some(format!("{} {reason}", krate.title()))
    };
    let marked = |(unit, &root): (&Unit, &NodeId)| {
        let is_needed = |&(at, _): &(usize, &str)| {
            tree.family(root)
                .rfind(|&id| tree[id].span.contains(&at))
                .is_some_and(|id| kept.has(id))
        };
        let (at, _) = unit.source.match_indices(MARK).find(is_needed)?;
        Some(format!(
            "{} {}",
            crates[unit.id].title(),
            unit.source[at + MARK.len()..].split(" */").next()?
        ))
    };
    nodes().find_map(in_node).or_else(|| units.iter().zip(&tree.roots).find_map(marked))
}

/// A part of the standard library that Windows lacks, where no `cfg` is near to guard it.
fn unix_only(tree: &Tree, kept: &Kept) -> Option<String> {
    let is_unguarded = |&id: &NodeId| {
        kept.has(id) && tree.lineage(id).all(|id| !words(tree[id].head).contains(&"cfg"))
    };
    tree.ids().filter(is_unguarded).find_map(|id| {
        let mut path: Vec<&str> =
            words(tree[id].head).into_iter().filter(|word| *word != "::").collect();
        path.extend(
            tree[id].import().into_iter().flat_map(|import| &import.path).map(String::as_str),
        );
        let found =
            path.windows(3).find(|path| matches!(path, ["std", "os", "unix" | "linux" | "fd"]))?;
        Some(found.join("::"))
    })
}

/// What `code` takes from the machine that builds it.
fn outside_needs(code: &[Token], krate: &Crate) -> Option<String> {
    let script = krate.script.as_ref();
    let is_from_script = |word: &str| {
        script.iter().flat_map(|script| &script.cfgs).any(|cfg| cfg.split('=').next() == Some(word))
    };
    let mut reason: Option<String> =
        script.filter(|script| !script.linked_libs.is_empty()).map(|_| SCRIPT.into());
    visit(code, &mut |_, rest| match peek(rest) {
        [name @ ("env" | "include" | "include_str" | "include_bytes"), "!", "("] => {
            reason = Some(script.map_or(
                format!("calls `{name}!` for something that a judge would not have"),
                |_| SCRIPT.into(),
            ));
        }
        ["cfg" | "cfg_attr", "(", _] | ["cfg", "!", "("]
            if words(&rest[..rest.len().min(3)]).into_iter().any(is_from_script) =>
        {
            reason = Some(SCRIPT.into())
        }
        _ => {}
    });
    reason
}

/// The crate of procedural macros that a node has a path into.
fn macro_crate<'a>(node: &Node, crates: &'a [Crate]) -> Option<&'a Crate> {
    let mut starts: Vec<&str> = Vec::from_iter(
        node.import()
            .and_then(|import| import.path.iter().find(|segment| !segment.is_empty()))
            .map(String::as_str),
    );
    visit(node.head, &mut |_, rest| {
        if let [name, "::"] | ["crate", name] = peek(rest) {
            starts.push(name);
        }
    });
    crates
        .iter()
        .find(|krate| krate.role == Role::ProceduralMacro && starts.contains(&&*krate.name()))
}

fn words(tokens: &[Token]) -> Vec<&str> {
    let mut words: Vec<&str> = Vec::new();
    visit(tokens, &mut |_, rest| words.push(&rest[0].text));
    words
}

/// Their names, which the language requires to be declared in the crate's root file.
fn procedural_macros(krate: &Crate) -> Vec<String> {
    let tokens = fs::read_to_string(&krate.target.src_path)
        .ok()
        .and_then(|source| lex(&source).ok())
        .unwrap_or_default();
    let name = |item: Item| match item.attribute("proc_macro_derive") {
        Some(derive) => Some(peek::<1>(derive.arguments())[0].to_owned()),
        None => item
            .attribute("proc_macro")
            .or(item.attribute("proc_macro_attribute"))
            .map(|_| item.name.to_owned()),
    };
    Item::all(&tokens).filter_map(name).collect()
}
