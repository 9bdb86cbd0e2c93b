//! A compact file has short names, and means the same.

use super::{bundle_like_cargo, output_of, with_library};
use crate::sandbox::Sandbox;

const LIBRARY: &str = include_str!("../../programs/library/names.rs");

#[test]
fn only_a_word_that_means_nothing_outside_the_libraries_is_shortened() {
    let sandbox = with_library("2024", LIBRARY, "fn main() { print!(\"{}\", lib::all()) }");
    let bundle = bundle_like_cargo(&sandbox, "p", "", &["--compact"]);
    assert!(!bundle.to_lowercase().contains("lengthy"), "{bundle}");
    assert_eq!(sandbox.read("testdata/p/1.out"), "1 265 Variant { shown: 1 } quoted (3, 99) 4");
    assert!(bundle_like_cargo(&sandbox, "p", "", &["--readable"]).contains("lengthy_count"));
}

#[test]
fn no_word_is_shortened_that_a_macro_imports_or_that_a_cfg_tests_or_hides() {
    let sandbox = with_library("2024", LIBRARY, "fn main() { print!(\"{:?}\", lib::more()) }");
    let bundle = bundle_like_cargo(&sandbox, "p", "", &["--compact"]);
    assert_eq!(output_of(&bundle, &["--edition=2024", "--cfg=other"], ""), "(false, 7)");
}

#[test]
fn the_authors_words_are_neither_replaced_nor_given_out() {
    let main = "use lib::lengthy_module::*;
        fn main() { print!(\"{:?}\", LengthyCounter::<u8>::default()); #[allow(warnings)] let A = lib::all(); }";
    let bundle = bundle_like_cargo(&with_library("2024", LIBRARY, main), "p", "", &["--compact"]);
    assert!(bundle.contains("lengthy_field") && !bundle.contains("lengthy_method"), "{bundle}");
}

#[test]
fn a_variant_from_a_crate_that_the_judge_has_keeps_its_name() {
    let main = "fn main() { print!(\"{}\", lib::goes_up()) }";
    let sandbox = Sandbox::with(main, "provided = ['ways']\n[dependencies]\nlib.path = '../lib'");
    sandbox.member("ways", "2024", "");
    sandbox.write("ways/src/lib.rs", "pub enum Way { Upwards, Down } pub use Way::*;");
    sandbox.member("lib", "2024", "[dependencies]\nways.path = '../ways'");
    let library = "use ways::*; pub fn goes_up() -> bool { if let Upwards = Way::Down { true } else { false } }";
    sandbox.write("lib/src/lib.rs", library);
    bundle_like_cargo(&sandbox, "p", "", &["--compact"]);
}
