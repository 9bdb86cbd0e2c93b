//! Crates become modules of one file, and keep their meaning.

use super::{bundle_like_cargo, output_of, with_library};
use crate::sandbox::{Ran, Sandbox};
use std::fs;
use std::process::Command;

#[test]
fn an_awkward_library_keeps_its_meaning() {
    let dependency = "[features]\nlocal = []\n[dependencies]\naged = { package = 'old', path = '../old', features = ['on'] }";
    let main = include_str!("../../programs/library/main.rs");
    let sandbox = Sandbox::with(&format!("\u{feff}{}", main.replace('\n', "\r\n")), dependency);
    sandbox.write("p/src/helper.rs", "pub mod inner;");
    sandbox.write(
        "p/src/helper/inner.rs",
        "pub fn system() -> &'static str { aged::SYSTEM } // no last newline",
    );
    sandbox.write("p/elsewhere.rs", "pub fn two() -> u32 { ::aged::twice(1) }");
    sandbox.member("old", "2018", "authors = ['A User']\n[features]\non = []\noff = []\n[dependencies]\ndeep.path = '../deep'");
    sandbox.write("old/src/lib.rs", include_str!("../../programs/library/old.rs"));
    sandbox.write("old/src/data.txt", "\"data\"");
    sandbox.member("deep", "2015", "");
    sandbox.write("deep/src/lib.rs", "mod a { pub const B: u32 = async(); const fn async() -> u32 { 7 } } pub use a::B as SEVEN; #[macro_export] macro_rules! seven { () => { $crate::SEVEN } }");

    for flags in [&[][..], &["--readable"]] {
        let bundle = bundle_like_cargo(&sandbox, "p", "", flags);
        for part in [
            "//! The author's header.\n",
            "// 한국어 주석 stays.\nfn f(aged: i32) -> i32 {\n    aged   +   1\n",
            "// old 1.2.3",
            "\"windows\"",
        ] {
            assert!(bundle.contains(part), "no {part:?} in\n{bundle}");
        }
        for part in
            ["left_out", "a_local_path", "unused_function", "\"off\"", "A User", "elsewhere.rs"]
        {
            assert!(!bundle.contains(part), "{part:?} in\n{bundle}");
        }
        let answer = sandbox.read("testdata/p/1.out");
        assert!(
            answer.contains(" &u8 ")
                && answer.contains("(77, None)")
                && answer.ends_with("release\ndropped [1, 2]\n")
        );
        // The judge's compiler decides what is switched on.
        assert_eq!(
            output_of(&bundle, &["--edition=2021"], ""),
            answer.replace("release", "debug\n!")
        );
    }
}

#[test]
fn the_author_s_names_and_macros_do_not_reach_into_a_library() {
    let library =
        "#[macro_export] macro_rules! say { ($text:literal) => { println!($text) } }
        pub fn hello() { say!(\"library\") } #[macro_export] macro_rules! one { () => { 1 } }
        pub fn lib() -> u8 { unsafe { *[1].get_unchecked(0) } }
        pub mod inner { pub mod lib { pub fn hello() { print!(\"inner\") } } }
        pub mod prelude { pub const UP: u8 = 1; pub fn drop(_: u8) { print!(\"own\") } pub fn never() {} }
        #[macro_export] macro_rules! import { ($module:ident) => { use $crate::$module::*; } }";
    for main in [
        "use ::lib::inner::*; mod m { use super::*; pub fn f() { lib::hello() } } fn main() { lib::hello(); m::f() }",
        "fn lib() -> u8 { 0 } mod m { use lib::*; pub fn f() -> u8 { lib() } } fn main() { print!(\"{}{}\", lib(), m::f()) }",
        "#![forbid(unsafe_code)] extern crate lib as l; mod m { pub fn f() { l::lib(); } } fn main() { m::f() }",
        "lib::import!(prelude); fn main() { if let UP = 2 { print!(\"up\") } drop(1) }",
        "macro_rules! println { () => { print!(\"author\") } } fn main() { lib::hello(); println!() }",
        "mod lib { pub fn hello() {} } fn main() { lib::hello(); ::lib::hello() }",
        "use lib::{self, hello}; fn main() { hello(); lib::hello() }",
        "#[macro_use] extern crate lib; mod m { pub const N: u8 = one!(); } fn main() { lib::hello(); print!(\"{}\", m::N + one!()) }",
        "macro_rules! greet { () => { lib::hello() } } mod m { pub fn f() { greet!() } } fn main() { m::f() }",
    ] {
        let bundle = bundle_like_cargo(&with_library("2021", library, main), "p", "", &[]);
        assert!(!bundle.contains("never"), "{bundle}");
    }
}

#[test]
fn what_a_library_says_of_its_own_crate_holds_in_the_file() {
    let library = format!(
        "#![recursion_limit = \"256\"]
        macro_rules! count {{ () => {{ 0 }}; ($one:tt $($rest:tt)*) => {{ 1 + count!($($rest)*) }} }}
        pub fn deep() -> u8 {{ count!({}) }}
        mod gen {{ pub const LIMIT: u8 = 7; }} pub use crate::gen::LIMIT;
        #[macro_export] macro_rules! limit {{ () => {{ crate::LIMIT }} }}
        pub mod inner {{ pub fn limit() -> u8 {{ limit!() }} }}
        /// Chosen by a `cfg`.
        #[cfg_attr(debug_assertions, path = \"slow.rs\", allow(unused))]
        pub mod mode;",
        "x ".repeat(200)
    );
    let sandbox = with_library("2021", &library, "");
    sandbox.member(
        "p",
        "2021",
        "[package.metadata.judge]\nedition = '2024'\n[dependencies]\nlib.path = '../lib'",
    );
    sandbox.write(
        "p/src/main.rs",
        "const LIMIT: u8 = 11;
        mod own { pub fn gen() -> u8 { lib::limit!() } }
        fn main() { print!(\"{} {} {} {}\", lib::deep(), own::gen(), lib::inner::limit(), lib::mode::NAME) }",
    );
    sandbox.write("lib/src/mode.rs", "pub const NAME: &str = \"fast\";");
    sandbox.write("lib/src/slow.rs", "pub const NAME: &str = \"slow\";");
    let bundle = bundle_like_cargo(&sandbox, "p", "", &[]);
    assert_eq!(sandbox.read("testdata/p/1.out"), "200 11 7 fast");
    assert_eq!(output_of(&bundle, &["--edition=2024"], ""), "200 11 7 slow");
}

#[test]
fn a_git_dependency_is_bundled_at_its_new_commit() {
    let (library, sandbox) = (Sandbox::new(), Sandbox::new());
    let url = format!("file://{}", library.path("").display());
    sandbox.puzzle(
        "p",
        "fn main() { print!(\"{}\", lib::N) }",
        &format!("[dependencies]\nlib.git = {url:?}"),
    );
    library.member("lib", "2024", "");
    for number in ["1007", "9982"] {
        library.write("lib/src/lib.rs", format!("pub const N: u32 = {number};"));
        let mut git = Command::new("sh");
        git.args([
            "-c",
            "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm c",
        ]);
        git.current_dir(library.path(""));
        Ran::of(git, "").expect(0, &[]);
        let _ = fs::remove_file(sandbox.path("Cargo.lock"));
        let mut bundle = sandbox.command(&["bundle", "p"]);
        bundle.env("CARGO_HOME", sandbox.path("home"));
        Ran::of(bundle, "").expect(0, &[number]);
    }
}

#[test]
fn each_name_means_what_it_did_before_the_crates_were_joined() {
    let library = "
        pub struct Wrap<T>(pub T); pub struct Fast;
        pub trait Special<S> { fn kind(&self) -> u8 { 1 } } impl Special<Fast> for Wrap<u8> {}
        pub trait General { fn kind(&self) -> u8 { 2 } } impl<T> General for &Wrap<T> {}
        #[allow(non_snake_case)] pub struct Point { X: u8 }
        macro_rules! make { ($v:ident) => {
            pub fn hygiene() -> u8 { let Point { $v } = Point { X: 1 }; let Point { X } = Point { X: 2 }; $v + X * 10 }
            pub fn spare_function_that_makes_expanding_worthwhile() {}
        } }
        make!(X);
        #[macro_export] macro_rules! run { () => { hook!() } }
        #[macro_export] macro_rules! hook { () => { 1 } }
        pub fn one() -> u8 { 1 }";
    let main = "
        use lib::{General, Special, Wrap};
        mod own { pub mod lib { pub fn one() -> u8 { 3 } } }
        mod user { use crate::own::*; pub fn one() -> u8 { lib::one() } }
        fn main() {
            macro_rules! hook { () => { 2 } }
            let kinds = [(&Wrap(1u8)).kind(), (&Wrap(1u16)).kind()];
            println!(\"{kinds:?} {} {} {} {}\", lib::hygiene(), lib::run!(), user::one(), lib::one());
        }";
    let sandbox = with_library("2021", library, main);
    bundle_like_cargo(&sandbox, "p", "", &[]);
    assert_eq!(sandbox.read("testdata/p/1.out"), "[1, 2] 21 2 3 1\n");
}
