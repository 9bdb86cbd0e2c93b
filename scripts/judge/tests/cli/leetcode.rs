//! A LeetCode problem, from its starter and statement to the file that is pasted.

use crate::sandbox::{Ran, Sandbox, repository};

/// A workspace that has `common`.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::new();
    let common = format!("[workspace.dependencies]\ncommon.path = {:?}\n", repository("common"));
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + &common);
    sandbox
}

fn start(sandbox: &Sandbox, name: &str, starter: &str, statement: &str) {
    Ran::of(sandbox.command(&["new", name, "--signature", "-"]), starter).expect(0, &[]);
    Ran::of(sandbox.command(&["add", name]), statement).expect(0, &["stored"]);
}

/// Replaces the first `todo!(…)` of a file with each of `bodies` in turn.
fn fill(sandbox: &Sandbox, file: &str, bodies: &[&str]) {
    let filled = bodies.iter().fold(sandbox.read(file), |text, body| {
        let (before, rest) = text.split_once("todo!(").unwrap();
        format!("{before}{body}{}", &rest[rest.find('\n').unwrap()..])
    });
    sandbox.write(file, filled);
}

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    assert!(sandbox.read(file).contains(old));
    sandbox.write(file, sandbox.read(file).replacen(old, new, 1));
}

const MIRROR: &str = "\
// pub struct TreeNode { … }
// fn new(val: i32) -> Self { … }
use std::rc::Rc;
use std::cell::RefCell;
impl Solution {
    pub fn mirror_top(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {

    }
}";
const SWAP: &str = "println!(\"debugging\"); \
    root.inspect(|top| { let top = &mut *top.borrow_mut(); std::mem::swap(&mut top.left, &mut top.right) })";

const TALLY: &str = "\
struct Tally {}

impl Tally {
    fn new(start: i32) -> Self {}
    fn add_all(&self, amounts: Vec<i32>) {}
    fn total(&self) -> i32 {}
}

/**
 * Your Tally object will be instantiated and called as such:
 */";

#[test]
fn a_tree_problem_is_judged_stressed_and_bundled() {
    let sandbox = workspace();
    let statement = "Example 1:\nInput: root = [1,2,3]\nOutput: [1,3,2]\n\n\
                     Example 2:\nInput: top = [7,8]\nOutput: [7,null,8]\n";
    start(&sandbox, "p", MIRROR, statement);
    sandbox.judge(&["stress", "p", "--stubs"]).expect(0, &[]);
    fill(&sandbox, "p/examples/p_brute.rs", &[SWAP]);

    fill(&sandbox, "p/src/main.rs", &["/**/root"]);
    sandbox.judge(&["check", "p"]).expect(1, &["2 WA"]);
    sandbox.judge(&["stress", "p"]).expect(1, &["WA", "saved"]);

    edit(&sandbox, "p/src/main.rs", "/**/root", SWAP);
    let bundle = sandbox.judge(&["bundle", "p"]).expect(0, &["passed 3 cases"]).stdout;
    assert!(
        bundle.ends_with(
            &MIRROR.replace("{\n\n    }\n}", &format!("{{\n        {SWAP}\n    }}\n}}\n"))
        ),
        "{bundle}"
    );
}

#[test]
fn design_problems_and_in_place_results_follow_the_site() {
    let sandbox = workspace();
    let calls =
        "Input\n[\"Tally\",\"addAll\",\"total\"]\n[[10],[[1,2]],[]]\nOutput\n[null,null,13]\n";
    start(&sandbox, "tally", TALLY, calls);
    let file = "tally/src/main.rs";
    edit(&sandbox, file, "Tally {}", "Tally(i32);");
    edit(&sandbox, file, "add_all(&self", "add_all(&mut self");
    fill(
        &sandbox,
        file,
        &["Self(start)", "self.0 += itertools::fold(amounts, 0, |a, b| a + b)", "self.0"],
    );
    let bundle = sandbox.judge(&["bundle", "tally"]).expect(0, &["passed 1 case"]).stdout;
    assert!(bundle.contains("struct Tally(i32);") && !bundle.contains("mod "), "{bundle}");
    sandbox.judge(&["stress", "tally", "--stubs=generator"]).expect(0, &[]);
    sandbox.judge(&["stress", "tally", "--cases", "20"]).expect(0, &[]);

    // The length is right, but the list is not.
    let solution =
        "fn drop_zeros(xs: &mut Vec<i32>) -> i32 { xs.iter().filter(|x| **x != 0).count() as _ }";
    start(&sandbox, "zeros", solution, "Input: xs = [0,4,5]\nOutput: 2, xs = [4,5,_]\n");
    sandbox.judge(&["check", "zeros"]).expect(1, &["WA", "[0,4]"]);
    edit(&sandbox, "zeros/src/main.rs", "-> i32", "-> i16");
    sandbox.judge(&["check", "zeros"]).expect(1, &["CE", "mismatched types"]);
}
