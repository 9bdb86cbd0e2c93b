//! As much of Rust's syntax as bundling needs.
//!
//! It works on tokens and not on a syntax tree, because paths and `cfg`s have to be found inside
//! macros too, and because the author's text must be edited in place.

mod edits;
mod import;
mod item;
mod lexer;
mod token;

pub use edits::Edits;
pub use import::Import;
pub use item::{Attribute, Item, Origin, after_generics, parameters, statement};
pub use lexer::{lex, string_value};
pub use token::{
    Fragment, Gap, Span, Token, TokenKind, Tokens, behind, called_macro, comma_separated, has_word,
    is_apart, is_keyword, peek, separate, span_of, starts_attribute, text_of, visit,
};
