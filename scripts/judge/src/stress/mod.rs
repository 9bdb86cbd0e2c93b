//! Judges a solution on generated inputs: [`search`] finds one that fails, and [`shrink`] a
//! smaller one.

mod attempt;
mod plan;
mod search;

pub use attempt::{Counterexample, Stress};
pub use plan::Plan;
pub use search::{Search, search, shrink};
