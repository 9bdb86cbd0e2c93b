//! Writes the nodes of one library, token by token.

use super::text::Text;
use super::{Layout, Style, caller, names};
use crate::bundle::macros::is_ordinary;
use crate::bundle::syntax::{
    Attribute, Gap, Import, Span, Token, TokenKind, Tokens, behind, called_macro, has_word, peek,
};
use crate::bundle::tree::{Kind, NodeId, Tree};
use crate::site::Edition::E2024;

/// Lints that are errors by default, and that the compiler finds only as it generates code.
const LATE_LINTS: [&str; 2] = ["arithmetic_overflow", "unconditional_panic"];

/// The text of a library.
#[derive(Default)]
pub struct Written {
    pub text: String,
    /// Where the head of each node is, in order.
    pub places: Vec<(Span, NodeId)>,
}

struct Writer<'a> {
    tree: &'a Tree<'a>,
    layout: &'a Layout,
    text: Text,
    places: Vec<(Span, NodeId)>,
    is_trial: bool,
    /// The library's own path, and how many modules deep we are in it, where that is sure.
    root: &'static str,
    depth: Option<usize>,
    /// The library moves to the edition in which `gen` is a keyword.
    escapes_gen: bool,
}

/// How freely tokens may be changed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Code,
    /// What a macro makes. It may land in the author's code, where the lints are on.
    Template,
    /// A macro's pattern or input, where any token may be part of what is matched.
    Matched,
    /// Such input, if a `stringify!` may also see the spaces in it.
    Quoted,
}

impl Layout {
    /// `mod name { … }`. In a trial each import stands alone, and `env!` is no error.
    pub fn write(&self, tree: &Tree, library: NodeId, style: Style, is_trial: bool) -> Written {
        let krate = tree[library].krate;
        let escapes_gen =
            tree.loader.crates[krate].target.edition < E2024 && tree.loader.edition == E2024;
        let (text, root) = (Text::new(style), tree.loader.paths[krate]);
        let mut writer = Writer {
            tree,
            layout: self,
            text,
            places: Vec::new(),
            is_trial,
            root,
            depth: None,
            escapes_gen,
        };
        writer.node(library, &[]);
        Written { text: writer.text.finish(), places: writer.places }
    }
}

impl Writer<'_> {
    /// `conditions` are the `cfg`s on the calls that have made the node.
    fn node(&mut self, id: NodeId, conditions: &[Token]) {
        let (node, layout) = (&self.tree[id], self.layout);
        let children = || node.children.iter().copied().filter(|&child| layout.kept.has(child));
        let head = layout.head(self.tree, id);
        self.note_depth(id);
        match node.kind {
            Kind::Expanded(_) if !layout.folded.has(id) => {
                let own = node.conditions().flat_map(|attribute| attribute.tokens.iter().copied());
                let conditions: Vec<Token> = conditions.iter().copied().chain(own).collect();
                children().for_each(|child| self.node(child, &conditions));
            }
            Kind::Use if self.is_trial => {
                children().for_each(|child| self.imports(id, &[child], conditions))
            }
            Kind::Use => self.imports(id, &Vec::from_iter(children()), conditions),
            Kind::Module | Kind::Trait | Kind::Impl | Kind::TraitImpl | Kind::Macro => {
                self.head(id, conditions, head);
                let outer = self.text.open_block();
                for attribute in node.own_attributes() {
                    self.text.start_line();
                    self.tokens(attribute.tokens, Place::Code);
                }
                if layout.callers.modules.has(id) {
                    let import = format!("use {} as {};", self.root, caller::NAME);
                    self.text.start_line();
                    self.text.push(import.leak(), Gap::Line);
                }
                let (tree, joins) = (self.tree, self.text.is_compact());
                let is_plain_use = |id: &NodeId| joins && peek(tree[*id].head) == ["use"];
                for run in
                    Vec::from_iter(children()).chunk_by(|a, b| is_plain_use(a) && is_plain_use(b))
                {
                    match run {
                        [only] => self.node(*only, &[]),
                        _ => self.joined_imports(run),
                    }
                }
                if node.kind == Kind::Macro && children().next().is_none() {
                    // It is imported, and never called.
                    self.text.push("() => {}", Gap::Line);
                }
                self.text.close_block(outer);
            }
            Kind::Rule => {
                let head = if layout.names.is_empty() { head } else { names::rule(head) };
                self.head(id, &[], layout.callers.linked(self.tree, id, head));
                self.text.push(";", Gap::None);
            }
            _ => {
                self.head(id, conditions, head);
                let derives = children().filter(|&id| layout.written_out.has(id));
                derives.for_each(|derive| self.node(derive, conditions));
            }
        }
    }

    fn head(&mut self, id: NodeId, conditions: &[Token], head: Tokens) {
        self.text.start_line();
        self.tokens(conditions.to_vec().leak(), Place::Code);
        let start = self.text.len();
        match head {
            [pattern, rest @ ..] if self.tree[id].kind == Kind::Rule => {
                self.brackets(pattern, pattern.inner, Place::Matched);
                let is_for_library = self.layout.shortened.contains_key(&id);
                self.tokens(rest, if is_for_library { Place::Code } else { Place::Template });
            }
            _ => self.tokens(head, Place::Code),
        }
        self.places.push((start..self.text.len(), id));
    }

    /// Several `use` declarations as one.
    fn joined_imports(&mut self, declarations: &[NodeId]) {
        self.note_depth(declarations[0]);
        let all = declarations.iter().flat_map(|&id| &self.tree[id].children);
        let kept: Vec<NodeId> = all.copied().filter(|&id| self.layout.kept.has(id)).collect();
        self.imports(declarations[0], &kept, &[]);
    }

    fn note_depth(&mut self, id: NodeId) {
        let tree = self.tree;
        let modules = tree.lineage(id).skip(1).filter(|&id| tree[id].kind == Kind::Module);
        self.depth = modules.count().checked_sub(1).filter(|_| tree[id].kind != Kind::Rule);
    }

    fn imports(&mut self, declaration: NodeId, ids: &[NodeId], conditions: &[Token]) {
        let Some(&first) = ids.first() else { return };
        let imports: Vec<&Import> = ids.iter().filter_map(|&id| self.tree[id].import()).collect();
        let mut tokens = self.tree[declaration].head.to_vec();
        if self.layout.narrowed.has(declaration) && behind(&tokens, 2) == "pub" {
            tokens.insert(tokens.len() - 1, Token::bracket("(", vec![Token::new("crate")]));
        }
        tokens.extend(Import::tokens(&imports).into_iter().chain([Token::new(";")]));
        self.head(first, conditions, tokens.leak());
    }

    fn tokens(&mut self, tokens: Tokens, place: Place) {
        let mut at = 0;
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            let token = &rest[0];
            at += 1;
            match token.kind {
                TokenKind::Operator if token.text == "#" && place < Place::Matched => {
                    match Attribute::at(rest).filter(|&attribute| is_remark(attribute, place)) {
                        Some(remark) => at += remark.tokens.len() - 1,
                        None => self.text.push("#", token.gap),
                    }
                }
                TokenKind::Bracket => {
                    let inside = match called_macro(before) {
                        Some(name) if self.layout.keeps_spaces && !is_ordinary(name) => {
                            Place::Quoted
                        }
                        _ if place >= Place::Matched => place,
                        None if peek(&rest[1..]) != ["=>"] => place,
                        _ => Place::Matched,
                    };
                    let is_matched = inside >= Place::Matched;
                    let ends_list =
                        token.text == "{" || token.text == "(" && behind(before, 2) == "fn";
                    let has_spare_comma = ends_list
                        && !is_matched
                        && self.text.is_compact()
                        && behind(token.inner, 1) == ",";
                    let depth = self.depth;
                    // These may hold a module.
                    self.depth = depth.filter(|_| !is_matched && behind(before, 2) != "mod");
                    let inner = &token.inner[..token.inner.len() - usize::from(has_spare_comma)];
                    self.brackets(token, inner, inside);
                    self.depth = depth;
                }
                TokenKind::Fragment(_) => self.tokens(token.inner, place),
                TokenKind::Word
                    if behind(before, 1) != "$" && self.layout.names.contains_key(token.name()) =>
                {
                    self.push(self.layout.names[token.name()], token.gap, place)
                }
                TokenKind::Word => at += self.word(rest, place),
                _ => self.push(token.text, token.gap, place),
            }
        }
    }

    /// Writes the word that `rest` starts with. Returns how many more tokens that has taken.
    fn word(&mut self, rest: Tokens, place: Place) -> usize {
        let (word, gap) = (rest[0].text, rest[0].gap);
        match (peek(rest), self.depth) {
            (["pub", "("], Some(depth @ 0..2)) if peek(rest[1].inner) == ["in", self.root, ""] => {
                self.text.push(["", "pub(super)"][depth], gap);
                return 1;
            }
            ([_, "::"], Some(depth @ 0..2)) if word == self.root => {
                self.text.push(["self", "super"][depth], gap)
            }
            (["gen", _], _) if self.escapes_gen => self.push("r#gen", gap, place),
            (["env", "!"], _) if self.is_trial => self.text.push("stringify", gap),
            _ => self.push(word, gap, place),
        }
        0
    }

    fn brackets(&mut self, brackets: &Token, inner: Tokens, place: Place) {
        self.push(brackets.text, brackets.gap, place);
        let outer = self.text.enter();
        self.tokens(inner, place);
        self.text.leave(outer);
        self.push(brackets.closer().unwrap_or_default(), brackets.closing_gap, place);
    }

    fn push(&mut self, text: &'static str, gap: Gap, place: Place) {
        if place == Place::Quoted && gap != Gap::None {
            self.text.keep_space();
        }
        self.text.push(text, gap);
    }
}

/// Whether an attribute has no bearing on what the program does.
fn is_remark(attribute: Attribute, place: Place) -> bool {
    let is_remark = match attribute.name() {
        "allow" => place == Place::Code && !has_word(attribute.arguments(), &LATE_LINTS),
        "cfg" => {
            peek(attribute.arguments()) == ["all", "(", ""]
                && attribute.arguments()[1].inner.is_empty()
        }
        "clippy" | "deny" | "deprecated" | "diagnostic" | "doc" | "expect" | "forbid"
        | "must_use" => true,
        name => matches!(name, "non_exhaustive" | "rustfmt" | "warn"),
    };
    // Without a `$name`, a macro's repetition could have nothing to repeat.
    is_remark && !has_word(attribute.content(), &["$"])
}
