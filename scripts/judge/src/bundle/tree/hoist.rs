//! Takes `impl`s out of a `const _: () = {…}` in which macros make them, so that they can be pruned.

use super::build::is_off;
use super::{NodeId, Tree};
use crate::bundle::macros::needs_call;
use crate::bundle::syntax::{Attribute, Item, Token, Tokens, peek};

/// The compiler's own limit on calls inside calls.
pub(super) const MOST_DEPTH: usize = 128;

impl Tree<'_> {
    /// The `impl`s of the constant `id`, if they are all that it has.
    pub(super) fn hoisted(&self, id: NodeId) -> Option<Tokens> {
        let item = self[id].item;
        let value = match peek(item.rest) {
            ["const", "_", ":", "(", "="] => &item.rest[5..],
            _ => return None,
        };
        let (mut impls, mut calls) = (Vec::new(), 0);
        self.hoist(id, value, item.prefix(), 0, &mut calls, &mut impls)?;
        (calls > 0).then(|| &*impls.leak())
    }

    /// Adds the `impl`s among `statements`, each under the `outer` attributes.
    fn hoist(
        &self,
        id: NodeId,
        mut statements: Tokens,
        outer: &[Token],
        depth: usize,
        calls: &mut usize,
        impls: &mut Vec<Token>,
    ) -> Option<()> {
        while !statements.is_empty() {
            let rest = Attribute::skip(statements, false);
            let attributes = [outer, &statements[..statements.len() - rest.len()]].concat();
            let path =
                rest.iter().take_while(|token| token.is_word() || token.text == "::").count();
            let length = match (peek::<3>(rest), Item::at(rest)) {
                ([";", ..], _) => 1,
                (_, Some(item)) if Attribute::run(statements, false).any(is_off) => {
                    item.tokens.len()
                }
                (["{", ..], _) => {
                    self.hoist(id, rest[0].inner, &attributes, depth, calls, impls).map(|()| 1)?
                }
                (["unsafe", "{", _], _) => {
                    self.hoist(id, rest[1].inner, &attributes, depth, calls, impls).map(|()| 2)?
                }
                ([name, "!", "(" | "[" | "{"], _) if depth < MOST_DEPTH => {
                    let [definition] = self.macros_in_scope(id, name)[..] else { return None };
                    let rules: Vec<Tokens> =
                        self[definition].children.iter().map(|&rule| self[rule].head).collect();
                    *calls += 1;
                    let (_, made) =
                        self.run(definition, &rules, rest[2].inner, self.nodes.len() + *calls)?;
                    self.hoist(id, made, &attributes, depth + 1, calls, impls).map(|()| 3)?
                }
                (_, Some(item)) if item.keyword == "impl" => {
                    let is_plain =
                        |member: Item| member.keyword == "!" || !needs_call(member.tokens);
                    let header = &item.tokens[..item.tokens.len() - 1];
                    (!needs_call(header) && Item::all(item.body()?.inner).all(is_plain))
                        .then_some(())?;
                    impls.extend([&attributes, item.tokens].concat());
                    item.tokens.len()
                }
                // What a constant calls has no effect on the program.
                _ if path > 0
                    && peek(&rest[path..]) == ["(", ";"]
                    && rest[path].inner.is_empty()
                    && Item::at(rest).is_none() =>
                {
                    path + 1
                }
                _ => return None,
            };
            statements = &rest[length..];
        }
        Some(())
    }
}
