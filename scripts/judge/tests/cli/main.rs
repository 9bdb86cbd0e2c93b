//! Runs the real `judge` binary in throw-away workspaces.

mod bundle;
mod check;
mod helpers;
mod limits;
mod listen;
mod sandbox;
mod scaffold;
mod stress;
