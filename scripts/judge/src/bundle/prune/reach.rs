//! Marks what the solution may reach, going by names and by what the compiler has called dead.
//!
//! A name keeps all that it may stand for, except what is dead. But the compiler sees only the code
//! that is switched on here, and the judge's may switch on other code. So a name in such *unproven*
//! code keeps dead items too, and they become unproven in turn.

use super::Roots;
use super::mentions::{self, Mention, Mentions};
use super::names::{Expansion, Names, Subjects};
use crate::bundle::tree::{Kept, Kind, NodeId, Tree};
use std::collections::{BTreeSet, HashMap};

/// What makes an item matter though nothing names it.
const LINKAGE: [&str; 5] = ["export_name", "global_allocator", "link_section", "no_mangle", "used"];

pub struct Reach<'a> {
    tree: &'a Tree<'a>,
    roots: &'a Roots,
    names: Names<'a>,
    mentions: Vec<Mentions<'a>>,
    subjects: HashMap<NodeId, Subjects>,
    expansions: HashMap<NodeId, Expansion<'a>>,
    /// Imports that have their effect without being named.
    unnamed: BTreeSet<NodeId>,
}

struct Marks<'a> {
    /// Nothing outside this is marked.
    before: &'a Kept,
    /// `before`, less what is dead.
    alive: &'a Kept,
    kept: Kept,
    unproven: BTreeSet<NodeId>,
}

impl<'a> Reach<'a> {
    pub fn new(tree: &'a Tree, roots: &'a Roots, names: Names<'a>) -> Self {
        let subjects = |id: NodeId| {
            let keyword = tree[id].head.iter().position(|token| token.text == "impl")?;
            matches!(tree[id].kind, Kind::Impl | Kind::TraitImpl)
                .then(|| (id, names.subjects(&tree[id].head[keyword..], id)))
        };
        let calls = tree.ids().filter(|&id| {
            tree[id].kind == Kind::Call && tree.parent_kind(id) == Some(&Kind::Module)
        });
        Self {
            mentions: mentions::of(tree),
            subjects: tree.ids().filter_map(subjects).collect(),
            expansions: calls.filter_map(|id| Some((id, names.expansion(id)?))).collect(),
            unnamed: tree.ids().filter(|&id| names.works_unnamed(id)).collect(),
            tree,
            roots,
            names,
        }
    }

    pub fn mark(&self, before: &Kept, alive: &Kept, suspects: &BTreeSet<NodeId>) -> Kept {
        let mut marks =
            Marks { before, alive, kept: Kept::none(self.tree), unproven: suspects.clone() };
        loop {
            let start = (marks.kept.clone(), marks.unproven.len());
            for id in self.tree.ids().filter(|&id| before.has(id)) {
                if !marks.kept.has(id) && self.is_implied(id, &marks) {
                    marks.kept.restore(self.tree, id);
                }
                if marks.kept.has(id) {
                    self.follow(id, &mut marks);
                }
            }
            if start.0 == marks.kept && start.1 == marks.unproven.len() {
                return marks.kept;
            }
        }
    }

    /// Whether a node is needed without being named.
    fn is_implied(&self, id: NodeId, marks: &Marks) -> bool {
        let (tree, node, kept) = (self.tree, &self.tree[id], &marks.kept);
        let Some(parent) = node.parent else { return node.unit == 0 };
        match (&node.kind, &tree[parent].kind) {
            _ if !self.roots.may_remove(tree, id) => kept.has(parent),
            _ if !kept.has(tree.roots[node.unit]) => false,
            (_, Kind::TraitImpl) | (Kind::Call | Kind::Alias, Kind::Trait) => kept.has(parent),
            (Kind::Rule, _) => {
                kept.has(parent) && (marks.alive.has(id) || marks.unproven.contains(&parent))
            }
            (Kind::Import(_), _) => {
                self.unnamed.contains(&id)
                    && marks.alive.has(id)
                    && tree.module_of(id).is_some_and(|module| kept.has(module))
            }
            (Kind::TraitImpl, _) => are_kept(&self.subjects[&id], kept),
            (Kind::Call, Kind::Impl) => are_kept(&self.subjects[&parent], kept),
            (Kind::Call, _) => {
                self.expansions.get(&id).is_none_or(|made| self.is_wanted(made, kept))
            }
            (Kind::Other, _) => {
                matches!(&*node.name, "" | "_")
                    || LINKAGE.iter().any(|word| node.has_attribute(word))
            }
            _ => false,
        }
    }

    fn is_wanted(&self, made: &Expansion, kept: &Kept) -> bool {
        let is_named = |name: &&str| {
            self.tree.ids().any(|user| {
                kept.has(user) && self.mentions[user].all.contains(&Mention::Free(name))
            })
        };
        made.impls.iter().any(|subjects| are_kept(subjects, kept))
            || made.names.iter().any(is_named)
    }

    /// Marks what a kept node names.
    fn follow(&self, user: NodeId, marks: &mut Marks) {
        let (tree, Mentions { all, unproven, implemented }) = (self.tree, &self.mentions[user]);
        let is_unproven = self.is_unproven(user, marks);
        for mention in all {
            let is_doubtful = is_unproven || unproven.contains(mention);
            for id in self.names.meanings(*mention, user) {
                // A macro reaches into a module only from a call in that module.
                let is_within_reach = tree[id].is_public
                    || tree.module_of(id).is_none_or(|module| marks.kept.has(module));
                if is_within_reach && self.has_owner(id, user, &marks.kept) {
                    marks.keep(tree, id, is_doubtful);
                }
            }
        }
        for id in implemented.iter().flat_map(|&mention| self.names.meanings(mention, user)) {
            let owner = tree[id].parent.filter(|&owner| tree[owner].kind == Kind::Trait);
            if owner.is_some_and(|owner| marks.kept.has(owner)) {
                marks.keep(tree, id, true);
            }
        }
        if (is_unproven || !unproven.is_empty()) && tree[user].import().is_none() {
            let has_glob = self.names.has_glob(user);
            for &id in &self.unnamed {
                if self.may_serve(id, user, has_glob, &marks.kept) {
                    marks.keep(tree, id, true);
                }
            }
        }
    }

    /// Whether an import that works unnamed may bring a name or a trait to `user`.
    fn may_serve(&self, id: NodeId, user: NodeId, user_has_glob: bool, kept: &Kept) -> bool {
        let (tree, module) = (self.tree, self.tree.module_of(id));
        let import = tree[id].import().expect("only imports work unnamed");
        if module == tree.module_of(user) {
            // What is passed on from a crate that is not inlined is procedural macros, as a rule.
            return !(tree[id].is_public && import.path[0].is_empty());
        }
        let has_content = || self.names.sources(id).any(|source| kept.has(source));
        let passes_on = match import.target() {
            "*" => (user_has_glob || tree[id].is_public) && has_content(),
            _ => user_has_glob,
        };
        passes_on && module.is_some_and(|module| kept.has(module)) && self.names.sees(user, id)
    }

    /// The compiler does not call the members of a trait's `impl` dead, but they are if it called
    /// their type or their declaration dead.
    fn is_unproven(&self, id: NodeId, marks: &Marks) -> bool {
        let tree = self.tree;
        let implemented =
            tree[id].parent.filter(|&parent| tree[parent].kind == Kind::TraitImpl).map(|parent| {
                let declarations = self
                    .names
                    .meanings(Mention::Member(&tree.nodes[id].name), id)
                    .filter(|&id| tree.parent_kind(id) == Some(&Kind::Trait));
                self.subjects[&parent].iter().flatten().copied().chain(declarations)
            });
        implemented.into_iter().flatten().chain([id]).any(|id| marks.unproven.contains(&id))
    }

    /// A member is of no use without its type, or without its trait in scope.
    fn has_owner(&self, id: NodeId, user: NodeId, kept: &Kept) -> bool {
        let tree = self.tree;
        match tree[id].parent.map(|owner| (owner, &tree[owner].kind)) {
            Some((owner, Kind::Impl)) => are_kept(&self.subjects[&owner], kept),
            Some((owner, Kind::Trait)) => {
                kept.has(owner)
                    || tree.module_of(owner) == tree.module_of(user)
                    || self.names.has_glob(user)
            }
            _ => true,
        }
    }
}

impl Marks<'_> {
    fn keep(&mut self, tree: &Tree, id: NodeId, is_doubtful: bool) {
        if self.alive.has(id) || is_doubtful && self.before.has(id) {
            self.kept.restore(tree, id);
            // What is alive has what it needs, unless it only passes names on.
            if is_doubtful
                && (!self.alive.has(id) || matches!(tree[id].kind, Kind::Macro | Kind::Import(_)))
            {
                self.unproven.insert(id);
                self.unproven
                    .extend(tree[id].children.iter().filter(|_| tree[id].kind == Kind::Macro));
            }
        }
    }
}

fn are_kept(subjects: &Subjects, kept: &Kept) -> bool {
    subjects.iter().all(|candidates| candidates.iter().any(|&id| kept.has(id)))
}
