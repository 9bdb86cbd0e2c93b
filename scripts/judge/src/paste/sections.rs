//! Cuts a page's text at its labels.

use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Input,
    Output,
    /// The right answer, in the panel of a run on LeetCode.
    Expected,
    /// What the solution printed, in that panel.
    Stdout,
    /// The heading above one example, or above all of them.
    Examples,
    /// Any other heading that can follow an example.
    Other,
}

pub struct Section<'a> {
    pub kind: Kind,
    /// The label itself shows that a sample follows: by its words, a number or a "Copy" button.
    /// A bare `Input` may as well head the description of the input.
    pub is_sample: bool,
    /// The label's own line, then all up to the next label.
    pub label: &'a str,
    pub inline: &'a str,
    pub lines: Vec<&'a str>,
}

/// Labels in English, Chinese, Japanese, Korean and Russian, with whether they name a sample.
const LABELS: [(Kind, bool, &str); 8] = [
    (
        Kind::Input,
        true,
        "Sample Input|Example Input|Input Example|入力例|예제 입력|样例输入|输入样例",
    ),
    (
        Kind::Output,
        true,
        "Sample Output|Example Output|Output Example|出力例|예제 출력|样例输出|输出样例",
    ),
    (
        Kind::Input,
        false,
        "Input|Your input|Last Executed Input|输入|最后执行的输入|Входные данные|входные данные",
    ),
    (Kind::Output, false, "Output|输出|Выходные данные|выходные данные"),
    (Kind::Expected, false, "Expected|Expected Output|Expected answer|预期结果|预期输出|预期"),
    (Kind::Stdout, false, "Stdout|标准输出"),
    (Kind::Examples, false, "Example|Examples|Sample|Samples|示例|Пример|Примеры"),
    (
        Kind::Other,
        false,
        "Explanation|Constraints|Note|Notes|Hint|Score|Problem Statement|Source|Language|Writer|解释|说明|提示|\
         配点|言語|出典|힌트|노트|출처|알고리즘 분류|Примечание",
    ),
];
/// [`LABELS`], split once and not for each line of a large input.
static NAMES: LazyLock<[(Kind, bool, Vec<&str>); 8]> = LazyLock::new(|| {
    LABELS.map(|(kind, is_sample, names)| (kind, is_sample, names.split('|').collect()))
});
const COPY_BUTTONS: [&str; 5] = ["Copy", "복사", "コピー", "复制", "Скопировать"];

/// The text before the first label is left out.
pub fn cut<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Section<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    for line in lines {
        match (label(line), sections.last_mut()) {
            (Some(section), _) => sections.push(section),
            (None, Some(open)) if COPY_BUTTONS.contains(&line.trim()) && open.is_empty() => {
                open.is_sample = true;
                open.lines.clear();
            }
            (None, Some(open)) => open.lines.push(line),
            (None, None) => {}
        }
    }
    sections
}

/// One bare label could be a word in an input. A sample's label, or a pair, hardly.
pub fn is_statement(text: &str) -> bool {
    let (mut has_input, mut has_output) = (false, false);
    text.lines().filter_map(label).any(|label| {
        let is_capitalised = !label.label.starts_with(char::is_lowercase);
        has_input |= label.kind == Kind::Input && is_capitalised;
        has_output |= label.kind == Kind::Output && is_capitalised;
        label.is_sample && label.kind != Kind::Other
            || has_input && (has_output || !label.inline.is_empty())
    })
}

pub fn has_sample_labels(text: &str) -> bool {
    let is_data = |label: &Section| matches!(label.kind, Kind::Input | Kind::Output);
    text.lines().filter_map(label).any(|label| is_data(&label) && label.is_sample)
}

/// How many examples the labels alone promise.
pub fn count_examples(text: &str) -> usize {
    let (mut inputs, mut outputs): (usize, usize) = (0, 0);
    for label in text.lines().filter_map(label) {
        let has_data = label.is_sample || !label.inline.is_empty();
        inputs += usize::from(has_data && label.kind == Kind::Input);
        outputs += usize::from(has_data && label.kind == Kind::Output);
    }
    inputs.max(outputs)
}

impl Section<'_> {
    /// From the last line back, so that asking again and again stays linear.
    fn is_empty(&self) -> bool {
        self.inline.is_empty() && self.lines.iter().rev().all(|line| line.trim().is_empty())
    }

    pub fn body(&self) -> impl Iterator<Item = &str> {
        Some(self.inline)
            .filter(|inline| !inline.is_empty())
            .into_iter()
            .chain(self.lines.iter().copied())
    }
}

/// A label is a line of its own, or is followed by a colon.
fn label(line: &str) -> Option<Section<'_>> {
    // Markdown puts `#` and `*` around it.
    let is_padding = |character: char| character.is_whitespace() || "#*".contains(character);
    let text = line.trim_start_matches(is_padding);
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    for &(kind, is_sample, ref names) in NAMES.iter() {
        for name in names {
            let Some((_, rest)) = text
                .split_at_checked(name.len())
                .filter(|(start, _)| start.eq_ignore_ascii_case(name))
            else {
                continue;
            };
            let rest = rest.trim_start_matches(is_padding);
            let mut end = rest.trim_start_matches(|c: char| c.is_numeric() || is_padding(c));
            end = COPY_BUTTONS.iter().find_map(|button| end.strip_prefix(button)).unwrap_or(end);
            let is_sample = is_sample || end.len() < rest.len();
            let inline = match end.strip_prefix([':', '：']) {
                Some(inline) => inline.strip_prefix("**").unwrap_or(inline).trim(),
                None if end.trim_matches(is_padding).is_empty() => "",
                None => continue,
            };
            return Some(Section { kind, is_sample, label: line, inline, lines: Vec::new() });
        }
    }
    None
}
