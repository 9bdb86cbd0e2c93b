//! Splits source text into tokens. A library is read anew for every bundle, so this has to be quick.

use super::token::{Gap, Token, TokenKind, Tokens, joins};
use anyhow::{Result, bail};

pub fn lex(source: &str) -> Result<Tokens> {
    let source: &'static str = source.to_owned().leak();
    let bytes = source.as_bytes();
    // The tokens of all open brackets are in one list, each bracket before its content.
    let (mut tokens, mut open): (Vec<Token>, Vec<usize>) = (Vec::new(), Vec::new());
    let (mut at, mut gap) = (0, Gap::None);
    while at < bytes.len() {
        let start = at;
        let kind = match bytes[at] {
            b'\n' => {
                (at, gap) = (at + 1, Gap::Line);
                continue;
            }
            b' ' | b'\t' | b'\r' | 0x0b | 0x0c => {
                at += 1;
                if matches!(gap, Gap::None) {
                    gap = Gap::Space;
                }
                continue;
            }
            b'/' if matches!(byte(bytes, at + 1), b'/' | b'*') => {
                at = comment_end(source, at);
                if !is_doc(&bytes[start..at]) {
                    gap = if gap == Gap::Line { gap } else { Gap::Space };
                    continue;
                }
                TokenKind::Doc
            }
            b'(' | b'[' | b'{' => {
                open.push(tokens.len());
                at += 1;
                TokenKind::Bracket
            }
            b')' | b']' | b'}' => {
                at += 1;
                let closer = Some(&source[start..at]);
                let Some(index) = open.pop().filter(|&index| tokens[index].closer() == closer)
                else {
                    bail!("line {} has a bracket that closes nothing", line(source, start));
                };
                let inner: Tokens = tokens[index + 1..].to_vec().leak();
                tokens.truncate(index + 1);
                tokens[index] = Token { inner, closing_gap: gap, end: at as u32, ..tokens[index] };
                gap = Gap::None;
                continue;
            }
            _ => {
                let Some((kind, end)) = leaf(source, at) else {
                    bail!("line {} has a quote that is never closed", line(source, start));
                };
                at = end;
                kind
            }
        };
        let (text, start, end) = (&source[start..at], start as u32, at as u32);
        let closing_gap = Gap::None;
        tokens.push(Token { text, inner: &[], kind, gap, closing_gap, start, end, context: 0 });
        gap = Gap::None;
    }
    if let Some(&index) = open.last() {
        bail!(
            "line {} has a bracket that is never closed",
            line(source, tokens[index].span().start)
        );
    }
    Ok(tokens.leak())
}

/// The value of a string literal.
pub fn string_value(token: &Token) -> Option<String> {
    if let Some(raw) = token.text.strip_prefix('r') {
        return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
    }
    let mut rest = token.text.strip_prefix('"')?.strip_suffix('"')?;
    let mut value = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        value += plain;
        let (code, after) = match escape.split_at_checked(1)? {
            ("\n", after) => {
                rest = after.trim_start();
                continue;
            }
            ("x", after) => after.split_at_checked(2)?,
            ("u", after) => after.strip_prefix('{')?.split_once('}')?,
            ("n", after) => ("a", after),
            ("r", after) => ("d", after),
            ("t", after) => ("9", after),
            ("0", after) => ("0", after),
            (itself, after) => {
                (value, rest) = (value + itself, after);
                continue;
            }
        };
        value.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        rest = after;
    }
    Some(value + rest)
}

/// The kind and the end of the word, literal, lifetime or operator at `at`.
fn leaf(source: &str, at: usize) -> Option<(TokenKind, usize)> {
    let bytes = source.as_bytes();
    Some(match bytes[at] {
        b'0'..=b'9' => (TokenKind::Literal, number_end(bytes, at)),
        b'"' => (TokenKind::Literal, quoted_end(bytes, at)?),
        b'\'' => match word_end(bytes, at + 1) {
            end if end > at + 1 && byte(bytes, end) != b'\'' => (TokenKind::Lifetime, end),
            _ => (TokenKind::Literal, quoted_end(bytes, at)?),
        },
        b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => {
            let end = word_end(bytes, at);
            match (byte(bytes, end), &bytes[at..end]) {
                (b'"', b"b" | b"c") | (b'\'', b"b") => {
                    (TokenKind::Literal, quoted_end(bytes, end)?)
                }
                (b'#', b"r") if word_end(bytes, end + 1) > end + 1 => {
                    (TokenKind::Word, word_end(bytes, end + 1))
                }
                (b'"' | b'#', b"r" | b"br" | b"cr") => {
                    let (hashes, text) = source[end..].split_once('"')?;
                    let length = text.find(&format!("\"{hashes}"))?;
                    (TokenKind::Literal, end + 2 * (hashes.len() + 1) + length)
                }
                _ => (TokenKind::Word, end),
            }
        }
        first => {
            let length = match [first, byte(bytes, at + 1), byte(bytes, at + 2)] {
                [b'<', b'<', b'='] | [b'>', b'>', b'='] | [b'.', b'.', b'.' | b'='] => 3,
                [first, second, _] if joins(first, second) => 2,
                _ => 1,
            };
            (TokenKind::Operator, at + length)
        }
    })
}

fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len()
        && matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
    {
        at += 1;
    }
    at
}

fn number_end(bytes: &[u8], start: usize) -> usize {
    let mut end = word_end(bytes, start);
    if matches!(byte(bytes, start + 1), b'x' | b'o' | b'b') {
        return end;
    }
    // The dot of `1..2` and of `1.max(2)` is no part of the number.
    if byte(bytes, end) == b'.' && matches!(bytes[end - 1], b'0'..=b'9' | b'_') {
        match byte(bytes, end + 1) {
            b'0'..=b'9' => end = word_end(bytes, end + 1),
            next if next != b'.' && word_end(bytes, end + 1) == end + 1 => end += 1,
            _ => {}
        }
    }
    match &bytes[end - 1..] {
        [b'e' | b'E', b'+' | b'-', ..] if matches!(bytes[end - 2], b'0'..=b'9' | b'_') => {
            word_end(bytes, end + 1)
        }
        _ => end,
    }
}

fn quoted_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    while *bytes.get(at)? != bytes[start] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn comment_end(source: &str, start: usize) -> usize {
    let bytes = source.as_bytes();
    if bytes[start + 1] == b'/' {
        return source[start..].find('\n').map_or(source.len(), |length| start + length);
    }
    let (mut at, mut depth) = (start + 2, 1);
    while depth > 0 && at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

fn is_doc(comment: &[u8]) -> bool {
    match comment {
        [_, b'/', b'/', b'/', ..] | [_, b'*', b'*', b'*' | b'/', ..] => false,
        [_, _, b'!', ..] | [_, b'/', b'/', ..] | [_, b'*', b'*', ..] => true,
        _ => false,
    }
}

fn line(source: &str, at: usize) -> usize {
    source[..at].matches('\n').count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_end_where_the_compiler_ends_them() {
        let spaced = r###"1 .. 2 ; 1. ; 1 . max ; 1.5e-3f32 ; 0xe - 1 ; 1usize - 1 ; x . 0.1 'a ; 'a' '\'' ; '한' b'"' ; r#"a "b" //"# ; r#fn ; br"\" >>= ..= <- && & 한글"###;
        let tight = r###"1..2;1.;1.max;1.5e-3f32;0xe-1;1usize-1;x.0.1 'a;'a''\'';'한' b'"';r#"a "b" //"#;r#fn;br"\">>=..=<-&&&/* a /* b */ */한글//// c"###;
        let texts: Vec<&str> = lex(tight).unwrap().iter().map(|token| token.text).collect();
        assert_eq!(texts.join(" "), spaced);
    }

    #[test]
    fn broken_text_is_an_error_that_names_its_line() {
        for (source, message) in [("\n(]", "line 2"), ("{\n", "line 1"), ("\n\n\"a", "line 3")] {
            assert!(lex(source).err().unwrap().to_string().starts_with(message));
        }
    }

    #[test]
    fn strings_are_unescaped() {
        let value = |source| string_value(&lex(source).unwrap()[0]);
        assert_eq!(value("\"a\\\\b\\x41\\u{d55c}\\n\\\n   c\"").unwrap(), "a\\bA한\nc");
        assert_eq!(value(r##"r#"a\"b"#"##).unwrap(), r#"a\"b"#);
        assert_eq!(value("rust"), None);
    }
}
