//! The few lines of a text, however large, that are worth showing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const MOST_LINES: usize = 12;
const MOST_BYTES_A_LINE: usize = 120;
/// How much of a file is read to find its first or last lines.
const WINDOW: u64 = 1 << 16;

#[derive(Default)]
pub struct Excerpt {
    /// The number of the first line, where it is known.
    pub first_number: Option<usize>,
    pub lines: Vec<Line>,
    pub more_before: bool,
    pub more_after: bool,
}

pub struct Line {
    /// With its line break, unless it is cut short or has none.
    pub bytes: Vec<u8>,
    pub cut_before: bool,
    pub cut_after: bool,
    /// The offset in `bytes` to point at.
    pub mark: Option<usize>,
}

impl Excerpt {
    pub fn head(text: &[u8]) -> Self {
        let mut lines = split(text).map(|line| Line::clipped(line, None));
        Self {
            first_number: Some(1),
            lines: lines.by_ref().take(MOST_LINES).collect(),
            more_before: false,
            more_after: lines.next().is_some(),
        }
    }

    pub fn tail(text: &[u8]) -> Self {
        let mut lines: Vec<&[u8]> = split(text.trim_ascii()).collect();
        let skipped = lines.len().saturating_sub(MOST_LINES);
        let lines = lines.drain(skipped..).map(|line| Line::clipped(line, None)).collect();
        Self { lines, more_before: skipped > 0, ..Self::default() }
    }

    pub fn head_of(path: &Path) -> io::Result<Self> {
        Ok(Self::head(&read_window(&File::open(path)?, 0)?))
    }

    pub fn tail_of(path: &Path) -> io::Result<Self> {
        Ok(Self::tail(&end_of(path)?))
    }

    /// The line that holds `offset`, marked there, with two lines before it and one after.
    pub fn around(path: &Path, offset: u64) -> io::Result<Self> {
        let file = File::open(path)?;
        let skipped = offset.saturating_sub(WINDOW / 2);
        let mut line_number = 1;
        for start in (0..skipped).step_by(WINDOW as usize) {
            let text = read_window(&file, start)?;
            line_number += count_breaks(&text[..text.len().min((skipped - start) as usize)]);
        }
        let (text, offset) = (read_window(&file, skipped)?, (offset - skipped) as usize);
        let start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1);
        line_number += count_breaks(&text[..start]);

        let mut before = split(&text[..start]).rev();
        let mut lines: Vec<Line> =
            before.by_ref().take(2).map(|line| Line::clipped(line, None)).collect();
        if skipped > 0 && before.next().is_none() {
            // The window starts in the middle of that line.
            lines.pop();
        }
        lines.reverse();
        let first_number = line_number - lines.len();
        let mut after = split(&text[start..]);
        lines.push(Line::clipped(after.next().unwrap_or_default(), Some(offset - start)));
        lines.extend(after.next().map(|line| Line::clipped(line, None)));
        let (more_before, more_after) = (first_number > 1, after.next().is_some());
        Ok(Self { first_number: Some(first_number), lines, more_before, more_after })
    }

    /// Whether a part of the text is left out.
    pub fn is_clipped(&self) -> bool {
        let has_cut_line = self.lines.iter().any(|line| line.cut_before || line.cut_after);
        self.more_before || self.more_after || has_cut_line
    }

    pub fn marked_number(&self) -> Option<usize> {
        Some(self.first_number? + self.lines.iter().position(|line| line.mark.is_some())?)
    }
}

impl Line {
    fn clipped(line: &[u8], mark: Option<usize>) -> Self {
        // Backs up to the start of a character, which is at most three bytes away.
        let boundary = |at: usize| {
            let starts = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
            (at.saturating_sub(3)..=at).rfind(starts).unwrap_or(at)
        };
        let start = boundary(mark.map_or(0, |mark| mark.saturating_sub(MOST_BYTES_A_LINE / 2)));
        let end = boundary(line.len().min(start + MOST_BYTES_A_LINE));
        Self {
            bytes: line[start..end].to_vec(),
            cut_before: start > 0,
            cut_after: !matches!(line[end..], [] | [b'\n']),
            mark: mark.map(|mark| boundary(mark).max(start) - start),
        }
    }
}

fn split(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn count_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// The last bytes of a file, enough for a few lines.
pub fn end_of(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_window(&file, file.metadata()?.len().saturating_sub(WINDOW))
}

fn read_window(mut file: &File, start: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(WINDOW as usize);
    file.seek(SeekFrom::Start(start))?;
    file.take(WINDOW).read_to_end(&mut bytes)?;
    Ok(bytes)
}
