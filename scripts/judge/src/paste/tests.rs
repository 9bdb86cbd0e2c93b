use super::*;

const LEETCODE: Option<Notation> = Some(Notation::LeetCode(Some(2)));

/// Each example as `input => answer`, with `/` for a line break.
#[track_caller]
fn check(text: &str, notation: Option<Notation>, expected: &[&str]) {
    let page = split(text, notation).unwrap().unwrap();
    let show = |example: &Example| {
        let answer = example.answer.as_deref().unwrap_or("?");
        format!("{} => {answer}", example.input).replace('\n', "/")
    };
    assert_eq!(page.examples.iter().map(show).collect::<Vec<_>>(), expected, "{text}");
}

#[track_caller]
fn check_plain(text: &str, expected: &[&str]) {
    check(text, Some(Notation::Plain), expected);
    check(text, None, expected);
}

#[test]
fn baekjoon() {
    check_plain(
        "문제\n합을 구한다.\n입력\n수가 주어진다.\n출력\n합을 출력한다.\n\
         예제 입력 1 복사\n2\n\n 1 2\n예제 출력 1 복사\n  *\n\n3\n둘을 더하면 3이다.\n\n\
         예제 입력 2 \n예제 출력 2 \n없음\n없음\n출처\nOlympiad",
        &["2// 1 2 =>   *//3", " => 없음/없음"],
    );
}

#[test]
fn atcoder_in_both_languages() {
    check_plain(
        "入力\nN\n出力\n答え\n入力例 1Copy\nCopy\n3\n出力例 1Copy\nCopy\nYes\n1 2\n3 個あります。\n4\n\
         Score : 100 points\nInput\nN\nOutput\nPrint the answer.\n\
         Sample Input 1 \nCopy\n3\nSample Output 1 \nCopy\nYes\n1 2\nFor \n3 of them.\n\n\
         Sample Input 2\n4\nSample Output 2\nNo\nN=4 is even\n\
         Sample Input 3\n0\nSample Output 3\nThe answer may be empty.\n",
        &["3 => Yes/1 2", "4 => No", "0 => "],
    );
}

#[test]
fn codeforces_with_and_without_buttons() {
    for (input, output) in
        [("InputCopy", "OutputCopy"), ("input\nCopy", "output\nCopy"), ("Input", "Output")]
    {
        for end in ["Note\nIn the first test, 1 is 1.\n7", "Codeforces (c) Copyright 2010", ""] {
            let text = format!(
                "input\nstandard input\noutput\nstandard output\nInput\nOne line.\nOutput\nOne word.\n\
                 Examples\n{input}\nwe are here.\n{output}\n1\nthis is data.\n{input}\n2\n{output}\nNO\n{end}"
            );
            check_plain(&text, &["we are here. => 1/this is data.", "2 => NO"]);
        }
    }
    check_plain("Input\n1 2\nOutput\n3", &["1 2 => 3"]);
    check_plain(
        "Пример\nВходные данныеСкопировать\n1\nВыходные данныеСкопировать\n2\nПримечание\n3",
        &["1 => 2"],
    );
}

#[test]
fn half_an_example_is_counted_or_has_no_answer() {
    let text = "1\nSample Output 1\n2\nSample Input 2\n3\nSample Output 2\n";
    check_plain(text, &["3 => ?"]);
    assert_eq!(split(text, None).unwrap().unwrap().left_out, 1);
}

#[test]
fn data_that_looks_like_prose_or_labels_is_kept() {
    check_plain("InputCopy\na = 1\nOutputCopy\n[1]\n[2]", &["a = 1 => [1]/[2]"]);
    check_plain(
        "Sample Input 1\ninput\nNote\nSample Output 1\noutput\nnote\n\
         Sample Input 2\n2\nSample Output 2\nCase 1: 4\nCase 2: there is no way.\n",
        &["input/Note => output/note", "2 => Case 1: 4/Case 2: there is no way."],
    );
    check_plain(
        "### Sample Input 1\n\n```\n1\n```\nWords.\n### Sample Output 1\n```text\n2\nit is so.\n```\n3",
        &["1 => 2/it is so."],
    );
}

#[test]
fn leetcode_statements() {
    for text in [
        "Sum.\nExample 1:\n\nInput: xs = [4,1], k = 2\nOutput: 5\nExplanation: Output 6 is wrong.\n\
         Example 2:\nInput:\u{a0}xs = [], k = 0\u{200b}\nOutput: 0\nSince it is empty.\nConstraints:\n1 <= k",
        "示例 1：\n输入：xs = [4,1]， k = 2\n输出：5\n解释：则输出 6\n示例 2：\n输入： xs = [], k = 0\n输出： 0。\n提示：",
        "Example 1: Input: xs = [4,1], k = 2 Output: 5 Explanation: so. Example 2: Input xs = [], k = 0 Output 0",
        "Input\n\nxs = [4,1], k = 2\n\nOutput\n\n5\n\n**Input:** `xs = [], k = 0`\n**Output:** `0`",
    ] {
        for notation in [LEETCODE, None] {
            check(text, notation, &["xs = [4,1], k = 2 => 5", "xs = [], k = 0 => 0"]);
        }
    }
    check(
        "Input: s = \"a\\\" Output: 1\", t = \"]\"\nOutput:\n[\n [\"[ x\"],\n []\n]\nNote that",
        LEETCODE,
        &["s = \"a\\\" Output: 1\", t = \"]\" => [[\"[ x\"],[]]"],
    );
}

#[test]
fn leetcode_design_examples() {
    let expected = ["[\"Tally\",\"total\"]/[[10],[]] => [null,10]"];
    check(
        "Input\n[\"Tally\",\"total\"]\n[[10],[]]\nOutput\n[null,10]\n\nExplanation\nt = 1",
        None,
        &expected,
    );
    check("输入：\n[\"Tally\",\"total\"]\n\n[[10],[]]\n输出：[null,10]", LEETCODE, &expected);
}

#[test]
fn a_panel_gives_the_expected_answer_and_never_the_solution_s() {
    let input = "Wrong Answer\nInput\nUse Testcase\nxs =\n[4,1]\nk =\n2\n";
    for (rest, answer) in [
        ("Output\n4\nExpected\n5\nContribute a testcase", "5"),
        ("Stdout\ndebug \"\nOutput\n4\nExpected\n5", "5"),
        ("输出\n4\n预期结果\n5", "5"),
        ("Output\n4", "?"),
        ("Code\nRust", "?"),
    ] {
        check(&format!("{input}{rest}"), LEETCODE, &[&format!("xs = [4,1]/k = 2 => {answer}")]);
    }
    check("Input: [4,1] Output: 4 Expected: 5", LEETCODE, &["[4,1] => 5"]);
}

#[test]
fn a_length_stands_for_that_much_of_the_array() {
    for (output, answer) in [
        ("2, xs = [1,2,_,_]", "[1,2]"),
        ("0, xs = [_]", "[]"),
        ("Return 1, and the first character of xs should be: [\"_\"]", "[\"_\"]"),
        ("1\nExplanation: So\nthe first character of xs should be [\"a\"].", "[\"a\"]"),
        ("2, since [1,2] is longest", "2"),
    ] {
        check(
            &format!("Input: xs = [1]\nOutput: {output}"),
            LEETCODE,
            &[&format!("xs = [1] => {answer}")],
        );
    }
}

#[test]
fn raw_test_cases_are_cut_by_the_number_of_arguments() {
    check("[4,\n1]\n2\n\n\"a b\"\n-0.5\n", LEETCODE, &["[4,/1]/2 => ?", "\"a b\"/-0.5 => ?"]);
    assert_eq!(split("[1]\n2\n[3]", LEETCODE), Err(Error::ValueCount { found: 3, per_case: 2 }));
    assert_eq!(bare_values("xs = [4, 1], s = \"a b\""), bare_values("[4,1]\n\"a b\"\n"));
    assert_ne!(bare_values("\"a b\""), bare_values("\"ab\""));
}

#[test]
fn a_statement_without_an_example_is_refused_and_an_input_is_left_alone() {
    for text in ["Input\nThe first line has n.\nOutput\nPrint the sum.", "Sample Input 1\n3"] {
        assert_eq!(split(text, None), Err(Error::NoExample), "{text}");
    }
    for text in ["3\n1 2 3", "2\ninput\nsome words here.", "2\nnote\nsource", ""] {
        assert_eq!(split(text, None), Ok(None), "{text}");
    }
}

#[test]
fn only_the_answer_s_order_is_free() {
    for (task, output, order) in [
        ("Return the answer in any order.", "[1,2]", Order::Any),
        ("你可以按 任意顺序 返回答案。", "[1,2]", Order::Any),
        ("Return all permutations in any order.", "[[1,2]]", Order::Any),
        ("Return all subsets. The order of the output does not matter.", "[[1,2]]", Order::AnyDeep),
        ("Of two subsets, return the indices in any order.", "[[1,2],[3]]", Order::Partly),
        ("Make the moves in any order. Return what is left.", "[1,2]", Order::Fixed),
        ("Return the cost of moves made in any order.", "3", Order::Fixed),
        ("`get` returns the keys in any order.", "[null,[1,2]]", Order::Partly),
    ] {
        let page = split(&format!("{task}\nInput: n = 2\nOutput: {output}"), LEETCODE);
        assert_eq!(page.unwrap().unwrap().order, order, "{task}");
    }
    for (task, order) in [
        ("Print the lines in any order.", Order::Any),
        ("For each test case, print the lines in any order.", Order::Partly),
        ("Print the numbers in any order.", Order::Partly),
    ] {
        let page = split(&format!("{task}\nSample Input 1\n2\nSample Output 1\n1\n2"), None);
        assert_eq!(page.unwrap().unwrap().order, order, "{task}");
    }
}

#[test]
fn six_decimals_are_those_of_a_whole_number() {
    assert!(has_six_decimals(b"2\n1 -0.333333\n"));
    for answer in ["0.33333", "1.2.3456789", "v1.234567", ".#.####", "1000000"] {
        assert!(!has_six_decimals(answer.as_bytes()), "{answer}");
    }
}
