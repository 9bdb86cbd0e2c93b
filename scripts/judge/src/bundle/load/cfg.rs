//! Settles the conditions that only Cargo knows, and leaves the rest to the judge's compiler.

use super::graph::Crate;
use super::script::SystemUse;
use crate::bundle::syntax::{
    Attribute, Item, Token, Tokens, comma_separated, peek, string_value, text_of,
};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Known(bool),
    Open(String),
}

/// What is known of the way that a crate was built.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub krate: &'a Crate,
    pub system_use: &'a SystemUse,
    /// The names that the judge passes to `--cfg`.
    pub judges_cfgs: &'a [&'a str],
    /// The code is an exported macro's, and so belongs to whichever crate calls it.
    pub is_exported: bool,
}

impl Known<'_> {
    pub fn settle(&self, predicate: &[Token]) -> Condition {
        Condition::settle(predicate, &|name, value| self.truth(name, value))
    }

    /// The predicate's new text, if a part of it is settled.
    pub fn rewrite(&self, predicate: &[Token]) -> Option<String> {
        let settled = self.settle(predicate);
        (settled != Condition::of(predicate)).then(|| settled.to_string())
    }

    /// What `env!` gave, if that is the same on any machine.
    pub fn variable(&self, name: &str) -> Option<String> {
        let (package, script) = (&self.krate.package, self.krate.script.as_ref());
        let number =
            |index: usize| package.version.split(['.', '-', '+']).nth(index).map(Into::into);
        match name {
            _ if self.is_exported => None,
            "CARGO_CRATE_NAME" => Some(self.krate.name()),
            "CARGO_PKG_NAME" => Some(package.name.clone()),
            "CARGO_PKG_VERSION" => Some(package.version.clone()),
            "CARGO_PKG_VERSION_MAJOR" => number(0),
            "CARGO_PKG_VERSION_MINOR" => number(1),
            "CARGO_PKG_VERSION_PATCH" => number(2),
            _ => {
                let (_, value) = script?.env.iter().find(|(known, _)| known == name)?;
                let is_path = std::path::Path::new(value).is_absolute();
                (!self.system_use.decides(name) && !is_path).then(|| value.clone())
            }
        }
    }

    /// A folder that `env!` gave. It is of use only for including a file.
    pub fn folder(&self, name: &str) -> Option<String> {
        let script = self.krate.script.as_ref().filter(|_| !self.system_use.is_any());
        let folder = match name {
            "CARGO_MANIFEST_DIR" => self.krate.package.dir().to_str()?,
            "OUT_DIR" => script?.out_dir.to_str()?,
            _ => &script?.env.iter().find(|(known, _)| known == name)?.1,
        };
        Some(folder.into())
    }

    fn truth(&self, name: &str, value: Option<&str>) -> Option<bool> {
        let written = value.map_or(name.to_owned(), |value| format!("{name}={value:?}"));
        let is_set = |cfg: &String| cfg.replace(' ', "") == written;
        match (name, value) {
            ("test" | "doc" | "doctest" | "docsrs", None) => Some(false),
            // In an exported macro, all but these are the calling crate's.
            _ if self.is_exported && !name.starts_with("target_") => None,
            ("feature", Some(value)) if self.krate.features.iter().any(|on| on == value) => {
                Some(true)
            }
            _ if self.krate.script.iter().any(|script| script.cfgs.iter().any(is_set)) => {
                (!self.system_use.decides(name)).then_some(true)
            }
            ("feature", _) => Some(false),
            _ if self.krate.is_published() && !self.judges_cfgs.contains(&name) => {
                on_every_judge(name, value.unwrap_or_default())
            }
            _ => None,
        }
    }
}

/// An item's `cfg` attributes that are left to the judge's compiler.
pub fn open_conditions(item: Item) -> Tokens {
    let is_open = |one: &Attribute| {
        one.name() == "cfg" && Condition::of(one.arguments()) != Condition::Known(true)
    };
    Attribute::run(item.tokens, false)
        .filter(is_open)
        .flat_map(|one| one.tokens)
        .copied()
        .collect::<Vec<Token>>()
        .leak()
}

/// Published crates have code for dozens of machines, and every judge is an x86-64 one. The bundle
/// is tried on this machine too, so that has to be the same.
fn on_every_judge(name: &str, value: &str) -> Option<bool> {
    let is_same_processor = cfg!(target_arch = "x86_64");
    match name {
        "target_arch" => is_same_processor.then_some(value == "x86_64"),
        "target_feature" => is_same_processor.then_some(matches!(value, "fxsr" | "sse" | "sse2")),
        "target_endian" => Some(value == "little"),
        "target_pointer_width" => cfg!(target_pointer_width = "64").then_some(value == "64"),
        "target_has_atomic" => (value != "128").then_some(true),
        "target_os" if matches!(value, "linux" | "macos" | "windows") => None,
        "target_family" if matches!(value, "unix" | "windows") => None,
        "target_env" if matches!(value, "" | "gnu" | "msvc" | "musl") => None,
        "debug_assertions" | "panic" | "target_vendor" | "unix" | "windows" => None,
        _ => Some(false),
    }
}

impl Condition {
    /// Whether it is sure to hold on this machine.
    pub fn holds_here(predicate: &[Token]) -> bool {
        let truth = |name: &str, value: Option<&str>| match (name, value) {
            ("unix" | "windows", None) => Some(name == std::env::consts::FAMILY),
            ("target_os", Some(value)) => Some(value == std::env::consts::OS),
            (_, value) => on_every_judge(name, value?).filter(|_| name != "target_feature"),
        };
        Self::settle(predicate, &truth) == Self::Known(true)
    }

    fn settle(predicate: &[Token], truth: &impl Fn(&str, Option<&str>) -> Option<bool>) -> Self {
        let as_written = || Self::Open(text_of(predicate));
        let operands = || {
            let operands = comma_separated(predicate[1].inner);
            operands.map(|operand| Self::settle(operand, truth)).collect::<Vec<Self>>()
        };
        let is_word = predicate.first().is_some_and(Token::is_word);
        match peek(predicate) {
            [truth @ ("true" | "false"), "" | ",", _] => Self::Known(truth == "true"),
            [name, "" | ",", ""] if is_word => {
                truth(name, None).map_or_else(as_written, Self::Known)
            }
            [name, "=", _] if is_word => (predicate.get(2).and_then(string_value))
                .and_then(|value| truth(name, Some(&value)))
                .map_or_else(as_written, Self::Known),
            // A macro's variable may stand for several operands, or for none.
            [_, "(", _] if predicate[1].inner.iter().any(|token| token.text == "$") => as_written(),
            ["not", "(", _] => match &operands()[..] {
                [Self::Known(truth)] => Self::Known(!truth),
                [Self::Open(open)] => Self::Open(format!("not({open})")),
                _ => as_written(),
            },
            [operator @ ("all" | "any"), "(", _] => {
                let (operands, decisive) = (operands(), operator == "any");
                let open = operands.iter().filter(|operand| matches!(operand, Self::Open(_)));
                match &open.map(Self::to_string).collect::<Vec<String>>()[..] {
                    _ if operands.contains(&Self::Known(decisive)) => Self::Known(decisive),
                    [] => Self::Known(!decisive),
                    [only] => Self::Open(only.clone()),
                    open => Self::Open(format!("{operator}({})", open.join(", "))),
                }
            }
            _ => as_written(),
        }
    }

    /// Whether a predicate may switch on code that no trial sees. Those run with debug assertions and
    /// without.
    pub fn may_hide(predicate: &[Token]) -> bool {
        let Self::Open(open) = Self::of(predicate) else { return false };
        let is_tried = |word: &str| matches!(word, "" | "all" | "any" | "debug_assertions" | "not");
        !open.split(['(', ')', ',', ' ']).all(is_tried)
    }

    /// Of a predicate in which all that we know is settled already.
    pub fn of(predicate: &[Token]) -> Self {
        Self::settle(predicate, &|_, _| None)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::lex;

    #[test]
    fn what_is_known_is_settled_and_the_rest_stays() {
        let truth =
            |name: &str, value: Option<&str>| (name == "feature").then(|| value == Some("on"));
        for (predicate, settled) in [
            ("feature = \"on\"", "all()"),
            ("all(unix, not(feature = \"on\"))", "any()"),
            ("all(unix, not(any(feature = \"off\", windows)))", "all(unix, not(windows))"),
            ("any($($other,)* feature = \"off\")", "any($($other,)*feature=\"off\")"),
        ] {
            assert_eq!(Condition::settle(lex(predicate).unwrap(), &truth).to_string(), settled);
        }
    }
}
