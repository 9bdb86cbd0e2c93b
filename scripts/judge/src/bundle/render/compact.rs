//! Writes the kept nodes in as few bytes as mean the same, and knows where each of them went.

use super::locals::{self, Renames};
use crate::bundle::syntax::{
    Attribute, Import, Span, Token, behind, called_macro, peek, separate, visit,
};
use crate::bundle::tree::{Kept, Kind, NodeId, Tree};
use std::collections::HashSet;

/// Past this, the next space that is needed anyway becomes a line break.
const LINE_LENGTH: usize = 160;
/// Attributes that have no bearing on what a program does.
const REMARKS: [&str; 11] = [
    "allow",
    "clippy",
    "deny",
    "deprecated",
    "doc",
    "expect",
    "forbid",
    "must_use",
    "non_exhaustive",
    "rustfmt",
    "warn",
];

/// Who the text is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// Variables get short names.
    Judge,
    Formatter,
    /// `pub` becomes `pub(crate)`, since the lints call nothing dead that might be exported.
    Lints,
}

pub struct Compact<'a> {
    pub text: String,
    tree: &'a Tree<'a>,
    kept: &'a Kept,
    reader: Reader,
    /// The attribute to put on a node, if any.
    attribute: &'a dyn Fn(NodeId) -> &'a str,
    item_names: HashSet<&'a str>,
    renames: Renames<'a>,
    /// Children come before their parents.
    places: Vec<(Span, NodeId)>,
    is_in_rule: bool,
    last_token: usize,
    line_start: usize,
}

impl<'a> Compact<'a> {
    pub fn new(
        tree: &'a Tree,
        kept: &'a Kept,
        reader: Reader,
        attribute: &'a dyn Fn(NodeId) -> &'a str,
    ) -> Self {
        let item_names = locals::item_names(tree, kept);
        let (text, renames, places) = Default::default();
        Self {
            text,
            tree,
            kept,
            reader,
            attribute,
            item_names,
            renames,
            places,
            is_in_rule: false,
            last_token: 0,
            line_start: 0,
        }
    }

    /// The innermost node that holds `span`, and the part of its text that comes before that.
    pub fn node_at(&self, span: &Span) -> Option<(NodeId, &str)> {
        let (place, id) = self
            .places
            .iter()
            .find(|(place, _)| place.start <= span.start && span.end <= place.end)?;
        Some((*id, self.text[place.start..span.start].trim_start()))
    }

    pub fn node(&mut self, id: NodeId) {
        let (node, start) = (&self.tree.nodes[id], self.text.len());
        if !self.kept.has(id) {
            return;
        }
        if self.reader == Reader::Judge {
            self.renames = locals::renames(node, &self.item_names);
        }
        self.is_in_rule = node.kind == Kind::Rule;
        self.push((self.attribute)(id));
        self.tokens(node.head, false);
        match node.kind {
            Kind::Use => self.imports(id),
            Kind::Rule => self.push(";"),
            Kind::Call | Kind::Type | Kind::Alias | Kind::Other | Kind::Import(_) => {}
            Kind::Module | Kind::Trait | Kind::Impl | Kind::TraitImpl | Kind::Macro => {
                let (open, close) = if node.head.is_empty() { ("", "") } else { ("{", "}") };
                self.push(open);
                self.tokens(node.inner_attributes, false);
                node.children.iter().for_each(|&child| self.node(child));
                self.push(close);
            }
        }
        self.places.push((start..self.text.len(), id));
    }

    fn imports(&mut self, declaration: NodeId) {
        let ids: Vec<NodeId> = self.kept.children(self.tree, declaration).collect();
        let imports: Vec<&Import> = ids.iter().filter_map(|&id| self.tree[id].import()).collect();
        let (open, branches, close) = Import::tree(&imports);
        self.text.extend([" ", &open]);
        for (index, (branch, id)) in branches.iter().zip(ids).enumerate() {
            self.text += if index > 0 { "," } else { "" };
            self.places.push((self.text.len()..self.text.len() + branch.len(), id));
            self.text += branch;
        }
        self.text += close;
        self.push(";");
    }

    /// `literally` is for a macro's input, where any token may be part of what it matches.
    fn tokens(&mut self, tokens: &[Token], literally: bool) {
        let mut at = 0;
        while let rest @ [token, ..] = &tokens[at..] {
            if let Some(remark) =
                Attribute::at(rest).filter(|&attribute| !literally && self.is_remark(attribute))
            {
                at += remark.tokens.len();
                continue;
            }
            let previous = behind(&tokens[..at], 1);
            match self.renames.get(&(&token.text, previous == "$")) {
                Some(letter) if locals::stands_alone(previous, rest) => {
                    self.push(&letter.to_string())
                }
                _ if self.reader == Reader::Lints
                    && !literally
                    && matches!(peek(rest), ["pub", next] if next != "(") =>
                {
                    self.push("pub(crate)")
                }
                // The formatter would write `1. ..2.` as `1...2.`.
                _ if self.reader == Reader::Formatter
                    && !literally
                    && token.text.ends_with('.')
                    && !token.text.starts_with('.') =>
                {
                    self.push(&format!("{}0", token.text))
                }
                _ => self.push(&token.text),
            }
            if let Some(closer) = token.closer() {
                let is_input = called_macro(&tokens[..at]).is_some();
                let literally = literally || is_input || peek(&rest[1..]) == ["=>"];
                let ends_list = closer == "}" || closer == ")" && behind(&tokens[..at], 2) == "fn";
                let has_spare_comma = ends_list
                    && !literally
                    && token.inner.last().is_some_and(|last| last.text == ",");
                self.tokens(
                    &token.inner[..token.inner.len() - usize::from(has_spare_comma)],
                    literally,
                );
                self.push(closer);
            }
            at += 1;
        }
    }

    fn push(&mut self, token: &str) {
        if token.is_empty() {
            return;
        }
        if separate(&self.text[self.last_token..], token) {
            let is_full = self.text.len() - self.line_start > LINE_LENGTH;
            self.text.push(if is_full { '\n' } else { ' ' });
            if is_full {
                self.line_start = self.text.len();
            }
        }
        self.last_token = self.text.len();
        self.text += token;
    }

    fn is_remark(&self, attribute: Attribute) -> bool {
        // Dropping a `$name` could leave a macro's repetition with nothing to repeat.
        let mut has_variable = false;
        visit(attribute.content(), &mut |_, rest| has_variable |= rest[0].text == "$");
        // A macro's code lands in the author's, where the lints are on.
        let is_needed =
            self.is_in_rule && attribute.name() == "allow" && self.reader != Reader::Lints;
        REMARKS.contains(&attribute.name()) && !has_variable && !is_needed
    }
}
