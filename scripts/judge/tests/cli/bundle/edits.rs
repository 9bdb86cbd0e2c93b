//! After an edit, what the last bundle has found is used again only where it still holds.

use super::{bundle_like_cargo, output_of, with_library};
use std::fs;

#[test]
fn an_edit_that_calls_another_method_of_the_same_name_gets_that_method() {
    let library = "pub struct A; impl A { pub fn get(&self) -> u8 { 1 } }
        pub struct B(pub A); impl B { pub fn get(&self) -> u8 { 2 } }
        impl std::ops::Deref for B { type Target = A; fn deref(&self) -> &A { &self.0 } }";
    let main = |call: &str| format!("fn main() {{ print!(\"{{}}\", lib::B(lib::A){call}) }}");
    let sandbox = with_library("2024", library, &main(".0.get()"));
    assert!(!bundle_like_cargo(&sandbox, "p", "", &[]).contains("u8{2}"));
    sandbox.write("p/src/main.rs", main(".get()"));
    assert!(!bundle_like_cargo(&sandbox, "p", "", &[]).contains("u8{1}"));
}

#[test]
fn an_edit_that_would_compile_with_the_last_libraries_gets_what_it_means() {
    let library = "#[derive(Clone)] pub struct Wrapper(pub u8);
        impl std::ops::Deref for Wrapper { type Target = u8; fn deref(&self) -> &u8 { &self.0 } }
        impl Wrapper { pub fn len(&self) -> u8 { LIMIT } }
        pub const LIMIT: u8 = 5;
        #[macro_export] macro_rules! kind { (0) => { 0 }; ($other:expr) => { 1 } }";
    let main = |end: &str| {
        format!(
            "use lib::*; fn size<T>(_: T) -> String {{ std::any::type_name::<T>().replace(char::is_lowercase, \"\") }}
            fn main() {{ let w = Wrapper(2); print!(\"{{}}\", \"\".len() + kind!(1 - 1) + *w as usize); {end} }}"
        )
    };
    let sandbox = with_library("2024", library, &main("print!(\"{}\", size(0))"));
    bundle_like_cargo(&sandbox, "p", "", &[]);
    for edit in ["size(w.clone()).contains('W')", "kind!(0)", "matches!(*w, LIMIT)"] {
        sandbox.write("p/src/main.rs", main(&format!("print!(\"{{}}{{}}\", size(0), {edit})")));
        bundle_like_cargo(&sandbox, "p", "", &[]);
    }
}

#[test]
fn an_edit_is_seen_under_another_name_and_where_the_compiler_drops_it() {
    let library = "mod inner {
            pub struct Raw(pub Vec<u8>);
            impl std::ops::Deref for Raw { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }
            impl Raw { pub fn len(&self) -> usize { 5 } }
        }
        pub use {inner::Raw as List, std::u8::*};
        #[macro_export] macro_rules! out { ($a:expr, 0) => { std::print!(\"zero\") }; ($($t:tt)*) => { std::print!($($t)*) } }";
    let main = |end: &str| {
        format!(
            "use lib::{{out as print, *}};
            fn main() {{ let list = List(vec![1]); print!(\"{{}}\", list[0] + \"\".len() as u8); {end} }}"
        )
    };
    let sandbox = with_library("2024", library, &main(""));
    bundle_like_cargo(&sandbox, "p", "", &[]);
    for edit in [
        "assert!(list.len() == 5)",
        "assert!(!matches!(list[0], MAX))",
        "print!(\"{}\", 0)",
        "debug_assert!(list.len() == 5)",
        "if cfg!(other) { assert!(list.len() == 5) }",
    ] {
        sandbox.write("p/src/main.rs", main(edit));
        let bundle = bundle_like_cargo(&sandbox, "p", "", &[]);
        let elsewhere = output_of(&bundle, &["--edition=2024", "--cfg=other"], "");
        assert_eq!(elsewhere, sandbox.read("testdata/p/1.out"));
    }
}

#[test]
fn an_edit_that_asks_nothing_new_of_the_libraries_needs_no_trial() {
    let main =
        |start: &str| format!("fn main() {{ {start} print!(\"{{}}\", lib::apply(|n| n + 1)) }}");
    let sandbox =
        with_library("2021", "pub fn apply(f: impl Fn(u8) -> u8) -> u8 { f(1) }", &main(""));
    let answers = || fs::read_dir(sandbox.path("elsewhere/judge/bundler")).unwrap().count();
    bundle_like_cargo(&sandbox, "p", "", &[]);
    let before = answers();
    sandbox.write("p/src/main.rs", main("let list = vec![1];\nprint!(\"{}\", list.len());"));
    bundle_like_cargo(&sandbox, "p", "", &[]);
    assert_eq!(answers(), before + 1, "only the MIR is new");
}

#[test]
fn a_refusal_does_not_outlast_its_cause() {
    let main = "fn main() { ::std::print!(\"{}\", ::lib::count()) }";
    let library = "pub fn count() -> usize { Vec::<u8>::new().len() }";
    // In one file, this would hold for the library too.
    let sandbox = with_library("2024", library, &format!("#![no_implicit_prelude] {main}"));
    sandbox.judge(&["bundle", "p"]).expect(1, &["Vec"]);
    sandbox.write("p/src/main.rs", main);
    bundle_like_cargo(&sandbox, "p", "", &[]);
}
