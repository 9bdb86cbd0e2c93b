//! Fast, checked input and output for online judges.
//!
//! ```
//! use common::{Ranged, Reader, Writer};
//! use proconio::input;
//!
//! let mut reader = Reader::new("3\n2 5 1\n".as_bytes());
//! input! {
//!     from &mut reader,
//!     count: with Ranged::new("a count", 1..=100),
//!     dice: with Ranged::new("a die roll", 1..=5).times(count),
//! }
//! reader.finish();
//!
//! let mut printed = Vec::new();
//! Writer::new(&mut printed).row(&dice);
//! assert_eq!(printed, b"2 5 1\n");
//! ```
//!
//! Bad input ends the program with one line on standard error and exit status 1.

mod error;
mod grid;
mod integer;
mod literal;
mod ranged;
mod reader;
mod scanner;
mod source;
mod token;
mod vector;
mod writer;

pub use error::fail;
pub use grid::{Board, Form, Grid};
pub use integer::Integer;
pub use literal::Literal;
pub use ranged::{Ranged, RangedRow};
pub use reader::Reader;
pub use token::FromToken;
pub use writer::{Print, Writer};
