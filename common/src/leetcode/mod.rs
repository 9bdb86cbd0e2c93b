//! LeetCode's arguments and results.

mod literal;

pub use literal::Literal;
