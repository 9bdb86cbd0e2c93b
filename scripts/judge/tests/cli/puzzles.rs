//! Which binaries are puzzles, what they are called, and where their cases and settings come from.

use crate::sandbox::{Ran, Sandbox};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn inside(sandbox: &Sandbox, dir: &str, args: &[&str], input: &str) -> Ran {
    let mut command = sandbox.command(args);
    command.current_dir(sandbox.path(dir));
    Ran::of(command, input)
}

#[test]
fn each_binary_of_a_package_is_a_puzzle_with_many_names() {
    let sandbox = Sandbox::with(ECHO, "");
    sandbox.write("p/src/bin/tool.rs", "fn main() { print!(\"tool\") }");
    sandbox.write("p/test/sample-1.in", "1");
    sandbox.write("p/test/sample-1.out", "1");
    sandbox.member("abc300", "2021", "");
    for stem in ["a", "b", "scratch"] {
        sandbox.write(&format!("abc300/src/bin/{stem}.rs"), ECHO);
    }
    sandbox.case("abc300/a/small", "1", "1");
    sandbox.case("abc300/b/small", "1", "1");
    sandbox.case("abc300/b/large", "1", "1");
    sandbox.case("abc300/z/1", "1", "1");

    let all =
        ["abc300/a\n", "abc300/b\n", "sample-1", "4 cases: 4 AC", "abc300/z belongs to no binary"];
    sandbox.judge(&["check"]).expect(0, &all);
    for (dir, args, summary) in [
        ("", &["abc300/a"][..], "1 case:"),
        ("", &["abc300/src/bin/b.rs"], "2 cases:"),
        ("", &[".\\abc300\\"], "3 cases:"),
        ("", &["p"], "1 case:"),
        ("", &["*/b", "p"], "3 cases:"),
        ("", &["abc*", "--case", "sm*"], "2 cases:"),
        ("abc300", &[], "3 cases:"),
        ("abc300", &["abc300/a"], "1 case:"),
        ("abc300/src", &["b"], "2 cases:"),
        ("abc300/src/bin", &["a.rs"], "1 case:"),
        ("testdata/abc300/b", &[], "2 cases:"),
    ] {
        inside(&sandbox, dir, &[&["check"], args].concat(), "").expect(0, &[summary]);
    }
    assert_eq!(sandbox.judge(&["run", "p/tool"]).stdout, "tool");
    assert_eq!(inside(&sandbox, "p/src", &["run"], "own\n").stdout, "own\n");
    sandbox.judge(&["run", "abc300"]).expect(2, &["name one puzzle, such as `abc300/a`"]);
    sandbox.judge(&["run"]).expect(2, &["name a puzzle"]);
    sandbox.judge(&["check", "abc30/a"]).expect(2, &["did you mean `abc300/a`?"]);
    sandbox.judge(&["check", "--case", "smal"]).expect(2, &["did you mean `small`?"]);
}

#[test]
fn the_nearest_table_of_settings_wins() {
    let sandbox = Sandbox::new();
    let tables =
        "[package.metadata.judge]\ncompare = 'lines'\nbin.b.compare = 'tokens'\nbin.c.stack = 1";
    sandbox.member("c", "2021", tables);
    for stem in ["a", "b", "c1"] {
        sandbox.write(&format!("c/src/bin/{stem}.rs"), ECHO);
    }
    sandbox.case("c/a/close", "0.51", "0.5");
    sandbox.case("c/a/spaced", "1\n2", "1 2");
    sandbox.case("c/b/joined", "1\n2", "1 2");
    let shared = "[workspace.metadata.judge]\ncompare = 'exact'\ntolerance = 0.1";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + shared);
    let rows = sandbox.rows();
    assert_eq!(
        ["close", "spaced", "joined"].map(|case| &rows[case]["verdict"]),
        ["AC", "WA", "AC"]
    );
    sandbox
        .judge(&["check", "c/c1"])
        .expect(1, &["c/c1 has no cases", "judge.bin.c] in c/Cargo.toml"]);
}

#[test]
fn a_cargo_compete_repository_is_judged_as_it_stands() {
    let sandbox = Sandbox::new();
    std::fs::remove_file(sandbox.path("Cargo.toml")).unwrap();
    for contest in ["abc1", "abc2"] {
        let mut manifest = format!("[package]\nname = '{contest}'\nedition = '2021'\n");
        for alias in ["a", "b"] {
            manifest += &format!(
                "[package.metadata.cargo-compete.bin.{contest}-{alias}]\nalias = '{alias}'\n\
                 problem = 'https://atcoder.jp/contests/{contest}/tasks/{contest}_{alias}'\n\
                 [[bin]]\nname = '{contest}-{alias}'\npath = 'src/bin/{alias}.rs'\n"
            );
            sandbox.write(&format!("{contest}/src/bin/{alias}.rs"), ECHO);
            sandbox.write(
                &format!("{contest}/testcases/{alias}.yml"),
                "---\r\ntype: Batch\r\ntimelimit: 2s 500ms\r\n\
                 match:\r\n  Float:\r\n    relative_error: ~\r\n    absolute_error: 1e-2\r\n\
                 cases:\r\n  - name: sample1\r\n    in: |\r\n      0.501\r\n      2\r\n    out: \"0.5 2\\n\"\r\n\
                 extend:\r\n  - type: Text\r\n    path: ./a\r\n",
            );
        }
        sandbox.write(&format!("{contest}/Cargo.toml"), manifest);
    }
    sandbox.write("abc1/testcases/a/in/.gitkeep", "");
    sandbox.write("abc1/testcases/a/in/big.txt", "1");
    sandbox.write("abc1/testcases/a/out/big.txt", "1");
    sandbox.judge(&["check"]).expect(0, &["abc1/a\n", "abc2/b\n", "big", "6 cases: 6 AC"]);
    sandbox.judge(&["check", "abc*/b"]).expect(0, &["3 cases"]);
    sandbox.judge(&["bundle", "abc2/a"]).expect(0, &["for AtCoder", "tasks/abc2_a"]);

    sandbox.write("abc1/Cargo.toml", "[package");
    sandbox.write("abc2/testcases/a.yml", "cases: [");
    sandbox.judge(&["check"]).expect(2, &["abc1", "testcases/a.yml", "1 case: 1 AC"]);
}
