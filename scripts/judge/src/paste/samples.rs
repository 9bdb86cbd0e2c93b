//! Samples in plain text, as on Baekjoon, AtCoder and Codeforces.

use super::Example;
use super::sections::{self, Kind, Section};

pub fn examples(text: &str) -> Vec<Example> {
    let mut sections = sections::cut(text.lines());
    let is_data = |section: &Section| matches!(section.kind, Kind::Input | Kind::Output);
    let has_sample_labels = sections.iter().any(|section| is_data(section) && section.is_sample);
    let heading = sections.iter().position(|section| section.kind == Kind::Examples);
    if has_sample_labels {
        sections = with_bare_labels_as_text(sections);
    } else if let Some(heading) = heading {
        sections.drain(..heading);
    }
    let mut examples: Vec<Example> = Vec::new();
    for (index, pair) in sections.windows(2).enumerate() {
        let (input, output) = (&pair[0], &pair[1]);
        if input.kind != Kind::Input || output.kind != Kind::Output {
            continue;
        }
        let (input_lines, mut answer_lines) = (data(input), data(output));
        let describes_input = !has_sample_labels
            && heading.is_none()
            && input_lines.first().is_some_and(|line| is_prose(line) || *line == "standard input");
        let is_last = index + 2 == sections.len();
        let is_cut_off = is_last && answer_lines.is_empty();
        let footer = answer_lines.iter().position(|line| line.contains("(c) Copyright"));
        answer_lines.truncate(footer.unwrap_or(answer_lines.len()));
        // Codeforces has a heading above its notes. Elsewhere, prose may follow without one.
        let may_have_prose =
            output.label.contains(char::is_numeric) || !output.is_sample && is_last;
        if may_have_prose && !is_fenced(output) {
            answer_lines.truncate(answer_length(&answer_lines));
        }
        let (input, answer) = (input_lines.join("\n"), answer_lines.join("\n"));
        let has_data = !input.is_empty() || !answer.is_empty();
        if has_data && !describes_input {
            let answer = (!is_cut_off).then(|| answer.trim_end_matches('\n').to_owned());
            examples.push(Example { input, answer });
        }
    }
    examples
}

/// Where samples have labels of their own, a line such as `output` or `note` in one is data.
fn with_bare_labels_as_text(sections: Vec<Section>) -> Vec<Section> {
    let mut kept: Vec<Section> = Vec::new();
    for section in sections {
        let is_data = matches!(section.kind, Kind::Input | Kind::Output);
        let is_capitalised = !section.label.starts_with(char::is_lowercase);
        match kept.last_mut() {
            _ if is_data && section.is_sample => kept.push(section),
            Some(open) if open.kind == Kind::Input || is_data || !is_capitalised => {
                open.lines.push(section.label);
                open.lines.extend(section.lines);
            }
            Some(_) => kept.push(section),
            None => {}
        }
    }
    kept
}

/// The section's lines without the blank ones around them, or those in Markdown's fence.
fn data<'a>(section: &'a Section) -> Vec<&'a str> {
    let body = section.body().skip_while(|line| line.trim().is_empty());
    let mut lines: Vec<&str> = if is_fenced(section) {
        body.skip(1).take_while(|line| !line.starts_with("```")).collect()
    } else {
        body.collect()
    };
    while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
    lines
}

fn is_fenced(section: &Section) -> bool {
    section.body().find(|line| !line.trim().is_empty()).is_some_and(|line| line.starts_with("```"))
}

/// A browser leaves no mark between an answer and the prose below it. So the answer ends at the
/// first line of prose, unless the answer is itself made of such lines.
fn answer_length(lines: &[&str]) -> usize {
    let Some(&first) = lines.first() else { return 0 };
    if is_prose(first) && ["empty", "may be no", "空"].iter().any(|word| first.contains(word)) {
        // It explains why there is no answer above it.
        return 0;
    }
    let has_words = is_prose(first);
    let is_like_first = |line: &str| {
        let is_same_start = line.split(' ').next() == first.split(' ').next()
            && first.starts_with(char::is_alphabetic)
            && first.contains(' ');
        is_same_start
            || has_words && line.is_ascii() == first.is_ascii() && line.len() <= 2 * first.len()
    };
    lines.iter().position(|line| is_prose(line) && !is_like_first(line)).unwrap_or(lines.len())
}

fn is_prose(line: &str) -> bool {
    const COMMON_WORDS: &str = "all an and are as at be by can for has have if in is it no not \
        of on one or since so that the there this to we when will with you";
    let words: Vec<&str> =
        line.split_whitespace().map(|word| word.trim_end_matches([',', '.', ':'])).collect();
    let is_word = |word: &&str| {
        word.len() > 1
            && word.starts_with(char::is_alphabetic)
            && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
    };
    let has_word = words.iter().any(is_word);
    let has_small_word =
        words.iter().any(|word| is_word(word) && word.starts_with(char::is_lowercase));
    let has_common_word = COMMON_WORDS
        .split(' ')
        .any(|common| words.iter().any(|word| word.eq_ignore_ascii_case(common)));

    let is_other_script =
        line.contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii());
    let is_sentence = has_small_word
        && (words.len() > 1 && line.trim_end().ends_with(['.', ':', ',', '!'])
            || words.len() > 2 && has_common_word);
    let is_formula = line.contains(['=', '→', '×', '≤']) && line.contains(char::is_numeric);
    // A browser breaks AtCoder's lines before each formula, just after the space.
    let precedes_formula = line.ends_with(", ") || line.ends_with(' ') && has_word;
    is_other_script || is_sentence || is_formula || precedes_formula
}
