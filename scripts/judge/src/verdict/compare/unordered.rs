//! Compares two texts whose items may come in any order.
//!
//! The items are those of the text's list, such as `[[1,2],[3]]`, or else its lines. Both texts
//! become trees, in which each list whose order is free is sorted, and the trees are compared.

use super::words::{Syntax, Words};
use super::{Comparison, Difference, lower_case, number};
use crate::site::Compare;
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::{iter, mem};

/// Brackets nested deeper than this are taken as plain words, to keep the recursion shallow.
const MOST_DEPTH: usize = 200;
/// How many items may be given another partner in order to find a partner for one more.
const MOST_MOVES: usize = 64;

struct Item {
    /// Where it starts in its text.
    offset: u64,
    value: Value,
}

enum Value {
    /// In lower case if case is ignored, and with its value if it is a number.
    Word(Vec<u8>, Option<f64>),
    List(Vec<Item>),
}

pub fn difference<R: Read>(
    comparison: Comparison,
    mut expected: R,
    mut printed: R,
) -> io::Result<Option<Difference>> {
    let mut texts: [Vec<u8>; 2] = Default::default();
    expected.read_to_end(&mut texts[0])?;
    printed.read_to_end(&mut texts[1])?;
    let [expected, printed] = [&texts[0][..], &texts[1][..]];
    let in_order = Comparison { compare: comparison.site_compare, ..comparison };
    if in_order.difference_in_order(expected, printed)?.is_none() {
        return Ok(None);
    }
    let ends = Difference { expected: expected.len() as u64, printed: printed.len() as u64 };

    let is_bracketed = expected.trim_ascii().starts_with(b"[");
    if comparison.literals || is_bracketed {
        let items = literal(comparison, expected)?;
        let lists = items.iter().filter(|item| matches!(item.value, Value::List(_))).count();
        // LeetCode may have words around its list, as in `2, nums = [1,2]`. Those stay in order.
        if lists == 1 && (comparison.literals || items.len() == 1) {
            let comparison = Comparison { literals: true, ..comparison };
            return Ok(around_list(comparison, items, literal(comparison, printed)?, ends));
        }
    }
    if has_same_lines(expected, printed) {
        return Ok(None);
    }
    let (expected, printed) = (lines(comparison, expected)?, lines(comparison, printed)?);
    Ok(in_any_order(comparison, expected, printed, ends))
}

/// The usual way to be right, which needs no trees.
fn has_same_lines(expected: &[u8], printed: &[u8]) -> bool {
    let [expected, printed]: [Vec<&[u8]>; 2] = [expected, printed].map(|text| {
        let mut lines: Vec<&[u8]> = text.trim_ascii_end().split(|&byte| byte == b'\n').collect();
        lines.sort_unstable();
        lines
    });
    expected == printed
}

fn around_list(
    comparison: Comparison,
    expected: Vec<Item>,
    printed: Vec<Item>,
    ends: Difference,
) -> Option<Difference> {
    let mut printed = printed.into_iter();
    for a in expected {
        let Some(b) = printed.next() else {
            return Some(Difference { expected: a.offset, ..ends });
        };
        let here = Difference { expected: a.offset, printed: b.offset };
        let difference = match (a.value, b.value) {
            (Value::List(a), Value::List(b)) => in_any_order(comparison, a, b, here),
            (a, b) => (!same(comparison, &a, &b)).then_some(here),
        };
        if difference.is_some() {
            return difference;
        }
    }
    printed.next().map(|extra| Difference { printed: extra.offset, ..ends })
}

/// Points to an item on each side that has no partner, or to `otherwise` on a side without one.
fn in_any_order(
    comparison: Comparison,
    mut expected: Vec<Item>,
    mut printed: Vec<Item>,
    otherwise: Difference,
) -> Option<Difference> {
    for items in [&mut expected, &mut printed] {
        sort(items, comparison.compare == Compare::UnorderedDeep);
    }
    let (missing, extra) = unpaired(comparison, &expected, &printed)?;
    Some(Difference {
        expected: missing.map_or(otherwise.expected, |item| item.offset),
        printed: extra.map_or(otherwise.printed, |item| item.offset),
    })
}

/// Each line that is not blank, as a list of words.
fn lines(comparison: Comparison, text: &[u8]) -> io::Result<Vec<Item>> {
    let syntax = if comparison.literals { Syntax::Literal } else { Syntax::Plain };
    let (mut words, mut lines, mut line) =
        (Words::new(text, syntax), Vec::new(), Vec::<Item>::new());
    loop {
        let word = words.next()?;
        if (word.text.is_empty() || word.gap.contains(&b'\n')) && !line.is_empty() {
            lines.push(Item { offset: line[0].offset, value: Value::List(mem::take(&mut line)) });
        }
        if word.text.is_empty() {
            return Ok(lines);
        }
        line.push(Item { offset: word.offset, value: word_value(comparison, word.text) });
    }
}

/// The words and lists of a text in LeetCode's notation. A malformed list stays a row of words.
fn literal(comparison: Comparison, text: &[u8]) -> io::Result<Vec<Item>> {
    let mut words = Words::new(text, Syntax::Literal);
    let mut items: Vec<Item> = Vec::new();
    // For each open bracket, its place in `items` and the number of commas after it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    loop {
        let word = words.next()?;
        match (word.text, open.last_mut()) {
            (b"", _) => return Ok(items),
            (b"[", _) => open.push((items.len(), 0)),
            (b",", Some((_, commas))) => {
                *commas += 1;
                continue;
            }
            (b"]", Some(&mut (bracket, commas))) => {
                open.pop();
                let length = items.len() - bracket - 1;
                if open.len() < MOST_DEPTH && commas == length.saturating_sub(1) {
                    items[bracket].value = Value::List(items.split_off(bracket + 1));
                    continue;
                }
            }
            _ => {}
        }
        items.push(Item { offset: word.offset, value: word_value(comparison, word.text) });
    }
}

fn word_value(comparison: Comparison, word: &[u8]) -> Value {
    let text = if comparison.ignores_case_of(word) { lower_case(word) } else { word.to_vec() };
    Value::Word(text, number(word))
}

fn sort(items: &mut [Item], is_deep: bool) {
    for item in items.iter_mut() {
        if is_deep && let Value::List(inner) = &mut item.value {
            sort(inner, is_deep);
        }
    }
    items.sort_by(|a, b| order(&a.value, &b.value));
}

/// Numbers go by value, so that those within a tolerance of each other end up side by side.
fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Word(a, a_number), Value::Word(b, b_number)) => {
            a_number.partial_cmp(b_number).expect("numbers are finite").then_with(|| a.cmp(b))
        }
        (Value::Word(..), Value::List(_)) => Ordering::Less,
        (Value::List(_), Value::Word(..)) => Ordering::Greater,
        (Value::List(a), Value::List(b)) => iter::zip(a, b)
            .map(|(a, b)| order(&a.value, &b.value))
            .find(|order| order.is_ne())
            .unwrap_or(a.len().cmp(&b.len())),
    }
}

fn same(comparison: Comparison, expected: &Value, printed: &Value) -> bool {
    match (expected, printed) {
        (Value::Word(a, _), Value::Word(b, _)) => comparison.same_word(a, b),
        (Value::List(a), Value::List(b)) if a.len() != b.len() => false,
        (Value::List(a), Value::List(b)) if comparison.compare == Compare::UnorderedDeep => {
            unpaired(comparison, a, b).is_none()
        }
        (Value::List(a), Value::List(b)) => {
            iter::zip(a, b).all(|(a, b)| same(comparison, &a.value, &b.value))
        }
        _ => false,
    }
}

/// Pairs up two sorted lists. If that fails, gives an expected item that was not printed, and a
/// printed item that was not expected, where there is one.
fn unpaired<'a>(
    comparison: Comparison,
    expected: &'a [Item],
    printed: &'a [Item],
) -> Option<(Option<&'a Item>, Option<&'a Item>)> {
    let mut pairing = Pairing { comparison, free: printed.iter().collect(), pairs: Vec::new() };
    let Some(missing) = expected.iter().position(|item| !pairing.add(item)) else {
        return pairing.free.front().map(|&extra| (None, Some(extra)));
    };
    // The sorted rest is the same on both sides up to the item that was printed instead.
    let later = expected[missing + 1..].iter().map(Some).chain(iter::repeat(None));
    let extra = iter::zip(pairing.free, later)
        .find(|(b, a)| !a.is_some_and(|a| same(comparison, &a.value, &b.value)));
    Some((Some(&expected[missing]), extra.map(|(extra, _)| extra)))
}

/// A bipartite matching. As both sides are sorted, an item's partner is nearly always the first
/// free one. Under a tolerance it may not be, since one printed item can suit two expected ones.
struct Pairing<'a> {
    comparison: Comparison,
    /// The printed items without a partner.
    free: VecDeque<&'a Item>,
    /// Expected, then printed.
    pairs: Vec<(&'a Item, &'a Item)>,
}

impl<'a> Pairing<'a> {
    fn add(&mut self, expected: &'a Item) -> bool {
        let partner = self.find_partner(expected, &mut Vec::new());
        self.pairs.extend(partner.map(|printed| (expected, printed)));
        partner.is_some()
    }

    /// Takes a free item, or else the partner of an item that can have another one.
    fn find_partner(&mut self, expected: &Item, moved: &mut Vec<usize>) -> Option<&'a Item> {
        let comparison = self.comparison;
        let suits = |printed: &Item| same(comparison, &expected.value, &printed.value);
        if let Some(index) = self.free.iter().position(|printed| suits(printed)) {
            return self.free.remove(index);
        }
        comparison.tolerance?;
        for index in (0..self.pairs.len()).rev() {
            let (rival, taken) = self.pairs[index];
            let is_twin = || order(&rival.value, &expected.value).is_eq();
            if moved.len() < MOST_MOVES && suits(taken) && !moved.contains(&index) && !is_twin() {
                moved.push(index);
                if let Some(other) = self.find_partner(rival, moved) {
                    self.pairs[index].1 = other;
                    return Some(taken);
                }
            }
        }
        None
    }
}
