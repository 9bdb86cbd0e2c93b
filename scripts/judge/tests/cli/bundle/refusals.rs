//! What is not delivered, and why.

use super::{bundle_like_cargo, with_library};
use crate::sandbox::Sandbox;

#[test]
fn code_of_2024_does_not_quietly_become_code_of_2021() {
    let library = "pub fn twice(cell: &std::cell::RefCell<u8>) { cell.replace({ let k = 2; *cell.borrow() * k }); }";
    let sandbox = with_library("2024", library, "fn main() { lib::twice(&3.into()) }");
    sandbox.member("p", "2021", "[package.metadata.judge]\n[dependencies]\nlib.path = '../lib'");
    sandbox.judge(&["bundle", "p"]).expect(0, &["edition 2024"]);
    sandbox.member(
        "p",
        "2021",
        "[package.metadata.judge]\nedition = '2021'\n[dependencies]\nlib.path = '../lib'",
    );
    sandbox.judge(&["bundle", "p"]).expect(1, &["ends a block with a borrow"]);
}

#[test]
fn what_an_edition_would_change_is_refused_only_where_it_is_needed() {
    let library = "
        pub struct Loud(u8);
        impl Drop for Loud { fn drop(&mut self) { print!(\"{}\", self.0) } }
        pub fn order() -> u8 { let _local = Loud(1); Loud(2).0 }
        pub fn harmless() -> u8 { 3 }";
    let sandbox = with_library("2021", library, "fn main() { print!(\"{}\", lib::harmless()) }");
    bundle_like_cargo(&sandbox, "p", "", &[]);
    sandbox.puzzle("p", "fn main() { lib::order(); }", "[dependencies]\nlib.path = '../lib'");
    sandbox
        .judge(&["bundle", "p"])
        .expect(1, &["lib 1.2.3 means something else in edition 2024", "drop order"]);
    sandbox.puzzle(
        "p",
        "fn main() { lib::order(); }",
        "edition = '2021'\n[dependencies]\nlib.path = '../lib'",
    );
    bundle_like_cargo(&sandbox, "p", "", &[]);
}

#[test]
fn a_build_script_is_refused_only_where_it_is_needed() {
    let library = "pub fn plain() {} pub fn made() -> &'static str { env!(\"MADE\") } pub fn tested() -> bool { cfg!(probed) }";
    let sandbox = with_library("2024", library, "fn main() { lib::plain() }");
    sandbox.write(
        "lib/build.rs",
        "fn main() { println!(\"cargo::rustc-env=MADE=1\ncargo::rustc-cfg=probed\") }",
    );
    bundle_like_cargo(&sandbox, "p", "", &[]);
    for call in ["made", "tested"] {
        sandbox.write("p/src/main.rs", format!("fn main() {{ lib::{call}(); }}"));
        sandbox.judge(&["bundle", "p"]).expect(1, &["lib 1.2.3 needs its build script"]);
    }
}

#[test]
fn a_bundle_that_fails_is_never_delivered() {
    let sandbox = Sandbox::with("fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE)) }", "");
    sandbox.judge(&["bundle", "p"]).expect(0, &["not run: the puzzle has no cases"]);
    sandbox.case("p/1", "", "false");
    sandbox.judge(&["bundle", "p", "-o", "out.rs"]).expect(0, &["written to out.rs"]);
    let good = sandbox.read("out.rs");
    let refused = |flags: &[&str], part: &str| {
        assert!(
            sandbox
                .judge(&[&["bundle", "p", "-o", "out.rs"], flags].concat())
                .expect(1, &[part])
                .stdout
                .is_empty()
        );
        assert_eq!(sandbox.read("out.rs"), good);
    };
    refused(&["--for", "codeforces"], "does not pass its cases");
    sandbox.judge(&["bundle", "p", "-o", "p/src/main.rs"]).expect(2, &["will not be overwritten"]);
    sandbox.puzzle("p", &format!("// {}\nfn main() {{}}", "x".repeat(2000)), "source-limit-kb = 1");
    refused(&[], "the limit is 1 KB");
    sandbox.puzzle("p", "fn main() { if let Some(x) = Some(1) && x > 0 {} }", "edition = '2021'");
    refused(&[], "let chains");
    sandbox.puzzle("p", "fn main() { print!(env!(\"CARGO_MANIFEST_DIR\")) }", "");
    refused(&[], "calls `env!`");
    sandbox.puzzle("p", "use std::os::unix::io::*; fn main() {}", "site = 'codeforces'");
    refused(&[], "Codeforces runs on Windows");
    sandbox.puzzle("p", "fn main() { missing }", "");
    refused(&[], "cannot find value `missing`");
}

#[cfg(target_os = "linux")]
#[test]
fn copying_uses_the_clipboard_program_or_says_why_not() {
    use crate::sandbox::Ran;
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::with("fn main() {} // 한글\n", "");
    let copy = |script: &str| {
        for program in ["bin/wl-copy", "bin/xclip", "bin/xsel"] {
            sandbox.write(program, format!("#!/bin/sh\n{script}"));
            fs::set_permissions(sandbox.path(program), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let mut command = sandbox.command(&["bundle", "p", "--copy"]);
        command.env(
            "PATH",
            format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap()),
        );
        Ran::of(command, "")
    };
    copy("exit 1").expect(2, &["cannot reach a clipboard", "xclip"]);
    assert!(copy("cat > clipboard").expect(0, &["copied"]).stdout.is_empty());
    assert_eq!(sandbox.read("clipboard"), sandbox.read("p/src/main.rs"));
}
