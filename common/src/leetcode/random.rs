//! Random arguments, for the generator that `stress --stubs` writes.

use super::literal::notation;
use super::nested::NestedInteger;
use crate::error::fail;
use std::collections::VecDeque;

/// A source of random values. The same seed always gives the same ones.
pub struct Random(u64);

impl Random {
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Reads a generator's two arguments, SEED and SIZE. Returns SIZE too.
    pub fn from_command_line() -> (Self, i32) {
        let argument = |index: usize| std::env::args().nth(index).unwrap_or_default();
        match (argument(1).parse(), argument(2).parse()) {
            (Ok(seed), Ok(size)) => (Self(seed), size),
            _ => fail("usage: SEED SIZE"),
        }
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        assert!(low <= high, "there is no integer from {low} to {high}");
        // SplitMix64.
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        low.wrapping_add(((bits ^ bits >> 31) % (u64::from(high.abs_diff(low)) + 1)) as i32)
    }

    pub fn coin(&mut self) -> bool {
        self.between(0, 1) == 1
    }

    /// A multiple of 0.25, above 0 and up to `high`.
    pub fn float(&mut self, high: i32) -> f64 {
        f64::from(self.between(1, 4 * high)) / 4.0
    }

    /// One of `a`, `b` and `c`. With so few, words repeat themselves, which finds more bugs.
    pub fn letter(&mut self) -> char {
        char::from(b'a' + self.between(0, 2) as u8)
    }

    pub fn word(&mut self, length: i32) -> String {
        (0..length).map(|_| self.letter()).collect()
    }

    pub fn list<T>(&mut self, length: i32, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..length).map(|_| item(self)).collect()
    }

    /// Two integers from 0 to `high`, the smaller first.
    pub fn interval(&mut self, high: i32) -> Vec<i32> {
        let start = self.between(0, high - 1);
        vec![start, self.between(start + 1, high)]
    }

    /// The numbers from 1 to `length` in a random order.
    pub fn permutation(&mut self, length: i32) -> Vec<i32> {
        let mut values: Vec<i32> = (1..=length).collect();
        (1..length).for_each(|last| values.swap(last as usize, self.between(0, last) as usize));
        values
    }

    /// The level order of a binary search tree of the values from 1 to `nodes`.
    pub fn search_tree(&mut self, nodes: i32) -> Vec<Option<i32>> {
        let mut entries: Vec<Option<i32>> = Vec::new();
        let mut ranges: VecDeque<(i32, i32)> = VecDeque::from([(1, nodes)]);
        while let Some((low, high)) = ranges.pop_front() {
            let root = (low <= high).then(|| self.between(low, high));
            ranges.extend(root.into_iter().flat_map(|root| [(low, root - 1), (root + 1, high)]));
            entries.push(root);
        }
        entries.truncate(entries.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        entries
    }

    /// The level order of a binary tree of the values from 1 to `nodes`, in any places.
    pub fn tree(&mut self, nodes: i32) -> Vec<Option<i32>> {
        let values = self.permutation(nodes);
        let shape = self.search_tree(nodes).into_iter();
        shape.map(|entry| entry.map(|rank| values[rank as usize - 1])).collect()
    }

    /// An integer up to `size`, or a list that has less to it the deeper it lies.
    pub fn nested(&mut self, size: i32) -> NestedInteger {
        if size < 2 || self.coin() {
            return NestedInteger::Int(self.between(1, size.max(1)));
        }
        let length = self.between(0, 3);
        NestedInteger::List(self.list(length, |random| random.nested(size / 2)))
    }
}

/// Prints a case of a design problem, from each call's name and its arguments in [`notation`].
pub fn print_calls(calls: &[(&str, Vec<String>)]) {
    let names: Vec<String> = calls.iter().map(|(name, _)| name.to_string()).collect();
    let lists: Vec<String> =
        calls.iter().map(|(_, list)| format!("[{}]", list.join(","))).collect();
    println!("{}\n[{}]", notation(&names), lists.join(","));
}
