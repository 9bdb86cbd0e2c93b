//! Adds puzzles, cases and helpers to a workspace. Nothing here overwrites a solution or a case.

mod cases;
mod helpers;
mod manifest;
mod members;
mod name;
pub mod pairs;
mod puzzle;
mod template;
mod url;

pub use cases::{Imported, Naming, NewCase, Outcome, import, store_case};
pub use helpers::helpers;
pub use manifest::Setting;
pub use members::open_workspace;
pub use name::{PuzzleName, case_name};
pub use puzzle::{NewPuzzle, free_name, puzzle};
pub use template::Program;
pub use url::Url;
