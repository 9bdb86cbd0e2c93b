use super::split;
use std::process::Command;

fn submission(author: &str) -> String {
    split(author).unwrap().submission
}

/// Each program's submission must compile beside the site's code, and under its own driver. They
/// are checked as the modules of one crate, to save time.
fn assert_all_compile(authors: &[&str]) {
    let forms = authors.iter().map(|author| split(author).unwrap());
    let programs = forms.flat_map(|form| {
        [format!("{}{}", form.surroundings, form.submission), form.program(&form.submission)]
    });
    let modules = programs.enumerate().map(|(index, program)| {
        format!(
            "mod m{index} {{\n{}}}\n",
            program.replace("crate::", &format!("crate::m{index}::"))
        )
    });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.rs"), modules.collect::<String>()).unwrap();
    let arguments =
        ["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Awarnings", "all.rs"];
    let output = Command::new("rustc").args(arguments).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

const HELPERS: &str = "\
//! Adds things up.

#![allow(clippy::all)]
use std::collections::{BTreeSet, VecDeque};
use std::fmt::Write;
use std::io::{self, Stdin};

pub struct Solution;

const LIMIT: i32 = 9;

// Counts things.
#[derive(Default)]
struct Counter(BTreeSet<i32>);

impl Counter {
    fn size(&self) -> i32 { self.0.len() as i32 }

    // For input only.
    fn parse(_: Stdin) -> VecDeque<i32> { VecDeque::from([4]) }
}

#[cfg(any())]
fn show() {}

impl Solution {
    pub fn solve(input: i32) -> String {
        #[cfg(any())]
        show();
        let mut first = String::new();
        write!(first, \"{LIMIT} {}\", input + Counter::default().size()).unwrap();
        first
    }
}

fn main() { solve() }
fn solve() { println!(\"{}\", Solution::solve(crate::first())) }
fn first() -> i32 { input()[0] } // The only one.
fn input() -> VecDeque<i32> { Counter::parse(io::stdin()) }

#[cfg(test)]
mod tests {
    fn size() {}
}
";

#[test]
fn the_text_stays_as_written_without_what_only_main_needs() {
    let solution =
        &HELPERS[HELPERS.find("#[cfg(any())]").unwrap()..HELPERS.find("\nfn main").unwrap()];
    let expected = format!(
        "// Adds things up.\n\nuse std::collections::BTreeSet;\nuse std::fmt::Write;\n\n\
         const LIMIT: i32 = 9;\n\n\
         // Counts things.\n#[derive(Default)]\nstruct Counter(BTreeSet<i32>);\n\n\
         impl Counter {{\n    fn size(&self) -> i32 {{ self.0.len() as i32 }}\n}}\n\n{solution}"
    );
    assert_eq!(submission(HELPERS), expected);
    assert_eq!(submission(&format!("\u{feff}{}", HELPERS.replace('\n', "\r\n"))), expected);
}

const OWN_MODULE: &str = "
mod nodes {
    #[derive(Clone, PartialEq, Eq)]
    pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
    impl std::fmt::Debug for ListNode {
        fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) }
    }
    impl ListNode {
        pub fn new(val: i32) -> Self { Self { val, next: None } }
        pub fn twice(&self) -> i32 { 2 * self.val }
    }
    pub fn single(val: i32) -> Option<Box<ListNode>> { Some(Box::new(ListNode::new(val))) }
    pub fn parse() -> Option<Box<ListNode>> { single(2) }
}
use nodes::{ListNode, parse};
impl PartialOrd for ListNode {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> { self.val.partial_cmp(&other.val) }
}
struct Solution {}
impl Solution {
    pub fn solve(head: Option<Box<nodes::ListNode>>) -> Option<Box<ListNode>> { nodes::single(head?.twice()) }
}
fn main() { Solution::solve(parse()); }
";

const STAND_INS: [&str; 5] = [
    "struct Solution { stand_in: i32 }
    impl Solution {
        fn new(stand_in: i32) -> Self { Self { stand_in } }
        fn isBadVersion(&self, version: i32) -> bool { version >= self.stand_in }
        pub fn first_bad_version(&self, n: i32) -> i32 { (1..=n).find(|&v| self.isBadVersion(v)).unwrap() }
    }
    fn main() { Solution::new(2).first_bad_version(3); }",
    "const stand_in: i32 = 2;
    unsafe fn guess(number: i32) -> i32 { (stand_in - number).signum() }
    struct Solution;
    impl Solution { unsafe fn guessNumber(n: i32) -> i32 { unsafe { guess(n) } } }
    fn main() { unsafe { Solution::guessNumber(2) }; }",
    "struct Sonar { stand_in: Vec<i32> }
    impl Sonar { fn depth(&self, at: i32) -> i32 { self.stand_in[at as usize] } }
    struct Solution;
    impl Solution { pub fn deepest(sonar: &Sonar) -> i32 { sonar.depth(0) } }
    fn main() { Solution::deepest(&Sonar { stand_in: vec![1] }); }",
    "use std::{cell::RefCell, rc::Rc};
    use stand_in::*;
    mod stand_in { pub struct TreeNode { pub val: i32 } }
    type Tree = Option<Rc<RefCell<TreeNode>>>;
    struct Solution;
    impl Solution { pub fn top(root: Tree) -> i32 { root.unwrap().borrow().val } }
    fn main() { Solution::top(None); }",
    "enum NestedInteger { Int(i32), List(Vec<NestedInteger>) } // A stand_in.
    use NestedInteger::*;
    struct Solution;
    impl Solution { pub fn wrap(n: i32) -> NestedInteger { List(vec![Int(n)]) } }
    fn main() { Solution::wrap(1); }",
];

#[test]
fn what_the_site_declares_is_left_out_wherever_it_comes_from() {
    let text = submission(OWN_MODULE);
    assert!(
        ["fn twice", "fn single", "PartialOrd"].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert!(
        ["struct", "fn new", "Debug", "parse"].iter().all(|part| !text.contains(part)),
        "{text}"
    );
    for author in STAND_INS {
        assert!(!submission(author).replace("// A stand_in.", "").contains("stand_in"), "{author}");
    }
    let solution = "impl Solution { pub fn f(head: Option<Box<ListNode>>) {} }\n";
    for import in ["use mine::{ListNode, read};", "common::leetcode::declare!(ListNode);"] {
        assert_eq!(submission(&format!("{import}\n{solution}fn main() {{ read() }}")), solution);
    }
}

const OWN_NAMES: &str = "
struct TreeNode(i32);
fn guess(node: &TreeNode) -> i32 { node.0 }
trait Double { fn double(self) -> Self; }
macro_rules! doubles { ($type:ty) => { impl Double for $type { fn double(self) -> Self { 2 * self } } } }
doubles!(i32);
struct Solution;
impl Solution {
    fn top(node: &TreeNode) -> i32 { guess(node).double() }
    pub fn solve(n: i32) -> i32 { Self::top(&TreeNode(n)) }
}
fn main() { Solution::solve(1); }
";

#[test]
fn a_name_that_the_site_declares_only_for_other_problems_is_the_author_s() {
    let form = split(OWN_NAMES).unwrap();
    assert!(form.submission.contains("struct TreeNode") && form.submission.contains("fn guess"));
    assert_eq!(form.surroundings, "struct Solution;\nfn main() {}\n");
}

const DESIGN: &str = "
struct Parser(String);
impl Parser {
    fn new(text: String) -> Self { Self(text) }
    fn number(&self) -> i32 { self.0.parse().unwrap() }
}
struct Total(i32);
impl Total { fn new() -> Self { Self(0) } fn get(&self) -> i32 { self.0 } }
struct Tally(Total);
impl Tally {
    fn new() -> Self { Self(Total::new()) }
    fn add(&mut self, amount: i32) { self.0.0 += amount }
    fn total(&self) -> i32 { self.0.get() }
}
fn main() { Tally::new().add(Parser::new(String::new()).number()) }
";

#[test]
fn a_design_problem_is_its_struct_and_what_that_needs() {
    let form = split(DESIGN).unwrap();
    let solution = &DESIGN[DESIGN.find("struct Total").unwrap()..DESIGN.find("fn main").unwrap()];
    assert_eq!(form.submission.trim(), solution.trim());
    assert_eq!(form.surroundings, "fn main() {}\n");
    let named_solution = submission(&DESIGN.replace("Tally", "Solution"));
    assert!(named_solution.contains("struct Solution(Total);"));
}

#[test]
fn an_ordinary_program_is_refused() {
    let error = split("fn main() {}").unwrap_err();
    assert!(error.to_string().contains("`impl Solution`"));
}

#[test]
fn each_submission_compiles_for_the_site_and_for_the_proof() {
    assert_all_compile(&[&[HELPERS, OWN_MODULE, OWN_NAMES, DESIGN][..], &STAND_INS].concat());
}
