//! Finds how much of a call's input a `$name:kind` takes.
//!
//! The crate compiles, so a fragment that can begin is well formed, and only its end is in question.
//! Each function here returns what follows its part, or `None` for syntax that it does not know.

use super::Unsure;
use crate::bundle::syntax::{
    Attribute, Fragment, Item, Token, TokenKind, Tokens, after_generics, behind, is_keyword, peek,
};

/// The fragment as one token, and the rest of the input. `None` if it cannot begin here.
pub fn take(kind: &str, input: Tokens, is_2024: bool) -> Result<Option<(Token, Tokens)>, Unsure> {
    use Fragment::*;
    let fragment = match (kind, input) {
        ("vis", _) => Visibility,
        (_, []) => return Ok(None),
        ("tt" | "ident" | "lifetime", [first, rest @ ..]) => {
            let is_taken = match kind {
                "ident" => first.is_word() && first.text != "_",
                "lifetime" => first.kind == TokenKind::Lifetime,
                _ => true,
            };
            return Ok(is_taken.then_some((*first, rest)));
        }
        ("block", _) => Block,
        ("expr" | "expr_2021", _) => Expression,
        ("item", _) => Item,
        ("literal", _) => Literal,
        ("meta", _) => Meta,
        ("path", _) => Path,
        ("pat" | "pat_param", _) => Pattern,
        ("stmt", _) => Statement,
        ("ty", _) => Type,
        _ => return Err(Unsure),
    };
    if !can_begin(fragment, input, is_2024 && kind == "expr") {
        return Ok(None);
    }
    let (input, rest) = match end(fragment, input, kind == "pat") {
        Some(rest) => (input, rest),
        None => {
            let input = split_closer(input).ok_or(Unsure)?;
            (input, end(fragment, input, kind == "pat").ok_or(Unsure)?)
        }
    };
    let kind = TokenKind::Fragment(fragment);
    Ok(Some((Token { kind, inner: &input[..input.len() - rest.len()], ..Token::new("") }, rest)))
}

fn can_begin(fragment: Fragment, input: Tokens, is_2024: bool) -> bool {
    use Fragment::*;
    let Some(first) = input.first() else { return true };
    if let TokenKind::Fragment(found) = first.kind {
        return match (fragment, found) {
            (Literal, Expression) => end(Literal, first.inner, false).is_some_and(<[_]>::is_empty),
            (Expression, Block | Literal | Path) | (Type, Path) => true,
            (Path | Meta, _) => !matches!(found, Block | Item | Visibility),
            (Pattern, _) => !matches!(found, Block | Item | Statement | Visibility),
            (Block, Expression | Literal | Statement) | (Item | Statement | Visibility, _) => true,
            _ => found == fragment,
        };
    }
    let is_literal = first.kind == TokenKind::Literal || matches!(first.text, "true" | "false");
    let is_path =
        first.is_word() && !is_keyword(first.text) || matches!(first.text, "::" | "<" | "<<");
    let is_one_of = |texts: &str| texts.split(' ').any(|text| text == first.text);
    match fragment {
        Block => first.text == "{",
        Literal => is_literal || first.text == "-",
        Meta | Path => first.is_word() || first.text == "::",
        Type => {
            is_path
                || first.kind == TokenKind::Lifetime
                || is_one_of("( [ ! * & && ? _ dyn extern fn for impl unsafe")
        }
        Expression => {
            is_path
                || is_literal
                || first.kind == TokenKind::Lifetime
                || is_one_of("( [ { ! - * & && | || .. ..= # async break continue for if loop")
                || is_one_of("match move return static unsafe while")
                || is_2024 && is_one_of("_ const")
        }
        Pattern => is_path || is_literal || first.is_word() || is_one_of("( [ - & && .. ..= |"),
        Visibility => first.is_word() || first.text == "," || can_begin(Type, input, false),
        Item | Statement => true,
    }
}

fn end(fragment: Fragment, input: Tokens, takes_alternatives: bool) -> Option<Tokens> {
    let is_whole = input.first().is_some_and(|first| first.kind == TokenKind::Fragment(fragment));
    match fragment {
        Fragment::Expression => expression(input, true),
        Fragment::Pattern => pattern(input, takes_alternatives),
        _ if is_whole => Some(&input[1..]),
        Fragment::Block => Some(&input[1..]),
        Fragment::Type => type_end(input, true),
        Fragment::Path => path(input, true),
        Fragment::Item => item(input),
        Fragment::Statement if peek(input) == ["let"] => Some(until(input, ";").unwrap_or(&[])),
        Fragment::Statement => item(input).or_else(|| expression(input, true)),
        Fragment::Literal => {
            let (last, rest) = skip(input, "-").split_first()?;
            let is_wrapped = matches!(last.kind, TokenKind::Fragment(_));
            let is_literal = last.kind == TokenKind::Literal
                || matches!(last.text, "true" | "false")
                || is_wrapped && end(fragment, last.inner, false)?.is_empty();
            is_literal.then_some(rest)
        }
        Fragment::Meta => match path(input, false)? {
            [first, rest @ ..] if first.text == "=" => expression(rest, true),
            [first, rest @ ..] if first.closer().is_some() => Some(rest),
            rest => Some(rest),
        },
        Fragment::Visibility => Some(match peek(input) {
            ["pub", "("] if is_scope(input[1].inner) => &input[2..],
            _ => skip(input, "pub"),
        }),
    }
}

fn is_scope(tokens: Tokens) -> bool {
    match peek(tokens) {
        ["in", _] => true,
        [word, next] => {
            next.is_empty() && (word.starts_with("crate") || word == "self" || word == "super")
        }
    }
}

fn skip(input: Tokens, text: &str) -> Tokens {
    if peek(input) == [text] { &input[1..] } else { input }
}

fn until(input: Tokens, text: &str) -> Option<Tokens> {
    Some(&input[input.iter().position(|token| token.text == text)?..])
}

/// `None` also if only the start of an operator closes them, as in `Vec<u8>=` or `Vec<u8>>`.
fn generics(input: Tokens) -> Option<Tokens> {
    let rest = after_generics(input)?;
    let inside = &input[..input.len() - rest.len()];
    let count = |angle: char| -> usize {
        let operators =
            inside.iter().filter(|token| token.kind == TokenKind::Operator && token.text != "->");
        operators.map(|token| token.text.matches(angle).count()).sum()
    };
    (count('<') == count('>') && !behind(inside, 1).ends_with('=')).then_some(rest)
}

/// Splits that operator in two, as the compiler does.
fn split_closer(input: Tokens) -> Option<Tokens> {
    let start = input.iter().position(|token| token.text.starts_with('<'))?;
    let at = input.len() - after_generics(&input[start..])?.len() - 1;
    let (first, second) = input[at].text.split_at(input[at].text.len() - 1);
    let halves = [first, second].map(|text| Token { text, ..input[at] });
    (!first.is_empty()).then(|| &*[&input[..at], &halves, &input[at + 1..]].concat().leak())
}

fn item(input: Tokens) -> Option<Tokens> {
    let mut rest = Attribute::skip(input, false);
    match rest.first()?.kind {
        TokenKind::Fragment(Fragment::Item) => return Some(&rest[1..]),
        TokenKind::Fragment(Fragment::Visibility) => rest = &rest[1..],
        _ => {}
    }
    let tokens = Item::at(rest)?.tokens;
    // Such a body would not have been seen as the item's end.
    let has_block = tokens.iter().any(|token| token.kind == TokenKind::Fragment(Fragment::Block));
    (!has_block).then(|| &rest[tokens.len()..])
}

/// Outside a type, generics need a `::` before them.
fn path(input: Tokens, is_type: bool) -> Option<Tokens> {
    let mut rest = input;
    loop {
        rest = skip(rest, "::");
        rest = match rest.first()? {
            first if first.text.starts_with('<') => generics(rest)?,
            first if first.is_word() || first.text.is_empty() => &rest[1..],
            _ => return None,
        };
        match peek(rest) {
            ["<" | "<<", _] if is_type => rest = generics(rest)?,
            ["(", "->"] if is_type => return type_end(&rest[2..], false),
            ["(", _] if is_type => rest = &rest[1..],
            _ => {}
        }
        match peek(rest) {
            ["::", _] => {}
            ["!", "(" | "[" | "{"] => return Some(&rest[2..]),
            _ => return Some(rest),
        }
    }
}

fn type_end(input: Tokens, takes_bounds: bool) -> Option<Tokens> {
    let (first, rest) = input.split_first()?;
    let rest = match first.text {
        "&" | "&&" | "*" => {
            let lifetimes = rest.iter().take_while(|token| token.kind == TokenKind::Lifetime);
            return type_end(skip(skip(&rest[lifetimes.count()..], "mut"), "const"), false);
        }
        "dyn" | "impl" | "unsafe" | "?" => return type_end(rest, takes_bounds),
        "extern" => return type_end(until(rest, "fn")?, takes_bounds),
        "for" => return type_end(generics(rest)?, takes_bounds),
        "(" | "[" | "!" | "_" => return Some(rest),
        _ if first.kind == TokenKind::Lifetime => rest,
        _ if first.kind == TokenKind::Fragment(Fragment::Type) => return Some(rest),
        _ => path(input, true)?,
    };
    if takes_bounds && peek(rest) == ["+"] { type_end(&rest[1..], true) } else { Some(rest) }
}

fn pattern(input: Tokens, takes_alternatives: bool) -> Option<Tokens> {
    let (first, rest) = input.split_first()?;
    let rest = match first.text {
        "&" | "&&" | "mut" | "ref" | "-" | "..=" | "|" => return pattern(rest, takes_alternatives),
        "(" | "[" | ".." => rest,
        _ if first.kind == TokenKind::Literal => rest,
        _ => skip(skip(path(input, false)?, "("), "{"),
    };
    match peek(rest) {
        ["@" | "..=" | "..." | ".."] => pattern(&rest[1..], takes_alternatives),
        ["|"] if takes_alternatives => pattern(&rest[1..], true),
        _ => Some(rest),
    }
}

/// In the head of an `if` or the like, a `{` starts the body and not a struct.
fn expression(input: Tokens, takes_struct: bool) -> Option<Tokens> {
    let mut rest = operand(input, takes_struct)?;
    loop {
        rest = match peek::<3>(rest) {
            ["(" | "[" | "?", ..] => &rest[1..],
            [".", _, "::"] => generics(&rest[3..])?,
            [".", ..] => rest.get(2..)?,
            ["as", ..] => type_end(&rest[1..], false)?,
            [".." | "..=", ..] => operand(rest, takes_struct)?,
            ["" | "," | ";" | ":" | "::" | "=>" | "->" | "@" | "#" | "$" | "!" | "~", ..] => {
                return Some(rest);
            }
            _ if rest[0].kind == TokenKind::Operator => operand(&rest[1..], takes_struct)?,
            _ => return Some(rest),
        };
    }
}

fn operand(input: Tokens, takes_struct: bool) -> Option<Tokens> {
    let (first, rest) = Attribute::skip(input, false).split_first()?;
    let block = |rest: Tokens| {
        let (block, rest) = rest.split_first()?;
        (block.text == "{" || block.kind == TokenKind::Fragment(Fragment::Block)).then_some(rest)
    };
    match first.text {
        "(" | "[" | "{" | "_" | "true" | "false" => Some(rest),
        "-" | "!" | "*" | "&" | "&&" | "mut" | "move" | "unsafe" | "const" | "async" | "loop" => {
            operand(rest, takes_struct)
        }
        ".." | "..=" | "return" | "break" | "continue" => {
            let rest = &rest
                [usize::from(rest.first().is_some_and(|next| next.kind == TokenKind::Lifetime))..];
            let is_bare = rest.is_empty()
                || !can_begin(Fragment::Expression, rest, false)
                || !takes_struct && rest[0].text == "{";
            if is_bare { Some(rest) } else { expression(rest, takes_struct) }
        }
        "|" | "||" => {
            let body = if first.text == "|" { &until(rest, "|")?[1..] } else { rest };
            match peek(body) {
                ["->"] => block(type_end(&body[1..], true)?),
                _ => expression(body, takes_struct),
            }
        }
        "let" => expression(&until(rest, "=")?[1..], false),
        "for" => block(expression(&until(rest, "in")?[1..], false)?),
        "if" | "while" | "match" => match block(expression(rest, false)?)? {
            [next, rest @ ..] if next.text == "else" && first.text == "if" => operand(rest, false),
            rest => Some(rest),
        },
        _ if first.kind == TokenKind::Lifetime => operand(skip(rest, ":"), takes_struct),
        _ if first.kind == TokenKind::Literal => Some(rest),
        "" if !matches!(first.kind, TokenKind::Fragment(Fragment::Path | Fragment::Type)) => {
            Some(rest)
        }
        _ => {
            let rest = path(Attribute::skip(input, false), false)?;
            Some(if takes_struct { skip(rest, "{") } else { rest })
        }
    }
}
