//! Tells which parts of a text the compiler may have to run: constants, and the lengths of arrays.

use crate::bundle::macros;
use crate::bundle::syntax::{Item, Token, Tokens, behind, called_macro, has_word, peek, visit};

pub struct Constants {
    tokens: Tokens,
    /// The macros that may put their input into such a part.
    macros: Vec<&'static str>,
}

impl Constants {
    pub fn of(tokens: Tokens) -> Self {
        let mut constants = Self { tokens, macros: Vec::new() };
        Item::each(tokens, "macro_rules", &mut |item| {
            let rules = macros::rules(item.body().map_or(&[], |body| body.inner));
            let mut templates = rules.filter_map(|rule| Some(rule.last()?.inner));
            if templates.any(|template| constants.has_variable_inside(template)) {
                constants.macros.push(item.name);
            }
        });
        constants
    }

    /// Whether the byte `at` is in one.
    pub fn have(&self, at: usize) -> bool {
        self.is_in(self.tokens, at)
    }

    fn has_variable_inside(&self, template: Tokens) -> bool {
        let mut is_found = false;
        visit(template, &mut |_, rest| {
            is_found =
                is_found || rest[0].text == "$" && self.is_in(template, rest[0].span().start);
        });
        is_found
    }

    fn is_in(&self, tokens: Tokens, at: usize) -> bool {
        let (before, rest) = tokens.split_at(tokens.partition_point(|one| one.span().end <= at));
        let Some(token) = rest.first() else { return false };
        let is_constant = |item: Item| {
            matches!(item.keyword, "const" | "enum" | "static")
                || has_word(item.prefix(), &["const"])
        };
        let starts_length = |one: &Token| one.text == ";" && one.span().end <= at;
        let is_inside = match (called_macro(before), behind(before, 1), peek(rest)) {
            (Some(name), ..) => self.macros.contains(&name),
            (_, _, ["[", _]) => token.inner.iter().any(starts_length),
            (_, "<" | "const", ["{", _]) | (_, ",", ["{", ","]) => true,
            (_, _, [bracket, next]) => bracket == "{" && next.starts_with('>'),
        };
        // The search for the item starts at the last place that is sure to be between two.
        let has_ended = |pair: &[Token]| {
            let starts = pair[1].is_word() && !matches!(pair[1].text, "as" | "else");
            pair[0].text == ";" || pair[0].text == "{" && (starts || pair[1].text == "#")
        };
        let start = tokens[..=before.len()].windows(2).rposition(has_ended).map_or(0, |at| at + 1);
        is_inside
            || Item::all(&tokens[start..])
                .find(|item| at < item.span().end)
                .is_some_and(is_constant)
            || self.is_in(token.inner, at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::lex;

    #[test]
    fn only_what_may_be_run_at_compile_time_counts() {
        let source = "macro_rules! array { ($n:expr) => { [0; $n] } } const A: u8 = Yes(Yes);
            const fn f() { Yes } enum E { V = Yes } struct S<const N: u8 = { Yes }>([No; Yes]);
            fn g<const N: u8>() where No: No, { array!(Yes); vec![No; No]; g::<{ Yes }>(No); const { Yes }; No }";
        let constants = Constants::of(lex(source).unwrap());
        for word in ["Yes", "No"] {
            for (at, _) in source.match_indices(word) {
                assert_eq!(constants.have(at), word == "Yes", "{}", &source[at..]);
            }
        }
    }
}
