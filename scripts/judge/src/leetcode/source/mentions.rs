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
        let words: Vec<String> = tokens.iter().map(word).collect();
        // The variables of a `let` begin after its `;`, and a function's with its body.
        let (mut declared, mut parameters): (Vec<String>, Vec<String>) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let before = |count: usize| index.checked_sub(count).map_or("", |at| &*words[at]);
            let after = words.get(index + 1).map_or("", String::as_str);
            let name = &words[index];
            match token {
                TokenTree::Group(group) => {
                    let mut inner = locals.clone();
                    if group.delimiter() == Delimiter::Brace {
                        inner.extend(parameters.drain(..));
                    } else if before(2) == "fn" {
                        parameters = parameter_names(group.stream());
                    }
                    self.read(group.stream(), inner);
                }
                TokenTree::Punct(_) if name == ";" => locals.extend(declared.drain(..)),
                TokenTree::Punct(_) => {}
                // A format string may name a constant: "{LIMIT}".
                TokenTree::Literal(_) => {
                    let inside = name.split('{').skip(1).filter_map(|rest| rest.split('}').next());
                    let names = inside.flat_map(|inside| inside.split([':', '$', '.', '<', '>']));
                    self.names
                        .extend(names.filter(|&name| !locals.contains(name)).map(String::from));
                }
                TokenTree::Ident(_) => {
                    let is_in_path = is_separator(&tokens[index.saturating_sub(2)..index]);
                    let starts_path = is_separator(&tokens[index + 1..]);
                    let keyword = if before(1) == "mut" { before(2) } else { before(1) };
                    let is_capital = name.starts_with(char::is_uppercase);
                    let is_variable = locals.contains(name) || after == ":" && !is_capital;
                    if keyword == "let" && matches!(after, "=" | ":") && !starts_path && !is_capital
                    {
                        declared.push(name.clone());
                    } else if before(1) == "." && before(2) != "."
                        || is_in_path && before(3).starts_with(char::is_uppercase)
                    {
                        self.members.insert(name.clone());
                    } else if is_in_path
                        || starts_path
                        || after == "!"
                        || !is_variable && before(1) != "fn"
                    {
                        self.names.insert(name.clone());
                    }
                    let is_bound = before(1) == ":" && before(2).starts_with(char::is_uppercase);
                    if is_bound || after == "for" || matches!(before(1), "impl" | "dyn" | "+") {
                        self.traits.insert(name.clone());
                    }
                }
            }
        }
    }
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
