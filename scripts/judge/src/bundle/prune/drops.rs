//! Tells when it matters that edition 2024 drops some temporaries sooner.
//!
//! That is so for the temporaries of a block's last expression, and of an `if let` with an `else`. It
//! matters if a destructor is *loud*: if it does more than free memory.

use super::Selection;
use super::trial::Trial;
use crate::bundle::load::graph::AUTHOR;
use crate::bundle::rustc::FILE_NAME;
use crate::bundle::syntax::{
    Token, TokenKind, Tokens, behind, called_macro, has_word, peek, visit,
};
use crate::bundle::tree::{Kind, NodeId, Tree};
use crate::cargo::{Diagnostic, Place};
use crate::site::Edition::E2024;

/// These hold a lock or a borrow. It does no harm to end one sooner, but it does to end it later.
const GUARDS: [&str; 5] = ["borrow", "borrow_mut", "lock", "try_borrow", "try_borrow_mut"];
/// With these it shows even when one ends sooner.
const GUARD_TESTS: [&str; 5] =
    ["try_borrow", "try_borrow_mut", "try_lock", "try_read", "try_write"];
const GUARD_TYPES: [&str; 5] =
    ["MutexGuard", "Ref", "RefMut", "RwLockReadGuard", "RwLockWriteGuard"];
const BUFFERS: [&str; 2] = ["BufWriter", "LineWriter"];
const OUTPUT: [&str; 5] = ["print", "println", "stdout", "write", "writeln"];
const FLUSHES: [&str; 2] = ["flush", "write_all"];

/// Whether what a migration lint has found in the node `id` can show in what the program does.
pub fn is_observable(
    diagnostic: &Diagnostic,
    trial: &Trial,
    tree: &Tree,
    selection: &Selection,
    id: NodeId,
) -> bool {
    let krate = &tree.loader.crates[tree[id].krate];
    let is_tested = || selection.kept.iter().any(|id| has_word(tree[id].head, &GUARD_TESTS));
    let guards_count = krate.target.edition > tree.loader.edition || is_tested();
    let is_loud = |destructor: &Place| {
        let file = destructor.file_name.replace('\\', "/");
        let is_in = |folders: &[&str]| folders.iter().any(|folder| file.contains(folder));
        match file.split_once("library/").filter(|_| file != FILE_NAME) {
            Some(_) => {
                is_in(&["/io/", "/process", "/thread/"])
                    || guards_count && is_in(&["/cell", "/sync/"])
            }
            None if file == FILE_NAME => !only_frees(tree, trial.node_at(destructor.byte_start).1),
            None => true,
        }
    };
    // The lint names no destructor for a value of a generic type, or inside a collection's iterator.
    let may_be_loud = !krate.is_published() && !drop_types(tree, selection, true).is_empty();
    let has_loud = |is_temporary: bool| {
        let notes =
            diagnostic.children.iter().filter(|note| note.message.contains("custom destructor"));
        let own = notes.filter(|note| {
            (note.message.starts_with("`#1`") || !note.message.starts_with('`')) == is_temporary
        });
        may_be_loud || own.flat_map(|note| &note.spans).any(is_loud)
    };
    match diagnostic.code() {
        "if_let_rescope" => has_loud(true),
        "tail_expr_drop_order" => has_loud(true) && has_loud(false),
        _ => true,
    }
}

/// Whether a library's `impl Drop`, or its method, does no more than take its own value apart.
fn only_frees(tree: &Tree, id: NodeId) -> bool {
    let mut is_quiet = tree[id].krate != AUTHOR && tree[id].item.keyword != "!";
    visit(tree[id].item.body().map_or(&[], |body| body.inner), &mut |before, rest| {
        is_quiet &= match peek(rest) {
            [name, "("] if rest[0].is_word() => {
                matches!(name, "Some" | "clear" | "drop" | "from_raw" | "is_null" | "pop" | "take")
            }
            [operator, _] => {
                !matches!(operator, "*" | "+=" | "-=") && called_macro(before).is_none()
            }
        };
    });
    is_quiet && !has_word(tree[id].item.tokens, &["static"])
}

/// A kept node, and the expression in it whose temporary is dropped at another time where no lint looks.
pub fn unseen(
    tree: &Tree,
    selection: &Selection,
    has_unseen_macros: bool,
) -> Option<(NodeId, Tokens)> {
    let (to, mut loud) = (tree.loader.edition, drop_types(tree, selection, false));
    loud.extend(BUFFERS);
    // Every type has a `new`, and a loud one's is known by its path.
    loud.extend(makers(tree, selection, &loud).into_iter().filter(|&name| name != "new"));
    let guards = [&GUARDS[..], &makers(tree, selection, &GUARD_TYPES)].concat();
    selection.kept.iter().find_map(|id| {
        let (node, krate) = (&tree[id], &tree.loader.crates[tree[id].krate]);
        let from = krate.target.edition;
        if (from == E2024) == (to == E2024) {
            return None;
        }
        let is_unseen = node.is_conditional
            || has_word(node.head, &["cfg"])
            || node.kind == Kind::Rule && has_unseen_macros;
        let search =
            Search { loud: &loud, guards: if from > to { &guards } else { &[] }, is_unseen };
        Some((id, search.find(node.migrated_head())?))
    })
}

/// The kept functions that return a value of one of the `types`.
fn makers(tree: &Tree, selection: &Selection, types: &[&str]) -> Vec<&'static str> {
    let is_maker = |&id: &NodeId| {
        let result = tree[id].item.rest.iter().skip_while(|token| token.text != "->").skip(1);
        let mut path = result.take_while(|token| token.is_word() || token.text == "::");
        tree[id].item.keyword == "fn" && path.any(|token| types.contains(&token.text))
    };
    selection.kept.iter().filter(is_maker).map(|id| tree[id].name()).collect()
}

/// The kept types that have a `Drop` and are not published. With `as_generic`, only those whose order
/// may show in generic code: the author's, and those that print. A program does not hand two buffered
/// writers to one function, so those count only if generic code can make them itself.
fn drop_types(tree: &Tree, selection: &Selection, as_generic: bool) -> Vec<&'static str> {
    let mut names = Vec::new();
    for node in
        selection.kept.iter().map(|id| &tree[id]).filter(|node| node.kind == Kind::TraitImpl)
    {
        let [of, target] = node.item.sides();
        let has = |words: &[&str]| has_word(node.item.tokens, words);
        let counts = |name: &&str| match has(&FLUSHES) {
            true => can_be_made(tree, selection, name),
            false => node.krate == AUTHOR || has(&OUTPUT),
        };
        if behind(of, 1) == "Drop" && !tree.loader.crates[node.krate].is_published() {
            let path = target.iter().take_while(|token| !token.text.starts_with('<'));
            names.extend(
                path.last().map(|name| name.text).filter(|name| !as_generic || counts(name)),
            );
        }
    }
    names
}

/// Whether a kept trait has a function without `self` that returns a value of the type `name`.
fn can_be_made(tree: &Tree, selection: &Selection, name: &str) -> bool {
    let is_kept_trait = |of: Tokens| {
        selection
            .kept
            .iter()
            .any(|id| tree[id].kind == Kind::Trait && has_word(of, &[tree[id].name()]))
    };
    selection.kept.iter().any(|id| {
        let (function, owner) = (tree[id].item, &tree[tree.owner(id)]);
        let result = function.rest.iter().skip_while(|token| token.text != "->");
        let result: Vec<&str> = result.skip(1).take(2).map(|token| token.text).collect();
        let is_method = function.rest.iter().any(|one| one.text == "(" && has_word(one.inner, &["self"]));
        owner.kind == Kind::TraitImpl
            && matches!(result[..], [made, next] if (made == "Self" || made == name) && next != "::")
            && !is_method
            && has_word(owner.item.sides()[1], &[name])
            && is_kept_trait(owner.item.sides()[0])
    })
}

struct Search<'a> {
    loud: &'a [&'a str],
    guards: &'a [&'a str],
    /// No lint has seen the code.
    is_unseen: bool,
}

impl Search<'_> {
    /// The expression whose temporary is dropped at another time.
    fn find(&self, tokens: Tokens) -> Option<Tokens> {
        let (mut found, mut shown): (Option<Tokens>, Option<Tokens>) = (None, None);
        let mut check = |expression: Tokens| {
            found = found.or(self.has_temporary(expression).then_some(expression))
        };
        visit(tokens, &mut |before, rest| {
            let token = &rest[0];
            // The lint compares drops with drops, but the rest of a statement may act too.
            let operands = if token.text == "{" { &[][..] } else { token.inner };
            for (at, block) in operands.iter().enumerate() {
                if block.text == "{" && matches!(behind(&operands[..at], 1), "" | "," | "unsafe") {
                    check(tail(block));
                }
            }
            let is_operator =
                |text: &str| matches!(text, "+" | "-" | "*" | "/" | "==" | "!=" | "+=" | "-=");
            let starts_operand = behind(before, 1) == "="
                && matches!(peek(rest), [_, next] if next == "." || is_operator(next));
            let has_locals = self.is_unseen && has_word(token.inner, &["let"]);
            if token.text == "{" && (is_operator(behind(before, 1)) || starts_operand || has_locals)
            {
                check(tail(token));
            }
            if peek(rest) == ["if", "let"]
                && let Some(body) = rest.iter().position(|token| token.text == "{")
                && let [_, keyword, otherwise @ ..] = &rest[body..]
                && keyword.text == "else"
            {
                // The lint overlooks a temporary that the pattern borrows from, and any `Rc`.
                let end =
                    otherwise.iter().position(|token| token.text == "{").map_or(0, |at| at + 1);
                let (tested, otherwise) = (&rest[..body], &otherwise[..end]);
                if self.is_unseen || has_word(otherwise, &["("]) {
                    check(tested);
                }
                let is_held = has_word(tested, &GUARDS) || has_word(tested, &["clone", "upgrade"]);
                let is_seen = has_word(otherwise, &GUARD_TESTS)
                    || has_word(otherwise, &["strong_count", "try_unwrap"]);
                shown = shown.or((is_held && is_seen).then_some(tested));
            }
        });
        found.or(shown)
    }

    /// As in `Loud::new().field`, `&Loud(1)` and `cell.borrow()`.
    fn has_temporary(&self, expression: Tokens) -> bool {
        expression.iter().enumerate().any(|(at, token)| {
            let mut path =
                expression[at..].iter().skip_while(|token| token.is_word() || token.text == "::");
            let is_made = path.next().is_some_and(|token| token.kind == TokenKind::Bracket);
            let is_passing = matches!(behind(&expression[..at], 1), "&" | "mut")
                || path.next().is_some_and(|next| next.text == ".");
            let is_guard =
                token.text == "." && self.guards.contains(&peek::<2>(&expression[at..])[1]);
            let is_stream = matches!(behind(&expression[..at], 2), "stdin" | "stdout" | "stderr");
            self.loud.contains(&token.text) && is_made && is_passing
                || is_guard && !is_stream
                || token.text != "{" && self.has_temporary(token.inner)
        })
    }
}

/// What follows a block's last `;`.
fn tail(block: &Token) -> Tokens {
    block.inner.rsplit(|token| token.text == ";").next().unwrap_or_default()
}
