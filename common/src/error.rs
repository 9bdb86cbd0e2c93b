//! How a program ends on bad input, and how it shows what it found.

use std::fmt::Display;

/// Prints `message` on standard error and exits with status 1. Buffered output is dropped.
///
/// For a fault of the input as a whole; [`Reader::fail`](crate::Reader::fail) adds the line.
pub fn fail(message: impl Display) -> ! {
    eprintln!("{message}");
    std::process::exit(1)
}

/// Names a character that looks like a space, or like nothing, but does not separate tokens.
pub(crate) fn invisible(character: char) -> Option<&'static str> {
    match character {
        '\u{a0}' | '\u{202f}' => Some("a no-break space"),
        '\u{200b}' => Some("a zero-width space"),
        '\u{feff}' => Some("a byte-order mark"),
        '\u{80}'.. if character.is_whitespace() => Some("a Unicode space"),
        _ => None,
    }
}

/// The message for bad input. What was `found` is clipped and escaped, and what cannot be seen
/// in it is named.
pub(crate) fn mismatch(wanted: &dyn Display, found: &[u8]) -> String {
    if found.is_empty() {
        return format!("expected {wanted}, found the end of input");
    }
    let text = String::from_utf8_lossy(found);
    let shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    let hidden = text.chars().find_map(|c| match c {
        '\0' => Some("a zero byte, as in UTF-16"),
        '\u{fffd}' => Some("bytes that are not UTF-8"),
        _ => invisible(c),
    });
    let note = hidden.map_or(String::new(), |name| format!(" (it holds {name})"));
    format!("expected {wanted}, found {shown:?}{more}{note}")
}
