//! The names that each node mentions, and which of them the compiler here may not see.

use crate::bundle::syntax::{Attribute, Item, Token, behind, called_macro, peek, visit};
use crate::bundle::tree::{Kind, Node, NodeId, Tree};
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mention<'a> {
    Module(&'a str),
    /// Of anything else in a module.
    Free(&'a str),
    /// Of something in an `impl` or a trait.
    Member(&'a str),
}

pub struct Mentions<'a> {
    pub all: HashSet<Mention<'a>>,
    /// Those that the compiler's verdict says nothing about, since they are under a `cfg` such as
    /// `windows` or `debug_assertions`.
    pub unproven: HashSet<Mention<'a>>,
    /// The members that a macro may implement. Their trait has to declare them, dead or not.
    pub implemented: Vec<Mention<'a>>,
}

/// For each node of the tree.
pub fn of<'a>(tree: &'a Tree) -> Vec<Mentions<'a>> {
    let is_conditional: Vec<bool> =
        tree.ids().map(|id| tree.lineage(id).any(|id| has_condition(&tree[id]))).collect();
    let conditional_macros = conditional_macros(tree, &is_conditional);
    // Any other capital letter before `::` starts the name of a type.
    let is_renamed = |node: &Node| node.import().is_some_and(|import| import.alias.is_some());
    let modules: HashSet<&str> = tree
        .nodes
        .iter()
        .filter(|node| node.kind == Kind::Module || is_renamed(node))
        .map(|node| &*node.name)
        .collect();
    let mentions = |(node, is_conditional): (&'a Node, bool)| {
        let (mut all, mut unproven) = (HashSet::new(), HashSet::new());
        let definition = node.head.iter().find(|token| {
            token.text.trim_start_matches("r#") == node.name && node.kind != Kind::Call
        });
        collect(node.head, definition, &modules, false, &mut all);
        let path = node.import().map_or(&[][..], |import| &import.path);
        for (at, segment) in path.iter().enumerate().filter(|(_, segment)| *segment != "*") {
            let name = segment.trim_start_matches("r#");
            all.insert(Mention::Module(name));
            // Of all that is not a module, only an enum has names in it to import.
            all.extend(
                (at + 1 == path.len() || !name.starts_with(char::is_lowercase))
                    .then_some(Mention::Free(name)),
            );
        }
        for part in conditional_parts(node.head, &conditional_macros) {
            collect(part, definition, &modules, false, &mut unproven);
        }
        let mut implemented = Vec::new();
        visit(node.head, &mut |_, rest| {
            if let (Kind::Rule, ["fn" | "const", name]) = (&node.kind, peek(rest)) {
                implemented.push(Mention::Member(name));
            }
        });
        if is_conditional {
            unproven.clone_from(&all);
        }
        Mentions { all, unproven, implemented }
    };
    tree.nodes.iter().zip(is_conditional).map(mentions).collect()
}

/// The macros whose input may end up under a `cfg`, through any number of macros and imports.
fn conditional_macros<'a>(tree: &'a Tree, is_conditional: &[bool]) -> HashSet<&'a str> {
    let mut known: HashSet<&str> = HashSet::new();
    let name = |id: NodeId, known: &HashSet<&str>| match &tree.nodes[id].kind {
        Kind::Rule if is_conditional[id] || !conditional_parts(tree[id].head, known).is_empty() => {
            Some(&*tree.nodes[tree[id].parent?].name)
        }
        Kind::Import(import) if is_conditional[id] || known.contains(import.target()) => {
            Some(import.name())
        }
        _ => None,
    };
    loop {
        let found: Vec<&str> = tree.ids().filter_map(|id| name(id, &known)).collect();
        if found.iter().all(|name| known.contains(name)) {
            return known;
        }
        known.extend(found);
    }
}

fn is_condition(attribute: Attribute) -> bool {
    // `all()` or `any()`.
    let is_settled = attribute
        .arguments()
        .get(1)
        .is_some_and(|operands| operands.text == "(" && operands.inner.is_empty());
    attribute.name() == "cfg" && !is_settled
}

fn has_condition(node: &Node) -> bool {
    Attribute::run(node.head, false)
        .chain(Attribute::run(node.inner_attributes, true))
        .any(is_condition)
}

fn conditional_parts<'a>(
    tokens: &'a [Token],
    conditional_macros: &HashSet<&str>,
) -> Vec<&'a [Token]> {
    let mut parts = Vec::new();
    visit(tokens, &mut |_, rest| {
        if Attribute::at(rest).is_some_and(is_condition) {
            parts.push(match (Item::at(rest), peek(&rest[2..])) {
                (Some(item), _) => item.tokens,
                (None, ["{", "" | "#"]) => &rest[..3],
                (None, _) => rest,
            });
        } else if let [name, "!", "(" | "[" | "{"] = peek(rest)
            && conditional_macros.contains(name)
        {
            parts.push(&rest[..3]);
        }
    });
    parts
}

/// A macro may use a word of its input in any role.
fn collect<'a>(
    tokens: &'a [Token],
    definition: Option<&Token>,
    modules: &HashSet<&str>,
    is_macro_input: bool,
    mentions: &mut HashSet<Mention<'a>>,
) {
    for (at, token) in tokens.iter().enumerate() {
        let back = |steps: usize| behind(&tokens[..at], steps);
        mentions.extend(token.captures().map(Mention::Free));
        if token.closer().is_some() {
            let is_input = called_macro(&tokens[..at]).is_some();
            collect(&token.inner, definition, modules, is_macro_input || is_input, mentions);
        } else if token.is_word()
            && back(1) != "$"
            && !definition.is_some_and(|definition| std::ptr::eq(definition, token))
        {
            let name = token.text.trim_start_matches("r#");
            let after_type = back(1) == "::"
                && !modules.contains(back(2))
                && back(2).starts_with(|first: char| first.is_uppercase() || first == '>');
            if is_macro_input || peek(&tokens[at + 1..]) == ["::"] || back(1) == "use" {
                mentions.insert(Mention::Module(name));
            }
            // The one method that the standard macros call by name.
            if matches!(peek(&tokens[at..]), ["write" | "writeln", "!"]) {
                mentions.insert(Mention::Member("write_fmt"));
            }
            if is_macro_input || matches!(back(1), "." | "::") {
                mentions.insert(Mention::Member(name));
            }
            if !after_type && !matches!(back(1), "." | "fn") {
                mentions.insert(Mention::Free(name));
            }
        }
    }
}
