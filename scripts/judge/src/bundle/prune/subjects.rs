//! The types and traits that an `impl` is about. While one of them is left out, nothing can use it.

use super::mentions;
use crate::bundle::syntax::{Import, Item, Token, Tokens, after_generics, is_keyword, peek};
use crate::bundle::tree::{Kind, Namespace, NodeId, NodeSet, Target, Tree};

/// An alias may stand for another, which may stand for another.
const MOST_ALIASES: usize = 16;

/// The nodes that a type or a trait may be. There are several under different `cfg`s.
pub type Subject = Vec<NodeId>;

/// The libraries' types or traits in one side of `impl Trait<A> for Type<B>`.
#[derive(Clone, Default)]
pub struct Subjects {
    /// `Trait` or `Type`.
    pub main: Option<Subject>,
    /// `A` or `B`.
    pub arguments: Vec<Subject>,
}

/// Where a header stands.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub node: NodeId,
    /// The `impl`'s own.
    pub generics: Tokens,
    /// Those inside the node, if the `impl` is too.
    pub imports: &'a [Import],
}

impl Subjects {
    pub fn of(tree: &mut Tree, scope: Scope, tokens: Tokens) -> Self {
        let mut subjects = Self::default();
        subjects.collect(tree, scope, tokens, true, 0);
        subjects
    }

    pub fn all(&self) -> impl Iterator<Item = &Subject> {
        self.main.iter().chain(&self.arguments)
    }

    fn collect(
        &mut self,
        tree: &mut Tree,
        scope: Scope,
        mut tokens: Tokens,
        mut is_main: bool,
        depth: usize,
    ) {
        while let [first, rest @ ..] = tokens {
            if first.text == "<" && is_main || first.text == "<<" || is_projection(tokens) {
                // `<A as B>::C` may be any type, with no `A` anywhere else.
                return;
            }
            if !first.is_word() || is_keyword(first.text) {
                if matches!(first.text, "(" | "[") {
                    let inner = first.inner.split(|token| token.text == ";").next();
                    self.collect(tree, scope, inner.unwrap_or_default(), false, depth);
                    is_main = false;
                }
                tokens = rest;
                continue;
            }
            let (path, after) = mentions::path(tokens);
            let is_generic = scope
                .generics
                .windows(2)
                .any(|pair| matches!(pair[0].text, "<" | ",") && pair[1].text == path[0]);
            tokens = match (is_generic, peek(after)) {
                (_, ["!"]) => after.get(2..).unwrap_or_default(),
                (true, _) | (_, ["="]) => after,
                _ => match subject(tree, scope, &path) {
                    Some(ids) if ids.iter().all(|&id| tree[id].kind != Kind::Alias) => {
                        if is_main {
                            self.main = Some(ids)
                        } else {
                            self.arguments.push(ids)
                        }
                        after
                    }
                    Some(ids) => {
                        if let ([alias], true) = (&ids[..], depth < MOST_ALIASES) {
                            let (generics, meaning) = sides(tree[*alias].item);
                            let scope = Scope { node: *alias, generics, imports: &[] };
                            self.collect(tree, scope, meaning, is_main, depth + 1);
                        }
                        after_generics(after).unwrap_or(after)
                    }
                    None => after,
                },
            };
            is_main = false;
        }
    }
}

pub fn is_kept(subject: &Subject, kept: &NodeSet) -> bool {
    subject.iter().any(|&id| kept.has(id))
}

/// The `Heap` of `&crate::heap::Heap<T>`.
pub fn main_name(tokens: Tokens) -> &'static str {
    let before_generics = tokens.iter().take_while(|token| !token.text.starts_with('<'));
    before_generics
        .filter(|token| token.is_word() && !is_keyword(token.text))
        .last()
        .map_or("", |token| token.text)
}

/// What `path` means, if that is sure to be a type, an alias or a trait of a library.
fn subject(tree: &mut Tree, scope: Scope, path: &[&'static str]) -> Option<Subject> {
    let mut ids = Subject::new();
    let import = scope.imports.iter().find(|import| import.name() == path[0]);
    let path = import.map_or(path.to_vec(), |import| [import.source(), &path[1..]].concat());
    for meaning in tree.resolve(scope.node, &path, Namespace::Type) {
        match meaning.target {
            Target::Node(id) if tree[id].kind == Kind::Call => {}
            Target::Node(id) if meaning.rest == 0 && tree[id].kind != Kind::Module => ids.push(id),
            _ => return None,
        }
    }
    ids.sort_unstable();
    ids.dedup();
    (!ids.is_empty()).then_some(ids)
}

/// Whether `tokens` start with `<A as B>`.
fn is_projection(tokens: &[Token]) -> bool {
    let inside = after_generics(tokens).map(|after| &tokens[..tokens.len() - after.len()]);
    inside.is_some_and(|inside| inside.iter().any(|token| token.text == "as"))
}

/// The generics of an alias, and the type that it stands for.
fn sides(alias: Item) -> (Tokens, Tokens) {
    let rest = &alias.rest[2..];
    let meaning = after_generics(rest).unwrap_or(rest);
    (&rest[..rest.len() - meaning.len()], meaning)
}
