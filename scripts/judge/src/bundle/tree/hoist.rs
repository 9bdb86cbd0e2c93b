//! Takes the `impl`s out of a `const _: () = {…}`, so that they can be pruned one by one.
//!
//! Nothing can name such a constant, and it never runs. Only its `impl`s matter to the program.

use super::build::is_off;
use super::{MOST_DEPTH, NodeId, Tree};
use crate::bundle::macros::{is_ordinary, needs_call};
use crate::bundle::syntax::{Attribute, Item, Token, Tokens, called_macro, lex, peek, visit};

struct Hoister<'a, 't> {
    tree: &'a mut Tree<'t>,
    constant: NodeId,
    /// How many macro calls have been expanded.
    calls: usize,
}

impl Tree<'_> {
    /// What to put in the place of the node `id`, if that is such a constant and we can read all of it.
    pub(super) fn hoisted(&mut self, id: NodeId) -> Option<Tokens> {
        let item = self[id].item;
        let value = nameless_value(item)?;
        let mut hoister = Hoister { tree: self, constant: id, calls: 0 };
        let items: Tokens = hoister.block(value, item.prefix(), 0)?.leak();
        let is_as_before = hoister.calls == 0 && Item::all(items).any(|item| item.name == "_");
        (!is_as_before).then_some(items)
    }
}

impl Hoister<'_, '_> {
    /// The items of a block, each under the `outer` attributes. If they need their own scope, they
    /// stay together in a constant.
    fn block(&mut self, statements: Tokens, outer: &[Token], depth: usize) -> Option<Vec<Token>> {
        let mut block: Vec<Token> = Vec::new();
        self.statements(statements, outer, depth, &mut block)?;
        let block: Tokens = block.leak();
        let mut hoisted: Vec<Token> = Vec::new();
        for item in Item::all(block) {
            match (item.keyword, item.rest) {
                ("impl", _) => hoisted.extend(item.tokens),
                ("const", _) if item.name == "_" => hoisted.extend(item.tokens),
                // A module sees nothing of its block. But its name must not hide another outside.
                ("mod", [keyword, name, body])
                    if Item::all(block).all(|one| one.keyword == "mod") =>
                {
                    self.tree.modules_hoisted += 1;
                    let text = format!("{}_{}", name.name(), self.tree.modules_hoisted).leak();
                    hoisted.extend(
                        [item.prefix(), &[*keyword, Token { text, ..*name }, *body]].concat(),
                    );
                }
                _ => {
                    let start = lex("const _: () =").expect("it is made of tokens");
                    let body = [Token::bracket("{", block.to_vec()), Token::new(";")];
                    return Some([outer, start, &body].concat());
                }
            }
        }
        Some(hoisted)
    }

    /// Adds the items among `statements` to a `block`.
    fn statements(
        &mut self,
        mut statements: Tokens,
        outer: &[Token],
        depth: usize,
        block: &mut Vec<Token>,
    ) -> Option<()> {
        while !statements.is_empty() {
            let rest = Attribute::skip(statements, false);
            let attributes = [outer, &statements[..statements.len() - rest.len()]].concat();
            let item = Item::at(rest).filter(|item| item.keyword != "let");
            let end = rest.iter().position(|token| matches!(token.text, ";" | "{"));
            let length = item.map_or(end.map_or(rest.len(), |at| at + 1), |item| item.tokens.len());
            let is_left_out = Attribute::run(statements, false).any(is_off);
            statements = &rest[length..];
            match (&rest[..length], item) {
                _ if is_left_out => {}
                ([name, bang, input, ..], _) if bang.text == "!" && is_defined(name, input) => {
                    let made = self.expand(name, input).filter(|_| depth < MOST_DEPTH)?;
                    self.statements(made, &attributes, depth + 1, block)?;
                }
                (_, Some(item)) if nameless_value(item).is_some() => {
                    block.extend(self.block(nameless_value(item)?, &attributes, depth)?);
                }
                (_, Some(item)) if item.keyword != "!" => {
                    can_stand_alone(item).then_some(())?;
                    block.extend([&attributes, item.tokens].concat());
                }
                ([start @ .., body], _)
                    if body.text == "{" && matches!(peek(start), ["" | "unsafe"]) =>
                {
                    block.extend(self.block(body.inner, &attributes, depth)?);
                }
                (statement, _) => (!may_hold_impl(statement)).then_some(())?,
            }
        }
        Some(())
    }

    fn expand(&mut self, name: &Token, input: &Token) -> Option<Tokens> {
        let tree = &*self.tree;
        let [definition] = tree.macros_in_scope(self.constant, name.text)[..] else { return None };
        let rules: Vec<Tokens> =
            tree[definition].children.iter().map(|&id| tree[id].head).collect();
        self.calls += 1;
        Some(tree.run(definition, &rules, input.inner, tree.nodes.len() + self.calls)?.1)
    }
}

fn nameless_value(item: Item) -> Option<Tokens> {
    (peek(item.rest) == ["const", "_", ":", "(", "="]).then(|| &item.rest[5..])
}

/// Whether `name!` with this `input` is the call of a macro that is not a standard one.
fn is_defined(name: &Token, input: &Token) -> bool {
    name.is_word() && !is_ordinary(name.text) && input.closer().is_some()
}

/// Whether the text of an item means what the item does. A call in an `impl` is expanded later.
fn can_stand_alone(item: Item) -> bool {
    match (item.keyword, item.body()) {
        ("impl", Some(body)) => {
            let is_plain = |member: Item| member.keyword == "!" || !needs_call(member.tokens);
            !needs_call(&item.tokens[..item.tokens.len() - 1])
                && Item::all(body.inner).all(is_plain)
        }
        (keyword, _) => keyword != "macro_rules" && !needs_call(item.tokens),
    }
}

fn may_hold_impl(statement: Tokens) -> bool {
    let mut may = false;
    visit(statement, &mut |before, rest| {
        may |=
            rest[0].text == "impl" || called_macro(before).is_some_and(|name| !is_ordinary(name));
    });
    may
}
