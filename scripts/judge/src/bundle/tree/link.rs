//! Points a library's bare names into the bundle.
//!
//! A crate's name, and a macro from `#[macro_use] extern crate`, are in a *prelude*: every module
//! knows them, unless it has something else of that name. In the file they need their paths. So does
//! a macro that is named like one of the author's, since those come first and are in scope everywhere.

use super::{Kind, Map, Meaning, Namespace, NodeId, NodeSet, ROOT, Target, Tree};
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::load::{Hidden, is_standard_module, macro_names};
use crate::bundle::macros::{is_ordinary, is_standard};
use crate::bundle::refusal::{Reason, Refusal};
use crate::bundle::syntax::{Import, Item, Token, Tokens, behind, called_macro, lex, peek, visit};

type Path = Vec<&'static str>;

/// Where a name stands.
#[derive(Clone, Default)]
struct Scope<'a> {
    /// Its node or, for a macro's rule, the nodes that call it.
    users: &'a [NodeId],
    /// It is in a rule, and so may land in any block of a user.
    is_template: bool,
    /// The blocks around it that declare names, the outermost first.
    blocks: Vec<Tokens>,
    /// The macros that have been defined in those blocks so far.
    macros: Vec<&'static str>,
    /// The first of those blocks is a module, which sees nothing of the user's.
    is_in_module: bool,
    /// The import whose path it starts, which does not see what it brings in itself.
    import: Option<&'a Import>,
}

/// What a scope itself has under a name.
struct Binding {
    /// Leads there past the author's macros.
    path: Path,
    targets: Vec<Target>,
}

impl Tree<'_> {
    /// Links the `kept` nodes, and those that it takes to write a kept macro call as a call. `calls`
    /// has each node with a rule that it calls.
    pub fn link(&mut self, kept: &NodeSet, calls: &[(NodeId, NodeId)]) {
        let (mut nodes, mut callers) = (kept.clone(), Map::<NodeId, Vec<NodeId>>::default());
        for &(user, rule) in calls {
            callers.entry(rule).or_default().push(user);
        }
        for call in kept.iter().filter(|&id| !self.linked.has(id)) {
            if self[call].expansion().is_none() {
                continue;
            }
            for id in self.family(call) {
                nodes.insert(id);
                if let Some(expansion) = self[id].expansion() {
                    nodes.extend(expansion.route.iter().copied().chain([expansion.rule]));
                    callers.entry(expansion.rule).or_insert(vec![id]);
                }
            }
        }
        for id in nodes.iter() {
            if self[id].krate != AUTHOR && self.linked.insert(id) {
                self.link_node(id, callers.get(&id).map_or(&[id], |users| users));
            }
        }
    }

    /// Where the author's imports give a dependency's name to something else.
    pub(super) fn hidden_crates(&mut self) -> Hidden {
        let mut imports: Vec<(NodeId, &str, bool, Import)> = Vec::new();
        for id in self.family(ROOT) {
            let module = self.module_of(id);
            let name = if module == ROOT { "" } else { self[module].name() };
            imports.extend(self[id].import().map(|import| (id, name, false, import.clone())));
            Item::each(self[id].head, "mod", &mut |module| {
                let items = Item::all(module.body().map_or(&[], |body| body.inner));
                let inner = items.filter(|item| item.keyword == "use").flat_map(Import::all);
                imports.extend(inner.map(|import| (id, module.name, true, import)));
            });
        }
        let mut hidden = Hidden::new();
        for (name, &path) in &self.loader.linker(AUTHOR).crates {
            let name: &str = name.clone().leak();
            for &(id, module, is_inner, ref import) in &imports {
                let binding = self.through_import(id, import, is_inner, name, Namespace::Type);
                if self.hides(binding, id, &[path], Namespace::Type) {
                    hidden.insert((module, name));
                }
            }
        }
        hidden
    }

    /// The path for a name of the prelude, unless the module of `from` hides that name.
    pub(super) fn prelude(
        &mut self,
        from: NodeId,
        name: &'static str,
        space: Namespace,
    ) -> Option<Path> {
        self.in_prelude(&Scope { users: &[from], ..Scope::default() }, name, space)
    }

    /// A macro in a function may make a path of a crate's name in its input. We do not expand such a
    /// call, so its module has to import the crate.
    pub(super) fn import_crates_in_input(&mut self, root: NodeId) {
        let has_dependencies = !self.loader.crates[self[root].krate].dependencies.is_empty();
        for id in if has_dependencies { self.family(root) } else { Vec::new() } {
            let (module, mut names) = (self.module_of(id), Vec::new());
            visit(self[id].head, &mut |before, rest| {
                if called_macro(before).is_some_and(|name| !is_ordinary(name)) {
                    let bare = rest[0].inner.split(|token| !token.is_word() && token.text != "::");
                    names.extend(bare.filter(|part| part.len() == 1).map(|part| part[0].text));
                }
            });
            for name in if self[id].expansion().is_none() { names } else { Vec::new() } {
                if let Some(path) = self.prelude(id, name, Namespace::Type)
                    && self
                        .lookup(module, name, Namespace::Type)
                        .iter()
                        .all(|one| self.is_guess(one) || one.route.is_empty())
                {
                    let import = Import { path: vec![path[0], "self"], alias: Some(name) };
                    let ends = lex("use;").expect("it is made of tokens");
                    let tokens = [&ends[..1], &Import::tokens(&[&import]), &ends[1..]].concat();
                    self.add_items(tokens.leak(), module, &mut Vec::new());
                }
            }
        }
    }

    fn link_node(&mut self, id: NodeId, users: &[NodeId]) {
        let (item, head) = (self[id].item, self[id].head);
        let scope = Scope { users, is_template: self[id].kind == Kind::Rule, ..Scope::default() };
        if let Some(import) = self[id].import().cloned() {
            self[id].kind = Kind::Import(self.link_import(&import, &scope).unwrap_or(import));
        } else if matches!(self[id].kind, Kind::Impl | Kind::Module | Kind::Trait | Kind::TraitImpl)
        {
            self[id].head = self.link_tokens(head, scope).leak();
        } else {
            let tokens: Tokens = self.link_tokens(item.tokens, scope).leak();
            self[id].item = Item { tokens, rest: &tokens[item.prefix().len()..], ..item };
            if head.len() == item.tokens.len() {
                self[id].head = tokens;
            }
        }
    }

    fn link_import(&mut self, import: &Import, scope: &Scope) -> Option<Import> {
        let scope = Scope { import: Some(import), ..scope.clone() };
        let start = self.in_prelude(&scope, import.path[0], Namespace::Type)?;
        Some(import.moved([&start, &import.path[1..]].concat()))
    }

    fn link_tokens(&mut self, tokens: Tokens, mut scope: Scope) -> Vec<Token> {
        let (mut output, mut at): (Vec<Token>, usize) = (Vec::with_capacity(tokens.len()), 0);
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            let (token, previous) = (rest[0], behind(before, 1));
            if token.text == "use"
                && let Some((count, new)) =
                    Import::rewritten(rest, |import| self.link_import(import, &scope))
            {
                output.extend(new);
                at += count;
                continue;
            }
            at += 1;
            // No path starts in the braces of `use a::{…}`.
            if !token.inner.is_empty() && previous != "::" {
                let inner = scope.enter(before, token.inner);
                output.push(token.with_inner(self.link_tokens(token.inner, inner)));
                continue;
            }
            let path = match peek(rest) {
                _ if !token.is_word() || matches!(previous, "::" | "$" | ".") => None,
                [name, "::", next] if next != "<" => self.in_prelude(&scope, name, Namespace::Type),
                [name, "!", "(" | "[" | "{"] => self
                    .in_prelude(&scope, name, Namespace::Macro)
                    .or_else(|| self.past_authors_macro(&scope, name)),
                _ => None,
            };
            match path {
                Some(path) => {
                    let mut new = Import::tokens(&[&Import { path, alias: None }]);
                    new[0] = Token { text: new[0].text, kind: new[0].kind, ..token };
                    output.extend(new);
                }
                None => output.push(token),
            }
        }
        output
    }

    /// The path for a name of the prelude, if it means the same for every user.
    fn in_prelude(&mut self, scope: &Scope, name: &'static str, space: Namespace) -> Option<Path> {
        let linkers = scope.users.iter().map(|&user| self.loader.linker(self[user].krate));
        let mut paths = linkers.filter_map(|linker| match space {
            Namespace::Type => Some(vec![*linker.crates.get(name)?]),
            Namespace::Macro => Some(vec![linker.macros.get(name)?, name]),
            Namespace::Value => None,
        });
        let path = paths.next()?;
        if paths.any(|other| other != path) {
            return None;
        }
        for &user in scope.users {
            let binding = self.binding(user, scope, name, space);
            if self.hides(binding, user, &path, space) {
                return None;
            }
        }
        Some(path)
    }

    /// Whether a binding means something else than `path` does.
    fn hides(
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

    /// The path for a macro that is named like one of the author's, if it is the same for every user.
    fn past_authors_macro(&mut self, scope: &Scope, name: &'static str) -> Option<Path> {
        self.loader.authors_macros.get(name)?;
        let mut paths: Vec<Option<Path>> = Vec::new();
        for &user in scope.users {
            let bound = self.binding(user, scope, name, Namespace::Macro).map(|one| one.path);
            let (krate, crates) = (self[user].krate, self.loader.crates);
            // This user needs the macro of its prelude, and another user does not.
            if bound.is_none() && self.loader.linker(krate).macros.contains_key(name) {
                self.failure.get_or_insert(Refusal::new(crates, krate, Reason::Macro(name)).into());
            }
            paths.push(bound.or(is_standard(name).then(|| vec!["::std", name])));
        }
        paths.dedup();
        paths.pop().filter(|_| paths.is_empty())?
    }

    /// What the blocks and the module around have under a name, where `user` stands.
    fn binding(
        &mut self,
        user: NodeId,
        scope: &Scope,
        name: &'static str,
        space: Namespace,
    ) -> Option<Binding> {
        let local = || Some(Binding { path: vec![name], targets: vec![Target::Outside] });
        let (head, mut blocks) = (self[user].head, Vec::new());
        if scope.is_template && !scope.is_in_module {
            visit(head, &mut |_, rest| blocks.extend(Some(rest[0].inner).filter(declares_names)));
        }
        if space == Namespace::Macro
            && (scope.macros.contains(&name)
                || scope.is_template && macro_names(head).contains(name))
        {
            return local();
        }
        for item in blocks.iter().chain(&scope.blocks).rev().flat_map(|block| Item::all(block)) {
            if item.keyword == "mod" && item.name == name && space == Namespace::Type {
                return local();
            }
            for import in if item.keyword == "use" { Import::all(item) } else { Vec::new() } {
                let binding = self.through_import(user, &import, scope.is_in_module, name, space);
                if binding.is_some() && scope.import != Some(&import) {
                    return binding;
                }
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
    fn through_import(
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
                (Target::Outside, [.., parent]) if import.is_glob() => {
                    space == Namespace::Type && is_standard_module(parent, name)
                }
                // A crate is no macro, and does not hide itself.
                (Target::Outside, [_]) => false,
                (Target::Outside, _) => {
                    space == Namespace::Type || !is_from_std || import.alias.is_some()
                }
                (target, _) => !self.is_opaque(target),
            }
        };
        found.iter().filter(is_there).map(|one| one.target).collect()
    }
}

impl Scope<'_> {
    /// The scope in the brackets that come after `before` and hold `inner`.
    fn enter(&mut self, before: Tokens, inner: Tokens) -> Self {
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

fn declares_names(block: &Tokens) -> bool {
    block.iter().any(|token| matches!(token.text, "mod" | "use"))
}
