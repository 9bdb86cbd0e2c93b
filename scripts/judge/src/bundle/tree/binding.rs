//! Tells whether the blocks and the module around a name give it a meaning, which hides the prelude's.

use super::{Meaning, Namespace, NodeId, Path, ROOT, Target, Tree};
use crate::bundle::load::macro_names;
use crate::bundle::syntax::{Import, Item, Tokens, behind, visit};

/// Where a name stands.
#[derive(Clone, Default)]
pub(super) struct Scope<'a> {
    /// Its node or, for a macro's rule, the nodes that call it.
    pub users: &'a [NodeId],
    /// It is in a rule, and so may land in any block of a user.
    pub is_template: bool,
    /// The blocks around it that declare names, the outermost first.
    pub blocks: Vec<Tokens>,
    /// The macros that have been defined in those blocks so far.
    pub macros: Vec<&'static str>,
    /// The first of those blocks is a module, which sees nothing of the user's.
    pub is_in_module: bool,
    /// It is right in the input of a macro that would not take a longer path.
    pub keeps_paths: bool,
    /// The import whose path it starts, which does not see what it brings in itself.
    pub import: Option<&'a Import>,
}

/// What a scope itself has under a name.
pub(super) struct Binding {
    /// Leads there past the author's macros.
    pub path: Path,
    pub targets: Vec<Target>,
}

impl Tree<'_> {
    /// Whether a binding means something else than `path` does.
    pub(super) fn hides(
        &mut self,
        binding: Option<Binding>,
        user: NodeId,
        path: &[&'static str],
        space: Namespace,
    ) -> bool {
        binding.into_iter().flat_map(|binding| binding.targets).any(|target| {
            target == Target::Outside
                || self.resolve(user, path, space).iter().all(|one| one.target != target)
        })
    }

    /// What the blocks and the module around have under a name, where `user` stands.
    pub(super) fn binding(
        &mut self,
        user: NodeId,
        scope: &Scope,
        name: &'static str,
        space: Namespace,
    ) -> Option<Binding> {
        let local = || Some(Binding { path: vec![name], targets: vec![Target::Outside] });
        let (head, is_pasted) = (self[user].head, scope.is_template && !scope.is_in_module);
        let blocks = blocks_with_names(if is_pasted { head } else { &[] });
        if space == Namespace::Macro
            && (scope.macros.contains(&name)
                || scope.is_template && macro_names(head).contains(name))
        {
            return local();
        }
        let items = || blocks.iter().chain(&scope.blocks).rev().flat_map(|block| Item::all(block));
        let is_module = |item: Item| item.keyword == "mod" && item.name == name;
        if space == Namespace::Type && items().any(is_module) {
            return local();
        }
        let imports: Vec<Import> =
            items().filter(|item| item.keyword == "use").flat_map(Import::all).collect();
        for import in imports.iter().filter(|&import| scope.import != Some(import)) {
            if import.name() == name && import.path.contains(&"$") {
                return local();
            }
            // An import may go on from another.
            let stem =
                imports.iter().find(|&other| other != import && other.name() == import.path[0]);
            let path = [stem.map_or(&import.path[..1], Import::source), &import.path[1..]].concat();
            let whole = Import { path, ..*import };
            let binding = self.through_import(user, &whole, scope.is_in_module, name, space);
            if binding.is_some() {
                return binding;
            }
        }
        let defined =
            if space == Namespace::Macro { self.macros_in_scope(user, name) } else { vec![] };
        if !defined.is_empty() {
            let targets = defined.into_iter().map(Target::Node).collect();
            return Some(Binding { path: vec![name], targets });
        }
        let mut found = self.lookup(self.module_of(user), name, space);
        let is_own = |&id: &NodeId| id == user || self[id].parent == Some(user);
        found.retain(|one| !scope.is_in_module && !one.route.iter().any(is_own));
        let targets = self.certain(&found, None, name, space);
        (!targets.is_empty()).then(|| Binding { path: vec!["self", name], targets })
    }

    /// What an import brings in under a name. It stands in `user`, perhaps in a module inside that.
    pub(super) fn through_import(
        &mut self,
        user: NodeId,
        import: &Import,
        is_in_module: bool,
        name: &'static str,
        space: Namespace,
    ) -> Option<Binding> {
        let path = match import.name() {
            "*" => [import.source(), &[name]].concat(),
            own if own == name => import.source().to_vec(),
            _ => return None,
        };
        let first = if is_in_module && path[0] == "super" { "self" } else { path[0] };
        let mut found = self.resolve(user, &[&[first], &path[1..]].concat(), space);
        // A glob skips what is private.
        let is_visible = |id: NodeId| {
            self[id].visible_in == ROOT || self.lineage(user).any(|one| one == self[id].visible_in)
        };
        found.retain(|one| {
            !import.is_glob()
                || one.nodes().filter(|&id| self[id].name() == name).take(1).all(is_visible)
        });
        let targets = self.certain(&found, Some(import), name, space);
        (!targets.is_empty()).then_some(Binding { path, targets })
    }

    /// Of what has been `found` for a name, perhaps through an import in a block, what is really there.
    fn certain(
        &self,
        found: &[Meaning],
        in_block: Option<&Import>,
        name: &str,
        space: Namespace,
    ) -> Vec<Target> {
        let is_there = |one: &&Meaning| {
            let last = one.route.last().and_then(|&id| self[id].import());
            let Some(import) = in_block.filter(|_| one.rest > 0).or(last).or(in_block) else {
                return !self.is_opaque(one.target);
            };
            let is_from_std = matches!(import.path[0], "::std" | "alloc" | "core" | "std");
            match (one.target, import.source()) {
                (Target::Node(_), _) if import.is_glob() && one.rest > 0 => false,
                (Target::Outside, [root, ..]) if import.is_glob() => {
                    let parent = import.source()[import.source().len() - 1];
                    space == Namespace::Type && self.loader.has_outside_module(root, parent, name)
                }
                // A crate is no macro, and does not hide itself.
                (Target::Outside, [_]) => false,
                (Target::Outside, path @ [.., parent, last]) if space == Namespace::Type => {
                    // A function or a macro hides no crate.
                    let is_lower = last.starts_with(char::is_lowercase);
                    !is_lower || self.loader.has_outside_module(path[0], parent, last)
                }
                (Target::Outside, _) => !is_from_std || import.alias.is_some(),
                (target, _) => !self.is_opaque(target),
            }
        };
        found.iter().filter(is_there).map(|one| one.target).collect()
    }
}

impl Scope<'_> {
    /// The scope in the brackets that come after `before` and hold `inner`.
    pub(super) fn enter(&mut self, before: Tokens, inner: Tokens) -> Self {
        let last = [behind(before, 3), behind(before, 2), behind(before, 1)];
        if let ["macro_rules", "!", name] = last {
            self.macros.push(name);
        }
        let mut scope = self.clone();
        match last {
            ["macro_rules", "!", _] => scope.is_template = true,
            [_, "mod", _] | ["mod", "$", _] => (scope.blocks, scope.is_in_module) = (vec![], true),
            _ => {}
        }
        scope.blocks.extend(Some(inner).filter(declares_names));
        scope
    }
}

pub(super) fn blocks_with_names(tokens: Tokens) -> Vec<Tokens> {
    let mut blocks = Vec::new();
    visit(tokens, &mut |_, rest| blocks.extend(Some(rest[0].inner).filter(declares_names)));
    blocks
}

fn declares_names(block: &Tokens) -> bool {
    block.iter().any(|token| matches!(token.text, "mod" | "use"))
}
