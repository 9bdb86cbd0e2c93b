//! Stores a program's standard output, unless it is exactly the expected output.
//!
//! That is the usual way to be right, and then nobody needs a copy. Not writing one saves a good
//! part of what the tool spends on a case, small or large.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

pub struct StdoutFile<'a> {
    path: &'a Path,
    /// While all output so far has been the start of this, it is not stored.
    expected: Option<BufReader<File>>,
    file: Option<File>,
}

impl<'a> StdoutFile<'a> {
    pub fn new(path: &'a Path, expected: Option<File>) -> Self {
        let expected = expected.map(|file| BufReader::with_capacity(1 << 16, file));
        Self { path, expected, file: None }
    }

    /// Whether the output so far is the whole of the expected output.
    pub fn is_as_expected(&mut self) -> io::Result<bool> {
        self.expected.as_mut().map_or(Ok(false), |expected| Ok(expected.fill_buf()?.is_empty()))
    }

    /// Makes sure that the file has all output so far.
    pub fn store(&mut self) -> io::Result<&mut File> {
        if self.file.is_none() {
            let file = self.file.insert(create_anew(self.path)?);
            if let Some(mut expected) = self.expected.take() {
                let matched = expected.stream_position()?;
                expected.rewind()?;
                io::copy(&mut expected.take(matched), file)?;
            }
        }
        Ok(self.file.as_mut().expect("it was just made"))
    }
}

impl Write for StdoutFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(expected) = &mut self.expected {
            let next = expected.fill_buf()?;
            let length = next.len().min(bytes.len());
            if length > 0 && next[..length] == bytes[..length] {
                expected.consume(length);
                return Ok(length);
            }
        }
        self.store()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Not the old file overwritten, because ext4 would hurry that to the disk.
pub fn create_anew(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    File::create(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_output_but_the_expected_one_is_stored_whole() {
        let folder = tempfile::tempdir().unwrap();
        let (answer, path) = (folder.path().join("answer"), folder.path().join("stdout"));
        let right: String = (0..30_000).map(|number| format!("{number}\n")).collect();
        fs::write(&answer, &right).unwrap();
        for printed in
            [&right, "", &right[..99_999], &right.replace("29000", "x"), &right.repeat(2)]
        {
            let mut stdout = StdoutFile::new(&path, Some(File::open(&answer).unwrap()));
            printed.as_bytes().chunks(5000).for_each(|piece| stdout.write_all(piece).unwrap());
            assert_eq!(stdout.is_as_expected().unwrap(), printed == right);
            stdout.store().unwrap();
            assert!(fs::read_to_string(&path).unwrap() == printed);
        }
    }
}
