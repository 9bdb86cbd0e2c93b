use super::{puzzle, values_per_case};
use crate::leetcode::submission::split;

fn source(text: &str) -> String {
    puzzle(text).unwrap().source
}

/// What stands in the closure of `run!`, or in `design!`.
fn driver(text: &str) -> String {
    let source = source(text);
    let main = &source[source.rfind("fn main").unwrap()..];
    let inside = main.split_once('!').unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ");
    inside.trim_start_matches(['(', '{', ' ']).trim_end_matches([')', '}', ' ', ';']).into()
}

fn notes(text: &str) -> String {
    puzzle(text).unwrap().notes.join("\n")
}

#[test]
fn a_signature_is_taken_with_any_part_of_what_is_around_it() {
    let expected = "\
impl Solution {
    pub fn pair(xs: Vec<i32>, k: i32) -> bool {
        todo!(\"the answer to {xs:?} {k:?}\")
    }
}

// The rest stands in for LeetCode, and `bundle` leaves it out.
pub struct Solution;

fn main() {
    common::leetcode::run!(|xs: Vec<i32>, k: i32| -> bool {
        Solution::pair(xs, k)
    });
}
";
    for around in [
        "@",
        "pub @;",
        "pub @ {",
        "impl Solution {\n    pub @ {",
        "impl Solution {\n    pub @ {\n        \n    }\n}",
        "\u{feff}impl Solution {\r\n\u{a0}\u{a0}\u{a0} pub @ {\u{200b}\r\n    }\r\n}\r\n",
    ] {
        assert_eq!(source(&around.replace('@', "fn pair(xs: Vec<i32>, k: i32) -> bool")), expected);
    }
}

#[test]
fn a_copy_may_stop_at_the_opening_brace() {
    assert!(source("// fn other()\nimpl Solution {\n    pub fn f() -> i32 {").contains("todo!()"));
}

#[test]
fn a_finished_solution_comes_back_from_bundle_as_it_was() {
    let solution = "\
// struct Other { fn wrong(x: f64) }
use std::cell::RefCell;
use std::rc::Rc;

impl Solution {
    pub fn walk(node: &Option<Rc<RefCell<TreeNode>>>, at: usize) -> usize { at + \"\u{a0}\".len() }

    pub fn height(mut root: Option<Rc<RefCell<TreeNode>>>) -> i32 {
        Self::walk(&root.take(), 0) as i32 // Why not.
    }
}
";
    assert_eq!(split(&source(solution)).unwrap().submission, solution);
    assert!(driver(solution).ends_with("Solution::height(root"));
    assert!(notes(solution).contains("`height`"));
    // A whole puzzle can be given again.
    assert_eq!(source(&source(solution)), source(solution));
}

#[test]
fn nodes_are_declared_where_they_are_used() {
    let tree = source("fn f(head: Option<Box<ListNode>>) -> Vec<Option<Rc<RefCell<TreeNode>>>>");
    assert!(tree.starts_with("use std::cell::RefCell;\nuse std::rc::Rc;\n\nimpl"));
    assert!(tree.contains("declare!(ListNode, TreeNode);"));
    let inside = source("fn f(n: i32) -> i32 { ListNode::new(n).val }");
    assert!(
        inside.contains("declare!(ListNode);") && !split(&inside).unwrap().submission.contains('!')
    );
}

#[test]
fn what_is_judged_follows_from_the_signature_and_a_guess_is_told() {
    for (signature, call, note) in [
        (
            "fn f(a: &mut Vec<i32>)",
            "|mut a: Vec<i32>| -> Vec<i32> { let () = Solution::f(&mut a); a",
            "",
        ),
        ("fn f(a: &mut String, b: &mut String)", "(&mut a, &mut b); a", "`a` is judged"),
        ("fn f(a: &mut Vec<char>) -> i32", "prefix(a, new_length", "for a length"),
        ("fn f(a: &mut Vec<char>) -> bool", "-> bool {", "`a` is not"),
        (
            "fn first_bad_version(&self, n: i32) -> i32",
            "hide(bad); Solution.first_bad_version(n",
            "",
        ),
        ("unsafe fn guessNumber(n: i32) -> i32", "hide(pick); unsafe {", ""),
        ("fn f(sonar: &Sonar, n: i32) -> i32", "|n: i32| -> () { todo!", "no form for `Sonar`"),
        ("fn f(n: i32)", "todo!", "yours to finish: there is no result"),
    ] {
        assert!(driver(signature).contains(call), "{}", driver(signature));
        assert!(notes(signature).contains(note) && notes(signature).is_empty() == note.is_empty());
    }
}

const TALLY: &str = "struct Tally {\n\n}\n\n/** `&self` may change. */\nimpl Tally {
    fn new(start: f64) -> Self {\n    }
    fn add_all(&self, xs: Vec<i32>) {\n    }
    fn total(&self) -> i64 {\n    }
}\n\n/**\n * Your Tally object will be called as such:\n * obj.add_all(xs);\n * obj.total();\n */";

#[test]
fn a_design_problem_lists_its_calls_and_not_its_helpers() {
    let calls = "Tally::new(start: f64); add_all(xs: Vec<i32>); total() -> i64";
    assert_eq!(driver(TALLY), calls);
    assert!(
        source(TALLY).contains("/*\n * Your Tally") && source(TALLY).matches("todo!").count() == 3
    );
    let helpers =
        "struct Part;\nimpl Part { fn new() -> Self { Part } fn size(&self) -> i32 { 1 } }
        impl Tally { fn tidy(&mut self) { self.total(); } }\n";
    assert_eq!(driver(&format!("{helpers}{TALLY}")), calls);
}

#[test]
fn what_is_encoded_is_decoded() {
    let codec = "struct Codec {} impl Codec { fn new() -> Self {}
        fn encode(&self, words: Vec<String>) -> String {} fn decode(&self, s: String) -> Vec<String> {} }";
    assert!(driver(codec).ends_with("let code: String = codec.encode(words); codec.decode(code"));
    assert_eq!(values_per_case(&source(codec)), Some(1));
}

#[test]
fn only_a_float_result_gets_a_tolerance() {
    let tolerance = |text: &str| puzzle(text).unwrap().tolerance;
    assert_eq!(tolerance("fn speed(d: Vec<i32>, hours: f64) -> i32"), None);
    assert_eq!(tolerance("fn means(n: i32) -> Vec<f64>"), Some(1e-5));
    assert_eq!(tolerance("fn scale(xs: &mut Vec<f64>)"), Some(1e-5));
    assert_eq!(tolerance(TALLY), None);
    assert_eq!(tolerance(&TALLY.replace("i64", "f64")), Some(1e-5));
}

#[test]
fn a_problem_known_to_allow_any_order_is_told_from_its_namesake() {
    let known = puzzle("fn partition(s: String) -> Vec<Vec<String>>").unwrap();
    assert!(known.is_unordered && known.notes[0].contains("unordered"));
    assert!(!puzzle("fn partition(xs: Vec<i32>) -> Vec<i32>").unwrap().is_unordered);
}

#[test]
fn hidden_arguments_count_as_values_of_a_case() {
    assert_eq!(values_per_case(&source("unsafe fn guessNumber(n: i32) -> i32")), Some(2));
    assert_eq!(values_per_case(&source(TALLY)), Some(2));
    let finished =
        source("fn f(api: &Api, n: i32) -> i32").replace("|n: i32", "|a: i32, b: i32, n: i32");
    assert_eq!(values_per_case(&finished), Some(3));
    assert_eq!(values_per_case("fn main() {}"), None);
}

#[test]
fn other_text_is_refused_with_its_cause() {
    for (text, cause) in [
        ("".into(), "expected LeetCode's starter"),
        ("class Solution:\n    def f(self): pass".into(), "line 1"),
        ("impl Solution {\nfn f() -> i32 { 1 }".into(), "not closed"),
        ("fn f<T>(x: T) -> T".into(), "generic"),
        ("(".repeat(60_000), "too deeply"),
        (format!("fn f(x: {}i32)", "&".repeat(60_000)), "too deeply"),
        (format!("fn f(x: {})", "Vec<".repeat(9_000)), "too deeply"),
        (" ".repeat(70_000), "64 KB"),
    ] {
        let error = format!("{:#}", puzzle(&text).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}
