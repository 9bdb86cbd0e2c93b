//! Code of one edition in a file of another.

use super::{bundle_like_cargo, output_of, with_library};
use crate::sandbox::Ran;

#[test]
fn the_author_s_code_gets_the_compiler_s_fixes_only_if_it_needs_them() {
    let library = "pub fn here() -> &'static str { env!(\"CARGO_MANIFEST_DIR\") } fn private() {}";
    let sandbox = with_library("2021", library, "");
    let manifest =
        "[package.metadata.judge]\nsite = 'atcoder'\n[dependencies]\nlib.path = '../lib'";
    sandbox.member("p", "2021", manifest);
    let main = |import: &str, pattern: &str| {
        format!(
            "use std::fs;\n{import}fn main() {{ #[cfg(debug_assertions)] fs::read(\"\").ok();
                [1, 2].iter().enumerate().filter(|{pattern}| n > 1).count(); }}\n"
        )
    };
    let valid = main("", "&(_, &n)");
    for source in [valid.clone(), main("", "(_, &n)"), main("use lib::here;\n", "&(_, &n)")] {
        sandbox.write("p/src/main.rs", &source);
        let Ran { stdout, stderr, .. } = sandbox.judge(&["bundle", "p"]).expect(0, &[]);
        assert_eq!((&stdout, stderr.contains("needed fixes")), (&valid, source != valid));
    }
    sandbox.write("p/src/main.rs", main("use lib::private;", "(_, &n)"));
    sandbox.judge(&["bundle", "p"]).expect(1, &["is private"]);
}

#[test]
fn code_that_needs_edition_2024_prunes_the_traits_of_older_libraries_too() {
    let library = "pub use deep::Core; pub struct Rng;
        impl Core for Rng { fn one(&self) -> u8 { 1 } fn never_called(&self) {} }";
    let main =
        "use lib::Core; fn main() { if let n = lib::Rng.one() && n > 0 { print!(\"{n}\") } }";
    let sandbox = with_library("2021", library, main);
    sandbox.member("lib", "2021", "[dependencies]\ndeep.path = '../deep'");
    sandbox.member("deep", "2021", "");
    sandbox.write(
        "deep/src/lib.rs",
        "pub trait Core { fn one(&self) -> u8; fn never_called(&self); }",
    );
    assert!(!bundle_like_cargo(&sandbox, "p", "", &["--readable"]).contains("never"));
}

#[test]
fn a_library_of_2021_with_a_buffered_writer_goes_into_a_file_of_2024() {
    let library = "use std::io::{Write, stdout};
        pub struct Out(pub String);
        impl Drop for Out { fn drop(&mut self) { stdout().write_all(self.0.as_bytes()).unwrap() } }
        pub fn twice<T: Clone>(one: T, join: fn(&T, &T) -> T) -> T { let other = one.clone(); join(&other, &one.clone()) }
        #[cfg(windows)] extern \"C\" { pub fn abs(n: i32) -> i32; }
        pub fn size(n: i32) -> i32 { #[cfg(windows)] let n = unsafe { abs(n) }; n }";
    let main = "fn main() { lib::Out(lib::twice(lib::size(-1), |a, b| a + b).to_string()); }";
    let bundle = bundle_like_cargo(&with_library("2021", library, main), "p", "", &[]);
    assert_eq!(output_of(&bundle.replace("windows", "all()"), &["--edition=2024"], ""), "2");
}

#[test]
fn code_that_only_looks_like_a_change_of_meaning_is_bundled() {
    let library = "use std::{io::Write, rc::Rc};
        pub struct Out(pub u8); pub trait Put { fn put(self, letter: u8) -> Self; }
        impl Drop for Out { fn drop(&mut self) { std::io::stdout().write_all(&[self.0]).unwrap() } }
        impl Put for Out { fn put(mut self, letter: u8) -> Self { self.0 += letter; self } }
        pub fn sum<I: Iterator<Item = u8>>(make: impl Fn() -> I) -> u8 { let own = make; own().by_ref().sum() }
        pub fn first(pair: &(u8, u8)) -> u8 { let get = || pair.0; get() * Rc::strong_count(&Rc::new(0)) as u8 }
        #[cfg(any(unix, windows))] pub fn count() -> u8 { let all = [0]; all.to_vec().into_iter().sum() }";
    let main = "use lib::*; fn main() { Out(b'a').put(sum(|| 0..2) + first(&(1, 2)) + count()); }";
    let sandbox = with_library("2018", library, main);
    bundle_like_cargo(&sandbox, "p", "", &[]);
    assert_eq!(sandbox.read("testdata/p/1.out"), "c");
}
