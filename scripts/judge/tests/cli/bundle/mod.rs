//! Bundles behave as the Cargo build does, or are refused.

mod leetcode;
mod refusals;

use crate::sandbox::{Ran, Sandbox, repository};
use std::fs;
use std::process::Command;

const INPUT: &str = "3\n5 -2 5\n7\n";
const FORMS_INPUT: &str = "2 5 6\n7\n1 1\n2 8 9\n0.5 1.5\nx word\nab cd\n4\n";

/// Compiles `source` with bare `rustc` and no warnings, and runs it.
#[track_caller]
fn output_of(source: &str, flags: &[&str], input: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("main.rs", source);
    let mut rustc = Command::new("rustc");
    rustc.current_dir(sandbox.path("")).args(["main.rs", "-Dwarnings"]).args(flags);
    Ran::of(rustc, "").expect(0, &[]);
    Ran::of(Command::new(sandbox.path("main")), input).expect(0, &[]).stdout
}

/// Bundles `puzzle` with a case whose answer is what the Cargo build prints.
#[track_caller]
fn bundle_like_cargo(sandbox: &Sandbox, puzzle: &str, input: &str, flags: &[&str]) -> String {
    let answer = Ran::of(sandbox.command(&["run", puzzle]), input).expect(0, &[]).stdout;
    sandbox.case(&format!("{puzzle}/1"), input, answer);
    let bundle =
        sandbox.judge(&[&["bundle", puzzle], flags].concat()).expect(0, &["passed 1 case"]).stdout;
    assert!(!bundle.contains(sandbox.path("").to_str().unwrap()) && !bundle.contains(".cargo"));
    bundle
}

/// A puzzle `p` that depends on a crate `lib`.
fn with_library(edition: &str, library: &str, main: &str) -> Sandbox {
    let sandbox = Sandbox::with(main, "[dependencies]\nlib.path = '../lib'");
    sandbox.member("lib", edition, "");
    sandbox.write("lib/src/lib.rs", library);
    sandbox
}

fn corpus(dependencies: &str, programs: &[(&str, &str, usize)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for &(name, input, most_kb) in programs {
        let source = fs::read_to_string(repository(&format!(
            "scripts/judge/tests/programs/corpus/{name}.rs"
        )))
        .unwrap();
        sandbox.puzzle(name, &source, &format!("[dependencies]\n{dependencies}"));
        let size = bundle_like_cargo(&sandbox, name, input, &[]).len();
        assert!(size <= most_kb << 10, "{name} takes {size} bytes");
    }
    sandbox
}

#[test]
fn the_corpus_is_small_and_behaves_as_built_by_cargo() {
    let dependencies = format!(
        "common.path = {:?}\nitertools = '0.14'\nproconio = {{ version = '0.5', features = ['derive'] }}",
        repository("common")
    );
    let programs = [
        ("a_plus_b", "1 2\n", 12),
        ("everyday", INPUT, 30),
        ("dozen", INPUT, 36),
        ("adaptors", "", 90),
        ("consumers", "", 40),
        ("forms", FORMS_INPUT, 16),
    ];
    let sandbox = corpus(&dependencies, &programs);

    let readable = bundle_like_cargo(&sandbox, "everyday", INPUT, &["--for", "codeforces"]);
    for part in [
        "\n        fn join(&mut self, sep: &str) -> String\n",
        "// itertools 0.14.0, licence MIT",
        "Permission is hereby granted",
        "// Copyright 2019 statiolake",
    ] {
        assert!(readable.contains(part), "no {part:?}");
    }
    assert_eq!(
        bundle_like_cargo(&sandbox, "forms", FORMS_INPUT, &["--for", "atcoder"]),
        sandbox.read("forms/src/main.rs")
    );
    let fastout = bundle_like_cargo(&sandbox, "forms", FORMS_INPUT, &[]);
    assert!(
        fastout.contains("BufWriter")
            && fastout.contains("use proconio::{input, is_stdin_empty, read_value};")
    );

    let declared =
        "#[macro_use] extern crate proconio_derive as _; #[fastout] fn main() { print!(\"1\") }";
    sandbox.puzzle("declared", declared, "[dependencies]\nproconio-derive = '0.2'");
    bundle_like_cargo(&sandbox, "declared", "", &[]);

    sandbox.write("forms/src/main.rs", "#[proconio::derive_readable] struct A(u8); fn main() { proconio::input!(a: A); println!(\"{}\", a.0) }");
    sandbox
        .judge(&["bundle", "forms"])
        .expect(1, &["procedural macro `derive_readable` from proconio-derive"]);
}

#[test]
fn newer_versions_of_the_libraries_work_too() {
    let sandbox = corpus("itertools = '0.16'\nproconio = '0.6'", &[("dozen", INPUT, 48)]);
    assert!(
        sandbox.judge(&["bundle", "dozen", "--for", "atcoder"]).stdout.contains("mod itertools")
    );
}

#[test]
fn our_puzzles_are_small_and_free_of_warnings_in_both_editions() {
    let sandbox = Sandbox::like_ours();
    for (puzzle, flags, most_kb) in [("block_game", &[][..], 64), ("yut_nori", &["--compact"], 22)]
    {
        let args = [&["bundle", puzzle, "--for", "codeforces"], flags].concat();
        let bundle = sandbox.judge(&args).expect(0, &["of 64 KB", "https://"]).stdout;
        assert!(bundle.len() <= most_kb << 10, "{puzzle} takes {} bytes", bundle.len());
        assert!(bundle.starts_with(&sandbox.read(&format!("{puzzle}/src/main.rs"))));
        let [input, answer] =
            ["in", "out"].map(|end| sandbox.read(&format!("testdata/{puzzle}/sample-1.{end}")));
        for edition in ["--edition=2021", "--edition=2024"] {
            assert_eq!(output_of(&bundle, &[edition], &input), answer);
        }
    }
}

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

    for flags in [&[][..], &["--readable"]] {
        let bundle = bundle_like_cargo(&sandbox, "p", "", flags);
        assert!(!bundle.to_lowercase().contains("never"), "{bundle}");
        assert!(bundle.contains("number!(i8") && !bundle.contains("constants!"), "{bundle}");
    }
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
    let bundle = bundle_like_cargo(&sandbox, "p", "", &[]);
    assert!(!bundle.contains("never"), "{bundle}");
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
    let bundle = bundle_like_cargo(&with_library("2024", library, main), "p", "", &[]);
    assert!(bundle.contains("struct Small") && !bundle.contains("never_called"), "{bundle}");
}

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
    assert!(!bundle_like_cargo(&sandbox, "p", "", &[]).contains("never"));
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
