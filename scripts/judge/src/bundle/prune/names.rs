//! What a name may stand for. Paths are not resolved: each answer has all the candidates.

use super::mentions::Mention;
use crate::bundle::syntax::{Import, Item, Token, peek, visit};
use crate::bundle::tree::{Kind, NodeId, Tree, UnitId};
use std::collections::{BTreeSet, HashMap};

pub struct Names<'a> {
    tree: &'a Tree<'a>,
    meanings: HashMap<Mention<'a>, Vec<NodeId>>,
    /// For each unit: itself, and all that it depends on.
    reach: Vec<BTreeSet<UnitId>>,
}

/// The types and traits that an `impl` is about, each as its candidates. If the bundle keeps none
/// of the candidates for one of them, nothing can use that `impl`.
pub type Subjects = Vec<Vec<NodeId>>;

/// What a macro call makes, where that is only `impl`s, types and thread-locals.
#[derive(Default)]
pub struct Expansion<'a> {
    /// For each `impl` that is not of one of its own types.
    pub impls: Vec<Subjects>,
    /// What the items that it defines may be called.
    pub names: Vec<&'a str>,
    /// The macro's variables that name its own types.
    types: Vec<&'a str>,
    macros: Vec<NodeId>,
}

impl<'a> Names<'a> {
    pub fn new(tree: &'a Tree, reach: Vec<BTreeSet<UnitId>>) -> Self {
        let mut meanings: HashMap<Mention, Vec<NodeId>> = HashMap::new();
        for id in tree.ids().filter(|&id| tree[id].kind != Kind::Call && !tree[id].name.is_empty())
        {
            let mention = match tree.parent_kind(id) {
                Some(Kind::TraitImpl) => continue,
                Some(Kind::Trait | Kind::Impl) => Mention::Member(&tree.nodes[id].name),
                _ if tree[id].kind == Kind::Module => Mention::Module(&tree.nodes[id].name),
                _ => Mention::Free(&tree.nodes[id].name),
            };
            meanings.entry(mention).or_default().push(id);
            if tree[id].import().is_some() {
                meanings.entry(Mention::Module(&tree.nodes[id].name)).or_default().push(id);
            }
        }
        Self { tree, meanings, reach }
    }

    /// What `user` may mean by `mention`.
    pub fn meanings(&self, mention: Mention<'a>, user: NodeId) -> impl Iterator<Item = NodeId> {
        self.meanings
            .get(&mention)
            .into_iter()
            .flatten()
            .copied()
            .filter(move |&id| self.sees(user, id))
    }

    pub fn sees(&self, user: NodeId, id: NodeId) -> bool {
        let tree = self.tree;
        match tree.module_of(id) {
            // A macro's names are looked up wherever it is called, and a call may define a macro.
            _ if matches!(tree[user].kind, Kind::Rule | Kind::Call)
                && tree[user].unit == tree[id].unit =>
            {
                true
            }
            Some(module) if !tree[id].is_public => tree.family(module).contains(&user),
            _ => self.reach[tree[user].unit].contains(&tree[id].unit),
        }
    }

    /// A glob, or the import of what may be a trait, has its effect without being named.
    pub fn works_unnamed(&self, id: NodeId) -> bool {
        let Some(import) = self.tree.nodes[id].import() else { return false };
        let meanings = |import: &'a Import| {
            self.meanings(Mention::Free(import.target()), id).map(|id| &self.tree.nodes[id])
        };
        let may_be_trait = |import: &'a Import| match is_foreign(import) {
            true => import.target().starts_with(char::is_uppercase),
            false => meanings(import).any(|node| node.kind == Kind::Trait),
        };
        let through_another = || {
            !is_foreign(import)
                && meanings(import).filter_map(|node| node.import()).any(may_be_trait)
        };
        import.target() == "*" || may_be_trait(import) || through_another()
    }

    /// The modules and enums that a glob may be of. None if it is of a crate that is not inlined.
    pub fn sources(&self, glob: NodeId) -> impl Iterator<Item = NodeId> {
        let path = self.tree.nodes[glob].import().map_or(&[][..], |import| &import.path);
        let name: &str = path.iter().rev().nth(1).map_or("", |name| name);
        let above = self.tree.lineage(glob).filter(move |_| name == "super" || name == "crate");
        [Mention::Module(name), Mention::Free(name)]
            .into_iter()
            .flat_map(move |mention| self.meanings(mention, glob))
            .chain(above)
    }

    /// Whether the module of `user` imports a glob from inside the bundle, and with it any trait.
    pub fn has_glob(&self, user: NodeId) -> bool {
        let beside = self
            .meanings(Mention::Free("*"), user)
            .filter(|&id| self.tree.module_of(id) == self.tree.module_of(user));
        beside.filter_map(|id| self.tree[id].import()).any(|import| !is_foreign(import))
    }

    /// `header` runs from `impl` to the body, and stands where `place` does.
    pub fn subjects(&self, header: &'a [Token], place: NodeId) -> Subjects {
        let (generics, rest) = Item::generics(&header[1..]);
        let about = rest.split(|token| token.text == "where").next().unwrap_or_default();
        let mut subjects = Subjects::new();
        visit(about, &mut |before, rest| {
            let is_bare = before.last().is_none_or(|last| !matches!(&*last.text, "::" | "$"))
                && !matches!(peek(rest), [_, "::" | "=" | "!"]);
            if is_bare && generics.iter().all(|token| token.text != rest[0].text) {
                subjects.extend(self.definitions(&rest[0].text, place));
            }
        });
        subjects
    }

    /// The types and traits that `name` may stand for at `place`, if it is sure to be one of them.
    fn definitions(&self, name: &'a str, place: NodeId) -> Option<Vec<NodeId>> {
        let tree = self.tree;
        let is_definition = |&id: &NodeId| matches!(tree[id].kind, Kind::Type | Kind::Trait);
        let beside: Vec<NodeId> = self
            .meanings(Mention::Free(name), place)
            .filter(|&id| tree.module_of(id) == tree.module_of(place))
            .collect();
        let is_plain = |import: &Import| import.alias.is_none() && !is_foreign(import);
        let found: Vec<NodeId> = match beside[..] {
            [id] if is_definition(&id) => beside,
            [id] if tree[id].import().is_some_and(is_plain) => {
                self.meanings(Mention::Free(name), place).collect()
            }
            _ => return None,
        };
        let is_sure =
            found.iter().all(|id| is_definition(id) || tree[*id].import().is_some_and(is_plain));
        Some(found.into_iter().filter(is_definition).collect())
            .filter(|found: &Vec<NodeId>| is_sure && !found.is_empty())
    }

    /// `None` if the call may make anything else.
    pub fn expansion(&self, call: NodeId) -> Option<Expansion<'a>> {
        let (node, mut made) = (&self.tree.nodes[call], Expansion::default());
        let input = &Item::at(node.head)?.body()?.inner;
        if node.name == "thread_local" {
            let keywords = input.windows(2).filter(|pair| pair[0].text == "static");
            made.names.extend(keywords.map(|pair| &*pair[1].text));
            return Some(made);
        }
        self.expand(&node.name, call, &mut made)?;
        if !made.types.is_empty() {
            // A single small letter is a variable, as a rule.
            visit(input, &mut |_, rest| {
                made.names.extend(Some(&*rest[0].text).filter(|name| {
                    rest[0].is_word() && (name.len() > 1 || name.starts_with(char::is_uppercase))
                }))
            });
        }
        Some(made)
    }

    fn expand(&self, name: &'a str, call: NodeId, made: &mut Expansion<'a>) -> Option<()> {
        let macros: Vec<NodeId> = self
            .meanings(Mention::Free(name), call)
            .filter(|&id| self.tree[id].kind == Kind::Macro)
            .collect();
        macros.first()?;
        for id in macros {
            if !made.macros.contains(&id) {
                made.macros.push(id);
                self.tree[id].children.iter().try_for_each(|&rule| {
                    self.transcribe(&self.tree[rule].head.last()?.inner, call, made)
                })?;
            }
        }
        Some(())
    }

    fn transcribe(
        &self,
        mut tokens: &'a [Token],
        call: NodeId,
        made: &mut Expansion<'a>,
    ) -> Option<()> {
        while !tokens.is_empty() {
            let length = match peek(tokens) {
                ["$", "(", "*" | "+" | "?"] => {
                    self.transcribe(&tokens[1].inner, call, made).map(|()| 3)?
                }
                ["#", "[", _] => 2,
                _ => {
                    let item = Item::at(tokens)?;
                    let is_own = |pair: &[Token]| {
                        pair[0].text == "$" && made.types.contains(&&*pair[1].text)
                    };
                    match (item.keyword, item.name) {
                        ("struct" | "enum", "$") => made.types.push(&item.rest[2].text),
                        ("impl", _) if item.rest.windows(2).any(is_own) => {}
                        ("impl", _) => {
                            made.impls.push(self.subjects(&item.rest[..item.rest.len() - 1], call))
                        }
                        ("!", name) => self.expand(name, call, made)?,
                        _ => return None,
                    }
                    item.tokens.len()
                }
            };
            tokens = &tokens[length..];
        }
        Some(())
    }
}

/// It is from the standard library, or from a crate that is not inlined.
fn is_foreign(import: &Import) -> bool {
    ["", "core", "std"].contains(&&*import.path[0])
}
