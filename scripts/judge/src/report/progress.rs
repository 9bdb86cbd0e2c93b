//! A sign of life during a long build or run.

use super::text::escape;
use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fmt, mem};
use unicode_width::UnicodeWidthStr;

/// How many columns the status line takes up on the terminal now.
static DRAWN: Mutex<usize> = Mutex::new(0);

/// A status line that a terminal redraws, and that a log gets every few seconds.
pub struct Progress {
    on_terminal: bool,
    due: Instant,
}

impl Progress {
    pub fn start() -> Self {
        let on_terminal = stderr().is_terminal();
        let delay = Duration::from_secs(if on_terminal { 0 } else { 1 });
        Self { on_terminal, due: Instant::now() + delay }
    }

    pub fn show(&mut self, status: impl fmt::Display) {
        let now = Instant::now();
        // A result may have wiped the line, and the next one may be long in coming.
        let wiped = self.on_terminal && *DRAWN.lock().expect("drawing never panics") == 0;
        if now < self.due && !wiped {
            return;
        }
        // Short enough not to wrap, since only one line can be taken back.
        let status = format!("{:.72}", escape(status.to_string()));
        if self.on_terminal {
            self.due = now + Duration::from_millis(50);
            draw(&status);
        } else {
            self.due = now + Duration::from_secs(3);
            super::note(status);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        wipe();
    }
}

/// Clears the status line, so that other text can take its place.
pub fn wipe() {
    draw("");
}

fn draw(status: &str) {
    let mut drawn = DRAWN.lock().expect("drawing never panics");
    let old = mem::replace(&mut *drawn, status.width());
    if old + *drawn > 0 {
        let _ = stderr().write_all(format!("\r{:old$}\r{status}", "").as_bytes());
    }
}
