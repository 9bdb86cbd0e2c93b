//! Makes one text of a crate's files, without its tests and with its features settled.

use super::cfg::Condition;
use super::graph::Crate;
use crate::bundle::syntax::{
    Attribute, Edits, Item, Token, behind, called_macro, comma_separated, lex, peek, span_of,
    statement,
};
use anyhow::{Context, Result};
use proc_macro2::Literal;
use std::fs;
use std::path::{Path, PathBuf};

/// What the tokens at hand are relative to.
#[derive(Clone)]
struct Scope<'a> {
    krate: &'a Crate,
    features: &'a [String],
    /// An exported macro tests the features of the crate that calls it.
    callers_features: &'a [String],
    keeps_docs: bool,
    /// A macro may count on each item of its input being there.
    is_macro_input: bool,
    /// In a macro's input or its definition.
    is_in_macro: bool,
    /// For `include!`.
    file_dir: PathBuf,
    /// For `#[path]`.
    path_dir: PathBuf,
    /// For `mod name;`.
    module_dir: PathBuf,
}

/// What the attributes of the next item have said.
#[derive(Default)]
struct Pending {
    path: Option<String>,
    is_exported: bool,
    is_conditional: bool,
}

pub fn flatten(krate: &Crate, author: &Crate) -> Result<String> {
    let scope = Scope {
        krate,
        features: &krate.features,
        callers_features: &author.features,
        keeps_docs: std::ptr::eq(krate, author),
        is_macro_input: false,
        is_in_macro: false,
        file_dir: PathBuf::new(),
        path_dir: PathBuf::new(),
        module_dir: PathBuf::new(),
    };
    scope.file(&krate.target.src_path, None)
}

impl Scope<'_> {
    /// A file's own modules are beside it, unless it is given a `module_dir`.
    fn file(&self, path: &Path, module_dir: Option<PathBuf>) -> Result<String> {
        let context = || format!("cannot read {}", path.display());
        // The compiler, too, ignores the mark and reads CRLF as LF.
        let source = fs::read_to_string(path)
            .with_context(context)?
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n");
        let source = if source.starts_with("#!/") { format!("//{source}") } else { source };
        let tokens = lex(&source).with_context(context)?;
        if Attribute::run(&tokens, true).any(|attribute| self.excludes(attribute, &source)) {
            return Ok(String::new());
        }
        let dir: PathBuf = path.parent().expect("a file lies in a folder").into();
        let scope = Scope {
            module_dir: module_dir.unwrap_or(dir.clone()),
            path_dir: dir.clone(),
            file_dir: dir,
            is_macro_input: false,
            ..self.clone()
        };
        let mut edits = Edits::new(&source);
        scope.walk(&tokens, &mut edits)?;
        Ok(edits.apply())
    }

    fn walk(&self, tokens: &[Token], edits: &mut Edits) -> Result<()> {
        let (mut at, mut pending) = (0, Pending::default());
        while let rest @ [token, ..] = &tokens[at..] {
            if let Some(attribute) = Attribute::at(rest) {
                let excluded = Attribute::run(rest, false)
                    .any(|attribute| self.excludes(attribute, edits.source));
                let item = Item::at(rest);
                let whole =
                    || item.map(|item| item.tokens).or_else(|| statement(&tokens[..at], rest));
                if let Some(whole) = (excluded && !self.is_macro_input).then(whole).flatten() {
                    edits.remove_item(tokens[..at].last(), span_of(whole));
                    at += whole.len();
                } else {
                    self.attribute(attribute, item, &mut pending, edits);
                    at += attribute.tokens.len();
                }
                continue;
            }
            match peek(rest) {
                ["mod", name, ";"] => match self.module(name.trim_start_matches("r#"), &pending) {
                    Ok(text) => {
                        edits.replace(rest[2].span.clone(), format!(" {{\n{}\n}}", text.trim_end()))
                    }
                    // Its file may be for other systems, or for wherever a macro is called.
                    // If the bundle needs it, the compiler will say so.
                    Err(_) if pending.is_conditional || self.is_in_macro => {}
                    Err(error) => return Err(error),
                },
                ["mod", name, "{"] => {
                    let dir = pending
                        .path
                        .as_ref()
                        .map_or(self.module_dir.join(name.trim_start_matches("r#")), |path| {
                            self.path_dir.join(path)
                        });
                    Scope { path_dir: dir.clone(), module_dir: dir, ..self.clone() }
                        .walk(&rest[2].inner, edits)?;
                    at += 2;
                }
                ["macro_rules", "!", _] if rest.len() > 3 => {
                    let features =
                        if pending.is_exported { self.callers_features } else { self.features };
                    Scope { features, is_in_macro: true, ..self.clone() }
                        .walk(&rest[3].inner, edits)?;
                    at += 3;
                }
                [name, "!", "(" | "[" | "{"] if behind(&tokens[..at], 1) != "$" => {
                    self.builtin(name, &tokens[..at], rest, edits)?;
                    let is_macro_input = self.is_macro_input || called_macro(&rest[..2]).is_some();
                    Scope { is_macro_input, is_in_macro: true, ..self.clone() }
                        .walk(&rest[2].inner, edits)?;
                    at += 2;
                }
                // Passed to a macro, which will make an attribute of it.
                ["cfg" | "cfg_attr", "(", _] => {
                    let predicate = comma_separated(&rest[1].inner).next().unwrap_or_default();
                    if !predicate.is_empty() && edits.source[span_of(predicate)].contains("feature")
                    {
                        edits.replace(
                            span_of(predicate),
                            Condition::settle(predicate, self.features, edits.source).to_string(),
                        );
                    }
                }
                _ => self.walk(&token.inner, edits)?,
            }
            if matches!(&*tokens[at].text, ";" | "{") {
                pending = Pending::default();
            }
            at += 1;
        }
        Ok(())
    }

    fn excludes(&self, attribute: Attribute, source: &str) -> bool {
        match peek(attribute.content()) {
            ["test", ""] => true,
            ["cfg", "("] => {
                Condition::settle(attribute.arguments(), self.features, source)
                    == Condition::Known(false)
            }
            _ => false,
        }
    }

    /// Without an `item` it may be part of a macro's own syntax, so it has to stay in some form.
    fn attribute(
        &self,
        attribute: Attribute,
        item: Option<Item>,
        pending: &mut Pending,
        edits: &mut Edits,
    ) {
        let (arguments, source) = (attribute.arguments(), edits.source);
        match peek(attribute.content()) {
            ["doc", _]
                if !self.keeps_docs
                    && (item.is_some() || attribute.is_inner())
                    && !(self.is_in_macro && source[attribute.span()].starts_with("#[")) =>
            {
                edits.replace(attribute.span(), "")
            }
            ["cfg", "("] if !arguments.is_empty() => {
                match Condition::settle(arguments, self.features, source) {
                    Condition::Known(true) if item.is_some() => edits.remove(attribute.span()),
                    condition => {
                        pending.is_conditional |= condition.is_open();
                        edits.replace(span_of(arguments), condition.to_string());
                    }
                }
            }
            ["cfg_attr", "("] => {
                let mut parts = comma_separated(arguments);
                let Some(predicate) = parts.next() else { return };
                match Condition::settle(predicate, self.features, source) {
                    Condition::Known(false) => edits.remove(attribute.span()),
                    Condition::Known(true) => {
                        let bang = if attribute.is_inner() { "!" } else { "" };
                        let kept = parts
                            .filter(|part| !pending.notes(part))
                            .map(|part| format!("#{bang}[{}]", &source[span_of(part)]));
                        edits.replace(attribute.span(), kept.collect::<String>());
                    }
                    open => {
                        pending.is_conditional = true;
                        edits.replace(span_of(predicate), open.to_string());
                    }
                }
            }
            _ if pending.notes(attribute.content()) => edits.remove(attribute.span()),
            _ => {}
        }
    }

    fn module(&self, name: &str, pending: &Pending) -> Result<String> {
        let (file, dir) = (self.module_dir.join(format!("{name}.rs")), self.module_dir.join(name));
        match &pending.path {
            Some(path) => self.file(&self.path_dir.join(path), None),
            None if file.exists() => self.file(&file, Some(dir)),
            None => self.file(&dir.join("mod.rs"), None),
        }
    }

    /// Does now what the compiler's own macros could not do on the judge.
    fn builtin(
        &self,
        name: &str,
        before: &[Token],
        call: &[Token],
        edits: &mut Edits,
    ) -> Result<()> {
        let arguments = &call[2].inner;
        let argument = || arguments.first().and_then(Token::string).unwrap_or_default();
        let file = || Some(self.file_dir.join(argument())).filter(|file| file.is_file());
        let text = match name {
            "cfg" if !arguments.is_empty() => {
                match Condition::settle(arguments, self.features, edits.source) {
                    Condition::Known(truth) => truth.to_string(),
                    open => format!("cfg!({open})"),
                }
            }
            "env" if argument() == "CARGO_PKG_NAME" => format!("{:?}", self.krate.package.name),
            "env" if argument() == "CARGO_PKG_VERSION" => {
                format!("{:?}", self.krate.package.version)
            }
            "include" | "include_str" | "include_bytes" => match (name, file()) {
                (_, None) => return Ok(()),
                ("include", Some(file)) => self.file(&file, None)?,
                ("include_str", Some(file)) => {
                    Literal::string(&fs::read_to_string(file)?).to_string()
                }
                (_, Some(file)) => Literal::byte_string(&fs::read(file)?).to_string(),
            },
            _ => return Ok(()),
        };
        let path = before
            .iter()
            .rev()
            .take_while(|token| matches!(&*token.text, "::" | "std" | "core"))
            .last();
        let mut span = path.unwrap_or(&call[0]).span.start..call[2].span.end;
        if name != "include" {
            edits.replace(span, text);
        } else if Item::at(Attribute::skip(&lex(&text)?, true)).is_some() {
            span.end =
                call.get(3).filter(|end| end.text == ";").map_or(span.end, |end| end.span.end);
            edits.replace(span, text + "\n");
        } else {
            edits.replace(span, format!("({text}\n)"));
        }
        Ok(())
    }
}

impl Pending {
    /// Takes note of an attribute. True for `path`, which has then done its job.
    fn notes(&mut self, content: &[Token]) -> bool {
        self.is_exported |= peek(content) == ["macro_export"];
        let is_path = peek(content) == ["path", "="];
        if is_path {
            self.path = content.get(2).and_then(Token::string);
        }
        is_path
    }
}
