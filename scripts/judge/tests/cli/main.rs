//! Runs the real `judge` binary in throw-away workspaces.

mod bundle;
mod check;
mod helpers;
mod limits;
mod sandbox;
