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
        Ok(Self::head(&window(File::open(path)?)?))
    }

    pub fn tail_of(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(WINDOW)))?;
        Ok(Self::tail(&window(file)?))
    }

    /// The line that holds `offset`, marked there, with two lines before it and one after.
    pub fn around(text: &[u8], offset: usize) -> Self {
        let start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1);
        let mut lines: Vec<Line> =
            split(&text[..start]).rev().take(2).map(|line| Line::clipped(line, None)).collect();
        lines.reverse();
        let first_number =
            Some(memchr::memchr_iter(b'\n', &text[..start]).count() + 1 - lines.len());
        let mut rest = split(&text[start..]);
        lines.push(Line::clipped(rest.next().unwrap_or_default(), Some(offset - start)));
        lines.extend(rest.next().map(|line| Line::clipped(line, None)));
        Self { first_number, lines, ..Self::default() }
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

fn window(file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(WINDOW).read_to_end(&mut bytes)?;
    Ok(bytes)
}
