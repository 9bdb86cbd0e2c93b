//! Makes any bytes safe to show on a terminal.

use std::fmt::Write;

/// `bytes` with escapes for all that is invisible, is not UTF-8, or could steer a terminal.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '"' | '\'' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            write!(text, "\\x{byte:02x}").expect("a string takes any text");
        }
    }
    text
}

/// As [`escape`], but lines stay lines.
pub fn escape_lines(text: &str) -> String {
    text.trim_end().lines().map(escape).collect::<Vec<String>>().join("\n")
}

/// `count` and `noun`, in the plural where it takes one.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
