//! Step 5: all that the tool prints. Results go to standard output, the rest to standard error.

mod evidence;
mod hints;
mod progress;
mod table;
mod text;
mod tree;

pub use evidence::evidence;
pub use hints::hints;
pub use progress::Progress;
pub use table::{Table, Tally};
pub use text::{counted, escape};

use crate::os;
use crate::verdict::Verdict;
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::{env, process};
use text::escape_lines;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const HINT: Style = AnsiColor::Cyan.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn note(message: impl Display) {
    styled_note(&escape_lines(&message.to_string()));
}

pub fn error(error: &anyhow::Error) {
    styled_note(&format!("{BAD}error{BAD:#}: {}", escape_lines(&format!("{error:#}"))));
}

/// A result that a person reads.
pub fn result(message: impl Display) {
    styled_result(&escape_lines(&message.to_string()));
}

/// A result that a program reads, byte for byte.
pub fn verbatim(bytes: impl AsRef<[u8]>) {
    progress::wipe();
    let mut stdout = io::stdout();
    delivered(stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()));
}

/// A command line for the user to type, which calls the tool the way it was just called.
pub fn command<'a>(args: impl IntoIterator<Item = &'a str>) -> String {
    args.into_iter().fold(tool().to_owned(), |line, arg| line + " " + &os::quote(arg))
}

pub fn tool() -> &'static str {
    // The alias is a `cargo run`, which tells a program its own package's name.
    let through_cargo = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    if through_cargo { "cargo judge" } else { "judge" }
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => AnsiColor::Green.on_default().bold(),
        Verdict::Unchecked => AnsiColor::Yellow.on_default().bold(),
        _ => BAD,
    }
}

// These two drop the colours unless a terminal wants them.

pub fn styled_result(text: &str) {
    progress::wipe();
    delivered(writeln!(anstream::stdout(), "{text}"));
}

pub fn styled_note(text: &str) {
    progress::wipe();
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// With nowhere to put its results, the tool has no reason to go on. The supervisors tidy up.
fn delivered(result: io::Result<()>) {
    match result {
        Ok(()) => {}
        // As a shell reports a program that `head` has ended.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => process::exit(141),
        Err(cause) => {
            error(&anyhow::Error::new(cause).context("cannot write the results"));
            process::exit(2)
        }
    }
}
