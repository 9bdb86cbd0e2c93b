//! Fast, checked input and output for online judges.
//!
//! ```
//! use common::{Reader, Writer};
//!
//! let mut reader = Reader::new("2\n1 2\n2 3\n".as_bytes());
//! let count = reader.ranged("a number of edges", 1..=100);
//! let edges: Vec<(usize, usize)> = reader.row(count);
//! reader.finish();
//!
//! let mut printed = Vec::new();
//! Writer::new(&mut printed).line(edges[1]);
//! assert_eq!(printed, b"2 3\n");
//! ```
//!
//! Bad input ends the program with one line on standard error and exit status 1.

// The core.
mod error;
mod reader;
mod simd;
mod writer;

// How numbers, text, tuples and arrays are read and printed.
mod types;

// These use only the core's public calls.
mod board;
pub mod leetcode;
mod notation;

// proconio's `input!`, on all of the above.
mod bridge;

pub use board::{Board, Form, Grid};
pub use bridge::RangedRow;
pub use error::fail;
pub use leetcode::Literal;
pub use reader::{Reader, Scan};
pub use types::{Decimals, Integer, Ranged};
pub use writer::{Output, Print, Writer};
