//! What is left out, and what has to stay.

use super::{bundle_like_cargo, output_of, with_library};
use crate::sandbox::Sandbox;

#[test]
fn what_macros_and_build_scripts_make_is_pruned_and_keeps_its_meaning() {
    let sandbox = Sandbox::new();
    let puzzle = "[package.metadata.judge]\nsite = 'library-checker'\n[dependencies]";
    sandbox.member(
        "p",
        "2021",
        &format!("{puzzle}\nlib = {{ path = '../lib', features = ['on'] }}"),
    );
    sandbox.write("p/src/main.rs", include_str!("../../programs/library/pruned_main.rs"));
    let dependencies = "leaf.path = '../leaf'\nnever_entered.path = '../never_entered'";
    sandbox.member("lib", "2021", &format!("[features]\non = []\n[dependencies]\n{dependencies}"));
    sandbox.write("lib/src/lib.rs", include_str!("../../programs/library/pruned.rs"));
    sandbox.write("lib/src/paths/file.rs", "pub const THREE: u8 = 3; pub fn never_read() {}");
    sandbox.write(
        "lib/build.rs",
        r#"fn main() {
            println!("cargo::rustc-env=MADE=1\ncargo::rustc-cfg=probed");
            let code = "pub fn made() -> u8 { 9 } pub fn never_made() {}";
            std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", code).unwrap();
        }"#,
    );
    sandbox.member("leaf", "2018", "");
    sandbox.write(
        "leaf/src/lib.rs",
        "pub fn one() -> u8 { 1 }
        #[macro_export] macro_rules! own_kind { () => { 1 } }
        #[macro_export] macro_rules! limit { () => { crate::namesakes::LIMIT } }",
    );
    sandbox.member("never_entered", "2021", "");
    let refused = "pub mod str { pub const HERE: &str = env!(\"CARGO_MANIFEST_DIR\"); }";
    sandbox.write("never_entered/src/lib.rs", refused);

    bundle_like_cargo(&sandbox, "p", "", &[]);
    let bundle = bundle_like_cargo(&sandbox, "p", "", &["--readable"]);
    assert!(!bundle.to_lowercase().contains("never"), "{bundle}");
    assert!(bundle.contains("number!(i8") && !bundle.contains("constants!"), "{bundle}");
    assert!(sandbox.read("testdata/p/1.out").starts_with("1 (\"expression\", \"0\")"));
}

#[test]
fn an_impl_stays_only_if_it_is_used_here_or_may_be_under_another_cfg() {
    let main = include_str!("../../programs/library/impls_main.rs");
    let library = include_str!("../../programs/library/impls.rs");
    let sandbox = with_library("2021", library, main);
    assert!(!bundle_like_cargo(&sandbox, "p", "", &[]).contains("f32"));
    // The compiler reports no use in such a bound, so this edit looks like none.
    sandbox.write("p/src/main.rs", format!("{main} #[allow(unused)] fn f() where f32: Name {{}}"));
    assert!(!bundle_like_cargo(&sandbox, "p", "", &["--readable"]).contains("never"));
    let bundle = bundle_like_cargo(&sandbox, "p", "", &[]);
    let answer = "i32 vec slice i32,bool 7 true hidden 4 u8\n";
    assert_eq!(sandbox.read("testdata/p/1.out"), answer);
    assert_eq!(output_of(&bundle, &["--edition=2024"], ""), answer.replace("u8", "u16"));
}

#[test]
fn what_the_compiler_reports_no_use_of_stays_where_it_has_an_effect() {
    let sandbox = with_library(
        "2024",
        include_str!("../../programs/library/subtle.rs"),
        include_str!("../../programs/library/subtle_main.rs"),
    );
    let bundle = bundle_like_cargo(&sandbox, "p", "", &[]);
    assert_eq!(sandbox.read("testdata/p/1.out"), "dropped 5 true 1 6 9 2 3 2 0");
    let as_on_windows = bundle.replace("cfg(unix)", "cfg(any())").replace("windows", "all()");
    assert_eq!(output_of(&as_on_windows, &["--edition=2024"], ""), "dropped 5 true 1 6 9 2 3 2 7");
}

#[test]
fn a_selection_that_does_not_compile_gives_way_to_a_larger_one() {
    // Only the compiler can tell that `Small` is meant.
    let library = "pub struct Small; pub struct Big; pub trait Pick<Size> { fn pick(self) -> u8; }
        impl Pick<Small> for &[u8; 1] { fn pick(self) -> u8 { 1 } }
        impl Pick<Big> for &[u8; 2] { fn pick(self) -> u8 { 2 } }
        pub fn never_called() {}";
    let main = "use lib::Pick; fn main() { print!(\"{}\", [0_u8].pick()) }";
    let bundle = bundle_like_cargo(&with_library("2024", library, main), "p", "", &["--readable"]);
    assert!(bundle.contains("struct Small") && !bundle.contains("never_called"), "{bundle}");
}

#[test]
fn a_derive_stays_only_if_it_has_an_effect() {
    let sandbox = with_library(
        "2024",
        include_str!("../../programs/library/derives.rs"),
        include_str!("../../programs/library/derives_main.rs"),
    );
    let bundle = bundle_like_cargo(&sandbox, "p", "", &["--readable"]);
    assert!(["never", "Debug)", "Hash"].iter().all(|word| !bundle.contains(word)), "{bundle}");
    assert_eq!(sandbox.read("testdata/p/1.out"), "cloned true true true");
}
