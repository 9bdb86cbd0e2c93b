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
        let bundle =
            bundle_like_cargo(&with_library("2021", library, main), "p", "", &["--readable"]);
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

/// The program and its library both depend on a crate `io`.
fn with_two_libraries(io: &str, library: &str, main: &str) -> Sandbox {
    let sandbox = Sandbox::with(main, "[dependencies]\nlib.path = '../lib'\nio.path = '../io'");
    sandbox.member("lib", "2021", "[dependencies]\nio.path = '../io'");
    sandbox.write("lib/src/lib.rs", library);
    sandbox.member("io", "2021", "");
    sandbox.write("io/src/lib.rs", io);
    sandbox
}

#[test]
fn a_crate_s_name_means_the_crate_only_where_nothing_hides_it() {
    let io = "pub fn empty() -> u8 { 1 } pub fn io() {}
        mod deep { pub mod io { pub fn empty() -> u16 { 2 } } } pub mod prelude { pub use crate::deep::*; }
        pub mod closed { mod io {} pub fn open() {} }";
    let sizes = include_str!("../../programs/library/namesakes.rs");
    let main = format!("{sizes} fn main() {{ print!(\"{{:?}} {{:?}}\", sizes(), lib::sizes()) }}");
    let library = format!(
        "{sizes} macro_rules! module {{ ($name:ident) => {{ mod $name {{ pub fn empty() -> u32 {{ 4 }} }} }} }}
        pub mod made {{ module!(io); pub fn size() -> usize {{ size_of_val(&io::empty()) }} }}"
    );
    let sandbox = with_two_libraries(io, &library, &main);
    bundle_like_cargo(&sandbox, "p", "", &[]);
    let expected = "[1, 2, 0, 1, 2, 2, 1, 2, 2, 1, 2]";
    assert_eq!(sandbox.read("testdata/p/1.out"), format!("{expected} {expected}"));

    let main = "use ::io::prelude::*; mod m { use super::*; pub fn two() -> u16 { io::empty() } }
        fn main() { print!(\"{} {} {} {}\", io::empty(), m::two(), ::io::empty(), lib::made::size()) }";
    sandbox.write("p/src/main.rs", main);
    bundle_like_cargo(&sandbox, "p", "", &["--readable"]);
    assert_eq!(sandbox.read("testdata/p/1.out"), "2 2 1 4");
}

#[test]
fn a_macro_s_bare_name_means_what_its_caller_has_in_scope() {
    let io = "#[macro_export] macro_rules! digit { () => { 1 } }
        #[macro_export] macro_rules! tens { () => { digit!() * 10 } }
        #[macro_export] macro_rules! two { () => { 2 } } pub mod other { pub use crate::two as digit; }";
    let library = "#[macro_use] extern crate io;
        pub fn plain() -> u8 { digit!() } pub fn helped() -> u8 { tens!() }
        pub mod imported { use io::other::digit; pub fn get() -> u8 { digit!() } }
        pub fn local() -> u8 { use io::other::digit; digit!() }
        mod own { macro_rules! three { () => { 3 } } pub(crate) use three; }
        pub fn three() -> u8 { use own::three; three!() }
        pub fn text() -> String { use std::{fmt::Write, ptr::write}; let mut text = String::new();
            unsafe { write(&mut 0, 0) }; write!(text, stringify!(text)).unwrap(); text }
        #[macro_export] macro_rules! two { () => { ::lib::plain() + 6 } }";
    let sandbox = with_two_libraries(io, library, "");
    for (main, expected) in [
        ("fn main() { print!(\"{:?}\", [lib::plain(), lib::helped(), lib::imported::get(), lib::local()]) }", "[1, 10, 2, 2]"),
        ("use io::{other::digit, tens}; fn main() { print!(\"{}\", tens!()) }", "20"),
        ("#[macro_use] extern crate io; #[macro_use] extern crate lib; mod m { pub fn f() -> u8 { tens!() + two!() } }
            fn main() { print!(\"{}\", m::f()) }", "17"),
        ("macro_rules! three { () => {} } macro_rules! write { () => {} } macro_rules! stringify { ($word:tt) => { \"own\" } }
            fn main() { print!(\"{} {}\", lib::three(), lib::text()) }", "3 text"),
    ] {
        sandbox.write("p/src/main.rs", main);
        bundle_like_cargo(&sandbox, "p", "", &[]);
        assert_eq!(sandbox.read("testdata/p/1.out"), expected);
    }
    let main = "macro_rules! digit { () => { 5 } } fn main() { lib::helped(); io::tens!(); }";
    sandbox.write("p/src/main.rs", main);
    sandbox.judge(&["bundle", "p"]).expect(1, &["lib 1.2.3 calls `digit!` in a way"]);
}

#[test]
fn a_crate_is_hidden_through_several_imports_and_macros_but_never_by_a_function() {
    let library = "mod a { pub mod b { pub mod io { pub fn one() -> u8 { 2 } } } }
        macro_rules! inner { () => { io::one() } }
        macro_rules! outer { () => {{ use a::b::io; inner!() }} }
        macro_rules! call { ($module:ident :: $name:ident) => { $module::$name() }; ($other:expr) => { 9 } }
        mod function { use std::{io::stdin as io, mem::swap}; pub fn one() -> u8 { io::one() } }
        fn chained() -> u8 { use a::b; use b::io; io::one() }
        fn by_macro() -> u8 { outer!() }
        pub fn all() -> [u8; 4] { [chained(), by_macro(), call!(io::one), function::one()] }";
    let main = "fn main() { print!(\"{:?}\", lib::all()) }";
    let sandbox = with_two_libraries("pub fn one() -> u8 { 1 }", library, main);
    bundle_like_cargo(&sandbox, "p", "", &[]);
    assert_eq!(sandbox.read("testdata/p/1.out"), "[2, 2, 1, 1]");
}

#[test]
fn macro_use_holds_under_its_cfg_for_passed_on_macros_and_in_an_old_edition() {
    let io = "#[macro_export] macro_rules! least { ($a:expr) => { $a }; ($a:expr, $($b:expr),+) => { $a.min(least!($($b),+)) } }
        #[macro_export] macro_rules! dbg { ($e:expr) => {{ print!(\"io \"); $e }} }";
    let user = "pub fn traced() -> u8 { dbg!(1) }";
    let sometimes = format!("#[cfg(debug_assertions)] #[macro_use] extern crate io; {user}");
    let main = format!("{sometimes} fn main() {{ print!(\"{{}}\", traced() + lib::traced()) }}");
    let sandbox = with_two_libraries(io, &sometimes, &main);
    let bundle = bundle_like_cargo(&sandbox, "p", "", &[]);
    assert_eq!(sandbox.read("testdata/p/1.out"), "2");
    assert_eq!(output_of(&bundle, &["--edition=2024"], ""), "io io 2");

    sandbox.member("lib", "2018", "[dependencies]\nio.path = '../io'");
    let library =
        "#[macro_use] extern crate io; pub use io::*; pub fn one() -> u8 { least!(3_u8, 1_u8, 2) }";
    sandbox.write("lib/src/lib.rs", library);
    let main = "#[macro_use] extern crate lib; fn main() { print!(\"{}\", least!(lib::one(), 4)) }";
    sandbox.write("p/src/main.rs", main);
    bundle_like_cargo(&sandbox, "p", "", &[]);
}
