//! Whole programs on proconio, itertools and `common` stay small.

use super::{bundle_like_cargo, output_of};
use crate::sandbox::{Sandbox, repository};
use std::fs;

const INPUT: &str = "3\n5 -2 5\n7\n";
const FORMS_INPUT: &str = "2 5 6\n7\n1 1\n2 8 9\n0.5 1.5\nx word\nab cd\n4\n";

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
