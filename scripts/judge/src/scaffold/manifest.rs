//! Edits a `Cargo.toml`, keeping its comments and layout.

use crate::files::Changes;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{fmt, fs};
use toml_edit::{Array, DocumentMut, Item, RawString, TableLike, Value};

pub struct Manifest {
    pub document: DocumentMut,
    path: PathBuf,
    /// The file's text, which also tells its line breaks and whether it has a byte-order mark.
    saved: String,
    is_changed: bool,
}

/// A line of a `metadata.judge` table.
#[derive(Clone)]
pub struct Setting {
    pub key: &'static str,
    value: Value,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(path, text)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let document = text.replace("\r\n", "\n").parse();
        let document = document.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { document, path: path.to_owned(), saved: text, is_changed: false })
    }

    pub fn text(&self) -> String {
        let mark = if self.saved.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let line_break = if self.saved.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{mark}{}", self.document).replace('\n', line_break)
    }

    /// Leaves the file alone unless something was set or added.
    pub fn save(&mut self, changes: &mut Changes) -> Result<()> {
        if std::mem::take(&mut self.is_changed) {
            changes.replace(&self.path, self.text())?;
        }
        Ok(())
    }

    pub fn get(&self, path: &[&str]) -> Option<&Item> {
        path.iter().try_fold(self.document.as_item(), |parent, key| parent.get(key))
    }

    pub fn shares(&self, dependency: &str) -> bool {
        self.get(&["workspace", "dependencies", dependency]).is_some()
    }

    /// `list` is a key of `[workspace]`.
    pub fn list(&self, list: &str) -> impl Iterator<Item = &str> + use<'_> {
        let entries = self.get(&["workspace", list]).and_then(Item::as_array);
        entries.into_iter().flatten().filter_map(Value::as_str)
    }

    /// The table at `path`, which is added if it is missing.
    pub fn table(&mut self, path: &[&str]) -> Result<&mut dyn TableLike> {
        let no_table = || format!("{}: `{}` is not a table", self.path.display(), path.join("."));
        let mut item = self.document.as_item_mut();
        for (index, key) in path.iter().enumerate() {
            let mut table = toml_edit::Table::new();
            table.set_implicit(index + 1 < path.len());
            let new = if item.is_inline_table() {
                toml_edit::value(table.into_inline_table())
            } else {
                table.into()
            };
            item = item.as_table_like_mut().with_context(no_table)?.entry(key).or_insert(new);
        }
        item.as_table_like_mut().with_context(no_table)
    }

    pub fn set(&mut self, path: &[&str], settings: &[Setting]) -> Result<()> {
        let table = self.table(path)?;
        for Setting { key, value } in settings {
            table.insert(key, value.clone().into());
        }
        self.is_changed |= !settings.is_empty();
        Ok(())
    }

    /// `list` is a key of `[workspace]`.
    pub fn add_to(&mut self, list: &str, folder: &str) -> Result<()> {
        let folders =
            self.table(&["workspace"])?.entry(list).or_insert(toml_edit::value(Array::new()));
        append(folders.as_array_mut().with_context(|| format!("`{list}` is not a list"))?, folder);
        self.is_changed = true;
        Ok(())
    }
}

impl Setting {
    pub fn new(key: &'static str, value: impl Into<Value>) -> Self {
        Self { key, value: value.into() }
    }

    /// Written as people do, `1e-6`, and not as `0.000001`.
    pub fn tolerance(tolerance: f64) -> Self {
        Self { key: "tolerance", value: format!("{tolerance:e}").parse().expect("it is a float") }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.key, self.value)
    }
}

/// On a line of its own if the others have one, and after the comment on the last of them.
fn append(list: &mut Array, name: &str) {
    let text =
        |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let (mut indent, mut end) = ("    ".to_owned(), text(Some(list.trailing())));
    let has_comma = list.trailing_comma();
    if let Some(last) = list.iter_mut().last() {
        indent =
            text(last.decor().prefix()).rsplit_once('\n').map_or(indent, |(_, own)| own.into());
        if !has_comma {
            end.insert_str(0, &text(last.decor().suffix()));
            last.decor_mut().set_suffix("");
        }
    }
    let (prefix, end) = match end.rsplit_once('\n') {
        Some((comments, closing)) => (format!("{comments}\n{indent}"), format!("\n{closing}")),
        None => (if list.is_empty() { "" } else { " " }.into(), end),
    };
    list.set_trailing_comma(has_comma || list.is_empty() && prefix.contains('\n'));
    list.push_formatted(Value::from(name).decorated(prefix, ""));
    list.set_trailing(end);
}
