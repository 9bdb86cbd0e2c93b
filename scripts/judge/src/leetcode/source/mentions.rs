//! The names that a piece of code uses. Tokens are read, not syntax, so macro calls count too.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub struct Mentions {
    /// Names that may stand for an item or an import.
    pub names: BTreeSet<String>,
    /// Names after `.` or `Type::`, which can only stand for a member, a field or a variant.
    pub members: BTreeSet<String>,
    /// Those of `names` that stand where a trait would.
    pub traits: BTreeSet<String>,
}

impl Mentions {
    pub fn of(tokens: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.read(tokens, BTreeSet::new());
        mentions
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name) || self.members.contains(name)
    }

    pub fn add(&mut self, other: &Self) {
        self.names.extend(other.names.iter().cloned());
        self.members.extend(other.members.iter().cloned());
        self.traits.extend(other.traits.iter().cloned());
    }

    /// `locals` are the variables in scope. A variable `input` must not keep a function `input`.
    fn read(&mut self, tokens: TokenStream, mut locals: BTreeSet<String>) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        // The variables of a `let` begin after its `;`, and a function's with its body.
        let (mut declared, mut parameters): (Vec<String>, Vec<String>) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let place = Place { tokens: &tokens, index };
            match token {
                TokenTree::Group(group) => {
                    let mut inner = locals.clone();
                    if group.delimiter() == Delimiter::Brace {
                        inner.extend(parameters.drain(..));
                    } else if place.before(2) == "fn" {
                        parameters = parameter_names(group.stream());
                    }
                    self.read(group.stream(), inner);
                }
                TokenTree::Punct(mark) if mark.as_char() == ';' => {
                    locals.extend(declared.drain(..))
                }
                TokenTree::Punct(_) => {}
                TokenTree::Literal(literal) => {
                    let names = names_in_braces(&literal.to_string());
                    self.names.extend(names.into_iter().filter(|name| !locals.contains(name)));
                }
                TokenTree::Ident(name) if place.is_new_variable() => {
                    declared.push(name.to_string())
                }
                TokenTree::Ident(name) if place.is_member() => {
                    self.members.insert(name.to_string());
                }
                TokenTree::Ident(name) if place.may_be_item(&locals) => {
                    self.names.insert(name.to_string());
                    self.traits.extend(place.may_be_trait().then(|| name.to_string()));
                }
                TokenTree::Ident(_) => {}
            }
        }
    }
}

/// A token among its neighbours.
struct Place<'a> {
    tokens: &'a [TokenTree],
    index: usize,
}

impl Place<'_> {
    fn before(&self, count: usize) -> String {
        self.index.checked_sub(count).map(|at| word(&self.tokens[at])).unwrap_or_default()
    }

    fn after(&self) -> String {
        self.tokens.get(self.index + 1).map(word).unwrap_or_default()
    }

    fn is_capitalised(&self) -> bool {
        self.before(0).starts_with(char::is_uppercase)
    }

    fn follows_separator(&self) -> bool {
        is_separator(&self.tokens[self.index.saturating_sub(2)..self.index])
    }

    fn is_in_path(&self) -> bool {
        self.follows_separator() || is_separator(&self.tokens[self.index + 1..])
    }

    /// `let x =` or `let mut x:`.
    fn is_new_variable(&self) -> bool {
        let keyword = if self.before(1) == "mut" { self.before(2) } else { self.before(1) };
        keyword == "let"
            && matches!(&*self.after(), "=" | ":")
            && !self.is_in_path()
            && !self.is_capitalised()
    }

    /// `.x` or `Type::x`, but not `..x`.
    fn is_member(&self) -> bool {
        self.before(1) == "." && self.before(2) != "."
            || self.follows_separator() && self.before(3).starts_with(char::is_uppercase)
    }

    /// Not a variable, a field's label, or the name of a function that is being defined.
    fn may_be_item(&self, locals: &BTreeSet<String>) -> bool {
        let is_label = self.after() == ":" && !self.is_capitalised();
        let is_own = locals.contains(&self.before(0)) || is_label || self.before(1) == "fn";
        self.is_in_path() || self.after() == "!" || !is_own
    }

    /// `T: X`, `impl X`, `dyn X`, `+ X` or `X for`.
    fn may_be_trait(&self) -> bool {
        self.before(1) == ":" && self.before(2).starts_with(char::is_uppercase)
            || matches!(&*self.before(1), "impl" | "dyn" | "+")
            || self.after() == "for"
    }
}

/// A format string may name a constant: `"{LIMIT}"`.
fn names_in_braces(literal: &str) -> Vec<String> {
    let insides = literal.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    insides.flat_map(|inside| inside.split([':', '$', '.', '<', '>'])).map(String::from).collect()
}

fn word(token: &TokenTree) -> String {
    if matches!(token, TokenTree::Group(_)) { String::new() } else { token.to_string() }
}

fn parameter_names(list: TokenStream) -> Vec<String> {
    let tokens: Vec<TokenTree> = list.into_iter().collect();
    let is_named = |three: &&[TokenTree]| word(&three[1]) == ":" && !is_separator(&three[1..]);
    tokens.windows(3).filter(is_named).map(|three| word(&three[0])).collect()
}

/// Whether `tokens` start with `::`.
pub fn is_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), TokenTree::Punct(second), ..]
        if first.as_char() == ':' && second.as_char() == ':'
            && first.spacing() == proc_macro2::Spacing::Joint)
}

/// Calls `visit` with the tokens of each group, however deep, and the index of each token there.
pub fn each_token(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree], usize)) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens, index);
        if let TokenTree::Group(group) = token {
            each_token(group.stream(), visit);
        }
    }
}
