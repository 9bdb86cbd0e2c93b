//! Reads what a person types or pastes.

use std::io::{self, BufRead, IsTerminal, Write};

/// A terminal silently drops what is pasted into one line beyond this.
const LONGEST_TYPED_LINE: usize = 4095;

/// Copies standard input to its end, line by line. Fails rather than pass on a line that a
/// terminal has cut short.
pub fn copy_typed(to: &mut impl Write) -> io::Result<()> {
    let stdin = io::stdin();
    if stdin.is_terminal() {
        copy_whole_lines(&mut stdin.lock(), to)
    } else {
        io::copy(&mut stdin.lock(), to).map(drop)
    }
}

fn copy_whole_lines(from: &mut impl BufRead, to: &mut impl Write) -> io::Result<()> {
    let mut line: Vec<u8> = Vec::new();
    while from.read_until(b'\n', &mut line)? > 0 {
        if line.strip_suffix(b"\n").unwrap_or(&line).len() == LONGEST_TYPED_LINE {
            // Else the rest of the paste would go to the shell, as commands.
            io::copy(from, &mut io::sink())?;
            return Err(io::Error::other(format!(
                "the terminal cut a line short at {LONGEST_TYPED_LINE} bytes: \
                 give the text as a file, or through a pipe"
            )));
        }
        to.write_all(&line)?;
        line.clear();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_line_is_not_passed_on() {
        let whole = format!("1\n{}\n", "a".repeat(LONGEST_TYPED_LINE - 1));
        let typed = format!("{whole}{}\n2\n", "a".repeat(LONGEST_TYPED_LINE));
        let mut copy = Vec::new();
        let error = copy_whole_lines(&mut typed.as_bytes(), &mut copy).unwrap_err();
        assert!(error.to_string().contains("cut a line short"));
        assert_eq!(copy, whole.as_bytes());
    }
}
