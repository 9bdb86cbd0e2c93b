//! All that differs between operating systems. Each one's module offers the same names.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod kernel;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod kernel;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub use windows::*;
#[cfg(unix)]
pub use {
    kernel::{CLIPBOARDS, stack_link_flag, tie},
    unix::*,
};

use crate::size::Size;
use std::time::Duration;

/// What a program has used so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: Size,
    /// It is running, or waiting for a core.
    pub busy: bool,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
            busy: self.busy || other.busy,
        }
    }
}
