//! Makes up the short names of a compact file.

use crate::bundle::syntax::{Token, Tokens, behind, has_word};
use crate::bundle::tree::{Map, Set};
use std::cmp::Reverse;

/// A new name for each word that it shortens, the shortest for the most frequent. By its spelling, none
/// is a keyword or a name of the standard library, which has only `E`.
pub fn assign(
    counts: Map<&'static str, usize>,
    taken: &Set<&str>,
) -> Map<&'static str, &'static str> {
    let capitals = ('A'..='Z').filter(|&one| one != 'E').map(String::from);
    let pairs = ('a'..='z').flat_map(|first| ('A'..='Z').map(move |last| format!("{first}{last}")));
    let mut free = capitals.chain(pairs).filter(|name| !taken.contains(name.as_str())).peekable();
    let mut words = Vec::from_iter(counts);
    words.sort_by_key(|&(word, count)| (Reverse(count), word));
    let name = |(word, _): (&'static str, usize)| {
        Some((word, &*free.next_if(|name| name.len() < word.len())?.leak()))
    };
    words.into_iter().filter_map(name).collect()
}

/// A macro's rule with a letter for each `$name`. Nothing outside the rule can see those.
pub fn rule(tokens: Tokens) -> Tokens {
    fn lettered(tokens: Tokens, seen: &mut Vec<&'static str>) -> Tokens {
        let one = |(at, token): (usize, &Token)| {
            if !token.is_word() || behind(&tokens[..at], 1) != "$" {
                return Token { inner: lettered(token.inner, seen), ..*token };
            }
            let index = seen.iter().position(|&name| name == token.name()).unwrap_or_else(|| {
                seen.push(token.name());
                seen.len() - 1
            });
            let text = ('a'..='z').nth(index).map_or(format!("v{index}"), String::from).leak();
            Token { text, ..*token }
        };
        tokens.iter().enumerate().map(one).collect::<Vec<Token>>().leak()
    }
    // A macro that it defines may get the `$` of its own names as input.
    if has_word(tokens, &["macro_rules"]) { tokens } else { lettered(tokens, &mut Vec::new()) }
}
