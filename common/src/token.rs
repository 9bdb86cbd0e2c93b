//! A token, and the types that one can be read as.

use crate::Reader;
use crate::error::invisible;
use std::str;

/// A piece of the reader's buffer.
pub struct Token<'a> {
    /// The buffer up to the token's end. What comes before the token makes wide loads safe.
    pub(crate) head: &'a [u8],
    pub(crate) start: usize,
}

impl<'a> Token<'a> {
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &'a [u8] {
        &self.head[self.start..]
    }

    /// The token as text, unless an invisible character may have glued two words together.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn word(&self) -> Option<&'a str> {
        let bytes = self.bytes();
        if bytes.is_ascii() {
            // SAFETY: ASCII is UTF-8. On short words `from_utf8` costs more than all the rest.
            return (!bytes.is_empty()).then(|| unsafe { str::from_utf8_unchecked(bytes) });
        }
        let word = str::from_utf8(bytes).ok()?;
        word.chars().all(|c| invisible(c).is_none()).then_some(word)
    }
}

/// A type that [`Reader::read`] takes from one token, with the result of `str::parse`.
pub trait FromToken: Sized {
    #[doc(hidden)]
    fn from_token(token: Token) -> Option<Self>;

    /// What an error says was expected.
    #[doc(hidden)]
    fn wanted() -> String;

    #[doc(hidden)]
    fn read_row(reader: &mut Reader, count: usize) -> Vec<Self> {
        // A false count must end in an error, not in a huge allocation.
        let mut row = Vec::new();
        (0..count).for_each(|_| row.push(reader.read()));
        row
    }
}

macro_rules! parsed_by_std {
    ($($type:ty: $wanted:literal),*) => {$(
        impl FromToken for $type {
            #[inline]
            fn from_token(token: Token) -> Option<Self> {
                token.word()?.parse().ok()
            }

            fn wanted() -> String {
                $wanted.into()
            }
        }
    )*};
}

parsed_by_std! {
    f32: "a number",
    f64: "a number",
    bool: "true or false",
    char: "one character",
    String: "a word"
}
