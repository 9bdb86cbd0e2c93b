//! LeetCode's form of a solution. Everything here turns text into text.
//!
//! [`starter`] writes a puzzle around the code that the site shows, [`stubs`] writes its helpers,
//! and [`submission`] takes the solution out again. Below them, `source` reads a Rust file,
//! `problem` finds the functions that the site calls and their `types`, `given` knows what the site
//! declares, and `driver` decides how a case is run.

mod driver;
mod given;
mod problem;
mod source;
pub mod starter;
pub mod stubs;
pub mod submission;
mod types;
