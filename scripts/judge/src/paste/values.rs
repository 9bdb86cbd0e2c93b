//! Tells where a value in LeetCode's notation ends. What it means is for the puzzle to say.

/// `name = text`, or `text` alone.
pub struct Value<'a> {
    pub name: Option<&'a str>,
    pub text: &'a str,
}

/// The value at the start of `text`, and what follows it.
pub fn first(text: &str) -> Option<(Value<'_>, &str)> {
    let text = text.trim_start();
    let word = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
    let (name, rest) = match text[word.len()..].trim_start().strip_prefix('=') {
        Some(rest) if !word.is_empty() => (Some(word), rest.trim_start()),
        _ => (None, text),
    };
    let (text, rest) = rest.split_at(length(rest)?);
    Some((Value { name, text }, rest))
}

/// `None` unless `text` is nothing but values, with commas or white space between them.
pub fn all(mut text: &str) -> Option<Vec<Value<'_>>> {
    let mut values: Vec<Value> = Vec::new();
    while !text.trim_start().is_empty() {
        let (value, rest) = first(text)?;
        values.push(value);
        text = rest.trim_start().strip_prefix(',').unwrap_or(rest);
    }
    Some(values)
}

/// Each character with its position, and whether it belongs to a string.
pub fn characters(text: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut is_open, mut is_escaped) = (false, false);
    text.char_indices().map(move |(index, character)| {
        let was_open = is_open;
        match character {
            '"' if !is_escaped => is_open = !is_open,
            '\n' => is_open = false,
            _ => {}
        }
        is_escaped = was_open && character == '\\' && !is_escaped;
        (index, character, is_open || was_open && character == '"')
    })
}

/// Without the white space outside its strings.
pub fn compact(text: &str) -> String {
    let kept = characters(text).filter(|&(_, c, is_quoted)| is_quoted || !c.is_whitespace());
    kept.map(|(_, character, _)| character).collect()
}

fn length(text: &str) -> Option<usize> {
    let mut depth: usize = 0;
    match text.chars().next()? {
        '[' => characters(text).find_map(|(index, character, is_quoted)| {
            match character {
                '[' if !is_quoted => depth += 1,
                ']' if !is_quoted => depth -= 1,
                _ => {}
            }
            (depth == 0).then_some(index + 1)
        }),
        '"' => {
            let end = characters(text).find(|&(.., is_quoted)| !is_quoted);
            let length = end.map_or(text.len(), |(index, ..)| index);
            (length > 1 && text[..length].ends_with('"')).then_some(length)
        }
        '\'' => text[1..].find('\'').map(|end| end + 2),
        _ => {
            let word =
                text.split(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c)).next()?;
            let word = word.trim_end_matches('.');
            let is_number =
                word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
            let is_keyword =
                ["true", "false", "null"].iter().any(|own| own.eq_ignore_ascii_case(word));
            (is_number || is_keyword).then_some(word.len())
        }
    }
}
