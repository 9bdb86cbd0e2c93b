//! `new` and `add`.

use crate::sandbox::{Ran, Sandbox, utf16};
use std::fs;

const SUM: &str = "use itertools::Itertools;\n#[proconio::fastout]\nfn main() {
    proconio::input! { terms: [i64] }
    println!(\"{}\", terms.iter().sorted().sum::<i64>());
}";

fn add(sandbox: &Sandbox, args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    Ran::of(sandbox.command(&[&["add"], args].concat()), stdin)
}

#[test]
fn new_starts_a_workspace_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    fs::remove_file(sandbox.path("Cargo.toml")).unwrap();
    sandbox.write("contest/Cargo.toml", "");
    sandbox.judge(&["new", "a"]).expect(2, &["only in an empty folder"]);
    fs::remove_dir_all(sandbox.path("contest")).unwrap();

    sandbox
        .judge(&["new", "1-sum", "--url", "http://boj.kr/1000"])
        .expect(0, &["1-sum/src/main.rs"]);
    let manifest = sandbox.read("1-sum/Cargo.toml");
    for line in ["site = \"baekjoon\"", "edition = \"2021\"", "rust-version = \"1.73\""] {
        assert!(manifest.contains(line), "{manifest}");
    }
    add(&sandbox, &[".\\1-sum\\"], "예제 입력 1 복사\n2\n40 2\n예제 출력 1 복사\n42\n출처")
        .expect(0, &["stored 1 case"]);
    let untouched = sandbox.judge(&["check"]).expect(1, &["1 WA"]);
    assert!(!untouched.stderr.contains("warning"), "{}", untouched.stderr);
    sandbox.write("1-sum/src/main.rs", SUM);
    sandbox.judge(&["check", "1-sum"]).expect(0, &["1 AC"]);
    sandbox
        .judge(&["new", "b", "--signature", "fn f(a: i32) -> i32"])
        .expect(2, &["needs the `common` crate"]);
}

#[test]
fn the_user_s_template_is_copied_into_their_folder() {
    let sandbox = Sandbox::new();
    let root = "[workspace]\nmembers = ['all/new/*']\n\
        [workspace.metadata.judge]\ntemplate = 'start'\nfolder = 'all/new'\n";
    sandbox.write("Cargo.toml", root);
    sandbox.write("mine/Cargo.toml", "[package]\nname = 'mine'\nedition = '2021'\n");
    sandbox.write("mine/src/lib.rs", "pub const ANSWER: u8 = 42;");
    sandbox.write(
        "start/Cargo.toml",
        "[package]\nname = 'start'\nedition = '2021'\n[workspace]\n\
         [[bin]]\nname = 'start'\npath = 'src/main.rs'\n\
         [package.metadata.judge]\ncompare = 'exact'\n[dependencies]\nmine.path = '../mine'\n",
    );
    sandbox.write("start/src/main.rs", "\u{feff}mod show;\r\nfn main() { show::it() }");
    sandbox.write("start/src/show.rs", "pub fn it() { println!(\"{}\", mine::ANSWER) }");
    sandbox.write("start/target/junk", "");
    for name in ["a", "b"] {
        sandbox
            .judge(&["new", name, "--url", "https://x.example/1"])
            .expect(0, &[&format!("all/new/{name}/src/main.rs")]);
    }
    assert_eq!(sandbox.read("Cargo.toml"), root);
    assert!(sandbox.read("all/new/a/Cargo.toml").contains("compare = 'exact'\nurl = "));
    assert!(!sandbox.path("all/new/a/target").exists());
    sandbox.case("a/1", "", "42");
    fs::remove_dir_all(sandbox.path("all/new/b")).unwrap();
    sandbox.judge(&["check"]).expect(0, &["1 AC"]);

    // A template that Cargo refuses leaves nothing behind.
    sandbox.write("start/Cargo.toml", "[package]\nname = 'start'\nedition = '1999'\n");
    let before = sandbox.files();
    sandbox.judge(&["new", "c"]).expect(2, &["1999"]);
    assert!(sandbox.files() == before && !sandbox.path("testdata/c").exists());
}

#[test]
fn a_command_that_was_killed_between_two_steps_is_finished_by_a_retry() {
    let sandbox = Sandbox::new();
    let root = sandbox.read("Cargo.toml");
    let both = || {
        sandbox.judge(&["new", "p"]).expect(0, &[]);
        add(&sandbox, &["p"], "Input\n1\nOutput\n2\nInput\n3\nOutput\n4").expect(0, &[]);
        sandbox.files()
    };
    let whole = both();
    sandbox.write("Cargo.toml", root);
    fs::remove_file(sandbox.path("testdata/p/case-2.in")).unwrap();
    assert!(both() == whole);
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
        let sandbox = Sandbox::with("", "");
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
        (&["../up"], "cannot be a crate's name"),
        (&["deps"], "reserved"),
        (&["blocked"], "cannot create"),
        (&["x", "--url", "acmicpc.net"], "https://"),
        (&["x", "--signature", "two_sum"], "fn "),
    ] {
        sandbox.judge(&[&["new"], args].concat()).expect(2, &[part]);
    }
    assert!(sandbox.files() == before && !sandbox.path("blocked").exists());
}

#[test]
fn a_leetcode_solution_and_its_statement_are_pasted() {
    let sandbox = Sandbox::like_ours();
    let solution = "impl Solution {\n    pub fn pick(xs: Vec<i32>, k: i32) -> Vec<i32> {\n        \
        vec![k, xs[0]]\n    }\n}";
    Ran::of(sandbox.command(&["new", "pick", "--signature", "-"]), utf16(solution)).expect(0, &[]);
    let statement = "Return both in any order.\nExample 1:\nInput: xs = [4,1], k = 2\nOutput: [4,2]\n\
        Example 2:\nInput: xs = [7],\u{a0}k = 0\u{200b}\nOutput: [0,7]\nConstraints:";
    add(&sandbox, &["pick"], "[7]\n0\n[5]\n5").expect(0, &["stored 2 cases", "2 have no expected"]);
    add(&sandbox, &["pick"], statement)
        .expect(0, &["case-1.out", "case-3.in", "set `compare = \"unordered\"`"]);
    add(&sandbox, &["pick"], "Input\nxs =\n[5]\nk =\n5\nOutput\n[]\nExpected\n[5,5]")
        .expect(0, &["case-2.out"]);
    let before = sandbox.files();
    add(&sandbox, &["pick"], statement).expect(0, &["stored 0 cases, and skipped 2"]);
    add(&sandbox, &["pick"], "[1]\n2\n[3]").expect(2, &["has 2 values, and the text has 3"]);
    assert!(sandbox.files() == before);
    let checked = sandbox.judge(&["check", "pick"]).expect(0, &["3 AC"]);
    assert!(sandbox.read("pick/Cargo.toml").contains("regex") && !checked.stderr.contains("regex"));
}

#[test]
fn a_case_is_added_under_a_free_name() {
    let sandbox = Sandbox::with("", "");
    sandbox.write("testdata/p/case-1.ans", "mine");
    sandbox.write("in.txt", utf16("1 2\r\n"));
    sandbox.write("out.txt", "3");
    let add = |args: &[&str], stdin: &str| add(&sandbox, &[&["p"], args].concat(), stdin);
    add(&["in.txt", "out.txt"], "").expect(0, &["testdata/p/case-2.in\ntestdata/p/case-2.out"]);
    assert_eq!(sandbox.read("testdata/p/case-2.in"), "1 2\n");
    add(&["out.txt", "in.txt"], "").expect(0, &["has already: case-2"]);
    add(&["-", "out.txt", "--name", "예제"], "1 2").expect(0, &["예제.in"]);
    add(&["--name", "예제"], "2")
        .expect(0, &["예제-1.in", "no expected output yet", "is one input"]);
    add(&[], "Input: 1 2\nOutput: 4").expect(0, &["the same input as case-3, but another answer"]);
    let before = sandbox.files();
    add(&["in.txt", "missing.txt"], "").expect(2, &["missing.txt"]);
    add(&["--name", "../out"], "1").expect(2, &["cannot be the name"]);
    add(&[], "").expect(2, &["nothing to store"]);
    add(&[], "Input\nIt has a number.\nOutput\nPrint it.").expect(2, &["no whole example"]);
    assert!(sandbox.files() == before);
}

#[test]
fn many_files_and_folders_keep_their_names() {
    let sandbox = Sandbox::with("", "");
    for file in ["1.in", "2.in", "p/more/in/big.txt", "p/more/out/big.txt", "p/more/README"] {
        sandbox.write(file, file);
    }
    let before = sandbox.files();
    add(&sandbox, &["p", "1.in", "2.in", "3.in"], "").expect(2, &["3.in"]);
    assert!(sandbox.files() == before);
    add(&sandbox, &["p", "1.in", "2.in"], "").expect(0, &["testdata/p/1.in\ntestdata/p/2.in\n"]);
    let mut inside = sandbox.command(&["add", "more"]);
    inside.current_dir(sandbox.path("p"));
    Ran::of(inside, "").expect(0, &["stored 1 case", "left out 1 file"]);
    assert_eq!(sandbox.read("testdata/p/big.out"), "p/more/out/big.txt\n");
}

#[test]
fn one_of_several_binaries_gets_its_own_folder_and_table() {
    let sandbox = Sandbox::new();
    sandbox.member("c", "2021", "[package.metadata.judge.bin.b]\ninteractor = ['true']\n");
    sandbox.write("c/src/bin/a.rs", "");
    sandbox.write("c/src/bin/b.rs", "");
    let suite = "cases:\n  - name: theirs\n    in: 1\n    out: 1\n  - name: open\n    in: 3\n";
    sandbox.write("c/testcases/a.yml", suite);
    let page =
        "Sample Input 1\n1\nSample Output 1\n1\nSample Input 2\n3\nSample Output 2\n0.333333";
    add(&sandbox, &["c/a"], page)
        .expect(0, &["testdata/c/a/case-1.out", "already: theirs", "set `tolerance = 1e-6`"]);
    sandbox.judge(&["stress", "c/a", "--stubs"]).expect(0, &["c/examples/c_a_generator.rs"]);
    let manifest = sandbox.read("c/Cargo.toml");
    assert!(
        manifest.contains("[package.metadata.judge.bin.a]\ntolerance = 1e-6\ngenerator = "),
        "{manifest}"
    );
    assert!(!manifest.contains("[package.metadata.judge]"));
    assert_eq!(sandbox.read("c/testcases/a.yml"), suite);

    add(&sandbox, &["c/b"], page).expect(2, &["c/b is interactive"]);
    assert!(
        !add(&sandbox, &["c/b"], "7")
            .expect(0, &["testdata/c/b/case-1.in"])
            .stderr
            .contains("expected")
    );
}
