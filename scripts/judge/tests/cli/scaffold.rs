//! `new` and `add`.

use crate::sandbox::{ACTOR, Ran, Sandbox, utf16};

#[test]
fn a_new_puzzle_in_an_empty_workspace_is_judged_and_bundled() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["check"]).expect(2, &["no puzzles yet"]);
    sandbox
        .judge(&["new", "two_sum", "--signature", "fn f(a: i32) -> i32"])
        .expect(2, &["needs the `common` crate"]);
    sandbox
        .judge(&["new", "a-plus-b", "--url", "https://www.acmicpc.net/problem/1000"])
        .expect(0, &["a-plus-b/src/main.rs"]);
    assert!(
        sandbox.read("a-plus-b/Cargo.toml").contains("site = \"baekjoon\"")
            && sandbox.path("testdata/a-plus-b").is_dir()
    );
    sandbox.case("a-plus-b/1", "2\n40 2", "42");
    sandbox.judge(&["check"]).expect(0, &["1 AC"]);
    sandbox.judge(&["bundle", "a-plus-b"]).expect(0, &["mod proconio"]);
}

#[test]
fn the_root_manifest_keeps_its_comments_and_layout() {
    for (before, after) in [
        (
            "# Mine\n[workspace] # here\nmembers = [ \"p\" ] # all\n",
            "# Mine\n[workspace] # here\nmembers = [ \"p\", \"q\" ] # all\n",
        ),
        (
            "[workspace]\nmembers = [\n  \"p\", # first\n  # \"old\",\n]\n",
            "[workspace]\nmembers = [\n  \"p\", # first\n  # \"old\",\n  \"q\",\n]\n",
        ),
        (
            "[workspace]\nmembers = [\n\t'p' # first\n]\n",
            "[workspace]\nmembers = [\n\t'p', # first\n\t\"q\"\n]\n",
        ),
        (
            "\u{feff}[workspace]\r\nmembers = [\r\n]\r\n",
            "\u{feff}[workspace]\r\nmembers = [\r\n    \"q\",\r\n]\r\n",
        ),
        ("[workspace]\n", "[workspace]\nmembers = [\"q\"]\n"),
        ("[workspace]\nmembers = ['[pq]']\n", "[workspace]\nmembers = ['[pq]']\n"),
        (
            "[workspace]\nmembers = ['*']\nexclude = ['elsewhere']\n",
            "[workspace]\nmembers = ['*']\nexclude = ['elsewhere', \"testdata\"]\n",
        ),
    ] {
        let sandbox = Sandbox::with(ACTOR, "");
        sandbox.write("Cargo.toml", before);
        sandbox.judge(&["new", "q"]).expect(0, &[]);
        assert_eq!(sandbox.read("Cargo.toml"), after);
    }
}

#[test]
fn a_refused_or_failed_new_changes_nothing() {
    let sandbox = Sandbox::like_ours();
    sandbox.write("notes/keep.md", "mine");
    sandbox.write("testdata/blocked", "a file where the folder would go");
    let before = sandbox.files();
    for (args, part) in [
        (&["yut_nori"][..], "exists already"),
        (&["Yut-Nori"], "exists already"),
        (&["notes"], "exists already"),
        (&["1000"], "as in `boj_1000`"),
        (&["../up"], "cannot be a crate's name"),
        (&["deps"], "reserved"),
        (&["blocked"], "cannot create"),
        (&["x", "--url", "acmicpc.net"], "https://"),
        (&["x", "--signature", "two_sum"], "expected a signature"),
        (
            &["x", "--signature", "fn f(head: Option<Box<ListNode>>) -> i32"],
            "`head` has the type `Option<Box<ListNode>>`",
        ),
        (&["x", "--signature", "fn get(&self) -> i32"], "design problem"),
        (&["x", "--signature", "fn f(a: i32)"], "no one result"),
    ] {
        sandbox.judge(&[&["new"], args].concat()).expect(2, &[part]);
    }
    assert!(sandbox.files() == before && !sandbox.path("blocked").exists());
}

#[test]
fn a_signature_gives_a_program_that_reads_and_prints_as_leetcode_does() {
    let sandbox = Sandbox::like_ours();
    sandbox.judge(&["new", "match"]).expect(0, &[]);
    sandbox.case("match/1", "2\n40 2", "42");
    assert!(
        !sandbox
            .judge(&["bundle", "match"])
            .expect(0, &["passed 1 case"])
            .stdout
            .contains("mod literal")
    );
    for (name, signature, body, input, answer) in [
        (
            "two_sum",
            "fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32>",
            "vec![nums[1], target]",
            "nums = [2,7], target = 9",
            "[7, 9]",
        ),
        (
            "flip",
            "impl Solution {\n pub fn flip(reader: &mut Vec<Vec<char>>) {\n }\n}",
            "reader.reverse()",
            r#"[["a"],["b"]]"#,
            r#"[["b"],["a"]]"#,
        ),
        (
            "mixed",
            "fn mixed(mut s: String, x: f64, r#in: bool) -> f64;",
            "s.len() as f64 * x + f64::from(r#in)",
            "\"a, \\\"\"\n0.5\ntrue",
            "3.0",
        ),
    ] {
        sandbox
            .judge(&["new", name, "--site", "leetcode", "--signature", signature])
            .expect(0, &[]);
        sandbox.case(&format!("{name}/1"), input, answer);
        sandbox.judge(&["check", name]).expect(1, &["not yet implemented: the answer to"]);
        let file = format!("{name}/src/main.rs");
        let solved: Vec<_> = sandbox
            .read(&file)
            .lines()
            .map(|line| if line.contains("todo!") { body } else { line }.to_owned())
            .collect();
        sandbox.write(&file, solved.join("\n"));
        assert!(
            !sandbox
                .judge(&["bundle", name])
                .expect(0, &["for LeetCode", "passed 1 case"])
                .stdout
                .contains("Reader")
        );
    }
}

#[test]
fn a_case_is_added_under_a_free_name() {
    let sandbox = Sandbox::with(ACTOR, "");
    sandbox.write("testdata/p/case-1.ans", "mine");
    sandbox.write("in.txt", utf16("say 1\r\n"));
    sandbox.write("out.txt", "1");
    let add = |args: &[&str], stdin: &str| {
        Ran::of(sandbox.command(&[&["add", "p"], args].concat()), stdin)
    };
    add(&["in.txt", "out.txt"], "").expect(0, &["testdata/p/case-2.in\ntestdata/p/case-2.out"]);
    add(&["-", "out.txt", "--name", "예제"], "say 1").expect(0, &["예제.in"]);
    add(&["--name", "예제"], "say 2").expect(0, &["예제-1.in", "no expected output yet"]);
    add(&[], "Example 1:\n\n Input: say [3,4]\n Output: [3,\n4\n]\n\nConstraints:\n1 <= n")
        .expect(0, &["case-3.out"]);
    sandbox.judge(&["check"]).expect(1, &["3 AC, 1 UNCHECKED"]);
    let before = sandbox.files();
    add(&["in.txt", "missing.txt"], "").expect(2, &["missing.txt"]);
    add(&["--name", "../out"], "1").expect(2, &["cannot be the name"]);
    add(&[], "").expect(2, &["nothing to store"]);
    assert!(sandbox.files() == before);
}
