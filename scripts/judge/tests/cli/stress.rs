//! `stress` and `explain`.

use crate::sandbox::{ACTOR, Sandbox};

/// Mistakes that people make, each as a change to one of our solutions.
const MISTAKES: [(&str, &str, &str); 7] = [
    // Collisions are judged by the number on a square.
    ("yut_nori", "!pieces.contains(&to)", "pieces.iter().all(|&at| POINTS[at] != POINTS[to])"),
    // A move that passes a blue square takes the short cut.
    ("yut_nori", "10 if is_first", "10"),
    // The top row is skipped.
    (
        "block_game",
        "r.checked_sub(stem_height)",
        "r.checked_sub(stem_height).filter(|&top| top > 0)",
    ),
    // A block wants open sky above its own cells.
    ("block_game", "is_stem | (sky[c] != 0)", "sky[c] != 0"),
    // A removal frees no other block.
    ("block_game", "Columns::from(vanishes);", "0;"),
    // It reads past the edge.
    (
        "block_game",
        "row.get(c.wrapping_add_signed(offset)) == Some(&row[c])",
        "row[c.wrapping_add_signed(offset)] == row[c]",
    ),
    // A new cell is counted.
    (
        "game_of_life",
        "row[c] = i32::from((neighbours | cell) == 3);",
        "row[c] = i32::from((neighbours | cell) == 3); next_columns[c] += row[c] - cell;",
    ),
];

#[test]
fn our_puzzles_pass_are_explained_and_fail_with_a_planted_mistake() {
    let sandbox = Sandbox::like_ours();
    for (puzzle, drawn) in
        [("yut_nori", "190"), ("block_game", "vanish"), ("game_of_life", "after")]
    {
        sandbox
            .judge(&["stress", puzzle, "--cases", "200", "--seed", "1"])
            .expect(0, &["200 cases passed"]);
        assert!(
            !sandbox
                .judge(&["explain", puzzle, "sample-1"])
                .expect(0, &[drawn])
                .stdout
                .contains('\x1b')
        );
    }
    sandbox.judge(&["explain", "yut_nori", "sample-9"]).expect(2, &["did you mean `sample-1`?"]);
    for (puzzle, right, wrong) in MISTAKES {
        let file = format!("{puzzle}/src/main.rs");
        let source = sandbox.read(&file);
        assert!(source.contains(right), "{right}");
        sandbox.write(&file, source.replace(right, wrong));
        let found =
            sandbox.judge(&["stress", puzzle, "--seed", "1"]).expect(1, &["saved as"]).stdout;
        for label in ["rerun: judge ", "replay: judge "] {
            let command = found.split_once(label).unwrap().1.lines().next().unwrap();
            sandbox.judge(&command.split(' ').collect::<Vec<_>>()).expect(1, &["stress-"]);
        }
        sandbox.write(&file, source);
    }
    // The saved answers are the brute force's.
    sandbox.judge(&["check"]).expect(0, &["stress-1"]);
}

fn scripted(generator: &str, brute: &str, settings: &str) -> Sandbox {
    Sandbox::with(
        ACTOR,
        &format!(
            "generator = ['sh', '-c', {generator:?}]\nbrute = ['sh', '-c', {brute:?}]\n{settings}"
        ),
    )
}

#[test]
fn the_smallest_failing_input_is_saved_once() {
    // The seed is `$0` and the size `$1`. One input in seven is wrong, from size 5 on.
    let sandbox = scripted(
        "[ $(($0 % 7)) = 0 -a $1 -ge 5 ] && echo say $(seq $1) || echo say ok",
        "echo ok",
        "",
    );
    sandbox
        .judge(&["stress", "p", "--seed", "7", "--cases", "8"])
        .expect(1, &["WA at seed 14, size 100", "--size 5 --cases 1"]);
    sandbox.judge(&["stress", "p", "--seed", "1"]).expect(1, &["saved as testdata/p/stress-1.in"]);
    assert_eq!(
        sandbox.read("testdata/p/stress-1.in") + &sandbox.read("testdata/p/stress-1.out"),
        "say 1 2 3 4 5\nok\n"
    );
}

#[test]
fn stress_judges_as_check_does() {
    let stress = |sandbox: Sandbox| sandbox.judge(&["stress", "p", "--cases", "5"]);
    stress(scripted("echo say 0.5001", "echo 0.5", "tolerance = 1e-3"))
        .expect(0, &["5 cases passed"]);
    stress(scripted(r"printf 'say 6\r\n'", "wc -c | tr -d ' '", "")).expect(0, &["5 cases passed"]);
    stress(scripted("echo say 1", "echo 2", "checker = ['true']")).expect(0, &["5 cases passed"]);
    stress(scripted(
        "[ $1 = 100 ] && echo sleep 9999 || echo say ok $(seq 9)",
        "echo ok $(seq 9)",
        "time-limit-ms = 100",
    ))
    .expect(1, &["TLE"]);
}

#[test]
fn a_helper_that_fails_is_named() {
    scripted("exit 3", "cat", "")
        .judge(&["stress", "p", "--seed", "4"])
        .expect(2, &["seed 4, size 1", "the generator failed"]);
    scripted("echo say 1", "echo lost >&2; exit 1", "")
        .judge(&["stress", "p"])
        .expect(2, &["the brute force failed", "lost"]);
}

#[test]
fn stubs_are_offered_and_compile() {
    let sandbox = Sandbox::with(ACTOR, "# mine");
    sandbox.judge(&["stress", "p"]).expect(2, &["`judge stress p --stubs`"]);
    sandbox
        .judge(&["stress", "p", "--stubs"])
        .expect(0, &["p/examples/p_generator.rs", "p/examples/p_brute.rs"]);
    assert!(sandbox.read("p/Cargo.toml").contains("# mine"));
    sandbox.judge(&["stress", "p"]).expect(2, &["the brute force failed", "the answer to \"1\\n"]);
}
