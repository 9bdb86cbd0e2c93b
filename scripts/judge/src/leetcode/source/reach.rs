//! Finds the pieces that some code needs, by name. In doubt a piece is kept.

use super::{Id, Kind, Mentions, Outline};
use syn::{Item, TraitItem};

pub struct Reached {
    kept: Vec<bool>,
    /// All that the kept pieces mention.
    pub mentions: Mentions,
}

impl Reached {
    pub fn has(&self, id: Id) -> bool {
        self.kept[id]
    }

    pub fn count(&self) -> usize {
        self.kept.iter().filter(|&&kept| kept).count()
    }

    fn keep(&mut self, outline: &Outline, id: Id) {
        for id in std::iter::successors(Some(id), |&id| outline[id].parent) {
            self.kept[id] = true;
            self.mentions.add(&outline[id].mentions);
        }
    }
}

impl Outline<'_> {
    /// `roots` and what they need. A piece that is `excluded` is neither kept nor followed.
    pub fn reach(
        &self,
        roots: impl IntoIterator<Item = Id>,
        excluded: impl Fn(Id) -> bool,
    ) -> Reached {
        let mut reached =
            Reached { kept: vec![false; self.pieces.len()], mentions: Mentions::default() };
        roots.into_iter().for_each(|id| reached.keep(self, id));
        let mut anywhere = Mentions::default();
        for piece in self.pieces.iter().filter(|piece| !matches!(piece.kind, Kind::Import { .. })) {
            anywhere.add(&piece.mentions);
        }
        let mut waiting: Vec<Id> = (self.ids())
            .filter(|&id| !reached.has(id) && !self[id].is_test && !excluded(id))
            .collect();
        loop {
            let count = waiting.len();
            waiting.retain(|&id| {
                let is_needed = self.is_needed(id, &reached, &anywhere);
                if is_needed {
                    reached.keep(self, id);
                }
                !is_needed
            });
            if waiting.len() == count {
                return reached;
            }
        }
    }

    fn is_needed(&self, id: Id, reached: &Reached, anywhere: &Mentions) -> bool {
        let (piece, used) = (&self[id], &reached.mentions);
        // What is defined elsewhere, such as `Vec` or `Ord`, is always there.
        let exists = |name: &str| {
            used.names.contains(name) || self.definition(name).is_none_or(|id| reached.has(id))
        };
        match &piece.kind {
            Kind::Module | Kind::Use(_) | Kind::Impl => false,
            Kind::Import { path } => {
                used.names.contains(&piece.name) || self.works_unnamed(id, path, reached, anywhere)
            }
            Kind::Member(_) => {
                self.owner(id).is_some_and(exists)
                    && (piece.name.is_empty() || used.has(&piece.name))
            }
            Kind::TraitImpl { path } => {
                exists(&piece.name) && path.last().is_some_and(|name| exists(name))
            }
            // There is no telling what it defines.
            Kind::MacroCall(_) => true,
            Kind::Definition(_) if piece.name.is_empty() => true,
            Kind::Definition(Item::ExternCrate(item)) if !item.attrs.is_empty() => true,
            Kind::Definition(item) => {
                used.names.contains(&piece.name)
                    || inner_names(item).iter().any(|name| match item {
                        Item::Enum(_) => used.names.contains(name),
                        _ => used.has(name),
                    })
            }
        }
    }

    /// A glob or a trait may be needed although no code names it.
    fn works_unnamed(&self, id: Id, path: &[String], reached: &Reached, all: &Mentions) -> bool {
        let name = &*self[id].name;
        let source = path.iter().rfind(|part| *part != "*").and_then(|part| part.split(' ').next());
        let local = self.ids().find(|&other| {
            let is_item = matches!(self[other].kind, Kind::Module | Kind::Definition(_));
            is_item && Some(&*self[other].name) == source
        });
        let may_be_trait = name == "_"
            || name.starts_with(char::is_uppercase)
                && (!all.names.contains(name) || all.traits.contains(name));
        let is_exported = self[id].parent.is_some_and(|parent| {
            matches!(self[parent].kind, Kind::Use(item) if !matches!(item.vis, syn::Visibility::Inherited))
        });
        let is_in_kept_module = self.modules(id).next().is_none_or(|module| reached.has(module));
        // An enum may be in use and still be excluded, as one that the site declares is.
        let is_there = |local: Id| {
            reached.has(local)
                || !self[local].is_container() && reached.mentions.has(&self[local].name)
        };
        // The traits of `common` are for input and output, and would be pasted for nothing.
        (name == "*" || may_be_trait && path[0] != "common")
            && local.is_none_or(is_there)
            && (is_exported || is_in_kept_module)
    }
}

/// A trait is used through its methods, and an enum through its variants.
fn inner_names(item: &Item) -> Vec<String> {
    let member_name = |member: &TraitItem| match member {
        TraitItem::Fn(function) => Some(function.sig.ident.to_string()),
        TraitItem::Const(constant) => Some(constant.ident.to_string()),
        _ => None,
    };
    match item {
        Item::Trait(item) => item.items.iter().filter_map(member_name).collect(),
        Item::Enum(item) => item.variants.iter().map(|variant| variant.ident.to_string()).collect(),
        _ => Vec::new(),
    }
}
