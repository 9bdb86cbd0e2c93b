//! Writes the driver that runs a submission on the puzzle's cases.
//!
//! ```text
//! impl Solution { … }  mod library { … }           the bundled submission, untouched
//! use judge_driver::given_Solution as Solution;     the author's stand-ins serve as the site's
//! mod judge_driver {
//!     pub struct Solution;  fn main() { … }         the rest of the author's file
//!     use super::helper;                            what it shares with the submission
//! }
//! ```
//!
//! The driver keeps its own copy of imports and modules. So `library` means the whole crate there,
//! and only the part that was pasted in the submission.

use crate::leetcode::given::Given;
use crate::leetcode::source::{
    self, Edits, Id, Kind, Outline, Reached, each_token, is_separator, range,
};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;
use syn::{ImplItem, Item, Visibility};

const MODULE: &str = "judge_driver";

pub fn driver(outline: &Outline, given: &Given, kept: &Reached) -> Result<String> {
    let is_root_item = |id: Id| {
        let is_item = matches!(outline[id].kind, Kind::Definition(item) if !matches!(item, Item::ExternCrate(_)));
        is_item && outline[id].parent.is_none()
    };
    let shared: Vec<Id> = outline.ids().filter(|&id| kept.has(id) && is_root_item(id)).collect();
    let is_shared =
        |name: &str| given.has(name) || shared.iter().any(|&id| outline[id].name == name);
    // What one of the author's modules defines is a different thing on each side.
    let is_copied = |name: &str| !is_shared(name) && outline.definition(name).is_some();
    let is_in_submission = |id: Id| match &outline[id].kind {
        Kind::Member(_) => outline.owner(id).is_some_and(is_shared),
        Kind::TraitImpl { path } => {
            !is_copied(&outline[id].name) && !is_copied(&path[path.len() - 1])
        }
        // One that names a shared type most likely implements something for it.
        Kind::MacroCall(_) => outline[id].mentions.names.iter().any(|name| is_shared(name)),
        _ => is_root_item(id),
    };

    let mut edits = Edits::new(outline.text);
    edits.cut(outline, |id| !(kept.has(id) && is_in_submission(id)));
    edits.remove_inner_attributes(outline);
    let (mut before, mut after) = (String::new(), String::new());
    for id in outline.ids() {
        if given.covers(outline, id) {
            private_parts(&outline[id].kind).into_iter().for_each(|at| edits.insert(at, "pub "));
        }
        // `#[macro_use]` is allowed only in the root.
        if let Kind::Definition(Item::ExternCrate(item)) = outline[id].kind {
            for attribute in item.attrs.iter().filter(|it| it.path().is_ident("macro_use")) {
                edits.replace(range(attribute), "");
                before += &format!("#[macro_use] extern crate {} as _;\n", item.ident);
            }
        }
    }
    for name in given.names() {
        before += &format!("use {MODULE}::given_{name} as {name};\n");
        after += &export(outline, given, name)?;
    }
    let body = moved_into_module(&(edits.apply() + &after))?;
    let imports: String = shared.iter().map(|&id| import(outline, id)).collect();
    Ok(format!(
        "{before}mod {MODULE} {{\n{body}{imports}\
         pub fn judge_start() -> impl std::process::Termination {{ main() }}\n}}\n\
         fn main() -> impl std::process::Termination {{ {MODULE}::judge_start() }}\n"
    ))
}

/// Imports a shared item into the driver, under the same conditions as the item has.
fn import(outline: &Outline, id: Id) -> String {
    let piece = &outline[id];
    // A macro is in scope already, since the driver comes after it.
    if ["", "_"].contains(&&*piece.name) || matches!(piece.kind, Kind::Definition(Item::Macro(_))) {
        return String::new();
    }
    let conditions = piece.attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    let conditions: String = conditions.map(|attribute| &outline.text[range(attribute)]).collect();
    format!("{conditions}use super::{};\n", piece.name)
}

/// Exports the author's stand-in for `name` from the driver, as `given_NAME`.
fn export(outline: &Outline, given: &Given, name: &str) -> Result<String> {
    let defined = outline.definition(name).map(|id| {
        let modules = outline.modules(id).map(|module| &outline[module].name);
        modules.fold(name.to_owned(), |path, module| format!("{module}::{path}"))
    });
    let imported = (outline.imports(name).find(|(_, path)| path[0] != "super"))
        .and_then(|(_, path)| path.join("::").split(' ').next().map(String::from));
    let qualified = (given.qualified_names(outline.text)?.into_iter())
        .find(|(_, found)| found == name)
        .map(|(prefix, _)| format!("{}{name}", &outline.text[prefix]));
    if let Some(path) = defined.or(imported).or(qualified) {
        return Ok(format!("pub(crate) use {path} as given_{name};\n"));
    }
    // Then it comes from a macro or a glob, whose names are private until a glob exports them.
    let globs = outline.imports("*").filter(|&(id, _)| outline.modules(id).next().is_none());
    let globs: String =
        globs.map(|(_, path)| format!("pub(crate) use {};\n", path.join("::"))).collect();
    Ok(format!("{globs}pub(crate) use self::{name} as given_{name};\n"))
}

/// Where a stand-in lacks a `pub`, without which the submission could not use it.
fn private_parts(kind: &Kind) -> Vec<usize> {
    let parts: Vec<(&Visibility, Range<usize>)> = match kind {
        Kind::Definition(Item::Struct(item)) => {
            let fields = (item.fields.iter())
                .map(|field| (&field.vis, field.ident.as_ref().map_or(range(&field.ty), range)));
            fields.chain([(&item.vis, range(&item.struct_token))]).collect()
        }
        Kind::Definition(Item::Enum(item)) => vec![(&item.vis, range(&item.enum_token))],
        Kind::Definition(Item::Type(item)) => vec![(&item.vis, range(&item.type_token))],
        Kind::Definition(Item::Fn(item)) => vec![(&item.vis, range(&item.sig))],
        Kind::Member(ImplItem::Fn(item)) => vec![(&item.vis, range(&item.sig))],
        _ => Vec::new(),
    };
    let private = parts.into_iter().filter(|(vis, _)| matches!(vis, Visibility::Inherited));
    private.map(|(_, span)| span.start).collect()
}

/// Makes each `crate::` lead to the driver's module.
fn moved_into_module(text: &str) -> Result<String> {
    let mut edits = Edits::new(text);
    each_token(source::lex(text)?, &mut |tokens, index| {
        let is_crate = matches!(&tokens[index], TokenTree::Ident(word) if word == "crate");
        if is_crate && is_separator(&tokens[index + 1..]) {
            edits.insert(range(&tokens[index]).end, format!("::{MODULE}"));
        }
    });
    Ok(edits.apply())
}
