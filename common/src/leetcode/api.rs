//! The APIs that LeetCode gives to some problems. They answer from an argument that the solution
//! never sees.

use super::random::Random;
use super::run::Answer;
use crate::error::fail;
use crate::writer::Writer;
use std::cell::{Cell, RefCell};

thread_local! {
    static HIDDEN: Cell<i32> = const { Cell::new(0) };
    static DIE: RefCell<Random> = const { RefCell::new(Random::new(7)) };
}

/// Sets the number that [`guess`] and `isBadVersion` answer from.
pub fn hide(number: i32) {
    HIDDEN.set(number);
}

pub fn hidden() -> i32 {
    HIDDEN.get()
}

/// -1 if `number` is above the hidden one, 1 if it is below, and 0 if it is right.
///
/// # Safety
///
/// Any call is safe. It is `unsafe` because LeetCode's is.
#[allow(unsafe_code)]
pub unsafe fn guess(number: i32) -> i32 {
    hidden().cmp(&number) as i32
}

/// A random integer from 1 to 7. Every run gets the same ones.
pub fn rand7() -> i32 {
    DIE.with_borrow_mut(|die| die.between(1, 7))
}

/// A list that may be looked at only 100 times.
#[derive(Debug)]
pub struct MountainArray {
    values: Vec<i32>,
    calls: Cell<u32>,
}

impl MountainArray {
    const MOST_CALLS: u32 = 100;

    pub fn new(values: Vec<i32>) -> Self {
        Self { values, calls: Cell::new(0) }
    }

    #[track_caller]
    pub fn get(&self, index: i32) -> i32 {
        self.calls.set(self.calls.get() + 1);
        if self.calls.get() > Self::MOST_CALLS {
            fail(format_args!("`get` was called more than {} times", Self::MOST_CALLS));
        }
        assert!((0..self.length()).contains(&index), "index {index} is outside the array");
        self.values[index as usize]
    }

    pub fn length(&self) -> i32 {
        self.values.len() as i32
    }
}

/// Holds a secret word. As a result, it prints whether the word was found in time.
#[derive(Debug)]
pub struct Master {
    secret: String,
    words: Vec<String>,
    guesses_left: Cell<i32>,
    is_found: Cell<bool>,
}

impl Master {
    pub fn new(secret: String, words: &[String], allowed_guesses: i32) -> Self {
        let (guesses_left, is_found) = (Cell::new(allowed_guesses), Cell::new(false));
        Self { secret, words: words.to_vec(), guesses_left, is_found }
    }

    /// How many letters are right and in their places, or -1 for a word that is not on the list.
    pub fn guess(&self, word: String) -> i32 {
        self.guesses_left.set(self.guesses_left.get().saturating_sub(1));
        if !self.words.contains(&word) {
            return -1;
        }
        self.is_found.set(self.is_found.get() || word == self.secret);
        word.chars().zip(self.secret.chars()).filter(|(a, b)| a == b).count() as i32
    }
}

impl Answer for Master {
    fn print_answer(&self, out: &mut Writer, _: bool) {
        out.print(match (self.guesses_left.get() >= 0, self.is_found.get()) {
            // The examples expect these very words.
            (true, true) => "You guessed the secret word correctly.",
            (true, false) => "The secret word was not guessed.",
            (false, _) => "There were too many guesses.",
        });
    }
}

/// A formula that the solution can only call.
#[derive(Debug)]
pub struct CustomFunction(pub fn(i32, i32) -> i32);

impl CustomFunction {
    pub fn f(&self, x: i32, y: i32) -> i32 {
        self.0(x, y)
    }
}
