//! What `bundle` proves before it gives the file, and where it puts it.

use crate::sandbox::Sandbox;

#[test]
fn a_failing_case_stops_the_file_unless_it_is_forced() {
    let source = "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE)) }\n";
    let sandbox = Sandbox::with(source, "");
    sandbox.judge(&["bundle", "p"]).expect(0, &["not run: the puzzle has no cases"]);
    sandbox.case("p/1", "", "false");
    sandbox.write("testdata/p/2.in", "");
    sandbox.judge(&["bundle", "p", "-o", "out.rs"]).expect(0, &["1 with no expected output"]);

    let failing = ["bundle", "p", "--for", "codeforces"];
    let parts = ["1 (WA)", "`checker`", "--force", "out.rs is unchanged"];
    let refused = sandbox.judge(&[&failing[..], &["-o", "out.rs"]].concat()).expect(1, &parts);
    assert_eq!((&*refused.stdout, &*sandbox.read("out.rs")), ("", source));
    let forced = sandbox.judge(&[&failing[..], &["--force"]].concat()).expect(0, &["FAILS 1 (WA)"]);
    assert_eq!(forced.stdout, source);
}

#[test]
fn a_file_that_does_not_fit_or_compile_is_refused_even_if_forced() {
    let sandbox = Sandbox::new();
    let long = format!("// {}\nfn main() {{}}", "x".repeat(2000));
    let chain = "fn main() { if let Some(x) = Some(1) && x > 0 {} }";
    for (source, settings, parts) in [
        (&*long, "source-limit-kb = 1", &["the limit is 1 KB"][..]),
        (chain, "site = 'baekjoon'", &["let chains", "edition = \"2024\""]),
        (
            "#[cfg(atcoder)] const N: u8 = (); fn main() {}",
            "site = 'atcoder'",
            &["p/src/main.rs:1"],
        ),
    ] {
        sandbox.puzzle("p", source, settings);
        assert_eq!(sandbox.judge(&["bundle", "p", "--force"]).expect(1, parts).stdout, "");
    }
}

#[test]
fn codeforces_gets_readable_code_unless_asked_otherwise() {
    let settings = "site = 'codeforces'\nsource-limit-kb = 1\n[dependencies]\nlib.path = '../lib'";
    let sandbox = Sandbox::with("fn main() { lib::count(); }", settings);
    sandbox.member("lib", "2024", "");
    let steps = "    n += 1;\n".repeat(120);
    sandbox.write(
        "lib/src/lib.rs",
        format!("pub fn count() -> u8 {{\n    let mut n = 0;\n{steps}    n\n}}"),
    );
    sandbox.judge(&["bundle", "p"]).expect(1, &["with --compact it takes"]);
    sandbox.judge(&["bundle", "p", "--compact"]).expect(0, &["+=1;"]);
}

#[test]
fn a_crate_that_the_judge_has_stays_a_use() {
    let source = "fn main() { println!(\"{}\", fastrand::u8(..1)) }\n";
    let sandbox = Sandbox::with(source, "provided = ['fastrand']\n[dependencies]\nfastrand = '2'");
    sandbox.case("p/1", "", "0");
    assert_eq!(sandbox.judge(&["bundle", "p"]).expect(0, &["passed 1 case"]).stdout, source);
}

#[test]
fn a_part_of_std_that_the_judge_lacks_is_named() {
    let library = "#![allow(clippy::all)] pub fn even(n: u32) -> bool { n.is_multiple_of(2) }";
    let sandbox = Sandbox::new();
    sandbox.member("lib", "2021", "");
    sandbox.write("lib/src/lib.rs", library);
    for (settings, status, part) in [
        ("rust-version = '1.86'", 1, "the judge's rustc 1.86 cannot compile it"),
        ("site = 'baekjoon'", 0, "the judge may have only rustc 1.73"),
    ] {
        let settings = format!("{settings}\n[dependencies]\nlib.path = '../lib'");
        sandbox.puzzle("p", "fn main() { lib::even(2); }", &settings);
        sandbox
            .judge(&["bundle", "p"])
            .expect(status, &[part, "in lib 1.2.3:", "`is_multiple_of`: "]);
    }
    sandbox.judge(&["bundle", "p", "--for", "atcoder"]).expect(0, &[]);
}

#[test]
fn only_an_earlier_bundle_is_overwritten() {
    let sandbox = Sandbox::with("fn main() {}\n", "");
    sandbox.puzzle("q", "fn main() { }\n", "");
    for file in ["README.md", "p/check.py", "notes.rs", "testdata/p/1.in"] {
        sandbox.write(file, "mine");
    }
    sandbox.judge(&["bundle", "q", "-o", "sub.rs"]).expect(0, &[]);
    sandbox.judge(&["bundle", "p", "-o", "sub.rs"]).expect(0, &[]);
    assert_eq!(sandbox.read("sub.rs"), "fn main() {}\n");
    let before = sandbox.files();
    for file in
        ["README.md", "p/check.py", "notes.rs", "testdata/p/1.in", "Cargo.lock", "q/src/main.rs"]
    {
        sandbox.judge(&["bundle", "p", "-o", file]).expect(2, &["will not be overwritten"]);
    }
    assert_eq!(sandbox.files(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn copying_uses_the_clipboard_program_or_says_why_not() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::with("fn main() {} // 한글\n", "");
    let copy = |script: &str| {
        for program in ["bin/wl-copy", "bin/xclip", "bin/xsel"] {
            sandbox.write(program, format!("#!/bin/sh\n{script}"));
            fs::set_permissions(sandbox.path(program), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let mut command = sandbox.command(&["bundle", "p", "--copy"]);
        let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
        command.env("PATH", path);
        crate::sandbox::Ran::of(command, "")
    };
    copy("exit 1").expect(2, &["cannot reach a clipboard", "xclip"]);
    assert!(copy("cat > clipboard").expect(0, &["copied"]).stdout.is_empty());
    assert_eq!(sandbox.read("clipboard"), sandbox.read("p/src/main.rs"));
}
