//! Gives each standard `derive` a node, so that it is left out like any other `impl` that has no use.
//!
//! The node is an `impl` that stands in for the derived one, which could not take a mark. It is written
//! only in a trial. A file has the name in its `derive`, or does not.

use crate::bundle::syntax::{
    Attribute, Item, Token, Tokens, behind, comma_separated, has_word, lex, parameters, peek, visit,
};

/// Each trait with its module, the traits that it cannot be derived without, and its method.
#[rustfmt::skip]
const TRAITS: [[&str; 4]; 8] = [
    ["Clone", "clone", "", "fn clone(&self) -> Self"],
    ["Debug", "fmt", "", "fn fmt(&self, _: &mut ::core::fmt::Formatter) -> ::core::fmt::Result"],
    ["Default", "default", "", "fn default() -> Self"],
    ["Eq", "cmp", "", ""],
    ["Hash", "hash", "", "fn hash<__H: ::core::hash::Hasher>(&self, _: &mut __H)"],
    ["Ord", "cmp", "Eq, PartialEq, PartialOrd", "fn cmp(&self, _: &Self) -> ::core::cmp::Ordering"],
    ["PartialEq", "cmp", "", "fn eq(&self, _: &Self) -> bool"],
    ["PartialOrd", "cmp", "PartialEq",
        "fn partial_cmp(&self, _: &Self) -> ::core::option::Option<::core::cmp::Ordering>"],
];

/// The `impl`s for the derives of a type.
pub(super) fn stand_ins(of: Item) -> Vec<Item> {
    let derives = Attribute::run(of.tokens, false).filter(|one| one.name() == "derive");
    let derives = derives.flat_map(|one| comma_separated(one.arguments()));
    let names: Vec<&str> = derives.map(|path| behind(path, 1)).collect();
    let is_standard = |name: &&str| *name == "Copy" || TRAITS.iter().any(|one| one[0] == *name);
    // With these words, a copy of the type would need more than one derive, or would mean another type.
    let mut is_plain = !has_word(of.tokens, &["Self", "as", "default", "repr", "union"]);
    // For a field of type `T::Item`, a derive has one more bound.
    let generics: Vec<&str> = parameters(&of.rest[2..]).iter().map(|one| one[0].text).collect();
    visit(of.rest, &mut |before, rest| {
        is_plain &= rest[0].text != "::" || !generics.contains(&behind(before, 1));
    });
    if !is_plain || !names.iter().all(is_standard) {
        return Vec::new();
    }
    let is_needed = |name: &str| name == "Clone" && names.contains(&"Copy");
    let derived = TRAITS.iter().filter(|one| names.contains(&one[0]) && !is_needed(one[0]));
    derived.filter_map(|one| Item::at(stand_in(of, one).leak())).collect()
}

/// Its method holds a copy of the type with the real derive, which uses what that would.
fn stand_in(of: Item, [name, module, needed, method]: &[&str; 4]) -> Vec<Token> {
    let text = |text: String| lex(&text).expect("it is made of tokens");
    let (path, comma) = (text(format!("::core::{module}::{name}")), Token::new(","));
    let (mut declared, mut given, mut bounds): (Vec<Token>, Vec<Token>, Vec<Token>) =
        Default::default();
    for parameter in parameters(&of.rest[2..]) {
        let is_constant = peek(&parameter) == ["const"];
        let own = parameter[usize::from(is_constant)];
        given.extend([own, comma]);
        declared.extend(parameter.into_iter().chain([comma]));
        if own.is_word() && !is_constant {
            bounds.extend([&[own, Token::new(":")], path, &[comma]].concat());
        }
    }
    let clause = of.rest[..of.rest.len() - 1].iter().skip_while(|token| token.text != "where");
    bounds.extend(clause.skip(1));
    let copy = text(format!("#[derive({name}, {needed})] {} __Copy", of.keyword));
    let body = Token::bracket("{", [copy, &of.rest[2..], text("loop {}".into())].concat());
    // `Eq` has no method. Its fields keep theirs along with their `PartialEq`.
    let member =
        if method.is_empty() { Vec::new() } else { [text(method.to_string()), &[body]].concat() };
    let member = Token::bracket("{", member);
    let generics = |list: Vec<Token>| [vec![Token::new("<")], list, vec![Token::new(">")]].concat();
    let target = [&[Token::new("for"), of.rest[1]][..], &generics(given), &[Token::new("where")]];
    [&[Token::new("impl")], &generics(declared)[..], path, &target.concat(), &bounds, &[member]]
        .concat()
}

/// The `head` of a type without the derives of these `names`.
pub fn without_derives(head: Tokens, names: &[&str]) -> Tokens {
    let mut tokens: Vec<Token> = Vec::new();
    for attribute in Attribute::run(head, false) {
        let [hash, brackets] = attribute.tokens else { continue };
        let ([word, list], "derive") = (attribute.content(), attribute.name()) else {
            tokens.extend(attribute.tokens);
            continue;
        };
        let left = comma_separated(list.inner).filter(|one| !names.contains(&behind(one, 1)));
        let mut left: Vec<Token> = Vec::from_iter(left).join(&Token::new(","));
        if let Some(first) = left.first_mut() {
            first.gap = list.inner[0].gap;
            tokens.extend([*hash, brackets.with_inner(vec![*word, list.with_inner(left)])]);
        }
    }
    tokens.extend(Attribute::skip(head, false));
    tokens.leak()
}
