//! As much of Rust's syntax as bundling needs.
//!
//! It works on tokens and not on a syntax tree, because paths and `cfg`s have to be found inside
//! macros too, and because the author's text must be edited in place.

mod edits;
mod import;
mod item;
mod token;

pub use edits::Edits;
pub use import::Import;
pub use item::{Attribute, Item, statement};
pub use token::{
    Span, Token, behind, called_macro, comma_separated, lex, peek, separate, span_of, visit,
};
