//! Holds off Ctrl-C through the C runtime, which has these two signals on every system.

use libc::{SIGINT, SIGTERM, c_int, sighandler_t};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

const SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];

static PENDING: AtomicI32 = AtomicI32::new(0);

/// While it lives, a request to stop has to wait.
pub struct Uninterrupted([sighandler_t; 2]);

extern "C" fn postpone(signal: c_int) {
    PENDING.store(signal, Relaxed);
}

impl Default for Uninterrupted {
    fn default() -> Self {
        // SAFETY: the handler only stores to an atomic.
        Self(
            SIGNALS.map(|signal| unsafe {
                libc::signal(signal, postpone as *const () as sighandler_t)
            }),
        )
    }
}

impl Drop for Uninterrupted {
    fn drop(&mut self) {
        // SAFETY: these are the handlers that were there before.
        unsafe {
            for (signal, handler) in SIGNALS.into_iter().zip(self.0) {
                libc::signal(signal, handler);
            }
            if let pending @ 1.. = PENDING.swap(0, Relaxed) {
                libc::raise(pending);
            }
        }
    }
}
