//! An amount of memory, output or source code.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A number of bytes. As on the judges, KB and MB are powers of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub u64);

impl Size {
    pub const fn kb(kb: u32) -> Self {
        Self((kb as u64) << 10)
    }

    pub const fn mb(mb: u32) -> Self {
        Self((mb as u64) << 20)
    }

    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(bytes.as_ref().len() as u64)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (unit, name) =
            if *self < Self::mb(1) { (Self::kb(1), "KB") } else { (Self::mb(1), "MB") };
        let decimals = usize::from(!self.0.is_multiple_of(unit.0));
        f.pad(&format!("{:.decimals$} {name}", self.0 as f64 / unit.0 as f64))
    }
}
