//! Stands in for LeetCode: reads a case in its notation, calls the solution, and prints the result.
//!
//! ```no_run
//! impl Solution {
//!     pub fn first_value(head: Option<Box<ListNode>>, or_else: i32) -> i32 {
//!         head.map_or(or_else, |node| node.val)
//!     }
//! }
//!
//! pub struct Solution;
//! common::leetcode::declare!(ListNode);
//!
//! fn main() {
//!     common::leetcode::run!(|head: Option<Box<ListNode>>, or_else: i32| -> i32 {
//!         Solution::first_value(head, or_else)
//!     });
//! }
//! ```

mod api;
mod arguments;
mod declare;
mod design;
mod literal;
mod nested;
mod nodes;
mod random;
mod run;

pub use crate::{leetcode_declare as declare, leetcode_design as design, leetcode_run as run};
pub use api::{CustomFunction, Master, MountainArray, guess, hide, rand7};
pub use literal::{Literal, notation};
pub use nested::NestedInteger;
pub use random::{Random, print_calls};
pub use run::{output, prefix};

/// What the macros expand to.
#[doc(hidden)]
pub mod internal {
    pub use super::api::hidden;
    pub use super::design::{Call, run_calls};
    pub use super::nodes::{ListShape, TreeShape, show_list, show_tree};
    pub use super::run::run_case;
}
