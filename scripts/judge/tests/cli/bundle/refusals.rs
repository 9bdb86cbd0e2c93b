//! What is not delivered, and why.

use super::{bundle_like_cargo, with_library};
use crate::sandbox::Sandbox;

#[test]
fn code_of_2024_does_not_quietly_become_code_of_2021() {
    let library = "pub fn twice(cell: &std::cell::RefCell<u8>) { cell.replace({ let k = 2; *cell.borrow() * k }); }";
    let sandbox = with_library("2024", library, "fn main() { lib::twice(&3.into()) }");
    sandbox.member("p", "2021", "[package.metadata.judge]\n[dependencies]\nlib.path = '../lib'");
    sandbox.judge(&["bundle", "p"]).expect(0, &["edition 2024"]);
    let main = sandbox.read("p/src/main.rs");
    sandbox.write("p/src/main.rs", "fn main() {}");
    sandbox.judge(&["bundle", "p"]).expect(0, &["edition 2021"]);
    sandbox.write("p/src/main.rs", main);
    sandbox.member(
        "p",
        "2021",
        "[package.metadata.judge]\nedition = '2021'\n[dependencies]\nlib.path = '../lib'",
    );
    sandbox
        .judge(&["bundle", "p"])
        .expect(1, &["means something else in edition 2021", "cell.borrow()"]);
    let helper = "trait Get { fn get(&self) -> std::cell::Ref<'_, u8>; }
        impl Get for std::cell::RefCell<u8> { fn get(&self) -> std::cell::Ref<'_, u8> { self.borrow() } }";
    sandbox.write("lib/src/lib.rs", library.replace("borrow", "get") + helper);
    sandbox.judge(&["bundle", "p"]).expect(1, &["means something else", "cell.get()"]);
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
    let main = "fn main() { lib::order(); lib::harmless(); }";
    sandbox.puzzle("p", main, "[dependencies]\nlib.path = '../lib'");
    sandbox.judge(&["bundle", "p"]).expect(
        1,
        &["lib 1.2.3 means something else in edition 2024", "drop order", "Loud(2).0 }\n"],
    );
    sandbox.puzzle(
        "p",
        "fn main() { lib::order(); }",
        "edition = '2021'\n[dependencies]\nlib.path = '../lib'",
    );
    bundle_like_cargo(&sandbox, "p", "", &[]);
}

#[test]
fn the_author_s_code_of_2021_is_refused_where_2024_would_change_it() {
    let sandbox = Sandbox::new();
    sandbox.member("p", "2021", "[package.metadata.judge]\nsite = 'library-checker'");
    for body in [
        "let mut first = BufWriter::new(stdout()); first.write(b\"1\")?; BufWriter::new(stdout()).write(b\"2\").map(drop)",
        "let cell = std::cell::RefCell::new(vec![BufWriter::new(stdout())]); if let Some(_) = cell.borrow().get(1) {} else { print!(\"{}\", cell.try_borrow_mut().is_ok()) }; Ok(())",
        "print!(\"{}\", { BufWriter::new(stdout()).write(b\"2\")? }); Ok(())",
    ] {
        sandbox.write(
            "p/src/main.rs",
            format!("use std::io::*;\nfn main() -> Result<()> {{ {body} }}"),
        );
        sandbox.judge(&["bundle", "p"]).expect(1, &["it means something else in edition 2024"]);
    }
}

#[test]
fn a_build_script_that_asks_for_the_system_is_refused_only_where_it_is_needed() {
    let library = "pub fn plain() {} pub fn tested() -> bool { deep::tested() }";
    let sandbox = with_library("2024", library, "fn main() { lib::plain() }");
    sandbox.member("lib", "2024", "[dependencies]\ndeep.path = '../deep'");
    sandbox.member("deep", "2024", "");
    sandbox.write("deep/src/lib.rs", "pub fn tested() -> bool { cfg!(probed) }");
    sandbox.write(
        "deep/build.rs",
        "fn main() { if cfg!(unix) { println!(\"cargo::rustc-cfg=probed\") } }",
    );
    bundle_like_cargo(&sandbox, "p", "", &[]);
    sandbox.write("p/src/main.rs", "fn main() { lib::tested(); }");
    sandbox
        .judge(&["bundle", "p"])
        .expect(1, &["lib 1.2.3 uses deep 1.2.3, which needs its build script"]);
}

#[test]
fn what_only_this_machine_has_is_refused() {
    let sandbox = Sandbox::with("fn main() { print!(env!(\"CARGO_MANIFEST_DIR\")) }", "");
    sandbox.judge(&["bundle", "p"]).expect(1, &["calls `env!`"]);
    sandbox.write("p/src/note.txt", "root");
    sandbox.write("p/src/day/note.txt", "day");
    sandbox.write("p/src/day/mod.rs", "pub const NOTE: &str = note!();");
    let main = "macro_rules! note { () => { include_str!(\"note.txt\") } } mod day; fn main() {}";
    sandbox.write("p/src/main.rs", main);
    sandbox.judge(&["bundle", "p"]).expect(1, &["calls `include_str!`"]);
    std::fs::remove_file(sandbox.path("p/src/note.txt")).unwrap();
    sandbox.judge(&["bundle", "p"]).expect(0, &["\"day\""]);
    sandbox.puzzle("p", "use std::os::unix::io::*; fn main() {}", "site = 'codeforces'");
    sandbox.judge(&["bundle", "p"]).expect(1, &["`std::os::unix`", "runs on Windows"]);
}

#[test]
fn a_change_of_meaning_that_no_lint_names_is_refused_and_similar_code_is_not() {
    let writer = "use std::io::Write; pub struct Out(u8); pub trait Open { fn open(letter: u8) -> Self; fn keep(&self) {} }
        impl Drop for Out { fn drop(&mut self) { std::io::stdout().write_all(&[self.0]).unwrap() } }
        impl Open for Out { fn open(letter: u8) -> Self { Out(letter) } }
        fn both<W: Open>() { let _first = W::open(b'a'); W::open(b'b').keep() }
        pub fn changed() { both::<Out>() } pub fn same() { Out::open(b'a'); }";
    let closure = "use std::rc::Rc;
        pub fn changed() { let one = Rc::new(()); let pair = (one.clone(), 1); drop(move || pair.1); print!(\"{}\", Rc::strong_count(&one)) }
        pub fn same() { let one = Rc::new(()); drop(move |pair: (u8,)| pair.0); print!(\"{}\", Rc::strong_count(&one)) }";
    let hidden = |items: &str| {
        format!(
            "struct Row({items}); impl Row {{ fn show(self) {{ #[cfg(windows)] for item in self.0.into_iter() {{ print!(\"{{}}\", size_of_val(&item)) }} }} }}
            pub fn changed() {{ Row([1].into()).show() }}
            pub fn same() {{ #[cfg(windows)] vec![1].into_iter().count(); }}"
        )
    };
    for (edition, library, cause) in [
        ("2021", writer, "drop order"),
        ("2018", closure, "a closure takes only the fields"),
        ("2021", &hidden("Box<[u8]>"), "`.into_iter()`"),
        ("2018", &hidden("[u8; 1]"), "`.into_iter()`"),
    ] {
        let sandbox = with_library(edition, library, "fn main() { lib::same() }");
        bundle_like_cargo(&sandbox, "p", "", &[]);
        sandbox.write("p/src/main.rs", "fn main() { lib::changed() }");
        sandbox.judge(&["bundle", "p"]).expect(1, &["means something else in edition 2024", cause]);
    }
}
