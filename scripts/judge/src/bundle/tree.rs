//! The bundle as a tree of the parts that can be left out one by one.

use super::syntax::{Attribute, Import, Item, Span, Token, peek, span_of};
use std::iter;

/// An index into the tree. Parents come before their children.
pub type NodeId = usize;
/// An index into the list of units; 0 is the author's.
pub type UnitId = usize;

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
    /// A macro call in the place of an item.
    Call,
    /// A struct, enum or union.
    Type,
    /// `type`, in a module, a trait or an `impl`.
    Alias,
    /// A function, a constant, or anything else that is not taken apart.
    Other,
}

pub struct Node<'a> {
    pub kind: Kind,
    pub name: String,
    /// Its own tokens: what comes before its children or, without any, all of it.
    pub head: &'a [Token],
    pub inner_attributes: &'a [Token],
    /// In its unit's source.
    pub span: Span,
    pub unit: UnitId,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// It can be named from outside its module.
    pub is_public: bool,
}

pub struct Tree<'a> {
    pub nodes: Vec<Node<'a>>,
    /// The module of each unit. The author's has no head.
    pub roots: Vec<NodeId>,
}

/// Which nodes are in the bundle. A node is never in without its parent.
#[derive(Clone, PartialEq)]
pub struct Kept(Vec<bool>);

impl<'a> Tree<'a> {
    /// `units` has the author's tokens, then each library's `mod name { … }`.
    pub fn new(units: &'a [Vec<Token>]) -> Self {
        let mut tree = Self { nodes: Vec::new(), roots: Vec::new() };
        let author = tree.push(Kind::Module, "", &[], 0..usize::MAX, 0, None);
        tree.add_items(&units[0], author);
        tree.roots.push(author);
        for (unit, tokens) in units.iter().enumerate().skip(1) {
            let root = tree.add(Item::at(tokens).expect("a library is a module"), unit, None);
            tree.roots.push(root);
        }
        tree
    }

    pub fn ids(&self) -> std::ops::Range<NodeId> {
        0..self.nodes.len()
    }

    /// The node itself, its parent, and so on.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn parent_kind(&self, id: NodeId) -> Option<&Kind> {
        self[id].parent.map(|parent| &self[parent].kind)
    }

    /// As in `itertools::adaptors::Product`, for a message.
    pub fn path(&self, id: NodeId) -> String {
        let mut names: Vec<&str> = self.lineage(id).map(|id| &*self[id].name).collect();
        names.retain(|name| !name.is_empty());
        names.reverse();
        names.join("::")
    }

    /// The module that a node stands in.
    pub fn module_of(&self, id: NodeId) -> Option<NodeId> {
        self.lineage(id).skip(1).find(|&id| self[id].kind == Kind::Module)
    }

    /// The node itself and all below it.
    pub fn family(&self, id: NodeId) -> std::ops::Range<NodeId> {
        id..self[id].children.last().map_or(id + 1, |&last| self.family(last).end)
    }

    fn add_items(&mut self, body: &'a [Token], parent: NodeId) {
        self.nodes[parent].inner_attributes =
            &body[..body.len() - Attribute::skip(body, true).len()];
        for item in Item::all(body) {
            self.add(item, self[parent].unit, Some(parent));
        }
    }

    fn add(&mut self, item: Item<'a>, unit: UnitId, parent: Option<NodeId>) -> NodeId {
        // `for<'a>` is a bound, and not the `for` of `impl Trait for Type`.
        let implements = item.rest.windows(2).any(|pair| {
            pair[0].text == "for"
                && !(pair[1].text == "<" && pair[0].span.end == pair[1].span.start)
        });
        let body = item.body();
        let kind = match item.keyword {
            "use" => Kind::Use,
            "!" => Kind::Call,
            "struct" | "enum" | "union" => Kind::Type,
            "type" => Kind::Alias,
            "impl" if implements => Kind::TraitImpl,
            "impl" => Kind::Impl,
            "mod" if body.is_some() => Kind::Module,
            "trait" => Kind::Trait,
            "macro_rules" => Kind::Macro,
            _ => Kind::Other,
        };
        let head = match kind {
            Kind::Use => &item.tokens[..=item.prefix().len()],
            Kind::Macro => &item.tokens[..item.prefix().len() + 3],
            Kind::Call | Kind::Type | Kind::Alias | Kind::Other => item.tokens,
            _ => &item.tokens[..item.tokens.len() - 1],
        };
        let id = self.push(kind, item.name, head, item.span(), unit, parent);
        let in_trait = matches!(self.parent_kind(id), Some(Kind::Trait));
        let is_public = in_trait
            || item.keyword == "macro_rules"
            || item.prefix().iter().any(|token| token.text == "pub");
        self.nodes[id].is_public = is_public;
        match (&self[id].kind, body) {
            (Kind::Use, _) => {
                for import in Import::all(item) {
                    let leaf = self.push(
                        Kind::Import(import.clone()),
                        import.name(),
                        &[],
                        item.span(),
                        unit,
                        Some(id),
                    );
                    self.nodes[leaf].is_public = is_public;
                }
            }
            (Kind::Macro, Some(body)) => {
                for rule in
                    body.inner.split(|token| token.text == ";").filter(|rule| !rule.is_empty())
                {
                    self.push(Kind::Rule, "", rule, span_of(rule), unit, Some(id));
                }
            }
            (Kind::Module | Kind::Trait | Kind::Impl | Kind::TraitImpl, Some(body)) => {
                self.add_items(&body.inner, id)
            }
            _ => {}
        }
        id
    }

    fn push(
        &mut self,
        kind: Kind,
        name: &str,
        head: &'a [Token],
        span: Span,
        unit: UnitId,
        parent: Option<NodeId>,
    ) -> NodeId {
        let id = self.nodes.len();
        let (name, children) = (name.trim_start_matches("r#").to_owned(), Vec::new());
        self.nodes.push(Node {
            kind,
            name,
            head,
            inner_attributes: &[],
            span,
            unit,
            parent,
            children,
            is_public: false,
        });
        if let Some(parent) = parent {
            self.nodes[parent].children.push(id);
        }
        id
    }
}

impl<'a> std::ops::Index<NodeId> for Tree<'a> {
    type Output = Node<'a>;

    fn index(&self, id: NodeId) -> &Node<'a> {
        &self.nodes[id]
    }
}

impl Node<'_> {
    /// Plain, or inside `unsafe(…)`.
    pub fn has_attribute(&self, name: &str) -> bool {
        Attribute::run(self.head, false)
            .any(|attribute| attribute.name() == name || peek(attribute.arguments()) == [name])
    }

    pub fn import(&self) -> Option<&Import> {
        match &self.kind {
            Kind::Import(import) => Some(import),
            _ => None,
        }
    }
}

impl Kept {
    pub fn all(tree: &Tree) -> Self {
        Self(vec![true; tree.nodes.len()])
    }

    pub fn none(tree: &Tree) -> Self {
        Self(vec![false; tree.nodes.len()])
    }

    pub fn has(&self, id: NodeId) -> bool {
        self.0[id]
    }

    pub fn remove(&mut self, tree: &Tree, id: NodeId) {
        self.0[tree.family(id)].fill(false);
    }

    /// Puts in a node and its parents, but none of its children.
    pub fn restore(&mut self, tree: &Tree, id: NodeId) {
        tree.lineage(id).for_each(|id| self.0[id] = true);
    }

    pub fn children(&self, tree: &Tree, id: NodeId) -> impl Iterator<Item = NodeId> {
        tree[id].children.iter().copied().filter(|&child| self.has(child))
    }
}
