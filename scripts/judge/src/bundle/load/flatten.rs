//! Makes one text of a crate's files, without its tests and with its features settled.

use super::cfg::{Condition, Known};
use crate::bundle::syntax::{
    Attribute, Edits, Item, Token, TokenKind, Tokens, behind, called_macro, comma_separated,
    has_word, lex, peek, span_of, statement, string_value,
};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What the tokens at hand are relative to.
#[derive(Clone)]
struct Scope<'a> {
    known: Known<'a>,
    /// A macro may count on each item of its input being there, and so may a repetition.
    keeps_items: bool,
    /// In a macro's input or its definition.
    is_in_macro: bool,
    /// In its definition.
    is_in_rule: bool,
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

/// The text of the crate whose root file is `root`.
pub fn flatten(root: &Path, known: Known) -> Result<String> {
    Scope::new(known, PathBuf::new()).file(root, None)
}

/// The text of the module at `path`, which a macro has declared.
pub fn flatten_module(path: &[&str], known: Known) -> Result<String> {
    let (name, parents) = path.split_last().context("a module has a name")?;
    let mut dir = known.krate.target.src_path.with_file_name("");
    dir.extend(parents);
    Scope::new(known, dir).module(name, &Pending::default())
}

impl<'a> Scope<'a> {
    fn new(known: Known<'a>, module_dir: PathBuf) -> Self {
        let (keeps_items, is_in_macro, is_in_rule, file_dir, path_dir) = Default::default();
        Self { known, keeps_items, is_in_macro, is_in_rule, file_dir, path_dir, module_dir }
    }

    /// A file's own modules are beside it, unless it is given a `module_dir`.
    fn file(&self, path: &Path, module_dir: Option<PathBuf>) -> Result<String> {
        let context = || format!("cannot read {}", path.display());
        // The compiler, too, ignores the mark and reads CRLF as LF.
        let source = fs::read_to_string(path).with_context(context)?;
        let source = source.trim_start_matches('\u{feff}');
        let source =
            if source.contains('\r') { source.replace("\r\n", "\n") } else { source.into() };
        let source = if source.starts_with("#!/") { format!("//{source}") } else { source };
        let tokens = lex(&source).with_context(context)?;
        if Attribute::run(tokens, true).any(|attribute| self.excludes(attribute)) {
            return Ok(String::new());
        }
        let dir: PathBuf = path.parent().expect("a file lies in a folder").into();
        let scope = Scope {
            module_dir: module_dir.unwrap_or(dir.clone()),
            path_dir: dir.clone(),
            file_dir: dir,
            keeps_items: false,
            is_in_rule: false,
            ..self.clone()
        };
        let mut edits = Edits::new(&source);
        scope.walk(tokens, &mut edits)?;
        Ok(edits.apply())
    }

    fn walk(&self, tokens: Tokens, edits: &mut Edits) -> Result<()> {
        let (mut at, mut pending) = (0, Pending::default());
        while let rest @ [token, ..] = &tokens[at..] {
            if token.text == "#" || token.kind == TokenKind::Doc {
                if let Some((item, text)) = one_for_each_path(rest, edits.source) {
                    let mut own = Edits::new(&text);
                    self.walk(lex(&text)?, &mut own)?;
                    edits.replace(item.span(), own.apply());
                    at += item.tokens.len();
                    continue;
                }
                at += self.attributes(&tokens[..at], rest, &mut pending, edits).max(1);
                continue;
            }
            match peek(rest) {
                ["mod", name, ";"] => match self.module(name.trim_start_matches("r#"), &pending) {
                    Ok(text) => {
                        edits.replace(rest[2].span(), format!(" {{\n{}\n}}", text.trim_end()))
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
                        .walk(rest[2].inner, edits)?;
                    at += 2;
                }
                ["macro_rules", "!", _] if rest.len() > 3 => {
                    // An exported macro tests the features of the crate that calls it.
                    let known = Known { is_exported: pending.is_exported, ..self.known };
                    Scope { known, is_in_macro: true, is_in_rule: true, ..self.clone() }
                        .walk(rest[3].inner, edits)?;
                    at += 3;
                }
                [name, "!", "(" | "[" | "{"] if behind(&tokens[..at], 1) != "$" => {
                    self.builtin(name, &tokens[..at], rest, edits)?;
                    let keeps_items = self.keeps_items || called_macro(&rest[..2]).is_some();
                    Scope { keeps_items, is_in_macro: true, ..self.clone() }
                        .walk(rest[2].inner, edits)?;
                    at += 2;
                }
                // Passed to a macro, which will make an attribute of it.
                ["cfg" | "cfg_attr", "(", _] => {
                    let predicate = comma_separated(rest[1].inner).next().unwrap_or_default();
                    if let Some(settled) = self.known.rewrite(predicate) {
                        edits.replace(span_of(predicate), settled);
                    }
                }
                ["$", "(", _] => {
                    Scope { keeps_items: true, ..self.clone() }.walk(rest[1].inner, edits)?;
                    at += 1;
                }
                _ if token.inner.is_empty() => {}
                _ => self.walk(token.inner, edits)?,
            }
            if matches!(tokens[at].text, ";" | "{") {
                pending = Pending::default();
            }
            at += 1;
        }
        Ok(())
    }

    fn excludes(&self, attribute: Attribute) -> bool {
        match peek(attribute.content()) {
            ["test", ""] => true,
            ["cfg", "("] => self.known.settle(attribute.arguments()) == Condition::Known(false),
            _ => false,
        }
    }

    /// Settles the attributes that `rest` starts with, and returns how many tokens are done.
    fn attributes(
        &self,
        before: &[Token],
        rest: Tokens,
        pending: &mut Pending,
        edits: &mut Edits,
    ) -> usize {
        let Some(first) = Attribute::at(rest) else { return 0 };
        let run = || Attribute::run(rest, first.is_inner());
        if !first.is_inner() && !self.keeps_items && run().any(|one| self.excludes(one)) {
            let item = Item::at(rest).map(|item| item.tokens);
            if let Some(whole) = item.or_else(|| statement(before, rest)) {
                edits.remove_item(before.last(), span_of(whole));
                return whole.len();
            }
        }
        run().for_each(|attribute| self.attribute(attribute, rest, pending, edits));
        run().map(|attribute| attribute.tokens.len()).sum()
    }

    /// Unless `rest` is an item, the attribute may be part of a macro's own syntax, and has to stay.
    fn attribute(
        &self,
        attribute: Attribute,
        rest: Tokens,
        pending: &mut Pending,
        edits: &mut Edits,
    ) {
        let (content, arguments, source) =
            (attribute.content(), attribute.arguments(), edits.source);
        match peek(content) {
            ["doc", "="] if has_word(content, &["include_str"]) && !has_word(content, &["$"]) => {
                edits.replace(span_of(&content[2..]), "\"\"");
            }
            ["cfg", "("] if !arguments.is_empty() => match self.known.settle(arguments) {
                Condition::Known(true) if !self.keeps_items && Item::at(rest).is_some() => {
                    edits.remove(attribute.span());
                }
                condition => {
                    pending.is_conditional |= condition != Condition::Known(true);
                    if let Some(settled) = self.known.rewrite(arguments) {
                        edits.replace(span_of(arguments), settled);
                    }
                }
            },
            ["cfg_attr", "("] => {
                let mut parts = comma_separated(arguments);
                let Some(predicate) = parts.next() else { return };
                match self.known.settle(predicate) {
                    Condition::Known(false) => edits.remove(attribute.span()),
                    Condition::Known(true) => {
                        let bang = if attribute.is_inner() { "!" } else { "" };
                        let kept = parts
                            .filter(|part| !pending.notes(part))
                            .map(|part| format!("#{bang}[{}]", &source[span_of(part)]));
                        edits.replace(attribute.span(), kept.collect::<String>());
                    }
                    Condition::Open(_) => {
                        if let Some(settled) = self.known.rewrite(predicate) {
                            edits.replace(span_of(predicate), settled);
                        }
                    }
                }
            }
            _ if pending.notes(content) => edits.remove(attribute.span()),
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
        let arguments = call[2].inner;
        let file = || self.included(Path::new(&self.string(arguments)?));
        let variable = || self.known.variable(&self.string(comma_separated(arguments).next()?)?);
        let text = match name {
            "cfg" => match (self.known.rewrite(arguments), self.known.settle(arguments)) {
                (None, _) => None,
                (_, Condition::Known(truth)) => Some(truth.to_string()),
                (_, open) => Some(format!("cfg!({open})")),
            },
            "env" => variable().map(|value| format!("{value:?}")),
            "option_env" => variable().map(|value| format!("Some({value:?})")),
            "include" => file().map(|file| self.file(&file, None)).transpose()?,
            "include_str" => {
                file().map(fs::read_to_string).transpose()?.map(|text| format!("{text:?}"))
            }
            "include_bytes" => file()
                .map(fs::read)
                .transpose()?
                .map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
            _ => None,
        };
        let Some(text) = text else { return Ok(()) };
        let path = before
            .iter()
            .rev()
            .take_while(|token| matches!(token.text, "::" | "std" | "core"))
            .last();
        let mut span = path.unwrap_or(&call[0]).span().start..call[2].span().end;
        if name != "include" {
            edits.replace(span, text);
        } else if Item::all(lex(&text)?).all(|item| !item.keyword.is_empty()) {
            span.end =
                call.get(3).filter(|end| end.text == ";").map_or(span.end, |end| end.span().end);
            edits.replace(span, text + "\n");
        } else {
            edits.replace(span, format!("({text}\n)"));
        }
        Ok(())
    }

    /// In a macro's rule, a relative path starts at the file that calls the macro. We do not know which
    /// that is, so the path counts only if it can lead to just one file.
    fn included(&self, path: &Path) -> Option<PathBuf> {
        let target = &self.known.krate.target;
        let mut dirs = vec![self.file_dir.clone()];
        if self.is_in_rule {
            // Even `CARGO_MANIFEST_DIR` is the calling crate's.
            if self.known.is_exported && !target.is("bin") {
                return None;
            }
            let entries = WalkDir::new(target.src_path.parent()?).into_iter().flatten();
            dirs.extend(
                entries.filter(|entry| entry.file_type().is_dir()).map(DirEntry::into_path),
            );
        }
        let files = dirs.iter().map(|dir| dir.join(path)).filter(|file| file.is_file());
        let mut files = files.map(|file| (file.canonicalize().ok(), file));
        let (place, file) = files.next()?;
        files.all(|(other, _)| other == place).then_some(file)
    }

    /// The value of a literal, or of the `concat!`s and `env!`s that make a file's path.
    fn string(&self, tokens: &[Token]) -> Option<String> {
        match tokens {
            [.., name, _, input] if name.text == "concat" => {
                comma_separated(input.inner).map(|part| self.string(part)).collect()
            }
            [.., name, _, input] if name.text == "env" => {
                let name = self.string(comma_separated(input.inner).next()?)?;
                self.known.folder(&name).or_else(|| self.known.variable(&name))
            }
            _ => string_value(tokens.first()?),
        }
    }
}

/// If `tokens` start with a `mod name;` whose file a `cfg_attr` chooses: that item, and the same
/// said with one `mod` for each file.
fn one_for_each_path(tokens: Tokens, source: &str) -> Option<(Item, String)> {
    let item = Item::at(tokens).filter(|item| item.keyword == "mod" && item.body().is_none())?;
    let text = |tokens: &[Token]| &source[span_of(tokens)];
    let (mut choices, mut plain): (Vec<(&str, &str)>, String) = Default::default();
    for attribute in Attribute::run(item.tokens, false) {
        let mut parts: Vec<Tokens> = comma_separated(attribute.arguments()).collect();
        match parts.iter().position(|part| peek(part) == ["path", "="]) {
            Some(at @ 1..) if attribute.name() == "cfg_attr" => {
                choices.push((text(parts[0]), text(parts.remove(at))));
                let others = parts[1..].iter().map(|part| text(part));
                plain.extend(
                    others.map(|other| format!("#[cfg_attr({}, {other})]\n", text(parts[0]))),
                );
            }
            _ => plain.extend([text(attribute.tokens), "\n"]),
        }
    }
    plain += text(Attribute::skip(item.tokens, false));
    // The first path that applies is the one that counts.
    let (mut all, mut earlier) = (String::new(), Vec::new());
    for (condition, path) in choices {
        all += &format!(
            "#[cfg(all({condition}, not(any({}))))] #[{path}]\n{plain}\n",
            earlier.join(", ")
        );
        earlier.push(condition);
    }
    (!all.is_empty())
        .then(|| (item, format!("{all}#[cfg(not(any({})))]\n{plain}", earlier.join(", "))))
}

impl Pending {
    /// Takes note of an attribute. True for `path`, which has then done its job.
    fn notes(&mut self, content: &[Token]) -> bool {
        self.is_exported |= peek(content) == ["macro_export"];
        let is_path = peek(content) == ["path", "="];
        if is_path {
            self.path = content.get(2).and_then(string_value);
        }
        is_path
    }
}
