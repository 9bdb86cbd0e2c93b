//! Edits a `Cargo.toml`, keeping its comments and layout.

use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use toml_edit::{Array, DocumentMut, Item, RawString, Value};

pub struct Manifest {
    pub document: DocumentMut,
    original: String,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let context = || format!("cannot read {}", path.display());
        let original = fs::read_to_string(path).with_context(context)?;
        Ok(Self {
            document: original.replace("\r\n", "\n").parse().with_context(context)?,
            original,
        })
    }

    pub fn text(&self) -> String {
        let mark = if self.original.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let line_break = if self.original.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{mark}{}", self.document).replace('\n', line_break)
    }

    pub fn shares(&self, dependency: &str) -> bool {
        self.document
            .get("workspace")
            .and_then(|workspace| workspace.get("dependencies")?.get(dependency))
            .is_some()
    }

    /// The table at `path`, which is added if it is missing.
    pub fn table(&mut self, path: &[&str]) -> &mut Item {
        path.iter().fold(self.document.as_item_mut(), |parent, key| {
            let mut table = toml_edit::Table::new();
            table.set_implicit(true);
            let new = if parent.is_inline_table() {
                toml_edit::value(table.into_inline_table())
            } else {
                table.into()
            };
            parent[key].or_insert(new)
        })
    }

    /// `list` is a key of `[workspace]`.
    pub fn add_to(&mut self, list: &str, folder: &str) -> Result<()> {
        let folders = self.table(&["workspace"])[list].or_insert(toml_edit::value(Array::new()));
        append(folders.as_array_mut().with_context(|| format!("`{list}` is not a list"))?, folder);
        Ok(())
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
