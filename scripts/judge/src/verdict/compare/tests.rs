use super::*;
use Compare::*;

const fn by(compare: Compare) -> Comparison {
    Comparison {
        compare,
        site_compare: Lines,
        letter_case: LetterCase::Counts,
        tolerance: None,
        allows_relative_error: true,
        literals: false,
    }
}

const fn leetcode(compare: Compare) -> Comparison {
    Comparison { literals: true, allows_relative_error: false, ..by(compare) }
}

impl Comparison {
    fn within(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    fn place(self, expected: &str, printed: &str) -> Option<(u64, u64)> {
        let difference = self.difference(expected.as_bytes(), printed.as_bytes()).unwrap();
        difference.map(|place| (place.expected, place.printed))
    }

    /// Each pair is the expected text, then the printed one.
    #[track_caller]
    fn expect(self, accepted: &[(&str, &str)], rejected: &[(&str, &str)]) {
        for (expected, printed) in accepted {
            assert_eq!(self.place(expected, printed), None, "{expected:?} and {printed:?}");
        }
        for (expected, printed) in rejected {
            assert_ne!(self.place(expected, printed), None, "{expected:?} and {printed:?}");
        }
    }

    fn hint(self, expected: &str, printed: &str) -> String {
        self.near_miss(|other| Ok(other.place(expected, printed).is_none())).unwrap().join("; ")
    }
}

#[test]
fn lines_ignore_only_trailing_space() {
    by(Lines).expect(
        &[("1", "1 "), ("1\n2  \n", "1 \r\n2\n\n\n"), ("\n", ""), ("1\n\n2", "1\n \n2")],
        &[
            ("1", ""),
            ("1 2", "1\n2"),
            ("1 2", "1  2"),
            ("1 2", "\n1 2"),
            ("1", " 1"),
            ("1", "1\n2\n"),
            ("1\n2", "1\n\n2"),
            ("1", "1.0"),
            ("[1, 2]", "[1,2]"),
        ],
    );
}

#[test]
fn tokens_ignore_spacing_and_exact_ignores_nothing() {
    by(Tokens).expect(&[("1 2", "\n 1\n2"), (" 1", "1")], &[("1 2", "12"), ("1 2", "1 2 3")]);
    by(Exact).expect(&[("1\n2\n", "1\n2\n")], &[("1\n", "1 \n"), ("1\n", "1"), ("", "\n")]);
}

#[test]
fn letter_case_is_ignored_everywhere_or_in_yes_and_no() {
    Comparison { letter_case: LetterCase::IgnoredInYesAndNo, ..by(Tokens) }
        .expect(&[("YES 1 no", "Yes 1 NO")], &[("YES", "no"), ("Alice", "ALICE")]);
    for compare in [Lines, Unordered] {
        Comparison { letter_case: LetterCase::Ignored, ..by(compare) }
            .expect(&[("Alice\nbob Ünal", "aLICE\nBob üNAL")], &[("Alice", "Alicia")]);
    }
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_not_for_two_integers() {
    by(Lines).within(1e-6).expect(
        &[
            ("2.0", "2"),
            ("2", "2.0000001"),
            ("0", "-0"),
            ("x 0.5", "x 0.500001"),
            ("1e6", "1000000.9"),
            ("(0.5,2.0)", "(0.5000001,2)"),
        ],
        &[
            ("0.5", "0.500002"),
            ("0.5", "nan"),
            ("0.5", "inf"),
            ("x 0.5", "y 0.5"),
            ("0.5 0.5", "0.5\n0.5"),
            ("500000000", "500000400"),
            ("1000000000000000000", "1000000000000000001"),
            ("007", "7"),
        ],
    );
}

#[test]
fn literals_are_compared_as_values() {
    leetcode(Lines).expect(
        &[("[ [1, 2],\n  [3 ] ]", "[[1,2],[3]]"), ("[0.5, 2.0, 3]", "[0.50000,2.00000,3.00000]")],
        &[
            ("[1 2]", "[12]"),
            (r#"["a\", b"]"#, r#"["a\",b"]"#),
            (r#""x,1.0,y""#, r#""x,1.00,y""#),
            ("[1,2]", "[2,1]"),
            ("0.5", "0.50001"),
        ],
    );
    leetcode(Lines).within(1e-5).expect(&[("9261.00000", "9261.00001")], &[("9261.0", "9261.01")]);
}

#[test]
fn unordered_frees_the_outer_list_and_deep_frees_all() {
    let (outer, inner) = (("[[1,2],[3]]", "[[3], [1,2]]"), ("[[1,2],[3]]", "[[3],[2,1]]"));
    let never = [
        ("[1,1,2]", "[1,2,2]"),
        ("[1,2]", "[1,2,2]"),
        ("[1,2]", "[2]"),
        ("[1,2]", "[2,1"),
        ("[1,2]", "[2 1]"),
        ("[1,2]", "[2,1] 3"),
        ("[[1,2],[3]]", "[[1],[2,3]]"),
        ("[[]]", "[]"),
        ("[]", ""),
        (r#"["a,b","c"]"#, r#"["b,a","c"]"#),
    ];
    for site in [by, leetcode] {
        site(Unordered).expect(&[outer, (r#"["]", "a b"]"#, r#"["a b","]"]"#)], &[inner]);
        site(Unordered).expect(&[], &never);
        site(UnorderedDeep).expect(&[outer, inner], &never);
    }
    leetcode(Unordered).expect(
        &[("2, nums = [1,2]", "2, nums = [2,1]"), ("[2.0,10]", "[10.00000,2.00000]"), ("7", "7")],
        &[("2, nums = [1,2]", "3, nums = [2,1]"), ("7", "8")],
    );
}

#[test]
fn without_a_list_the_items_are_the_lines() {
    let (lines, words) = (("1 2\n3\n", "3 \n1 2"), ("1 2\n3\n", "3\n2 1\n"));
    let never = [("1 2\n3\n", "1\n2 3\n"), ("a\na\nb\n", "a\nb\nb\n"), ("[1,2]\n[3]", "[3]")];
    by(Unordered).expect(&[lines, ("[1,2]\n[3]", "[3]\n[1,2]")], &[words]);
    by(Unordered).expect(&[], &never);
    by(UnorderedDeep).expect(&[lines, words], &never);
    Comparison { site_compare: Tokens, ..by(Unordered) }.expect(&[lines, never[0]], &[words]);
}

#[test]
fn unordered_items_are_paired_under_a_tolerance() {
    leetcode(Unordered).within(1e-5).expect(
        &[
            ("[9.0,10.0]", "[9.999999,9.000001]"),
            // Rounding changes which row sorts first.
            ("[[1.0,5],[1.0,7]]", "[[1.000001,5],[0.999999,7]]"),
            // The first printed row suits both, and the second only the first.
            ("[[0,0.0],[0.000001,0.000015]]", "[[0,0.000008],[0.000001,0.0]]"),
        ],
        &[("[0.5,0.5]", "[0.5,0.6]"), ("[1000000,1]", "[1,1000001]")],
    );
}

#[test]
fn a_difference_is_placed_in_both_texts() {
    assert_eq!(by(Lines).place("1\n501\n", "1  \n50 1\n"), Some((4, 6)));
    assert_eq!(by(Lines).place("1\n", "1\n2\n"), Some((2, 2)));
    assert_eq!(by(Lines).place("1 2", "1\n2"), Some((1, 1)));
    assert_eq!(by(Unordered).place("a\nb\nc\n", "c\nx\na\n"), Some((2, 2)));
    assert_eq!(leetcode(Unordered).place("[1,2,3]", "[3,0,1]"), Some((3, 3)));
}

#[test]
fn long_texts_words_and_nests_are_compared_to_their_end() {
    let numbers: String = (0..40_000).map(|number| format!("{number}\n")).collect();
    let word = "a".repeat(1 << 16);
    let nest = "[".repeat(20_000) + &"]".repeat(20_000);
    by(Tokens).expect(
        &[
            (&numbers, &numbers.replace("99\n", "99  ")),
            (&word.repeat(3), &format!(" {}", word.repeat(3))),
        ],
        &[(&word.repeat(2), &format!("{word} {word}")), (&numbers, &format!("{numbers}0"))],
    );
    let at = numbers.find("39000").unwrap() as u64 + 4;
    assert_eq!(by(Lines).place(&numbers, &numbers.replace("39000", "39001")), Some((at, at)));
    leetcode(UnorderedDeep).expect(&[(&nest, &nest)], &[(&nest, &nest.replace("[]", "[1]"))]);
}

#[test]
fn a_near_miss_names_the_fewest_settings() {
    for (comparison, expected, printed, hint) in [
        (by(Exact), "1\n", "1 \n", r#"compare = "lines""#),
        (by(Lines), "1 2", "1\n2", r#"compare = "tokens""#),
        (by(Tokens), "1\n2", "2\n1", r#"compare = "unordered""#),
        (leetcode(Lines), "[[1,2],[3]]", "[[3],[2,1]]", r#"compare = "unordered-deep""#),
        (by(Lines), "YES", "Yes", "ignore-case = true"),
        (by(Lines), "1.41421356237", "1.4142135623730951", "tolerance = 1e-6"),
        (by(Lines).within(1e-6), "0.3333", "0.333333", "tolerance = 1e-4"),
        (
            by(Lines),
            "YES 0.5",
            "yes\n0.50",
            r#"compare = "tokens"; ignore-case = true; tolerance = 1e-6"#,
        ),
        (by(Lines), "500000000", "500000001", ""),
        (by(Lines), "0.5", "0.6", ""),
    ] {
        assert_eq!(comparison.hint(expected, printed), hint, "{expected:?} and {printed:?}");
    }
}
