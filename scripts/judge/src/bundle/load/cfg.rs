//! Settles the conditions that only Cargo knows, and leaves the rest to the judge's compiler.

use crate::bundle::syntax::{Token, comma_separated, peek, span_of};
use std::fmt;

#[derive(Clone, PartialEq)]
pub enum Condition {
    Known(bool),
    Open(String),
}

impl Condition {
    pub fn settle(predicate: &[Token], features: &[String], source: &str) -> Self {
        let as_written = || {
            Self::Open(if predicate.is_empty() { "" } else { &source[span_of(predicate)] }.into())
        };
        let operands = || {
            let operands = comma_separated(&predicate[1].inner);
            operands.map(|operand| Self::settle(operand, features, source)).collect::<Vec<Self>>()
        };
        match peek(predicate) {
            ["test" | "doc" | "doctest" | "docsrs", "" | ",", _] => Self::Known(false),
            ["feature", "=", _] => predicate[2]
                .string()
                .map_or_else(as_written, |name| Self::Known(features.contains(&name))),
            ["not", "(", _] => match &operands()[..] {
                [Self::Known(truth)] => Self::Known(!truth),
                [Self::Open(open)] => Self::Open(format!("not({open})")),
                _ => as_written(),
            },
            [operator @ ("all" | "any"), "(", _] => {
                let (operands, decisive) = (operands(), operator == "any");
                let open: Vec<String> = operands
                    .iter()
                    .filter(|operand| operand.is_open())
                    .map(Self::to_string)
                    .collect();
                match open.len() {
                    _ if operands.contains(&Self::Known(decisive)) => Self::Known(decisive),
                    0 => Self::Known(!decisive),
                    _ => Self::Open(format!("{operator}({})", open.join(", "))),
                }
            }
            _ => as_written(),
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Open(_))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            // `cfg(true)` needs a newer compiler than the judges have.
            Self::Known(true) => "all()",
            Self::Known(false) => "any()",
            Self::Open(predicate) => predicate,
        })
    }
}
