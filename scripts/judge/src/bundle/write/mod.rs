//! Writes a selection of nodes as text, for the judge and for the compiler's trials alike.

mod caller;
mod fold;
mod names;
mod text;
mod writer;

pub use fold::Folding;
pub use text::Style;

use super::load::graph::{AUTHOR, CrateId};
use super::macros::is_standard;
use super::syntax::{Tokens, has_word, string_value, visit};
use super::tree::{
    Kind, MOST_DEPTH, Map, Namespace, NodeId, NodeSet, ROOT, Set, Target, Tree, without_derives,
};
use caller::Callers;

/// What to write.
#[derive(Clone, Default)]
pub struct Layout {
    pub kept: NodeSet,
    /// The macro calls that are written as calls. Of any other, the items that it makes are.
    pub folded: NodeSet,
    /// Those calls, and the rules that only they need, less what only went into items that are left out.
    pub shortened: Map<NodeId, Tokens>,
    /// The derives that are written as `impl`s, in a trial.
    pub written_out: NodeSet,
    /// What to write for a word, wherever it stands in the libraries.
    pub names: Map<&'static str, &'static str>,
    /// The `pub use`s of a macro or a crate, which are no longer public.
    narrowed: NodeSet,
    callers: Callers,
    /// The libraries have a `stringify!`.
    keeps_spaces: bool,
}

impl Layout {
    /// `calls` has each node with a rule that it calls. The error has the calls that can be written
    /// only with all that they make.
    pub fn new(
        tree: &mut Tree,
        kept: &NodeSet,
        calls: &[(NodeId, NodeId)],
        folding: Folding,
    ) -> Result<Self, Vec<NodeId>> {
        let mut layout = fold::fold(tree, kept, folding)?;
        layout.callers = Callers::new(tree, kept, calls);
        let quotes =
            |id: NodeId| tree[id].krate != AUTHOR && has_word(tree[id].head, &["stringify"]);
        let keeps_spaces = layout.kept.iter().any(quotes);
        layout.keeps_spaces = keeps_spaces;
        for id in layout.kept.iter() {
            let Some(parent) =
                tree[id].import().filter(|import| !import.is_glob()).and(tree[id].parent)
            else {
                continue;
            };
            let meanings =
                [tree.imported(id, Namespace::Macro), tree.imported(id, Namespace::Type)].concat();
            let is_private = |to: NodeId| tree[to].parent.is_none() || tree[to].kind == Kind::Macro;
            if meanings.iter().any(|one| matches!(one.target, Target::Node(to) if is_private(to))) {
                layout.narrowed.insert(parent);
            }
        }
        Ok(layout)
    }

    /// The tokens that are written for a node.
    pub fn head(&self, tree: &Tree, id: NodeId) -> Tokens {
        let node = &tree[id];
        let head = node.migrated.or(self.shortened.get(&id).copied()).unwrap_or(node.head);
        let is_gone = |&&id: &&NodeId| !self.kept.has(id) || self.written_out.has(id);
        let gone = node.children.iter().filter(is_gone).map_while(|&id| tree.derived(id));
        match &Vec::from_iter(gone)[..] {
            [] => head,
            names => without_derives(head, names),
        }
    }

    /// `counts` has the words that may be replaced.
    pub fn shorten_words(&mut self, tree: &Tree, counts: Map<&'static str, usize>) {
        let mut taken: Set<&str> = Set::default();
        for id in self.kept.iter() {
            taken.extend(tree[id].import().into_iter().flat_map(|import| &import.path));
            taken.insert(tree[id].name());
            visit(self.head(tree, id), &mut |_, rest| taken.extend(rest[0].names()));
        }
        self.names = names::assign(counts, &taken);
    }

    pub fn without_names(&self) -> Self {
        Self { names: Map::default(), ..self.clone() }
    }

    /// The libraries that have something kept, each with its module.
    pub fn libraries(&self, tree: &Tree) -> impl Iterator<Item = (CrateId, NodeId)> {
        tree.libraries().filter(|&(_, root)| self.kept.has(root))
    }

    /// The author's text, with the lines around it that the libraries need at the root of the file.
    pub fn root(&self, tree: &Tree, author: &str) -> String {
        let limit = |root: NodeId| -> Option<usize> {
            let own = tree[root].inner_attributes().find(|one| one.name() == "recursion_limit")?;
            string_value(own.content().last()?)?.parse().ok()
        };
        let highest = self.libraries(tree).filter_map(|(_, root)| limit(root)).max();
        let mut text = author.to_owned();
        if let Some(highest) = highest
            && highest > limit(ROOT).unwrap_or(MOST_DEPTH)
            && tree.loader.is_whole_file
        {
            text.insert_str(0, &format!("#![recursion_limit = \"{highest}\"]\n"));
        }
        // An exported rule's `println!` is the author's own only where the author calls the macro.
        for &name in tree.loader.authors_macros.iter().filter(|name| is_standard(name)) {
            let mut rules =
                self.kept.iter().map(|id| &tree[id]).filter(|node| node.kind == Kind::Rule);
            if rules.any(|rule| rule.krate != AUTHOR && has_word(rule.head, &[name])) {
                text += &format!(
                    "\n#[allow(unused)] macro_rules! {name} {{ ($($t:tt)*) => {{ ::std::{name}! {{ $($t)* }} }} }}"
                );
            }
        }
        if !self.callers.modules.is_empty() {
            text += &format!("\n#[allow(unused)] extern crate self as {};", caller::NAME);
        }
        text
    }
}
