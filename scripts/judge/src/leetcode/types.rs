//! The types that LeetCode's signatures have.

use super::source::{Kind, Outline, range};
use std::fmt::{self, Display};
use syn::{GenericArgument, Item, PathArguments};

const INTEGERS: &str = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Integer(String),
    Float(String),
    Bool,
    Char,
    String,
    Vec(Box<Type>),
    List,
    Tree,
    NestedInteger,
    /// One that the notation has no form for, as it was written.
    Other(String),
}

impl Type {
    /// Far above any real type. It ends a circle of aliases.
    const MOST_DEPTH: usize = 32;

    pub fn new(outline: &Outline, syntax: &syn::Type) -> Self {
        Self::at_depth(outline, syntax, 0)
    }

    fn at_depth(outline: &Outline, syntax: &syn::Type, depth: usize) -> Self {
        Self::known(outline, syntax, depth)
            .unwrap_or_else(|| Self::Other(outline.text[range(syntax)].into()))
    }

    fn known(outline: &Outline, syntax: &syn::Type, depth: usize) -> Option<Self> {
        let (names, inner) = wrappers(outline, syntax, depth)?;
        Some(match names.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
            ["Vec"] => Self::Vec(Box::new(Self::at_depth(outline, inner?, depth + 1))),
            ["Option", "Box", "ListNode"] => Self::List,
            ["Option", "Rc", "RefCell", "TreeNode"] => Self::Tree,
            ["NestedInteger"] => Self::NestedInteger,
            ["String" | "str"] => Self::String,
            ["bool"] => Self::Bool,
            ["char"] => Self::Char,
            [name @ ("f32" | "f64")] => Self::Float(name.into()),
            [name] if INTEGERS.split(' ').any(|known| known == name) => Self::Integer(name.into()),
            _ => return None,
        })
    }

    /// `Vec<i32>`.
    pub fn integers() -> Self {
        Self::Vec(Box::new(Self::Integer("i32".into())))
    }

    pub fn has_notation(&self) -> bool {
        !matches!(self.innermost(), Self::Other(_))
    }

    pub fn innermost(&self) -> &Self {
        if let Self::Vec(item) = self { item.innermost() } else { self }
    }
}

/// The names in `A<B<C>>`, with aliases resolved. It stops at a `Vec`, and gives its item's type.
fn wrappers<'a>(
    outline: &Outline<'a>,
    mut syntax: &'a syn::Type,
    depth: usize,
) -> Option<(Vec<String>, Option<&'a syn::Type>)> {
    let mut names: Vec<String> = Vec::new();
    for _ in depth..Type::MOST_DEPTH {
        let last = match syntax {
            syn::Type::Path(path) => path.path.segments.last()?,
            syn::Type::Slice(slice) => return Some((vec!["Vec".into()], Some(&slice.elem))),
            _ => return None,
        };
        let name = last.ident.to_string();
        if let Some(Kind::Definition(Item::Type(alias))) =
            outline.definition(&name).map(|id| &outline[id].kind)
        {
            syntax = &alias.ty;
            continue;
        }
        names.push(name);
        let PathArguments::AngleBracketed(arguments) = &last.arguments else {
            return Some((names, None));
        };
        let GenericArgument::Type(inner) = arguments.args.first()? else { return None };
        if last.ident == "Vec" {
            return Some((names, Some(inner)));
        }
        syntax = inner;
    }
    None
}

impl Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Vec(item) => return write!(out, "Vec<{item}>"),
            Self::Integer(name) | Self::Float(name) | Self::Other(name) => name,
            Self::Bool => "bool",
            Self::Char => "char",
            Self::String => "String",
            Self::List => "Option<Box<ListNode>>",
            Self::Tree => "Option<Rc<RefCell<TreeNode>>>",
            Self::NestedInteger => "NestedInteger",
        })
    }
}
