//! A Rust file as a flat list of pieces, each of which can be kept or cut.

mod edits;
mod mentions;
mod parse;
mod reach;

pub use edits::Edits;
pub use mentions::{Mentions, each_token, is_separator};
pub use parse::{lex, normalise, parse, range};
pub use reach::Reached;

use anyhow::Result;
use std::ops::{Index, Range};
use syn::{Attribute, ImplItem, ImplItemFn, Item, UseTree};

/// A piece's place in [`Outline::pieces`].
pub type Id = usize;

pub struct Outline<'a> {
    pub text: &'a str,
    pub file: &'a syn::File,
    /// In the order of the text, so a parent comes before its children.
    pub pieces: Vec<Piece<'a>>,
}

/// An item, a member of an inherent `impl`, or one name that a `use` imports.
pub struct Piece<'a> {
    pub kind: Kind<'a>,
    /// The name that it defines. For an `impl`, the name of its type.
    pub name: String,
    pub parent: Option<Id>,
    pub span: Range<usize>,
    /// Where the piece before it ends. Only spaces and comments lie between the two.
    pub previous_end: usize,
    /// The names in it, without those in its children.
    pub mentions: Mentions,
    pub attributes: &'a [Attribute],
    /// Whether it is compiled only for tests.
    pub is_test: bool,
}

pub enum Kind<'a> {
    Module,
    Use(&'a syn::ItemUse),
    /// The last part of `path` may be `*` or `a as b`.
    Import {
        path: Vec<String>,
    },
    Impl,
    Member(&'a ImplItem),
    /// `path` is the trait's.
    TraitImpl {
        path: Vec<String>,
    },
    MacroCall(&'a syn::Macro),
    Definition(&'a Item),
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str, file: &'a syn::File) -> Result<Self> {
        let mut outline = Self { text, file, pieces: Vec::new() };
        let start = file.attrs.last().map_or(0, |attribute| range(attribute).end);
        outline.add_items(&file.items, None, start)?;
        Ok(outline)
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.pieces.len()
    }

    pub fn children(&self, parent: Id) -> impl Iterator<Item = Id> {
        let end = self[parent].span.end;
        (parent + 1..self.pieces.len())
            .take_while(move |&id| self[id].span.start < end)
            .filter(move |&id| self[id].parent == Some(parent))
    }

    /// The modules around a piece, the innermost first.
    pub fn modules(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(self[id].parent, |&id| self[id].parent)
            .filter(|&id| matches!(self[id].kind, Kind::Module))
    }

    /// The definition of `name`, in whichever module it is.
    pub fn definition(&self, name: &str) -> Option<Id> {
        self.ids().find(|&id| matches!(self[id].kind, Kind::Definition(_)) && self[id].name == name)
    }

    /// The imports that bring `name` into scope, and their paths.
    pub fn imports(&self, name: &str) -> impl Iterator<Item = (Id, &[String])> {
        self.ids().filter_map(move |id| match &self[id].kind {
            Kind::Import { path } if self[id].name == name && !self[id].is_test => {
                Some((id, &path[..]))
            }
            _ => None,
        })
    }

    /// The functions of the inherent `impl`s of a type.
    pub fn functions(&self, owner: &str) -> impl Iterator<Item = (Id, &'a ImplItemFn)> {
        self.ids().filter_map(move |id| match self[id].kind {
            Kind::Member(ImplItem::Fn(function)) if self.owner(id) == Some(owner) => {
                Some((id, function))
            }
            _ => None,
        })
    }

    /// The type that a member or a trait's `impl` is for.
    pub fn owner(&self, id: Id) -> Option<&str> {
        match self[id].kind {
            Kind::Member(_) => self[id].parent.map(|parent| &*self[parent].name),
            Kind::TraitImpl { .. } => Some(&self[id].name),
            _ => None,
        }
    }

    pub fn main(&self) -> Option<Id> {
        self.ids().find(|&id| self[id].parent.is_none() && self[id].name == "main")
    }

    fn add_items(&mut self, items: &'a [Item], parent: Option<Id>, start: usize) -> Result<()> {
        let mut previous_end = start;
        for item in items {
            let (kind, name) = classify(item);
            let id = self.add(kind, name, attributes(item), parent, range(item), previous_end)?;

            previous_end = self[id].span.end;
            match item {
                Item::Mod(syn::ItemMod { content: Some((braces, items)), .. }) => {
                    self.add_items(items, Some(id), range(&braces.span.open()).end)?;
                }
                Item::Use(declaration) => self.add_imports(&declaration.tree, Vec::new(), id),
                Item::Impl(block) if block.trait_.is_none() => self.add_members(block, id)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn add_members(&mut self, block: &'a syn::ItemImpl, parent: Id) -> Result<()> {
        let mut previous_end = range(&block.brace_token.span.open()).end;
        let header = format!("{}}}", &self.text[self[parent].span.start..previous_end]);
        self.pieces[parent].mentions = Mentions::of(lex(&header)?);
        for member in &block.items {
            let (name, attributes): (String, &[Attribute]) = match member {
                ImplItem::Fn(function) => (function.sig.ident.to_string(), &function.attrs),
                ImplItem::Const(constant) => (constant.ident.to_string(), &constant.attrs),
                _ => (String::new(), &[]),
            };
            let kind = Kind::Member(member);
            let id = self.add(kind, name, attributes, Some(parent), range(member), previous_end)?;
            previous_end = self[id].span.end;
        }
        Ok(())
    }

    fn add_imports(&mut self, tree: &UseTree, mut path: Vec<String>, parent: Id) {
        let (name, last): (String, String) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_imports(&step.tree, path, parent);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.add_imports(tree, path.clone(), parent));
            }
            UseTree::Name(own) if own.ident == "self" => {
                (path.last().cloned().unwrap_or_default(), "self".into())
            }
            UseTree::Name(plain) => (plain.ident.to_string(), plain.ident.to_string()),
            UseTree::Rename(new) => {
                (new.rename.to_string(), format!("{} as {}", new.ident, new.rename))
            }
            UseTree::Glob(_) => ("*".into(), "*".into()),
        };
        path.push(last);
        let names = path.iter().filter_map(|part| part.split(' ').next()).map(String::from);
        self.pieces.push(Piece {
            mentions: Mentions { names: names.collect(), ..Mentions::default() },
            kind: Kind::Import { path },
            name,
            parent: Some(parent),
            span: range(tree),
            previous_end: self[parent].span.start,
            attributes: &[],
            is_test: self[parent].is_test,
        });
    }

    fn add(
        &mut self,
        kind: Kind<'a>,
        name: String,
        attributes: &'a [Attribute],
        parent: Option<Id>,
        span: Range<usize>,
        previous_end: usize,
    ) -> Result<Id> {
        let is_test = parent.is_some_and(|parent| self[parent].is_test)
            || attributes.iter().any(is_for_tests);
        let mut piece = Piece {
            kind,
            name,
            parent,
            span,
            previous_end,
            mentions: Mentions::default(),
            attributes,
            is_test,
        };
        if !piece.is_container() {
            piece.mentions = Mentions::of(lex(&self.text[piece.span.clone()])?);
        }
        self.pieces.push(piece);
        Ok(self.pieces.len() - 1)
    }
}

impl<'a> Index<Id> for Outline<'a> {
    type Output = Piece<'a>;

    fn index(&self, id: Id) -> &Piece<'a> {
        &self.pieces[id]
    }
}

impl Piece<'_> {
    /// A container stays for as long as one of its children does.
    pub fn is_container(&self) -> bool {
        matches!(self.kind, Kind::Module | Kind::Use(_) | Kind::Impl)
    }
}

fn classify(item: &Item) -> (Kind<'_>, String) {
    let name: Option<&syn::Ident> = match item {
        Item::Mod(module) if module.content.is_some() => {
            return (Kind::Module, module.ident.to_string());
        }
        Item::Use(declaration) => return (Kind::Use(declaration), String::new()),
        Item::Impl(block) => {
            let kind = block.trait_.as_ref().map_or(Kind::Impl, |(path, _)| Kind::TraitImpl {
                path: path.segments.iter().map(|part| part.ident.to_string()).collect(),
            });
            return (kind, type_name(&block.self_ty));
        }
        Item::Macro(call) if call.ident.is_none() => {
            return (Kind::MacroCall(&call.mac), String::new());
        }
        Item::Macro(item) => item.ident.as_ref(),
        Item::Mod(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Const(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::ExternCrate(item) => Some(item.rename.as_ref().map_or(&item.ident, |(_, new)| new)),
        _ => None,
    };
    (Kind::Definition(item), name.map(syn::Ident::to_string).unwrap_or_default())
}

fn type_name(kind: &syn::Type) -> String {
    match kind {
        syn::Type::Path(kind) => {
            kind.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
        }
        syn::Type::Reference(reference) => type_name(&reference.elem),
        _ => String::new(),
    }
}

fn attributes(item: &Item) -> &[Attribute] {
    match item {
        Item::Mod(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Const(item) => &item.attrs,
        Item::Static(item) => &item.attrs,

        _ => &[],
    }
}

fn is_for_tests(attribute: &Attribute) -> bool {
    let is_condition = |list: &syn::MetaList| list.tokens.to_string() == "test";
    let path = attribute.path();
    path.is_ident("test")
        || path.is_ident("cfg") && attribute.meta.require_list().is_ok_and(is_condition)
}
