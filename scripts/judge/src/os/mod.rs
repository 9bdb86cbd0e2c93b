//! All that differs between operating systems. Each one's module offers the same names.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod kernel;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod kernel;
#[cfg(unix)]
mod pipe;
mod terminal;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use terminal::copy_typed;
#[cfg(windows)]
pub use windows::*;
#[cfg(unix)]
pub use {
    kernel::{CLIPBOARDS, end_with_tool, own_memory, stack_link_flag},
    pipe::Pipe,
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
    pub is_busy: bool,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
            is_busy: self.is_busy || other.is_busy,
        }
    }
}
