//! Keeps what no path names: `impl`s, members, and whatever may act by just being there.

use super::Caution;
use super::mentions::local_types;
use super::reach::Reach;
use super::subjects::{Scope, Subject, Subjects, is_kept, main_name};
use crate::bundle::load::graph::CrateId;
use crate::bundle::macros::is_ordinary;
use crate::bundle::syntax::{Attribute, Item, Tokens, has_word};
use crate::bundle::tree::{Kind, Map, Namespace, NodeId, NodeSet, Set};
use crate::site::Edition::{E2021, E2024};
use std::mem;
use std::rc::Rc;

/// Attributes that make an item matter though nothing names it.
const LINKAGE: [&str; 5] = ["export_name", "global_allocator", "link_section", "no_mangle", "used"];

/// Whose member a mention may mean. It may always mean a trait's.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Any,
    Type(NodeId),
    Trait,
}

/// A mention of a member.
#[derive(Clone, Copy, PartialEq)]
pub struct Want {
    pub owner: Owner,
    /// Of the code that has the mention.
    pub krate: CrateId,
    pub is_unchecked: bool,
}

#[derive(Default)]
pub struct Waiting {
    /// Nodes that are kept once the rest of the selection calls for them.
    nodes: Vec<NodeId>,
    /// The members that kept code mentions, by name.
    wanted: Map<&'static str, Vec<Want>>,
    /// A macro may join any module that it is given with any word that it is given.
    pub input_modules: NodeSet,
    pub input_words: Set<(&'static str, bool)>,
}

impl Waiting {
    pub fn want(&mut self, name: &'static str, want: Want) {
        let known = self.wanted.entry(name).or_default();
        if !known.contains(&want) {
            known.push(want);
        }
    }
}

impl Reach<'_, '_> {
    /// Lets the nodes inside a crate, a type, a trait or a trait's `impl` wait, now that it is kept.
    pub(super) fn await_children(&mut self, id: NodeId) {
        match self.tree[id].kind {
            Kind::Module if self.tree[id].parent.is_none() => self.await_module(id),
            Kind::Trait | Kind::TraitImpl | Kind::Type => {
                self.waiting.nodes.extend(self.tree.items(id))
            }
            _ => {}
        }
    }

    pub(super) fn keep_implied(&mut self) {
        let mut pending = mem::take(&mut self.waiting.nodes);
        while let Some(id) = pending.pop() {
            if !self.selection.kept.has(id) && !self.is_implied(id) {
                self.waiting.nodes.push(id);
            } else if self.tree[id].kind == Kind::Impl {
                // It is kept with its first member.
                pending.extend(self.tree.items(id));
            } else {
                self.keep(id);
            }
        }
        for module in Vec::from_iter(self.waiting.input_modules.iter()) {
            for (word, is_unchecked) in self.waiting.input_words.clone() {
                for space in Namespace::ALL {
                    let meanings = self.tree.lookup(module, word, space);
                    self.keep_meanings(&meanings, module, is_unchecked);
                }
            }
        }
    }

    fn await_module(&mut self, module: NodeId) {
        for id in self.tree.items(module) {
            let node = &self.tree[id];
            let may_act = match node.kind {
                Kind::Module => {
                    self.await_module(id);
                    false
                }
                Kind::Call => !matches!(node.name(), "compile_error" | "thread_local"),
                Kind::Other => self.is_opaque(id) || !inner_impls(node.head).is_empty(),
                Kind::Impl | Kind::TraitImpl => true,
                _ => false,
            };
            self.waiting.nodes.extend(may_act.then_some(id));
        }
    }

    fn is_implied(&mut self, id: NodeId) -> bool {
        let owner = self.tree.owner(id);

        match (&self.tree[id].kind, &self.tree[owner].kind) {
            (Kind::Call, _) => true,
            (Kind::Impl, _) => {
                self.subjects(id, false).main.iter().all(|main| is_kept(main, &self.selection.kept))
            }
            (Kind::TraitImpl, _) => !self.is_ruled_out(id, false) && self.may_apply(id),
            (_, Kind::Module) => self.is_opaque(id) || self.has_live_impl(id),
            (_, Kind::TraitImpl) => {
                let declarations = self.declarations(id);
                declarations.is_empty()
                    || is_kept(&declarations, &self.selection.kept)
                    || self.meets_whole_trait(id, declarations[0])
            }
            _ => {
                self.hints.caution >= Caution::AllMembers
                    || self.is_wanted(id, owner)
                    || self.has_live_impl(id)
            }
        }
    }

    /// To migrate it, an older crate is first checked apart from the others, whose traits then have all
    /// their members.
    fn meets_whole_trait(&self, member: NodeId, declaration: NodeId) -> bool {
        let [own, other] = [member, declaration].map(|id| self.tree[id].krate);
        let is_apart = match [own, other].map(|id| self.tree.loader.crates[id].target.edition) {
            [E2024, _] => false,
            [E2021, edition] => edition == E2024,
            _ => own != other,
        };
        is_apart && !self.hints.is_probed
    }

    fn is_wanted(&mut self, member: NodeId, owner: NodeId) -> bool {
        let Some(wants) = self.waiting.wanted.get(self.tree[member].name()).cloned() else {
            return false;
        };
        let is_trait = self.tree[owner].kind == Kind::Trait;
        let types =
            if is_trait { Some(vec![owner]) } else { self.subjects(owner, false).main.clone() };
        wants.into_iter().any(|Want { owner: wanted, krate, is_unchecked }| {
            let fits = match wanted {
                Owner::Any => true,
                Owner::Type(id) => {
                    is_trait || types.as_ref().is_none_or(|types| types.contains(&id))
                }
                Owner::Trait => is_trait || types.is_none(),
            };
            fits && self.memory.reaches[krate].contains(&self.tree[member].krate)
                && !self.is_ruled_out(member, is_unchecked)
        })
    }

    /// Whether kept code may use a trait's `impl`.
    fn may_apply(&mut self, id: NodeId) -> bool {
        let mut sides: Vec<Rc<Subjects>> = Vec::new();
        // The trait is not looked up before it has to be, since that may read another library.
        for of_trait in [false, true] {
            let side = self.subjects(id, of_trait);
            if !side.main.iter().all(|main| is_kept(main, &self.selection.kept)) {
                return false;
            }
            sides.push(side);
        }
        let has_arguments =
            |side: &Subjects| side.arguments.iter().all(|one| is_kept(one, &self.selection.kept));
        let is_own = sides[0].main.is_some() || sides[1].main.is_some() && has_arguments(&sides[0]);
        sides.iter().all(|side| has_arguments(side))
            || is_own
                && (self.hints.caution > Caution::Normal || self.may_be_inferred(id, &sides[1]))
    }

    /// From the only `impl Default for Heap<Plain>`, the compiler infers the `Plain` that nobody wrote.
    fn may_be_inferred(&self, id: NodeId, of_trait: &Subjects) -> bool {
        let names = |id: NodeId| self.tree[id].item.sides().map(main_name);
        let is_called = |member: NodeId| self.waiting.wanted.contains_key(self.tree[member].name());
        let is_rival = |&other: &NodeId| {
            other != id && self.tree[other].kind == Kind::TraitImpl && names(other) == names(id)
        };
        let owners = of_trait.main.iter().flatten().copied().chain([id]);
        let members: Vec<NodeId> = owners.flat_map(|owner| self.tree.items(owner)).collect();
        // Every type has a `From` of itself.
        names(id)[0] != "From"
            && (members.is_empty() || members.into_iter().any(is_called))
            && !self.tree.items(self.tree.owner(id)).iter().any(is_rival)
    }

    /// An `impl` in a function or a constant counts everywhere.
    fn has_live_impl(&mut self, id: NodeId) -> bool {
        if !self.memory.inner_impls.contains_key(&id) {
            let all = self.inner_subjects(id);
            self.memory.inner_impls.insert(id, all);
        }
        let is_live = |all: &Vec<Subject>| all.iter().all(|one| is_kept(one, &self.selection.kept));
        self.memory.inner_impls[&id].iter().any(is_live)
    }

    /// The subjects of each `impl` inside a node that other code may use.
    fn inner_subjects(&mut self, id: NodeId) -> Vec<Vec<Subject>> {
        let (head, is_nameless) = (self.tree[id].head, self.tree[id].name() == "_");
        let subjects = |inner: Item| {
            let ((generics, ..), sides) = (inner.header(), inner.sides());
            let is_local = sides.iter().any(|side| has_word(side, &local_types(head)));
            let imports = &self.mentions(id).imports;
            let sides = sides
                .map(|side| Subjects::of(self.tree, Scope { node: id, generics, imports }, side));
            let all: Vec<Subject> = sides.iter().flat_map(Subjects::all).cloned().collect();
            (!is_local && (is_nameless || !all.is_empty())).then_some(all)
        };
        inner_impls(head).into_iter().filter_map(subjects).collect()
    }

    /// Whether an item may matter in a way that we cannot see: to the linker, by the `impl`s that a
    /// macro makes in a `const _`, or by a `Drop` that a macro makes anywhere in it.
    fn is_opaque(&self, id: NodeId) -> bool {
        let (node, with_drop) = (&self.tree[id], &self.tree.macros_with_drop);
        let is_linked = |one: Attribute| one.name() != "allow" && has_word(one.content(), &LINKAGE);
        node.name() == "_" && calls_macro(node.head)
            || Attribute::run(node.head, false).any(is_linked)
            || !with_drop.is_empty() && has_word(node.head, with_drop)
    }

    /// Where a library's trait declares the member of an `impl`.
    pub(super) fn declarations(&mut self, member: NodeId) -> Vec<NodeId> {
        if self.tree[self.tree.owner(member)].kind != Kind::TraitImpl {
            return Vec::new();
        }
        let traits = self.subjects(self.tree.owner(member), true);
        let named = |&id: &NodeId| self.tree.named(id, self.tree[member].name());
        traits.main.iter().flatten().flat_map(named).copied().collect()
    }

    fn subjects(&mut self, id: NodeId, of_trait: bool) -> Rc<Subjects> {
        self.memory.subjects(self.tree, id, of_trait)
    }
}

/// Outside its `impl`s, that is.
fn calls_macro(tokens: Tokens) -> bool {
    Item::all(tokens).filter(|item| item.keyword != "impl").any(|item| {
        item.keyword == "!" && !is_ordinary(item.name)
            || item.tokens.iter().any(|token| {
                token.text == "!" && item.keyword != "!"
                    || token.text == "{" && calls_macro(token.inner)
            })
    })
}

fn inner_impls(tokens: Tokens) -> Vec<Item> {
    let mut impls = Vec::new();
    for body in tokens.iter().filter(|token| token.text == "{") {
        Item::each(body.inner, "impl", &mut |item| impls.extend(item.body().map(|_| item)));
    }
    impls
}
