//! Runs the real `judge` binary in throw-away workspaces.

mod check;
mod helpers;
mod limits;
mod sandbox;
