//! Points a library's bare names into the bundle.
//!
//! A crate's name, and a macro from `#[macro_use] extern crate`, are in a *prelude*: every module
//! knows them, unless it has something else of that name. In the file they need their paths. So does
//! a macro that is named like one of the author's, since those come first and are in scope everywhere.

use super::binding::{Binding, Scope, blocks_with_names};
use super::{Kind, Map, Namespace, NodeId, NodeSet, Path, ROOT, Target, Tree};
use crate::bundle::load::Hidden;
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::macros::{is_ordinary, is_standard};
use crate::bundle::refusal::{Reason, Refusal};
use crate::bundle::syntax::{
    Import, Item, Token, Tokens, behind, called_macro, has_word, lex, peek, visit,
};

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
        // A rule may be called from inside the blocks of another rule that its user calls.
        let blocks = |&(user, rule): &(NodeId, NodeId)| {
            blocks_with_names(self[rule].head).into_iter().map(move |block| (user, rule, block))
        };
        let is_new =
            |call: &&(NodeId, NodeId)| !self.linked.has(call.0) || !self.linked.has(call.1);
        let around: Vec<(NodeId, NodeId, Tokens)> =
            calls.iter().filter(is_new).flat_map(blocks).collect();
        for id in nodes.iter() {
            if self[id].krate != AUTHOR && self.linked.insert(id) {
                let (alone, is_template) = (vec![id], self[id].kind == Kind::Rule);
                let users = callers.get(&id).unwrap_or(&alone);
                let others = around
                    .iter()
                    .filter(|(user, rule, _)| is_template && *rule != id && users.contains(user));
                let blocks = others.map(|&(.., block)| block).collect();
                self.link_node(id, Scope { users, is_template, blocks, ..Scope::default() });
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

    /// Gives a library's modules the imports that stand in for its prelude where a name has to stay bare:
    /// in the input of a macro that we do not expand, and where a `cfg` decides what a macro's name means.
    pub(super) fn import_prelude(&mut self, root: NodeId) {
        let krate = self[root].krate;
        let has_dependencies = !self.loader.crates[krate].dependencies.is_empty();
        for id in if has_dependencies { self.family(root) } else { Vec::new() } {
            for (conditions, import) in &self.loader.linker(krate).conditional_macros {
                if self[id].kind == Kind::Module {
                    self.add_import(id, conditions, import, Namespace::Macro);
                }
            }
            for (name, space) in self.bare_in_input(id) {
                if let Some(mut path) = self.prelude(id, name, space) {
                    path.extend((space == Namespace::Type).then_some("self"));
                    let import = Import { path, alias: Some(name) };
                    self.add_import(self.module_of(id), &[], &import, space);
                }
            }
        }
    }

    /// The names that a node gives to macros, and that linking leaves as they are.
    fn bare_in_input(&self, id: NodeId) -> Vec<(&'static str, Namespace)> {
        let head = if self[id].expansion().is_none() { self[id].head } else { &[] };
        let mut names = Vec::new();
        visit(head, &mut |before, rest| {
            if called_macro(before).is_none_or(is_ordinary) {
                return;
            }
            let takes_paths = self.takes_paths_apart(id, before);
            for path in rest[0].inner.split(|token| !token.is_word() && token.text != "::") {
                let [name, next] = peek(path);
                names.extend((takes_paths || next.is_empty()).then_some((name, Namespace::Type)));
                names.extend(next.is_empty().then_some((name, Namespace::Macro)));
            }
        });
        names
    }

    /// Unless the module has something of that name already.
    fn add_import(
        &mut self,
        module: NodeId,
        conditions: Tokens,
        import: &Import,
        space: Namespace,
    ) {
        let found = self.lookup(module, import.name(), space);
        if found.iter().all(|one| self.is_guess(one) || one.route.is_empty()) {
            let ends = lex("use;").expect("it is made of tokens");
            let tokens = [conditions, &ends[..1], &Import::tokens(&[import]), &ends[1..]].concat();
            self.add_items(tokens.leak(), module, &mut Vec::new());
        }
    }

    /// Whether the macro that `before` ends in has a pattern such as `$a:ident :: $b:ident`.
    fn takes_paths_apart(&self, user: NodeId, before: Tokens) -> bool {
        let macros = called_macro(before).and_then(|name| self.macros.get(name));
        let mut rules = macros.into_iter().flatten().flat_map(|&id| &self[id].children);
        self[user].kind != Kind::Rule && rules.any(|&rule| has_word(&self[rule].head[..1], &["::"]))
    }

    fn link_node(&mut self, id: NodeId, scope: Scope) {
        let (item, head) = (self[id].item, self[id].head);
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
                let mut inner = scope.enter(before, token.inner);
                inner.keeps_paths =
                    !scope.is_template && self.takes_paths_apart(scope.users[0], before);
                output.push(token.with_inner(self.link_tokens(token.inner, inner)));
                continue;
            }
            let path = match peek(rest) {
                _ if !token.is_word() || matches!(previous, "::" | "$" | ".") => None,
                [_, "::", _] if scope.keeps_paths => None,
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
        let (loader, krate) = (self.loader, self[scope.users[0]].krate);
        let lacks_it = |&user: &NodeId| !loader.linker(self[user].krate).macros.contains_key(name);
        if space == Namespace::Macro && is_standard(name) && scope.users.iter().any(lacks_it) {
            self.failure
                .get_or_insert(Refusal::new(loader.crates, krate, Reason::Macro(name)).into());
        }
        for &user in scope.users {
            let binding = self.binding(user, scope, name, space);
            if self.hides(binding, user, &path, space) {
                return None;
            }
        }
        Some(path)
    }

    /// The path for a macro that is named like one of the author's, if it is the same for every user.
    fn past_authors_macro(&mut self, scope: &Scope, name: &'static str) -> Option<Path> {
        self.loader.authors_macros.get(name)?;
        let (mut paths, mut targets): (Vec<Path>, Vec<Target>) = Default::default();
        for &user in scope.users {
            let bound = self.binding(user, scope, name, Namespace::Macro);
            let (krate, crates) = (self[user].krate, self.loader.crates);
            // This user needs the macro of its prelude, and another user does not.
            if bound.is_none() && self.loader.linker(krate).macros.contains_key(name) {
                self.failure.get_or_insert(Refusal::new(crates, krate, Reason::Macro(name)).into());
            }
            let path = vec![if is_standard(name) { "::std" } else { "self" }, name];
            let bound = bound.unwrap_or(Binding { path, targets: vec![Target::Outside] });
            paths.push(bound.path);
            targets.extend(bound.targets);
        }
        paths.dedup();
        targets.dedup();
        match (&paths[..], &targets[..]) {
            ([only], _) => Some(only.clone()),
            // They reach one macro in several ways.
            (_, &[Target::Node(id)]) => Some(vec![self.loader.paths[self[id].krate], name]),
            _ => None,
        }
    }
}
