//! What the tokens of one node name.

use crate::bundle::load::Condition;
use crate::bundle::macros::is_ordinary;
use crate::bundle::syntax::{
    Import, Item, Token, TokenKind, Tokens, after_generics, behind, called_macro, comma_separated,
    has_word, is_keyword, peek, starts_attribute, visit,
};
use crate::bundle::tree::{Path, Set};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mention {
    /// A type or a value.
    Path(Path),
    /// What stands before the `:` of a bound.
    Type(&'static str),
    Macro(Path),
    /// A method, or anything else in a trait or an `impl`.
    Member(&'static str),
    /// A member that an `impl` in here defines, so that its trait has to declare it.
    Definition(&'static str),
    /// A macro's input, which the macro may use in any role, or the start of `module::$name`.
    Input(Path),
}

#[derive(Default)]
pub struct Mentions {
    pub all: Set<Mention>,
    /// The macros that it may call, each with its input where that is at hand.
    pub calls: Vec<(Path, Option<Tokens>)>,
    /// The `use` declarations inside it.
    pub imports: Vec<Import>,
    /// A part of it stands under a `cfg` that may be off in every trial.
    pub may_hide_code: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Outside all brackets.
    Header,
    Code,
    /// Right inside the `$(…)*` of a macro's rule.
    Repetition,
    Attribute,
    MacroInput,
}

impl Mentions {
    pub fn of(tokens: Tokens) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, Place::Header);
        for inner in tokens.iter().map(|token| token.inner) {
            Item::each(inner, "use", &mut |item| {
                mentions.imports.extend(Import::all(item));
                // After `use $module::*`, any word may be from whichever module was passed.
                if has_word(item.tokens, &["$"]) {
                    mentions.scan(tokens, Place::MacroInput);
                }
            });
        }
        for mention in &mentions.all {
            if let Mention::Input(path) = mention {
                mentions.calls.push((path.clone(), None));
            }
        }
        mentions
    }

    fn scan(&mut self, tokens: Tokens, place: Place) {
        for (at, token) in tokens.iter().enumerate() {
            let (before, rest) = tokens.split_at(at);
            match token.kind {
                TokenKind::Literal => {
                    self.all.extend(token.captures().map(|name| Mention::Path(vec![name])))
                }
                TokenKind::Word if !is_keyword(token.text) && behind(before, 1) != "$" => {
                    self.word(before, rest, place)
                }
                TokenKind::Bracket | TokenKind::Fragment(_) => self.brackets(before, token, place),
                _ => {}
            }
        }
    }

    fn brackets(&mut self, before: Tokens, brackets: &Token, place: Place) {
        let may_hide = || comma_separated(brackets.inner).next().is_some_and(Condition::may_hide);
        self.may_hide_code |= match behind(before, 1) {
            "cfg" => may_hide(),
            "cfg_attr" => has_word(brackets.inner, &["derive"]) && may_hide(),
            _ => called_macro(before) == Some("cfg_select"),
        };
        if behind(before, 1) == "cfg" {
            return;
        }
        let place = match called_macro(before) {
            _ if starts_attribute(before) && brackets.text == "[" => Place::Attribute,
            Some(name) if !is_ordinary(name) => Place::MacroInput,
            _ if matches!(place, Place::Attribute | Place::MacroInput) => place,
            _ if behind(before, 1) == "$" => Place::Repetition,
            _ => Place::Code,
        };
        self.scan(brackets.inner, place);
    }

    fn word(&mut self, before: Tokens, rest: Tokens, place: Place) {
        let (name, previous) = (rest[0].name(), behind(before, 1));
        let mut add = |mention: Mention| _ = self.all.insert(mention);
        if place == Place::MacroInput {
            add(Mention::Input(vec![name]));
        }
        match previous {
            "." if matches!(peek(rest), [_, "(" | "::" | "$"]) => {
                return add(Mention::Member(name));
            }
            "." | "enum" | "mod" | "struct" | "trait" => return,
            "const" | "fn" | "type" if behind(before, 2) != "*" => {
                if place != Place::Header {
                    add(Mention::Definition(name));
                }
                return;
            }
            "::" => match before.len().checked_sub(2).map(|at| &before[at]) {
                Some(_) if behind(before, 3) == "$" => return add(Mention::Input(vec![name])),
                Some(end) if end.is_word() && !is_keyword(end.text) => return,
                Some(end) if end.text.starts_with('>') || end.text.is_empty() => {
                    add(Mention::Member(name))
                }
                _ => {}
            },
            _ => {}
        }
        let (mut path, after) = path(rest);
        if previous == "::" {
            path.insert(0, "");
        }
        // As in `Iterator<Item = u8>`.
        if matches!(peek(after), ["=" | ":" | "<"]) && name.starts_with(char::is_uppercase) {
            add(Mention::Member(name));
        }
        match peek(after) {
            ["!", "(" | "[" | "{" | "$"] => {
                // The one method that the standard macros call by name.
                if matches!(path.last(), Some(&("write" | "writeln"))) {
                    add(Mention::Member("write_fmt"));
                }
                let input =
                    Some(&after[1]).filter(|input| input.text != "$").map(|input| input.inner);
                self.calls.push((path.clone(), input));
                add(Mention::Macro(path));
            }
            _ if place == Place::Attribute => add(Mention::Macro(path)),
            ["::", "$"] => add(Mention::Input(path)),
            _ if place == Place::MacroInput => add(Mention::Input(path)),
            // Anywhere else it is a field, or a name that is being declared.
            [":", _] if path.len() == 1 => {
                let mut clause =
                    before.iter().rev().take_while(|token| !matches!(token.text, ";" | "{"));
                if clause.any(|token| token.text == "where") || place == Place::Repetition {
                    add(Mention::Type(name))
                }
            }
            _ => add(Mention::Path(path)),
        }
    }
}

/// The path that `tokens` start with, without its generics, and what follows it.
pub fn path(tokens: &[Token]) -> (Path, &[Token]) {
    let (mut path, mut rest) = (vec![tokens[0].name()], &tokens[1..]);
    while let [colons, next, after @ ..] = rest
        && colons.text == "::"
    {
        if next.is_word() {
            path.push(next.name());
            rest = after;
        } else if let Some(after) = after_generics(&rest[1..]) {
            rest = after;
        } else {
            break;
        }
    }
    (path, rest)
}

/// Whether `rest` starts with a method's name, or with a later part of a path.
pub fn is_member(before: Tokens, rest: Tokens) -> bool {
    matches!((behind(before, 1), peek(rest)), (".", [_, "(" | "::"]) | ("::", _))
}

/// Whether a macro's `rule` may take `input`, going by how both start, as in `@step`.
pub fn may_take(rule: Tokens, input: Option<Tokens>) -> bool {
    let (Some(pattern), Some(input)) = (rule.first(), input) else { return true };
    let is_open = |token: &Token| {
        token.text == "$" || matches!(token.kind, TokenKind::Doc | TokenKind::Fragment(_))
    };
    let start = pattern.inner.iter().zip(input).take_while(|(a, b)| !is_open(a) && !is_open(b));
    start.take(2).all(|(a, b)| a.text == b.text)
}

/// The names that `tokens` give to types of their own.
pub fn local_types(tokens: Tokens) -> Vec<&'static str> {
    let mut names = Vec::new();
    visit(tokens, &mut |_, rest| {
        if let ["enum" | "struct" | "trait" | "union", name] = peek(rest) {
            names.push(name);
        }
    });
    names
}

#[cfg(test)]
mod tests {
    use super::Mention::*;
    use super::*;
    use crate::bundle::syntax::lex;

    #[test]
    fn each_name_is_taken_in_its_role() {
        let source =
            r#"fn f(n: u8) where D: { a::B::<C>::new(x.field, x.get()); m!(word); print!("{N}") }"#;
        let expected = [
            Type("D"),
            Member("D"),
            Path(vec!["u8"]),
            Path(vec!["a", "B", "new"]),
            Path(vec!["C"]),
            Member("new"),
            Path(vec!["", "new"]),
            Path(vec!["x"]),
            Member("get"),
            Macro(vec!["m"]),
            Input(vec!["word"]),
            Macro(vec!["print"]),
            Path(vec!["N"]),
        ];
        assert_eq!(Mentions::of(lex(source).unwrap()).all, Set::from_iter(expected));
    }
}
