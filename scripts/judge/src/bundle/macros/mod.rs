//! Expands a call of a `macro_rules!` macro as the compiler does, so that the items which it makes
//! can be pruned one by one. Wherever it is in doubt it gives up, and the call stays as it is.

mod fragment;
mod matcher;
mod plain;

pub use plain::{PRIMITIVES, is_ordinary, is_standard, needs_call, plain};

use super::syntax::{Gap, Token, TokenKind, Tokens, peek};
use matcher::{Bindings, Bound, repetition};

/// The compiler might read the call in another way than we would.
pub struct Unsure;

/// A macro's rules, each as `(…) => {…}`.
pub fn rules(body: Tokens) -> impl Iterator<Item = Tokens> {
    body.split(|token| token.text == ";").filter(|rule| !rule.is_empty())
}

/// The index of the first rule that takes `input`, and what it makes of that. Each call needs a
/// `context` of its own. `is_2024` is about the macro's crate.
pub fn expand(
    rules: &[Tokens],
    input: Tokens,
    context: u32,
    is_2024: bool,
) -> Result<(usize, Vec<Token>), Unsure> {
    for (index, rule) in rules.iter().enumerate() {
        let [pattern, _, template] = rule else { return Err(Unsure) };
        if let Some(bindings) = matcher::bind(pattern.inner, input, is_2024)? {
            let mut output = Vec::new();
            Template { bindings, context, rounds: Vec::new() }.fill(template.inner, &mut output)?;
            return Ok((index, output));
        }
    }
    Err(Unsure)
}

struct Template {
    bindings: Bindings,
    context: u32,
    /// The round that each repetition around is in.
    rounds: Vec<usize>,
}

impl Template {
    fn fill(&mut self, mut template: Tokens, output: &mut Vec<Token>) -> Result<(), Unsure> {
        while let [token, rest @ ..] = template {
            template = rest;
            if token.text != "$" {
                let mut token = *token;
                token.context = token.context.wrapping_mul(0x9e37_79b1).wrapping_add(self.context);
                if token.kind == TokenKind::Bracket {
                    let mut inner = Vec::new();
                    self.fill(token.inner, &mut inner)?;
                    token = token.with_inner(inner);
                }
                output.push(token);
            } else if let Some((separator, _, after)) = repetition(rest) {
                for round in 0..self.count(rest[0].inner).ok_or(Unsure)? {
                    output.extend(separator.filter(|_| round > 0));
                    self.rounds.push(round);
                    self.fill(rest[0].inner, output)?;
                    self.rounds.pop();
                }
                template = after;
            } else {
                match self.bound(peek::<1>(rest)[0]) {
                    Some(Bound::One(value)) => {
                        // In `$($token)*`, each but the first keeps the space that it came with.
                        let goes_on = token.gap == Gap::None
                            && self.rounds.last().is_some_and(|&round| round > 0);
                        output.push(if goes_on { *value } else { value.with_gap(token.gap) });
                        template = &rest[1..];
                    }
                    Some(Bound::Many(_)) => return Err(Unsure),
                    // It belongs to a macro that this one defines.
                    None => output.push(*token),
                }
            }
        }
        Ok(())
    }

    fn bound(&self, name: &str) -> Option<&Bound> {
        let mut bound = &self.bindings.iter().find(|(known, _)| *known == name)?.1;
        for &round in &self.rounds {
            if let Bound::Many(each) = bound {
                bound = each.get(round)?;
            }
        }
        Some(bound)
    }

    /// How often a repetition repeats, which its variables say.
    fn count(&self, template: Tokens) -> Option<usize> {
        (0..template.len()).find_map(|at| match peek(&template[at..]) {
            ["$", name] => match self.bound(name)? {
                Bound::Many(each) => Some(each.len()),
                Bound::One(_) => None,
            },
            _ => self.count(template[at].inner),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::{lex, text_of};

    fn expanded(definition: &str, input: &str) -> Tokens {
        let rules: Vec<Tokens> = rules(lex(definition).unwrap()).collect();
        plain(&expand(&rules, lex(input).unwrap(), 1, false).ok().unwrap().1).leak()
    }

    #[test]
    fn the_first_rule_that_matches_is_filled_in() {
        for (definition, input, output) in [
            (
                "($($a:ident: $($b:ty),*);* $(;)?) => {$($($a<$b>)-*)|*}",
                "x: u8, V<A, B>; y: &'a T;",
                "x<u8>-x<V<A,B> >|y<&'a T>",
            ),
            ("($e:expr) => {one}; ($a:ident: $t:ty) => {two}", "x: u8", "two"),
            ("($e:expr) => {one}; (_) => {two}", "_", "two"),
            (
                "($($e:expr),*) => {$([$e])*}",
                "|a, b| a, f::<A, B>(), x as M<A, B>, if a {1} else {2}",
                "[|a,b|a][f::<A,B>()][x as M<A,B>][(if a{1}else{2})]",
            ),
            ("($($e:expr)*) => {$([$e])*}", "1 a.b() S { x }", "[1][a.b()][(S{x})]"),
            ("(<$t:ty> ~) => {$t}", "<V<u8>> ~", "V<u8>"),
            ("($v:vis struct $n:ident) => {$v enum $n}", "struct A", "enum A"),
            (
                "($(#[$m:meta])* fn $($i:item)*) => {$($i)*}",
                "#[a = 1] fn type A = B; m! {}",
                "type A=B;m!{}",
            ),
        ] {
            assert_eq!(text_of(expanded(definition, input)), output);
        }
    }

    #[test]
    fn a_fragment_stays_one_operand() {
        for (definition, input, output) in [
            ("($e:expr) => {x - $e * 2; f($e); $e.abs()}", "x - 4", "x-(x-4)*2;f(x-4);(x-4).abs()"),
            ("($e:expr) => {$e.pow(2) + $e}", "-2", "(-2).pow(2)+-2"),
            ("($e:expr) => {$e()}", "s.field", "(s.field)()"),
            ("($t:ty) => {let x: &$t}", "dyn A + B", "let x:&(dyn A+B)"),
            ("($t:ty) => {$t::new()}", "Vec<u8>", "Vec::<u8>::new()"),
            ("($p:pat) => {x @ $p}", "1 | 2", "x@(1|2)"),
        ] {
            assert_eq!(text_of(expanded(definition, input)), output);
        }
    }

    #[test]
    fn text_that_would_mean_something_else_needs_its_call() {
        for (definition, input, is_needed) in [
            ("($a:ident) => {fn f($a: u8) { let x = 3; x + $a }}", "x", true),
            ("($a:ident) => {fn f($a: u8) { let x = 3; x + $a }}", "y", false),
            ("($a:ident) => {fn f($a: u8) { let X = 3; X + $a }}", "X", true),
            ("($s:literal) => {fn f() { let x = 3; print!($s) }}", "\"{x}\"", true),
            ("($b:block) => {fn f() { 'a: loop { $b } }}", "{ 'a: loop {} }", true),
            ("($t:ty) => {fn f(a: $t) -> u8 { a.into() }}", "u8", false),
            ("($m:meta) => {#[cfg(all($m))] fn f() {}}", "all()", false),
            ("($e:expr) => {fn f() { other!($e) }}", "0", true),
            ("($e:expr) => {fn f() { assert!($e) }}", "a < b", false),
            ("($e:expr) => {fn f() { stringify!($e) }}", "a < b", true),
        ] {
            assert_eq!(needs_call(expanded(definition, input)), is_needed, "{definition} {input}");
        }
    }
}
