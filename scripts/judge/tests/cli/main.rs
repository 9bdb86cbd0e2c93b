//! Runs the real `judge` binary in throw-away workspaces.

mod build;
mod bundle;
mod check;
mod helpers;
mod leetcode;
mod limits;
mod listen;
mod proof;
mod puzzles;
mod sandbox;
mod scaffold;
mod stress;
mod verdicts;
