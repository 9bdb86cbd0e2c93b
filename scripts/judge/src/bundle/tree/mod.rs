//! The bundle as a tree of the parts that can be left out one by one.
//!
//! The root is the author's code, and each library is a module beside it. A library is added only
//! when a path leads into it.

mod binding;
mod build;
mod derive;
mod hoist;
mod link;
mod resolve;
mod scope;
mod sets;

pub use derive::without_derives;
pub use resolve::{Meaning, Namespace, Target};
pub use sets::{Map, NodeSet, Set};

use super::load::Loader;
use super::load::graph::{AUTHOR, CrateId};
use super::syntax::{Attribute, Import, Item, Tokens, behind, lex};
use anyhow::Result;
use std::iter;

/// An index into the tree.
pub type NodeId = usize;
pub type Path = Vec<&'static str>;
/// The module of the author's code.
pub const ROOT: NodeId = 0;
/// The compiler's default limit on macro calls inside macro calls.
pub const MOST_DEPTH: usize = 128;

#[derive(PartialEq)]
pub enum Kind {
    Module,
    Use,
    Import(Import),
    Trait,
    /// Of no trait.
    Impl,
    TraitImpl,
    Macro,
    Rule,
    /// A macro call in the place of an item. Its children are the items that it makes.
    Expanded(Expansion),
    /// Such a call that we do not expand. Its children are only what it makes that brings in names.
    Call,
    /// A struct, enum or union. Its children are the `impl`s that it derives.
    Type,
    /// `type`, in a module, a trait or an `impl`.
    Alias,
    /// A function, a constant, or anything else that is not taken apart.
    Other,
    /// It is never written: its `cfg` is false, or its `impl`s have been taken out of it.
    Off,
}

#[derive(PartialEq)]
pub struct Expansion {
    pub rule: NodeId,
    /// The imports that lead to the macro.
    pub route: Vec<NodeId>,
}

pub struct Node {
    pub kind: Kind,
    pub item: Item,
    /// Its own tokens: what comes before its children or, without any in braces, all of it.
    pub head: Tokens,
    /// What to write in place of `head`, which has to change for the bundle's edition.
    pub migrated: Option<Tokens>,
    pub krate: CrateId,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// The module in which it can be named.
    visible_in: NodeId,
    /// It stands under a `cfg` that the judge's compiler decides.
    pub is_conditional: bool,
    /// Such a `cfg` is about more than debug assertions, so no trial may see the node.
    pub may_be_hidden: bool,
}

pub struct Tree<'a> {
    pub loader: &'a Loader<'a>,
    nodes: Vec<Node>,
    /// The module of each crate that has been added.
    roots: Vec<Option<NodeId>>,
    /// What a module or a trait has under each name. A module's globs are under `*`.
    names: Map<(NodeId, &'static str), Vec<NodeId>>,
    macros: Map<&'static str, Vec<NodeId>>,
    /// The names of those that give a `Drop` to a type which they do not define.
    pub macros_with_drop: Vec<&'static str>,
    answers: resolve::Answers,
    /// The nodes whose bare names have been pointed into the bundle.
    linked: NodeSet,
    /// Numbers the modules that are taken out of blocks, so that their names differ.
    modules_hoisted: usize,
    /// Why the first library that could not be read, or linked, could not.
    failure: Option<anyhow::Error>,
}

impl<'a> Tree<'a> {
    /// The tree of the author's `source` with the judge's `surroundings`, and that source as it will be
    /// pasted.
    pub fn new(loader: &'a Loader<'a>, source: &str, surroundings: &str) -> Result<(Self, String)> {
        let pasted = loader.author(source)?;
        let mut tree = Self::of(loader, lex(&format!("{pasted}\n{surroundings}"))?);
        // Only a tree can tell what an import brings in, which may change how the source is linked.
        let hidden = &tree.hidden_crates() | &loader.hidden;
        if hidden == loader.hidden {
            return Ok((tree, pasted));
        }
        Self::new(Box::leak(Box::new(loader.with_hidden(hidden))), source, surroundings)
    }

    fn of(loader: &'a Loader<'a>, author: Tokens) -> Self {
        let (nodes, names, macros, macros_with_drop, answers, modules_hoisted) = Default::default();
        let roots = vec![None; loader.crates.len()];
        let mut tree = Self {
            loader,
            nodes,
            roots,
            names,
            macros,
            macros_with_drop,
            answers,
            linked: NodeSet::default(),
            modules_hoisted,
            failure: None,
        };
        tree.add_crate(AUTHOR, author);
        tree
    }

    /// Fails if a library that a path has led into could not be read.
    pub fn ensure_read(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The libraries that have been added, each with its module.
    pub fn libraries(&self) -> impl Iterator<Item = (CrateId, NodeId)> {
        self.roots.iter().enumerate().skip(1).filter_map(|(id, &root)| Some((id, root?)))
    }

    /// The node itself, its parent, and so on.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The node itself and all below it.
    pub fn family(&self, id: NodeId) -> Vec<NodeId> {
        let (mut all, mut next) = (vec![id], 0);
        while let Some(&id) = all.get(next) {
            all.extend(&self[id].children);
            next += 1;
        }
        all
    }

    /// Its children as the compiler sees them, with what a macro call makes in place of that call.
    pub fn items(&self, id: NodeId) -> Vec<NodeId> {
        let mut items = Vec::new();
        for &child in &self[id].children {
            match self[child].kind {
                Kind::Expanded(_) | Kind::Use => items.extend(self.items(child)),
                Kind::Call => items.extend([child].into_iter().chain(self.items(child))),
                Kind::Off => {}
                _ => items.push(child),
            }
        }
        items
    }

    /// The node that has `id` among its [`items`](Self::items).
    pub fn owner(&self, id: NodeId) -> NodeId {
        let is_owner =
            |&id: &NodeId| !matches!(self[id].kind, Kind::Call | Kind::Expanded(_) | Kind::Use);
        self.lineage(id).skip(1).find(is_owner).unwrap_or(ROOT)
    }

    /// The trait's name, if the node stands for a `derive`.
    pub fn derived(&self, id: NodeId) -> Option<&'static str> {
        let is_derived = self[id].parent.is_some_and(|parent| self[parent].kind == Kind::Type);
        is_derived.then(|| behind(self[id].item.sides()[0], 1))
    }

    /// The module that a node stands in.
    pub fn module_of(&self, id: NodeId) -> NodeId {
        self.lineage(id).skip(1).find(|&id| matches!(self[id].kind, Kind::Module)).unwrap_or(ROOT)
    }

    /// The call, as the source has it, that has made a node.
    pub fn outermost_call(&self, id: NodeId) -> Option<NodeId> {
        self.lineage(id).skip(1).filter(|&id| self[id].expansion().is_some()).last()
    }

    /// What a module or a trait itself has under a name.
    pub fn named(&self, owner: NodeId, name: &'static str) -> &[NodeId] {
        self.names.get(&(owner, name)).map_or(&[], |ids| ids)
    }
}

impl std::ops::Index<NodeId> for Tree<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl std::ops::IndexMut<NodeId> for Tree<'_> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

impl Node {
    pub fn name(&self) -> &'static str {
        self.item.name
    }

    /// Its head in the bundle's edition.
    pub fn migrated_head(&self) -> Tokens {
        self.migrated.unwrap_or(self.head)
    }

    pub fn import(&self) -> Option<&Import> {
        match &self.kind {
            Kind::Import(import) => Some(import),
            _ => None,
        }
    }

    pub fn expansion(&self) -> Option<&Expansion> {
        match &self.kind {
            Kind::Expanded(expansion) => Some(expansion),
            _ => None,
        }
    }

    /// The attributes at the start of its braces.
    pub fn inner_attributes(&self) -> impl Iterator<Item = Attribute> + use<> {
        Attribute::run(self.item.body().map_or(&[], |body| body.inner), true)
    }

    /// Those of them that go into the file. A whole library's mean nothing on a module.
    pub fn own_attributes(&self) -> impl Iterator<Item = Attribute> + use<> {
        let is_library = self.parent.is_none() && self.krate != AUTHOR;
        self.inner_attributes().filter(move |one| !is_library && one.name() != "path")
    }

    /// Its `cfg` attributes.
    pub fn conditions(&self) -> impl Iterator<Item = Attribute> + use<> {
        Attribute::run(self.head, false).filter(|attribute| attribute.name() == "cfg")
    }
}
