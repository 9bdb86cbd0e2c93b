//! Adds a crate to the tree: its items, and the items that its macro calls make.

use super::{Expansion, Kind, MOST_DEPTH, Meaning, Namespace, Node, NodeId, ROOT, Target, Tree};
use crate::bundle::load::Condition;
use crate::bundle::load::graph::{AUTHOR, CrateId};
use crate::bundle::macros::{self, plain};
use crate::bundle::syntax::{
    Attribute, Gap, Import, Item, Token, Tokens, behind, has_word, lex, peek, text_of, visit,
};
use crate::site::Edition;

/// Whether an attribute takes its item out of the program.
pub(super) fn is_off(attribute: Attribute) -> bool {
    match attribute.name() {
        "cfg" => Condition::of(attribute.arguments()) == Condition::Known(false),
        name => name == "test",
    }
}

impl Tree<'_> {
    /// A library's module, which is read now if it is new.
    pub fn library(&mut self, id: CrateId) -> NodeId {
        self.roots[id].unwrap_or_else(|| {
            let body = self.loader.library(id).unwrap_or_else(|error| {
                self.failure.get_or_insert(error);
                &[]
            });
            self.add_crate(id, body)
        })
    }

    pub(super) fn add_crate(&mut self, krate: CrateId, body: Tokens) -> NodeId {
        let name = self.loader.paths[krate].rsplit(':').next().unwrap_or_default();
        let braces = Token { inner: body, ..Token::bracket("{", Vec::new()) };
        let tokens = vec![Token::new("mod"), Token::new(name).with_gap(Gap::Space), braces].leak();
        let item = Item { tokens, rest: tokens, keyword: "mod", name };
        let root = self.push(Kind::Module, item, &item.tokens[..2], krate, None);
        self.roots[krate] = Some(root);
        let answers = self.answers.begin_change();
        let mut calls: Vec<NodeId> = Vec::new();
        self.add_items(body, root, &mut calls);
        // A macro that is called by its path may come later, or from another call.
        loop {
            let (waiting, mut is_stuck) = (std::mem::take(&mut calls), true);
            for call in waiting {
                if self.expand(call, true, &mut calls).is_some() {
                    is_stuck = false;
                } else {
                    calls.push(call);
                }
            }
            if is_stuck {
                break;
            }
        }
        // Those go last whose macro only another call's import may bring in.
        calls.sort_by_cached_key(|&call| self.called(call, self[call].item).is_empty());
        for call in calls {
            self.add_imports(call, self[call].item, 0);
            self.name_by_words(call);
        }
        if krate != AUTHOR {
            self.import_prelude(root);
        }
        self.answers = answers;
        root
    }

    /// `calls` gets the macro calls that are not expanded yet.
    pub(super) fn add_items(&mut self, body: Tokens, parent: NodeId, calls: &mut Vec<NodeId>) {
        for item in Item::all(body).filter(|item| item.tokens[0].text != ";") {
            self.add(item, parent, calls);
        }
    }

    fn add(&mut self, mut item: Item, parent: NodeId, calls: &mut Vec<NodeId>) {
        let krate = self[parent].krate;
        if Attribute::run(item.tokens, false).any(is_off) {
            self.push(Kind::Off, item, item.tokens, krate, Some(parent));
            return;
        }
        if krate != AUTHOR && item.keyword == "mod" && item.body().is_none() {
            item = self.with_file(item, parent).unwrap_or(item);
        }
        if krate != AUTHOR
            && item.keyword == "macro_rules"
            && item.attribute("macro_export").is_some()
        {
            return self.export(item, parent, calls);
        }
        let kind = match (item.keyword, item.body()) {
            ("use", _) => Kind::Use,
            ("!", _) => Kind::Call,
            ("struct" | "enum" | "union", _) => Kind::Type,
            ("type", _) => Kind::Alias,
            ("impl", Some(_)) if item.header().1.is_some() => Kind::TraitImpl,
            ("impl", Some(_)) => Kind::Impl,
            ("mod", Some(_)) => Kind::Module,
            ("trait", Some(_)) => Kind::Trait,
            ("macro_rules", Some(_)) => Kind::Macro,
            _ => Kind::Other,
        };
        let head = match kind {
            Kind::Use => &item.tokens[..=item.prefix().len()],
            Kind::Macro => &item.tokens[..item.prefix().len() + 3],
            Kind::Module | Kind::Trait | Kind::Impl | Kind::TraitImpl => {
                &item.tokens[..item.tokens.len() - 1]
            }
            _ => item.tokens,
        };
        let id = self.push(kind, item, head, krate, Some(parent));
        let body = item.body().map_or(&[][..], |body| body.inner);
        match self[id].kind {
            Kind::Use => {
                for import in Import::all(item) {
                    let item = Item { name: import.name(), ..item };
                    let import = self.push(Kind::Import(import), item, &[], krate, Some(id));
                    self.name(import, item.name);
                }
            }
            Kind::Macro => {
                self.macros.entry(item.name).or_default().push(id);
                if has_word(body, &["Drop"]) && !has_word(body, &["struct"]) {
                    self.macros_with_drop.push(item.name);
                }
                for rule in macros::rules(body) {
                    let item = Item { tokens: rule, rest: rule, keyword: "", name: "" };
                    self.push(Kind::Rule, item, rule, krate, Some(id));
                }
                // The author's exported macros stay where they are, at the root of the file.
                if item.attribute("macro_export").is_some() {
                    self.names.entry((ROOT, item.name)).or_default().push(id);
                }
            }
            Kind::Call => {
                if self.expand(id, false, calls).is_none() {
                    calls.push(id);
                }
            }
            Kind::Module | Kind::Trait | Kind::Impl | Kind::TraitImpl => {
                self.name(id, item.name);
                self.add_items(body, id, calls);
            }
            Kind::Type if krate != AUTHOR && !self[id].is_conditional => {
                self.name(id, item.name);
                super::derive::stand_ins(item).into_iter().for_each(|one| self.add(one, id, calls));
            }
            _ if item.keyword == "extern" => self.name_by_words(id),
            _ => match (krate != AUTHOR).then(|| self.hoisted(id)).flatten() {
                Some(impls) => {
                    self[id].kind = Kind::Off;
                    let impls = self.loader.expansion(krate, impls);
                    self.add_items(impls, parent, calls);
                }
                None => self.name(id, item.name),
            },
        }
    }

    fn push(
        &mut self,
        kind: Kind,
        item: Item,
        head: Tokens,
        krate: CrateId,
        parent: Option<NodeId>,
    ) -> NodeId {
        let (id, children) = (self.nodes.len(), Vec::new());
        let (migrated, visible_in, is_conditional, may_be_hidden) = (None, ROOT, false, false);
        self.nodes.push(Node {
            kind,
            item,
            head,
            migrated,
            krate,
            parent,
            children,
            visible_in,
            is_conditional,
            may_be_hidden,
        });
        let Some(parent) = parent else { return id };
        self[parent].children.push(id);
        let inner = self[id].inner_attributes().filter(|attribute| attribute.name() == "cfg");
        let predicates: Vec<Tokens> =
            self[id].conditions().chain(inner).map(Attribute::arguments).collect();
        self[id].is_conditional = self[parent].is_conditional
            || predicates.iter().any(|one| Condition::of(one) != Condition::Known(true));
        self[id].may_be_hidden =
            self[parent].may_be_hidden || predicates.into_iter().any(Condition::may_hide);
        let visibility = Attribute::skip(item.tokens, false);
        self[id].visible_in =
            match (peek(visibility), visibility.get(1).map(|scope| peek(scope.inner))) {
                (["pub", "("], Some(["self", _])) => self.module_of(id),
                (["pub", "("], Some(["super", _] | ["in", "super"]))
                    if visibility[1].inner.len() <= 2 =>
                {
                    self.module_of(self.module_of(id))
                }
                (["pub", "("], Some(["in", _])) => self.roots[krate].unwrap_or(ROOT),
                (["pub", _], _) => ROOT,
                _ if matches!(item.keyword, "!" | "extern" | "macro_rules") => ROOT,
                _ => self.module_of(id),
            };
        id
    }

    fn name(&mut self, id: NodeId, name: &'static str) {
        if !name.is_empty() {
            self.names.entry((self.owner(id), name)).or_default().push(id);
        }
    }

    /// A `call` that stays as it is gets the imports that it makes as its children, since all of its
    /// module sees them. `inner` is that call, or one that it makes at some `depth`.
    fn add_imports(&mut self, call: NodeId, inner: Item, depth: usize) {
        let Some(input) = inner.body().filter(|_| depth < MOST_DEPTH) else { return };
        let mut meanings = self.called(call, inner);
        // A macro that calls itself, and is defined for two `cfg`s, would double the work each time.
        meanings.truncate(if depth == 0 { usize::MAX } else { 1 });
        for meaning in meanings {
            let Target::Node(definition) = meaning.target else { continue };
            let made = self.run(definition, &self.rules(definition), input.inner, call);
            for item in made.into_iter().flat_map(|(_, made)| Item::all(made)) {
                match item.keyword {
                    "use" => self.add(item, call, &mut Vec::new()),
                    "mod" if self[call].krate == AUTHOR => self.add(item, call, &mut Vec::new()),
                    "!" => self.add_imports(call, item, depth + 1),
                    _ => {}
                }
            }
        }
    }

    /// For a node that we cannot look into: it may define any word in it, or in its macro's rules.
    fn name_by_words(&mut self, id: NodeId) {
        let mut words: Vec<&str> = Vec::new();
        let body = self[id].item.body().map_or(&[][..], |body| body.inner);
        let is_known = self[id].item.keyword == "extern" || self[id].name() == "thread_local";
        let mut note = |tokens: Tokens, takes_any: bool| {
            visit(tokens, &mut |before, rest| {
                let is_defined = matches!(
                    behind(before, 1),
                    "const"
                        | "enum"
                        | "fn"
                        | "mod"
                        | "mut"
                        | "static"
                        | "struct"
                        | "trait"
                        | "type"
                );
                words.extend(
                    (rest[0].is_word() && (takes_any || is_defined)).then(|| rest[0].name()),
                );
            });
        };
        note(body, !is_known);
        for meaning in self.called(id, self[id].item) {
            if let Target::Node(definition) = meaning.target {
                note(self[definition].item.tokens, false);
            }
        }
        words.sort_unstable();
        words.dedup();
        words.into_iter().for_each(|word| self.name(id, word));
    }

    /// The macros that a `call` may mean where the node `place` stands.
    fn called(&mut self, place: NodeId, call: Item) -> Vec<Meaning> {
        self.resolve(place, &called_path(call), Namespace::Macro)
    }

    /// Gives a call its children. The author's code is never expanded, since it stays as it is.
    fn expand(&mut self, call: NodeId, by_path: bool, calls: &mut Vec<NodeId>) -> Option<()> {
        let (krate, path) = (self[call].krate, called_path(self[call].item));
        let is_in_scope = || path.len() == 1 && !self.macros_in_scope(call, path[0]).is_empty();
        if krate == AUTHOR || self.lineage(call).count() > MOST_DEPTH || !by_path && !is_in_scope()
        {
            return None;
        }
        let mut meanings = self.resolve(call, &path, Namespace::Macro);
        meanings.retain(
            |meaning| matches!(meaning.target, Target::Node(id) if self[id].kind == Kind::Macro),
        );
        let (Target::Node(definition), true) = (
            meanings.first()?.target,
            meanings.iter().all(|other| other.target == meanings[0].target),
        ) else {
            return None;
        };
        let rules = self.rules(definition);
        let (index, made) = self.run(definition, &rules, self[call].item.body()?.inner, call)?;
        let made: Tokens = self.loader.expansion(krate, made);
        if Item::all(made).any(|item| item.keyword.is_empty() && item.tokens[0].text != ";") {
            return None;
        }
        let route = meanings.into_iter().flat_map(|meaning| meaning.route).collect();
        self[call].kind =
            Kind::Expanded(Expansion { rule: self[definition].children[index], route });
        self.add_items(made, call, calls);
        Some(())
    }

    pub fn rules(&self, definition: NodeId) -> Vec<Tokens> {
        let rules = self[definition].children.iter().filter(|&&id| self[id].kind == Kind::Rule);
        rules.map(|&id| self[id].head).collect()
    }

    /// Which of the `rules` of a macro takes `input` at a call, and the plain tokens that it makes.
    pub fn run(
        &self,
        definition: NodeId,
        rules: &[Tokens],
        input: Tokens,
        call: NodeId,
    ) -> Option<(usize, Tokens)> {
        let is_2024 = self.loader.crates[self[definition].krate].target.edition == Edition::E2024;
        let (index, made) = macros::expand(rules, input, call as u32, is_2024).ok()?;
        Some((index, plain(&made).leak()))
    }

    /// `mod name;` with the content of its file.
    fn with_file(&self, item: Item, parent: NodeId) -> Option<Item> {
        self.lineage(parent).find(|&id| self[id].expansion().is_some())?;
        let modules = self.lineage(parent).filter(|&id| self[id].kind == Kind::Module);
        let mut path: Vec<&str> = modules.map(|id| self[id].name()).collect();
        path.pop();
        path.reverse();
        path.push(item.name);
        let body = self.loader.module(self[parent].krate, &path).ok()?;
        let braces = Token { inner: body, ..Token::bracket("{", Vec::new()) };
        Item::at([&item.tokens[..item.tokens.len() - 1], &[braces]].concat().leak())
    }

    /// `#[macro_export]` would put a macro at the root of the file. So it is imported at the root of
    /// its library instead, out of a small module that has nothing else of that name.
    fn export(&mut self, item: Item, parent: NodeId, calls: &mut Vec<NodeId>) {
        let lexed = |text: String| lex(&text).expect("it is made of tokens");
        let text = |cfg: Attribute| format!("#[{}]", text_of(cfg.content()));
        let own: String = Attribute::run(item.tokens, false)
            .filter(|one| one.name() == "cfg")
            .map(text)
            .collect();
        let (name, mut path) = (item.rest[2].text, vec![format!("{}_macro", item.name)]);
        let body = [item.rest, lexed(format!("pub(crate) use {name};"))].concat();
        let module = [
            lexed(format!("{own} #[macro_use] pub mod {}", path[0])),
            &[Token::bracket("{", body)],
        ];
        self.add_items(module.concat().leak(), parent, calls);

        let (mut conditions, lineage) = (own, Vec::from_iter(self.lineage(parent)));
        for (height, &id) in lineage.iter().rev().enumerate().skip(1).rev() {
            let inner = self[id].inner_attributes().filter(|attribute| attribute.name() == "cfg");
            conditions.extend(self[id].conditions().chain(inner).map(text));
            if let (Kind::Module, [.., keyword, name]) = (&self[id].kind, self[id].head) {
                path.insert(0, name.text.into());
                if height > 1 && self[id].visible_in != ROOT {
                    let attributes =
                        self[id].head.len() - Attribute::skip(self[id].head, false).len();
                    let public = [
                        Token::new("pub").with_gap(Gap::Line),
                        keyword.with_gap(Gap::Space),
                        *name,
                    ];
                    self[id].head = [&self[id].head[..attributes], &public].concat().leak();
                }
            }
        }
        let import = format!("{conditions} pub(crate) use self::{}::{name};", path.join("::"));
        self.add_items(lexed(import), lineage[lineage.len() - 1], calls);
    }
}

fn called_path(call: Item) -> Vec<&'static str> {
    let path = call.rest.iter().take_while(|token| token.text != "!");
    let start = (peek(call.rest) == ["::"]).then_some("");
    start.into_iter().chain(path.filter(|token| token.is_word()).map(Token::name)).collect()
}
