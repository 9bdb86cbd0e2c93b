//! Step 4: runs a solution on a case, and decides what that run was worth.

mod compare;
pub mod excerpt;
pub mod failure;
mod helper;
mod judge;
mod judgement;
mod mismatch;
pub mod overflow;
mod streams;

pub use judge::Judge;
pub use judgement::{Hint, Judgement, Verdict};
pub use streams::Streams;
