//! Matches a call's input against the pattern of one rule.

use super::{Unsure, fragment};
use crate::bundle::syntax::{Token, TokenKind, Tokens, peek, visit};

/// Repetitions inside repetitions can be read in very many ways.
const MOST_READINGS: usize = 10_000;

pub type Bindings = Vec<(&'static str, Bound)>;

/// What a variable stands for.
pub enum Bound {
    One(Token),
    /// In each round of a repetition.
    Many(Vec<Bound>),
}

/// One way of reading the input so far. All are followed at once, as the compiler does it.
#[derive(Clone, Copy)]
struct Reading {
    rest: Tokens,
    /// An index into `Matcher::steps`.
    last_step: Option<usize>,
}

/// A variable gets a value, or with `None` a repetition around it begins.
struct Step {
    previous: Option<usize>,
    name: &'static str,
    /// How many repetitions are around.
    depth: usize,
    value: Option<Token>,
}

struct Matcher {
    steps: Vec<Step>,
    is_2024: bool,
}

/// `None` if the pattern does not take the input.
pub fn bind(pattern: Tokens, input: Tokens, is_2024: bool) -> Result<Option<Bindings>, Unsure> {
    let mut matcher = Matcher { steps: Vec::new(), is_2024 };
    let mut readings =
        matcher.sequence(pattern, vec![Reading { rest: input, last_step: None }], 0)?;
    readings.retain(|reading| reading.rest.is_empty());
    match readings[..] {
        [] => Ok(None),
        [reading] => Ok(Some(matcher.bindings(reading))),
        _ => Err(Unsure),
    }
}

/// If `tokens` start with the `(…),*` of a repetition: its separator, its operator and the rest.
pub fn repetition(tokens: Tokens) -> Option<(Option<Token>, &'static str, Tokens)> {
    match peek(tokens) {
        ["(", operator @ ("*" | "+" | "?"), _] => Some((None, operator, &tokens[2..])),
        ["(", _, operator @ ("*" | "+")] => Some((Some(tokens[1]), operator, &tokens[3..])),
        _ => None,
    }
}

impl Matcher {
    fn sequence(
        &mut self,
        mut pattern: Tokens,
        mut readings: Vec<Reading>,
        depth: usize,
    ) -> Result<Vec<Reading>, Unsure> {
        while let ([token, rest @ ..], false) = (pattern, readings.is_empty()) {
            if let ("$", Some((separator, operator, after))) = (token.text, repetition(rest)) {
                readings = self.repeat(rest[0].inner, separator, operator, readings, depth)?;
                pattern = after;
                continue;
            }
            let mut next: Vec<Reading> = Vec::new();
            if let ["$", name, ":", kind] = peek(pattern) {
                for reading in readings {
                    if let Some((value, rest)) = fragment::take(kind, reading.rest, self.is_2024)? {
                        next.push(self.step(Reading { rest, ..reading }, name, depth, Some(value)));
                    }
                }
                pattern = &pattern[4..];
            } else {
                for reading in readings {
                    self.token(token, reading, depth, &mut next)?;
                }
                pattern = rest;
            }
            readings = next;
        }
        Ok(readings)
    }

    /// Takes a token that the pattern spells out.
    fn token(
        &mut self,
        wanted: &Token,
        reading: Reading,
        depth: usize,
        next: &mut Vec<Reading>,
    ) -> Result<(), Unsure> {
        if matches!(wanted.kind, TokenKind::Fragment(_)) {
            return Err(Unsure);
        }
        if let [found, rest @ ..] = reading.rest
            && found.text == wanted.text
        {
            let inside = vec![Reading { rest: found.inner, ..reading }];
            let inside = self.sequence(wanted.inner, inside, depth)?.into_iter();
            next.extend(
                inside.filter(|end| end.rest.is_empty()).map(|end| Reading { rest, ..end }),
            );
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        pattern: Tokens,
        separator: Option<Token>,
        operator: &str,
        mut readings: Vec<Reading>,
        depth: usize,
    ) -> Result<Vec<Reading>, Unsure> {
        visit(pattern, &mut |_, rest| {
            if let ["$", name, ":"] = peek(rest) {
                for reading in &mut readings {
                    *reading = self.step(*reading, name, depth, None);
                }
            }
        });
        let mut ends: Vec<Reading> = if operator == "+" { Vec::new() } else { readings.clone() };
        while let Some(longest) = readings.iter().map(|reading| reading.rest.len()).max() {
            readings = self.sequence(pattern, readings, depth + 1)?;
            ends.extend(&readings);
            if operator == "?" {
                break;
            }
            if let Some(separator) = separator {
                readings.retain(|reading| peek(reading.rest) == [separator.text]);
                readings.iter_mut().for_each(|reading| reading.rest = &reading.rest[1..]);
            }
            let is_endless = readings.iter().any(|reading| reading.rest.len() == longest);
            if is_endless || readings.len() > MOST_READINGS {
                return Err(Unsure);
            }
        }
        Ok(ends)
    }

    fn step(
        &mut self,
        reading: Reading,
        name: &'static str,
        depth: usize,
        value: Option<Token>,
    ) -> Reading {
        self.steps.push(Step { previous: reading.last_step, name, depth, value });
        Reading { last_step: Some(self.steps.len() - 1), ..reading }
    }

    fn bindings(&self, reading: Reading) -> Bindings {
        let taken = std::iter::successors(reading.last_step, |&step| self.steps[step].previous);
        let mut bindings = Bindings::new();
        for step in taken.collect::<Vec<usize>>().into_iter().rev().map(|step| &self.steps[step]) {
            let value = step.value.map_or(Bound::Many(Vec::new()), Bound::One);
            match bindings.iter_mut().find(|(name, _)| *name == step.name) {
                Some((_, bound)) => bound.push(step.depth, value),
                None => bindings.push((step.name, value)),
            }
        }
        bindings
    }
}

impl Bound {
    /// Adds a round to the latest repetition that is `depth` deep.
    fn push(&mut self, depth: usize, value: Self) {
        let Self::Many(each) = self else { return };
        match each.last_mut() {
            Some(last) if depth > 1 => last.push(depth - 1, value),
            _ => each.push(value),
        }
    }
}
