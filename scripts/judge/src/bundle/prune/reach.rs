//! Finds the nodes that the author's code may reach, by following what each kept node mentions.

use super::implied::{Owner, Waiting, Want};
use super::mentions::{Mention, Mentions, may_take};
use super::subjects::{Scope, Subject, Subjects};
use super::{Caution, Hints, Selection};
use crate::bundle::load::graph::{AUTHOR, Crate, CrateId};
use crate::bundle::syntax::{Import, has_word};
use crate::bundle::tree::{Kind, Map, Meaning, Namespace, NodeId, Path, Target, Tree};
use std::collections::BTreeSet;
use std::rc::Rc;

/// What is worked out once for all rounds.
#[derive(Default)]
pub struct Memory {
    /// For each crate: itself, and all that it depends on.
    pub(super) reaches: Vec<BTreeSet<CrateId>>,
    mentions: Map<NodeId, Rc<Mentions>>,
    subjects: Map<(NodeId, bool), Rc<Subjects>>,
    pub(super) inner_impls: Map<NodeId, Vec<Vec<Subject>>>,
    traits_in_scope: Map<NodeId, Rc<Vec<Meaning>>>,
}

pub struct Reach<'a, 't> {
    pub(super) tree: &'a mut Tree<'t>,
    pub(super) memory: &'a mut Memory,
    pub(super) hints: &'a Hints,
    pub(super) selection: Selection,
    pub(super) waiting: Waiting,
    /// Kept nodes whose mentions are still to be followed.
    queue: Vec<NodeId>,
}

/// The node whose mentions are being followed.
struct User {
    id: NodeId,
    is_unchecked: bool,
    /// The imports inside it, and inside the macros that it calls.
    imports: Vec<Import>,
}

impl Memory {
    pub fn new(crates: &[Crate]) -> Self {
        let from = |start: CrateId| {
            let (mut reached, mut pending) = (BTreeSet::from([start]), vec![start]);
            while let Some(id) = pending.pop() {
                pending
                    .extend(crates[id].dependencies.values().filter(|&&used| reached.insert(used)));
            }
            reached
        };
        Self { reaches: (0..crates.len()).map(from).collect(), ..Self::default() }
    }

    /// Those in the type of an `impl`, or in its trait.
    pub fn subjects(&mut self, tree: &mut Tree, id: NodeId, of_trait: bool) -> Rc<Subjects> {
        let of = || {
            let (generics, of, target) = tree[id].item.header();
            let side = if of_trait { of.unwrap_or_default() } else { target };
            Rc::new(Subjects::of(tree, Scope { node: id, generics, imports: &[] }, side))
        };
        self.subjects.entry((id, of_trait)).or_insert_with(of).clone()
    }
}

/// All that the `starts` may reach.
pub fn select(
    tree: &mut Tree,
    memory: &mut Memory,
    hints: &Hints,
    starts: impl IntoIterator<Item = NodeId>,
) -> Selection {
    let (selection, waiting, queue) = Default::default();
    let mut reach = Reach { tree, memory, hints, selection, waiting, queue };
    reach.keep_unless_off(starts);
    while !reach.queue.is_empty() {
        while let Some(id) = reach.queue.pop() {
            reach.follow(id);
        }
        reach.keep_implied();
    }
    reach.selection
}

impl Reach<'_, '_> {
    /// Keeps a node with all that is around it, and with the marked nodes that it uses.
    pub(super) fn keep(&mut self, id: NodeId) {
        let mut pending: Vec<NodeId> = vec![id];
        while let Some(id) = pending.pop() {
            if self.selection.kept.insert(id) {
                self.queue.push(id);
                pending.extend(self.tree[id].parent);
                pending.extend(self.hints.uses.by_user.get(&id).into_iter().flatten());
            }
        }
    }

    fn keep_unless_off(&mut self, ids: impl IntoIterator<Item = NodeId>) {
        for id in ids {
            if self.tree.lineage(id).all(|id| self.tree[id].kind != Kind::Off) {
                self.keep(id);
            }
        }
    }

    /// Whether a mention of a node is a mistake, since the compiler has seen no kept code use it.
    pub(super) fn is_ruled_out(&self, id: NodeId, is_unchecked: bool) -> bool {
        !is_unchecked && self.hints.uses.marked.has(id) && !self.selection.kept.has(id)
    }

    /// Keeps what a name means, with the imports on the way.
    pub(super) fn keep_meanings(&mut self, meanings: &[Meaning], user: NodeId, is_unchecked: bool) {
        let is_open = |id: NodeId| self.tree[id].is_conditional;
        // Under another `cfg`, the name may mean what the compiler has not seen it mean here.
        let may_differ = meanings.iter().any(|one| one.nodes().any(is_open));
        let is_unchecked = is_unchecked || may_differ && meanings.len() > 1;
        for meaning in meanings {
            if meaning.nodes().any(|id| self.is_ruled_out(id, is_unchecked)) {
                continue;
            }
            meaning.route.iter().for_each(|&id| self.keep(id));
            match meaning.target {
                Target::Node(id) => {
                    self.keep(id);
                    if meaning.route.iter().any(|&id| self.tree[id].may_be_hidden) {
                        self.selection.swappable.insert(id);
                        self.selection.unchecked.insert(id);
                    }
                }
                Target::Procedural(krate, name) => {
                    self.selection.procedural.push((user, krate, name))
                }
                Target::Outside => {}
            }
        }
    }

    fn follow(&mut self, id: NodeId) {
        self.await_children(id);
        let node = &self.tree[id];
        self.selection.swappable.extend(node.may_be_hidden.then_some(id));
        match &node.kind {
            Kind::Module if node.parent.is_none() && self.hints.caution == Caution::Everything => {
                self.keep_unless_off(self.tree.family(id))
            }
            Kind::Expanded(expansion)
                if self.hints.whole.has(id) || self.hints.caution == Caution::Everything =>
            {
                let (needed, family) =
                    ([&expansion.route[..], &[expansion.rule]].concat(), self.tree.family(id));
                needed.into_iter().for_each(|id| self.keep(id));
                self.keep_unless_off(family);
            }
            // Any other import is kept as part of a route, and so has what it needs.
            Kind::Import(_)
                if node.krate == AUTHOR || self.hints.caution == Caution::Everything =>
            {
                let meanings = Namespace::ALL
                    .into_iter()
                    .flat_map(|space| self.tree.imported(id, space))
                    .collect();
                self.keep_imported(meanings, id);
            }
            // A rule means something only where its macro is called.
            Kind::Module
            | Kind::Expanded(_)
            | Kind::Import(_)
            | Kind::Use
            | Kind::Macro
            | Kind::Rule => {}
            _ => self.follow_mentions(id),
        }
    }

    /// An import must find something, used or not.
    fn keep_imported(&mut self, mut meanings: Vec<Meaning>, user: NodeId) {
        let is_procedural = |one: &Meaning| matches!(one.target, Target::Procedural(..));
        // A trait and its `derive` share a name.
        if !meanings.iter().all(is_procedural) {
            meanings.retain(|one| !is_procedural(one));
        }
        self.keep_meanings(&meanings, user, true);
    }

    fn follow_mentions(&mut self, id: NodeId) {
        self.declarations(id).into_iter().for_each(|declaration| self.keep(declaration));
        let own = self.mentions(id);
        let is_unchecked =
            own.may_hide_code || self.tree[id].may_be_hidden || self.hints.uses.unchecked.has(id);
        let mut user = User { id, is_unchecked, imports: own.imports.clone() };
        let rules = self.rules_called(&mut user, &own);
        if user.is_unchecked {
            self.selection.unchecked.insert(id);
            // What changes inside a function does not show outside it.
            self.selection.swappable.extend((self.tree[id].item.keyword != "fn").then_some(id));
        }
        for import in user.imports.clone() {
            let meanings = Namespace::ALL
                .into_iter()
                .flat_map(|space| self.resolve(&user, import.source(), space))
                .collect();
            self.keep_imported(meanings, id);
        }
        own.all.iter().for_each(|mention| self.mention(&user, mention));
        for rule in rules {
            // Of a macro that is not used at all, the compiler reports no single rule.
            if !self.tree.lineage(rule).take(2).any(|id| self.is_ruled_out(id, user.is_unchecked)) {
                self.keep(rule);
                self.mentions(rule).all.iter().for_each(|mention| self.mention(&user, mention));
            }
        }
    }

    /// The rules of the macros that a node calls, and of those that they call. They bring their
    /// imports to the user, and may put its code under a `cfg`.
    fn rules_called(&mut self, user: &mut User, own: &Rc<Mentions>) -> Vec<NodeId> {
        let (mut rules, mut pending) = (Vec::new(), vec![own.clone()]);
        while let Some(mentions) = pending.pop() {
            for (path, input) in &mentions.calls {
                for meaning in self.resolve(user, path, Namespace::Macro) {
                    let Target::Node(id) = meaning.target else { continue };
                    if self.tree[id].kind != Kind::Macro {
                        continue;
                    }
                    user.is_unchecked |= self.tree[id].may_be_hidden
                        || meaning.route.iter().any(|&id| self.tree[id].may_be_hidden);
                    for rule in self.tree[id].children.clone() {
                        if rules.contains(&rule) || !may_take(self.tree[rule].head, *input) {
                            continue;
                        }
                        let mentions = self.mentions(rule);
                        user.is_unchecked |=
                            mentions.may_hide_code && self.may_differ(user.id, rule);
                        user.imports.extend(mentions.imports.iter().cloned());
                        pending.push(mentions);
                        rules.push(rule);
                    }
                }
            }
        }
        self.selection.calls.extend(rules.iter().map(|&rule| (user.id, rule)));
        rules
    }

    /// Whether a `cfg` in a rule may be another on the judge. For a published crate, every judge is the
    /// same as this machine but for its system, and perhaps its processor.
    fn may_differ(&self, user: NodeId, rule: NodeId) -> bool {
        let systems = [
            "target_arch",
            "target_env",
            "target_family",
            "target_os",
            "target_vendor",
            "unix",
            "windows",
        ];
        !self.tree.loader.crates[self.tree[user].krate].is_published()
            || [user, rule].iter().any(|&id| has_word(self.tree[id].head, &systems))
    }

    fn mention(&mut self, user: &User, mention: &Mention) {
        match mention {
            Mention::Path(path) => {
                self.path(user, path, &[Namespace::Type, Namespace::Value], false)
            }
            Mention::Type(name) => self.path(user, &[name], &[Namespace::Type], false),
            Mention::Macro(path) => {
                let meanings = self.resolve(user, path, Namespace::Macro);
                self.keep_meanings(&meanings, user.id, user.is_unchecked);
            }
            Mention::Member(name) => self.member(user, name, Owner::Any),
            Mention::Definition(name) => {
                let krate = self.tree[user.id].krate;
                self.waiting.want(name, Want { owner: Owner::Trait, krate, is_unchecked: true });
            }
            Mention::Input(path) => {
                self.path(user, path, &Namespace::ALL, true);
                if let [name] = path[..] {
                    self.member(user, name, Owner::Any);
                    self.waiting.input_words.insert((name, user.is_unchecked));
                }
            }
        }
    }

    fn path(&mut self, user: &User, path: &[&'static str], spaces: &[Namespace], is_input: bool) {
        let mut owners: Vec<Owner> = Vec::new();
        let mut is_found = false;
        for &space in spaces {
            let mut meanings = self.resolve(user, path, space);
            meanings.retain(|one| match one.target {
                Target::Node(id) if self.tree[id].kind == Kind::Module => {
                    self.waiting.input_modules.extend(is_input.then_some(id));
                    is_input
                }
                Target::Procedural(..) => path.len() > 1,
                _ => true,
            });
            self.keep_meanings(&meanings, user.id, user.is_unchecked);
            is_found |= !meanings.is_empty();
            owners.extend(meanings.iter().filter(|one| one.rest > 0).map(|one| match one.target {
                Target::Node(id) if one.rest == 1 && self.tree[id].kind == Kind::Type => {
                    Owner::Type(id)
                }
                Target::Outside if one.route.iter().all(|&id| self.tree[id].name() != "*") => {
                    Owner::Trait
                }
                _ => Owner::Any,
            }));
        }
        if !is_found {
            let is_standard = matches!(path[0], "Box" | "Default" | "Option" | "String" | "Vec");
            owners.push(if is_standard { Owner::Trait } else { Owner::Any });
        }
        for owner in owners {
            path[1..].iter().for_each(|name| self.member(user, name, owner));
        }
    }

    /// Asks for the members of this name, and keeps the traits in scope that have one.
    fn member(&mut self, user: &User, name: &'static str, owner: Owner) {
        let (krate, is_unchecked) = (self.tree[user.id].krate, user.is_unchecked);
        self.waiting.want(name, Want { owner, krate, is_unchecked });
        let mut modules = vec![self.tree.module_of(user.id)];
        for glob in user.imports.iter().filter(|import| import.is_glob()) {
            for source in self.resolve(user, glob.source(), Namespace::Type) {
                if let Target::Node(id) = source.target {
                    modules.push(id);
                }
            }
        }
        for module in modules {
            let traits = self.memory.traits_in_scope.entry(module);
            for meaning in
                traits.or_insert_with(|| Rc::new(self.tree.traits_in_scope(module))).clone().iter()
            {
                let has_it = match meaning.target {
                    Target::Node(id) if self.tree[id].kind == Kind::Trait => {
                        // A type is found through a bound, and never through an import.
                        let is_hidden = meaning.nodes().any(|id| self.tree[id].may_be_hidden);
                        let is_usable = |&id: &NodeId| {
                            self.tree[id].kind != Kind::Alias
                                && !self.is_ruled_out(id, user.is_unchecked || is_hidden)
                        };
                        self.tree.named(id, name).iter().any(is_usable)
                    }
                    Target::Node(id) => !meaning.route.is_empty() && self.selection.kept.has(id),
                    _ => true,
                };
                if has_it {
                    self.keep_meanings(std::slice::from_ref(meaning), user.id, user.is_unchecked);
                }
            }
        }
    }

    /// What a path means in the user's module, or through an import or a module inside the user.
    fn resolve(&mut self, user: &User, path: &[&'static str], space: Namespace) -> Vec<Meaning> {
        let mut paths: Vec<Path> = vec![path.to_vec()];
        if let ["super", rest @ ..] = path {
            paths.push([&["self"], rest].concat());
        }
        // An import may go on from another.
        for _ in 0..2 {
            for (import, path) in user
                .imports
                .iter()
                .flat_map(|import| paths.clone().into_iter().map(move |path| (import, path)))
                .collect::<Vec<_>>()
            {
                let rest = match import.name() {
                    "*" if !path.starts_with(import.source()) => &path[..],
                    name if name == path[0] => &path[1..],
                    _ => continue,
                };
                let longer = [import.source(), rest].concat();
                if !paths.contains(&longer) {
                    paths.push(longer);
                }
            }
        }
        paths.iter().flat_map(|path| self.tree.resolve(user.id, path, space)).collect()
    }

    pub(super) fn mentions(&mut self, id: NodeId) -> Rc<Mentions> {
        let node = &self.tree[id];
        let of = || match node.kind {
            Kind::Rule => Mentions::of(node.head.get(2..).unwrap_or_default()),
            _ => Mentions::of(node.head),
        };
        self.memory.mentions.entry(id).or_insert_with(|| Rc::new(of())).clone()
    }
}
