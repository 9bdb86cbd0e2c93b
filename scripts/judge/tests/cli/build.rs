//! A verdict depends on the content of the sources and the settings, and on nothing else.

use crate::sandbox::{Ran, Running, Sandbox, eventually};
use std::fs;

const USES_LIB: &str = "[dependencies]\nlib.path = '../lib'";

fn printing(expression: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {expression}) }}")
}

#[track_caller]
fn assert_prints(sandbox: &Sandbox, args: &[&str], printed: &str) {
    assert_eq!(sandbox.judge(args).expect(0, &[]).stdout.trim_end(), printed);
}

#[test]
fn an_older_file_moved_into_place_is_the_one_judged() {
    let sandbox = Sandbox::with(&printing("lib::N"), USES_LIB);
    sandbox.write(".cargo/config.toml", "build.dep-info-basedir = '.'");
    sandbox.member("lib", "2024", "");
    sandbox.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    sandbox.write("old main.rs", printing("lib::N + lib::added()"));
    sandbox.write("old lib.rs", "pub const N: u8 = 2; pub fn added() -> u8 { 10 }");
    assert_prints(&sandbox, &["run", "p"], "1");

    fs::rename(sandbox.path("old lib.rs"), sandbox.path("lib/src/lib.rs")).unwrap();
    sandbox.puzzle("q", &printing("lib::N"), USES_LIB);
    assert_prints(&sandbox, &["run", "q"], "2");
    fs::rename(sandbox.path("old main.rs"), sandbox.path("p/src/main.rs")).unwrap();
    assert_prints(&sandbox, &["run", "p"], "12");
}

#[cfg(unix)]
#[test]
fn a_link_that_is_pointed_elsewhere_is_followed() {
    let sandbox = Sandbox::with(&format!("mod n; {}", printing("n::N")), "");
    sandbox.write("1.rs", "pub const N: u8 = 1;");
    sandbox.write("2.rs", "pub const N: u8 = 2;");
    for number in ["1", "2"] {
        let (file, link) = (sandbox.path(&format!("{number}.rs")), sandbox.path("p/src/n.rs"));
        let _ = fs::remove_file(&link);
        std::os::unix::fs::symlink(file, link).unwrap();
        assert_prints(&sandbox, &["run", "p"], number);
    }
}

#[test]
fn one_puzzle_s_features_do_not_reach_another() {
    let sandbox = Sandbox::with(&printing("lib::ON"), USES_LIB);
    sandbox.puzzle("q", &printing("lib::ON"), &format!("{USES_LIB}\nlib.features = ['extra']"));
    sandbox.member("lib", "2024", "[features]\nextra = []");
    sandbox.write("lib/src/lib.rs", "pub const ON: bool = cfg!(feature = \"extra\");");
    sandbox.case("p/1", "", "false");
    sandbox.case("q/1", "", "true");
    sandbox.judge(&["check"]).expect(0, &["2 AC"]);
}

#[test]
fn a_solution_is_built_as_on_its_site_unless_for_debugging() {
    let facts = "[cfg!(ONLINE_JUDGE), lib::ON, cfg!(feature = \"local\"), cfg!(debug_assertions)]";
    let sandbox = Sandbox::with(
        &format!("fn main() {{ println!(\"{{:?}}\", {facts}) }}"),
        &format!("site = 'codeforces'\n{USES_LIB}\n[features]\ndefault = ['local']\nlocal = []"),
    );
    sandbox.member("lib", "2024", "");
    sandbox.write("lib/src/lib.rs", "pub const ON: bool = cfg!(ONLINE_JUDGE);");
    sandbox.case("p/1", "", "[true, true, false, false]");
    assert!(!sandbox.judge(&["check"]).expect(0, &[]).stderr.contains("warning"));
    sandbox.judge(&["bundle", "p"]).expect(0, &["passed 1 case"]);
    sandbox.judge(&["check", "--debug"]).expect(1, &["[false,␣false,␣true,␣true]"]);
}

#[test]
fn the_profile_the_flags_the_build_script_and_the_environment_count() {
    let sandbox = Sandbox::with(
        r#"fn main() { println!("{} {} {} {:?}", cfg!(debug_assertions), cfg!(flagged),
            include!(concat!(env!("OUT_DIR"), "/n.rs")), option_env!("SIZE")) }"#,
        "",
    );
    sandbox.write(
        "p/build.rs",
        r#"fn main() { std::fs::copy("n.txt", std::env::var("OUT_DIR").unwrap() + "/n.rs").unwrap(); }"#,
    );
    sandbox.write("p/n.txt", "1");
    sandbox.write("older.txt", "2");
    let profile = "[profile.release]\ndebug-assertions = true\nlto = true\npanic = 'abort'";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + profile);
    let run = |variable: &str, value: &str| {
        let mut command = sandbox.command(&["run", "p"]);
        command.env(variable, value);
        Ran::of(command, "").expect(0, &[]).stdout
    };
    assert_eq!(run("SIZE", "a"), "true false 1 Some(\"a\")\n");
    assert_eq!(run("SIZE", "b"), "true false 1 Some(\"b\")\n");
    fs::rename(sandbox.path("older.txt"), sandbox.path("p/n.txt")).unwrap();
    assert_eq!(run("RUSTFLAGS", "--cfg flagged"), "true true 2 None\n");
}

#[test]
fn a_puzzle_that_cannot_be_built_or_read_stops_no_other() {
    let sandbox = Sandbox::new();
    for name in ["a_library", "broken", "fine", "gated", "scripted", "unset"] {
        let rest = match name {
            "gated" => {
                "[features]\nf = []\n[[bin]]\nname = 'fine'\npath = 'src/main.rs'\nrequired-features = ['f']"
            }
            "unset" => "time-limit = 5",
            _ => "",
        };
        sandbox.puzzle(name, &printing("cfg!(feature = \"f\")"), rest);
        sandbox.case(&format!("{name}/1"), "", "false");
    }
    sandbox.write("a_library/src/lib.rs", "fn f() { absent }");
    sandbox.write("broken/src/main.rs", "fn main() { missing }");
    sandbox.write("scripted/build.rs", "fn main() { panic!(\"no luck\") }");
    let parts = ["`absent`", "`missing`", "no luck", "unknown field `time-limit`", "2 AC, 3 CE"];
    sandbox.judge(&["check"]).expect(2, &parts);
}

#[test]
fn helpers_of_one_name_stay_apart_and_a_running_command_keeps_its_programs() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        let source = printing(&format!("{name:?}"));
        sandbox.puzzle(name, &source, "generator = ['sh', 'wait.sh']\nbrute = 'brute'");
        sandbox.write(&format!("{name}/examples/brute.rs"), source);
    }
    sandbox.write("a/wait.sh", "touch started; until [ -e go ]; do sleep 0.05; done; echo 1");
    sandbox.write("b/wait.sh", "echo 1");
    let waiting = Running::start(sandbox.command(&["stress", "a", "--cases", "2"]));
    eventually("the generator starts", || sandbox.path("a/started").exists());
    sandbox.judge(&["stress", "b", "--cases", "2"]).expect(0, &[]);
    for edit in 0..4 {
        sandbox.write("a/src/main.rs", printing(&edit.to_string()));
        assert_prints(&sandbox, &["run", "a"], &edit.to_string());
    }
    sandbox.write("a/go", "");
    waiting.await_line("2 cases passed");
}

#[test]
fn warnings_show_once_old_builds_go_and_the_user_s_build_stays() {
    let sandbox = Sandbox::with("", "");
    for edit in 0..5 {
        sandbox.write("p/src/main.rs", format!("fn main() {{\n let unused = {edit}; }}"));
        sandbox.judge(&["run", "p"]).expect(0, &["p/src/main.rs:2: unused variable: `unused`"]);
    }
    assert!(!sandbox.judge(&["run", "p"]).stderr.contains("warning"));
    let entries = |dir: &std::path::Path| {
        fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
    };
    let builds = entries(&sandbox.path("elsewhere/judge/builds"));
    assert_eq!(entries(&builds[0].join("versions")).len(), 3);
    assert!(!sandbox.path("elsewhere/release").exists());
}

#[test]
fn a_quick_build_causes_no_time_limit() {
    // Only the quick build lies in a folder that has incremental state of the same name.
    let source = r#"fn main() {
        let build = std::env::current_exe().unwrap().ancestors().nth(3).unwrap().to_owned();
        let state = build.join("../../incremental").join(build.file_name().unwrap());
        while state.exists() {}
        println!("exact");
    }"#;
    let sandbox = Sandbox::with(source, "");
    sandbox.case("p/1", "", "exact");
    sandbox.judge(&["check"]).expect(0, &["1 AC"]);
    assert_eq!(fs::read_dir(sandbox.path("elsewhere/judge/builds")).unwrap().count(), 2);
}

#[test]
fn an_optional_dependency_is_built_only_if_the_code_names_it() {
    let optional = "[dependencies]\nlib = { path = '../lib', optional = true }\n\
        broken = { path = '../broken', optional = true }\n[features]\ndefault = ['lib', 'broken']";
    let sandbox = Sandbox::with("mod inner; fn main() { inner::show() }", optional);
    sandbox.write("p/src/inner.rs", "pub fn show() { println!(\"{}\", lib::N) }");
    sandbox.puzzle("q", &printing("1"), optional);
    for (name, source) in [("lib", "pub const N: u8 = 1;"), ("broken", "fn")] {
        sandbox.member(name, "2024", "");
        sandbox.write(&format!("{name}/src/lib.rs"), source);
    }
    sandbox.case("p/1", "", "1");
    sandbox.case("q/1", "", "1");
    sandbox.judge(&["check"]).expect(0, &["2 AC"]);
    sandbox.judge(&["bundle", "p"]).expect(0, &["passed 1 case"]);
}
