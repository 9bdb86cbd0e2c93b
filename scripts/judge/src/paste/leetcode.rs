//! LeetCode's examples, the panel of a run there, and its raw test cases.

use super::sections::{self, Kind, Section};
use super::{Error, Example, values};

/// Labels that may stand in the middle of a line, or before a value without a colon.
const INLINE_LABELS: [&str; 10] = [
    "Input",
    "Output",
    "Expected",
    "Stdout",
    "Explanation",
    "输入",
    "输出",
    "预期结果",
    "标准输出",
    "解释",
];
/// The panel's buttons, which are copied with it.
const BUTTONS: [&str; 5] = ["Use Testcase", "Open Testcase", "View all", "Diff", "添加到测试用例"];

pub fn examples(text: &str) -> Vec<Example> {
    let text = with_a_line_per_label(text);
    let sections = sections::cut(text.lines().filter(|line| !BUTTONS.contains(&line.trim())));
    let is_same_example =
        |_: &Section, next: &Section| !matches!(next.kind, Kind::Input | Kind::Examples);
    sections.chunk_by(is_same_example).filter_map(example).collect()
}

/// Whether no other site would write it so.
pub fn is_typical(example: &Example) -> bool {
    values::first(&example.input).is_some_and(|(value, _)| value.name.is_some())
        || example.answer.as_ref().is_some_and(|answer| answer.starts_with(['[', '"']))
}

/// Bare values, one a line, for any number of cases. `None` if the text is not only values.
pub fn raw_cases(text: &str, per_case: Option<usize>) -> Result<Option<Vec<Example>>, Error> {
    let (Some(values), Some(per_case @ 1..)) = (values::all(text), per_case) else {
        return Ok(None);
    };
    if values.len() % per_case != 0 {
        return Err(Error::ValueCount { found: values.len(), per_case });
    }
    let case = |values: &[values::Value]| {
        let lines = values.iter().map(|value| match value.name {
            Some(name) => format!("{name} = {}", value.text),
            None => value.text.to_owned(),
        });
        Example { input: lines.collect::<Vec<String>>().join("\n"), answer: None }
    };
    Ok(Some(values.chunks(per_case).map(case).collect()))
}

/// `sections` are an input and all up to the next.
fn example(sections: &[Section]) -> Option<Example> {
    let (first, rest) = sections.split_first().filter(|(first, _)| first.kind == Kind::Input)?;
    let results = rest.split(|section| section.kind == Kind::Other).next()?;
    let find = |kind: Kind| {
        results
            .iter()
            .filter(|section| section.kind == kind)
            .map(text)
            .find(|text| !text.is_empty())
    };
    // Only a panel has each name above its value. There, `Output` is what the solution gave.
    let is_panel = !first.label.contains([':', '：'])
        && first.body().any(|line| line.trim_end().ends_with('='));
    let result = find(Kind::Expected).or(find(Kind::Output).filter(|_| !is_panel));

    let whole = text(first).replace("=\n", "= ");
    let input = if results.is_empty() {
        leading_values(&whole)?
    } else {
        whole.trim_end_matches(['.', '。'])
    };
    // A typing mistake stays in, for the puzzle to point out.
    let is_input = input.contains(['=', '['])
        || [Some(input), result.as_deref()]
            .into_iter()
            .flatten()
            .any(|text| values::first(text).is_some());
    let explanation = rest.get(results.len()).map(text).unwrap_or_default();
    let answer = result.map(|result| answer(&result, &explanation));
    (is_input && !input.is_empty()).then(|| Example { input: input.to_owned(), answer })
}

/// The lines of values that `text` starts with.
fn leading_values(text: &str) -> Option<&str> {
    let mut rest = text;
    while let Some((_, after)) = values::first(rest.trim_start_matches(',')) {
        rest = after;
    }
    (rest.is_empty() || rest.starts_with('\n')).then(|| &text[..text.len() - rest.len()])
}

/// The value that `result` starts with. Where a function returns how much of an array it has
/// filled, that part is the answer: `2, nums = [1,2,_]` is `[1,2]`.
fn answer(result: &str, explanation: &str) -> String {
    let first = values::first(result);
    let array = first.as_ref().and_then(|(_, rest)| values::first(rest.strip_prefix(',')?));
    let array = array.filter(|(array, _)| array.name.is_some()).map(|(array, _)| array.text);
    let in_prose = || [result, explanation].into_iter().find_map(prefix_in_prose);
    match (array.or_else(in_prose).and_then(|array| array.strip_suffix(']')), first) {
        (Some(items), _) => format!("{}]", items.trim_end_matches(['_', ',', ' '])),
        (None, Some((value, _))) if matches!(value.text, "True" | "False") => {
            value.text.to_lowercase()
        }
        (None, Some((value, _))) => value.text.replace('\n', ""),
        (None, None) => result.lines().next().unwrap_or_default().to_owned(),
    }
}

/// The list in "the first 2 characters of `chars` should be `[…]`".
fn prefix_in_prose(text: &str) -> Option<&str> {
    text.lines().find_map(|line| {
        let (prose, list) = line.split_at(line.find('[')?);
        let prose = prose.trim_end_matches([' ', ':', '：']);
        let is_prefix = prose.contains("the first")
            && prose.contains("character")
            && prose.ends_with("should be")
            || prose.ends_with("个字符应为")
            || prose.ends_with("个字符应该是");
        values::first(list).filter(|_| is_prefix).map(|(list, _)| list.text)
    })
}

fn text(section: &Section) -> String {
    let lines = section.body().map(|line| line.trim().trim_matches('`'));
    let text = lines.filter(|line| !line.is_empty()).collect::<Vec<&str>>().join("\n");
    // Chinese statements have some full-width commas between values.
    let plain = |(_, character, is_quoted): (usize, char, bool)| {
        if character == '，' && !is_quoted { ',' } else { character }
    };
    values::characters(&text).map(plain).collect()
}

/// Turns `Input [1] Output 2` into `Input:[1]` and `Output:2`, which are labels like any other.
fn with_a_line_per_label(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied: usize = 0;
    for (index, character, is_quoted) in values::characters(text) {
        if is_quoted || !character.is_alphabetic() {
            continue;
        }
        let Some(label) = INLINE_LABELS.iter().find(|label| text[index..].starts_with(**label))
        else {
            continue;
        };
        let before = text[..index].trim_end_matches(' ');
        let after = text[index + label.len()..].trim_start_matches(' ');
        // In `Expected Output` or in a sentence, a word stands before it. Markdown's `**` is no value.
        let follows_word = before.ends_with(|last: char| last.is_alphabetic() || last == '*')
            && !["true", "false", "null"].iter().any(|value| before.ends_with(value));
        let has_colon = after.starts_with([':', '：']);
        let line =
            after.char_indices().nth(100).map_or(after, |(end, _)| &after[..end]).lines().next();
        let has_value = after.starts_with(['[', '"'])
            || line.and_then(values::first).is_some()
            || line
                .and_then(|line| line.split_once('='))
                .is_some_and(|(name, _)| !name.trim().contains(' '));
        if !follows_word && (has_colon || has_value) {
            result += &text[copied..index];
            result += &format!("\n{label}{}", if has_colon { "" } else { ":" });
            copied = index + label.len();
        }
    }
    result + &text[copied..]
}
