//! How a program ends on bad input, and how it shows what it found.

use std::fmt::Display;
use std::io::{self, Write};

/// Prints `message` on standard error and exits with status 1. Buffered output is dropped.
///
/// For a fault of the input as a whole; [`Reader::fail`](crate::Reader::fail) adds the line.
#[cold]
pub fn fail(message: impl Display) -> ! {
    // Unlike `eprintln!`, this cannot panic.
    let _ = writeln!(io::stderr(), "{message}");
    std::process::exit(1)
}

/// Names a character that passes for a space, or for nothing, but does not separate tokens.
pub(crate) fn invisible(character: char) -> Option<&'static str> {
    match character {
        '\u{a0}' | '\u{202f}' => Some("a no-break space"),
        '\u{200b}' => Some("a zero-width space"),
        '\u{feff}' => Some("a byte-order mark"),
        '\u{80}'.. if character.is_whitespace() => Some("a Unicode space"),
        _ => None,
    }
}

/// Shows input in a message: clipped, escaped, and with what cannot be seen named.
pub(crate) fn describe(found: &[u8]) -> String {
    const SHOWN: usize = 40;
    if found.is_empty() {
        return "the end of input".into();
    }
    let text = String::from_utf8_lossy(found);
    let shown: String = text.chars().take(SHOWN).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    let culprit = text.chars().find_map(|character| match character {
        '\0' => Some("a zero byte, as in UTF-16"),
        char::REPLACEMENT_CHARACTER => Some("bytes that are not UTF-8"),
        _ => invisible(character),
    });
    let note = culprit.map(|name| format!(" (it holds {name})"));
    format!("{shown:?}{more}{}", note.unwrap_or_default())
}
