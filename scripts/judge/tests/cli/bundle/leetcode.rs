//! The form that is only `impl Solution`.

use super::{bundle_like_cargo, output_of, with_library};
use crate::sandbox::Sandbox;

#[test]
fn the_leetcode_form_is_checked_beside_leetcode_s_own_types() {
    let program = |derive: &str, body: &str| {
        format!(
            "#[derive({derive})] pub struct ListNode {{ pub val: i32, pub next: Option<Box<ListNode>> }}
            impl ListNode {{ fn new(val: i32) -> Self {{ Self {{ val, next: None }} }} fn twice(&self) -> i32 {{ 2 * self.val }} }}
            struct Solution;
            impl Solution {{ fn solve(list: Option<ListNode>) -> i32 {{ {body} }} }}
            fn main() {{ print!(\"{{}}\", Solution::solve(Some(ListNode::new(2)))) }}"
        )
    };
    let sandbox = Sandbox::with(&program("Clone", "list.unwrap().twice()"), "site = 'leetcode'");
    let bundle = bundle_like_cargo(&sandbox, "p", "", &[]);
    assert!(
        bundle.contains("fn twice") && !bundle.contains("fn new") && !bundle.contains("struct")
    );
    sandbox.write("p/src/main.rs", program("Default", "list.unwrap_or_default().val"));
    sandbox.judge(&["bundle", "p"]).expect(1, &["beside LeetCode's types", "Default"]);
}

#[test]
fn the_leetcode_form_has_what_the_solution_reaches() {
    let main = "\
#![allow(clippy::all)]
use lib::{double, read};
use std::collections::{BTreeSet, VecDeque};

pub struct Solution;

// Counts things.
#[derive(Default)]
struct Counter(BTreeSet<i32>);

impl Counter {
    fn size(&self) -> i32 { self.0.len() as i32 }
    // For input only.
    fn parse() -> VecDeque<i32> { VecDeque::from([read()]) }
}

impl Solution {
    pub fn solve(x: i32) -> i32 { double(x) + Counter::default().size() }
}

fn main() { println!(\"{}\", Solution::solve(crate::first())) }

fn first() -> i32 { Counter::parse()[0] }
";
    let sandbox = with_library(
        "2024",
        "pub fn double(x: i32) -> i32 { 2 * x } pub fn read() -> i32 { 21 }",
        main,
    );
    let bundle = bundle_like_cargo(&sandbox, "p", "", &["--for", "leetcode"]);
    assert!(
        bundle.starts_with(
            "use lib::double;\nuse std::collections::BTreeSet;\n\n// Counts things.\n"
        ),
        "{bundle}"
    );
    assert!(
        ["parse", "input only", "read", "first", "main", "struct Solution"]
            .iter()
            .all(|part| !bundle.contains(part)),
        "{bundle}"
    );
    let driven =
        format!("struct Solution;\n{bundle}\nfn main() {{ print!(\"{{}}\", Solution::solve(4)) }}");
    assert_eq!(output_of(&driven, &["--edition=2024"], ""), "8");
}
