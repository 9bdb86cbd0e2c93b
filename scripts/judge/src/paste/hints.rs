//! What a statement and its answers tell about how to compare them.

use super::Example;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Fixed,
    /// The items of the answer's list, or else its lines, may come in any order.
    Any,
    /// So may the items of the lists inside it.
    AnyDeep,
    /// Some part of the answer may, but to ignore all order would accept wrong answers.
    Partly,
}

const ANY_ORDER: &str = "any order|arbitrary order|任意顺序|任何顺序|任意次序|任一顺序|任意的顺序|順不同|\
    任意の順|どのような順|아무 순서";
const IS_FREE: &str =
    "not matter|n't matter|not important|不重要|不考虑|无关紧要|没有要求|不作要求";
const ANSWER: &str = "return|output|answer|print|返回|输出|答案|出力|출력";
/// Lists that stand for sets, in which order means nothing.
const SETS: &str = "anagram|combination|subset|triplet|quadruplet|异位词|组合|子集|三元组|四元组";
/// What lies inside the lists of a list. If only that is free, the lists keep their order.
const INNER_ITEMS: &str = "in the lists|the indices|列表中的整数|的下标";

pub fn order_of_lists(text: &str, examples: &[Example]) -> Order {
    let answers_start = |start: &str| {
        examples
            .iter()
            .filter_map(|example| example.answer.as_ref())
            .any(|answer| super::values::compact(answer).starts_with(start))
    };
    let text = text.to_lowercase();
    if permission(&text).is_none() || !answers_start("[") {
        Order::Fixed
    } else if answers_start("[null") {
        // The results of a design problem's calls.
        Order::Partly
    } else if answers_start("[[") && permission(&text).is_some_and(|it| mentions(it, INNER_ITEMS)) {
        Order::Partly
    } else if answers_start("[[") && mentions(task(&text), SETS) {
        Order::AnyDeep
    } else {
        Order::Any
    }
}

pub fn order_of_lines(text: &str) -> Order {
    let text = text.to_lowercase();
    // With several answers in one output, their lines must not mix.
    match permission(&text) {
        None => Order::Fixed,
        Some(sentence)
            if mentions(sentence, "lines in any order|lines in arbitrary order")
                && !mentions(&text, "test case|testcase|each query") =>
        {
            Order::Any
        }
        Some(_) => Order::Partly,
    }
}

/// An answer that is printed so finely is nearly always judged with a tolerance.
pub fn has_six_decimals(answer: &[u8]) -> bool {
    let is_digits = |part: &[u8]| part.iter().all(u8::is_ascii_digit);
    answer.split(u8::is_ascii_whitespace).any(|token| {
        let number = token.strip_prefix(b"-").unwrap_or(token);
        number.iter().position(|&byte| byte == b'.').is_some_and(|point| {
            let (whole, decimals) = (&number[..point], &number[point + 1..]);
            !whole.is_empty() && decimals.len() >= 6 && is_digits(whole) && is_digits(decimals)
        })
    })
}

/// The sentence that allows the answer in any order. Moves "in any order" are another matter.
fn permission(text: &str) -> Option<&str> {
    text.split(['.', '。', '\n']).find(|sentence| {
        let is_free = mentions(&sentence.replace(' ', ""), &ANY_ORDER.replace(' ', ""))
            || mentions(sentence, "order|顺序") && mentions(sentence, IS_FREE);
        mentions(sentence, ANSWER) && is_free && !mentions(sentence, "order that satisf|满足此条件")
    })
}

/// What stands before the examples.
fn task(text: &str) -> &str {
    let end = ["example 1", "示例"].iter().filter_map(|heading| text.find(heading)).min();
    &text[..end.unwrap_or(text.len())]
}

fn mentions(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.contains(phrase))
}
