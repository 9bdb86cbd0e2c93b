//! Makes any bytes safe to show on a terminal.

use std::fmt::Write;
use unicode_width::UnicodeWidthChar;

/// `bytes` with escapes for all that is invisible, is not UTF-8, or could steer a terminal.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            // A combining mark, such as a Thai vowel, shows only on the character before it.
            if is_visible(character) && (!text.is_empty() || character.width() != Some(0)) {
                text.push(character);
            } else {
                text.extend(character.escape_debug());
            }
        }
        for byte in chunk.invalid() {
            write!(text, "\\x{byte:02x}").expect("a string takes any text");
        }
    }
    text
}

/// Whether a terminal shows `character`, by itself or as a mark on the one before it.
pub fn is_visible(character: char) -> bool {
    match character {
        ' '..='~' => true,
        // The marks that draw nothing: a joiner, and the variation selectors.
        '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => false,
        // `str::escape_debug` leaves alone a printable character or mark that is not the first.
        _ => format!(" {character}").escape_debug().count() == 2,
    }
}

/// As [`escape`], but lines stay lines.
pub fn escape_lines(text: &str) -> String {
    text.trim_end().lines().map(escape).collect::<Vec<String>>().join("\n")
}

/// `count` and `noun`, in the plural where it takes one.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_shown_and_only_the_invisible_is_escaped() {
        for text in ["ตัวอย่างที่ 1", "नमूना हिंदी", "예제", "e\u{301}", r#"\ " '"#]
        {
            assert_eq!(escape(text), text);
        }
        assert_eq!(escape(b"\x1b[2J\xff\xc2\xa0\t"), r"\u{1b}[2J\xff\u{a0}\t");
        assert_eq!(escape("\u{301}a\u{200b}\u{fe0f}\u{202e}"), r"\u{301}a\u{200b}\u{fe0f}\u{202e}");
    }
}
