//! What the examples and the tests share. None of it is pasted.
#![allow(dead_code)] // Each of them uses only a part.

pub mod generate;
pub mod twin;

use common::Reader;

pub fn read_dice() -> [u8; 10] {
    let mut reader = Reader::stdin();
    let dice = std::array::from_fn(|_| reader.ranged("a die roll", 1..=5));
    reader.finish();
    dice
}
