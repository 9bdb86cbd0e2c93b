//! Keeps the useful part of a program's standard error, however much it writes.

use memchr::memmem;
use std::io::{self, Write};

const TAIL_BYTES: usize = 16 << 10;
const PANIC_BYTES: usize = 1 << 10;
const PANIC: &[u8] = b" panicked at ";

/// The end of the text, and the start of a panic whose long message has pushed it out of that.
#[derive(Default)]
pub struct StderrTail {
    panic: Vec<u8>,
    tail: Vec<u8>,
}

impl StderrTail {
    pub fn text(&mut self) -> String {
        self.shorten();
        let cut = if self.panic.is_empty() { "" } else { "…\n…" };
        String::from_utf8_lossy(&[&self.panic, cut.as_bytes(), &self.tail].concat()).into_owned()
    }

    fn shorten(&mut self) {
        let Some(dropped @ 1..) = self.tail.len().checked_sub(TAIL_BYTES) else { return };
        if let Some(start) =
            memmem::find_iter(&self.tail[..dropped + PANIC.len() - 1], PANIC).last()
        {
            self.panic = self.tail[start..start + PANIC_BYTES].to_vec();
        }
        self.tail.drain(..dropped);
    }
}

impl Write for StderrTail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tail.extend_from_slice(bytes);
        if self.tail.len() > 4 * TAIL_BYTES {
            self.shorten();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_panic_keeps_its_place_and_its_end() {
        let chatter = "debugging\n".repeat(20_000);
        let text = format!("{chatter}thread panicked at a.rs:1:2:\n{}end", "long ".repeat(20_000));
        for piece in [7, 4096, 1 << 20] {
            let mut stderr = StderrTail::default();
            text.as_bytes().chunks(piece).for_each(|bytes| stderr.write_all(bytes).unwrap());
            let kept = stderr.text();
            assert!(kept.starts_with(" panicked at a.rs:1:2:\nlong") && kept.ends_with("long end"));
            assert!(kept.len() < 2 * TAIL_BYTES);
        }
    }
}
