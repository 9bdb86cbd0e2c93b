//! Sets and maps that are quick with node numbers and short names.

use super::NodeId;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

/// Their order is the same in every run, so a bundle is too.
pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<Multiplier>>;
pub type Set<T> = HashSet<T, BuildHasherDefault<Multiplier>>;

#[derive(Default)]
pub struct Multiplier(u64);

#[derive(Clone, Default)]
pub struct NodeSet(Vec<bool>);

impl Hasher for Multiplier {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        words.iter().for_each(|&word| self.write_usize(u64::from_le_bytes(word) as usize));
        self.write_usize(rest.iter().fold(0, |word, &byte| word << 8 | byte as usize));
    }

    fn write_usize(&mut self, number: usize) {
        self.0 = (self.0.rotate_left(5) ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

impl NodeSet {
    pub fn has(&self, id: NodeId) -> bool {
        id < self.0.len() && self.0[id]
    }

    /// False if it was in already.
    pub fn insert(&mut self, id: NodeId) -> bool {
        self.0.resize(self.0.len().max(id + 1), false);
        !std::mem::replace(&mut self.0[id], true)
    }

    /// False if none was in.
    pub fn remove(&mut self, ids: impl IntoIterator<Item = NodeId>) -> bool {
        let mut was_in = false;
        for id in ids {
            was_in |= self.0.get_mut(id).is_some_and(std::mem::take);
        }
        was_in
    }

    /// False if all were in already.
    pub fn extend(&mut self, ids: impl IntoIterator<Item = NodeId>) -> bool {
        let mut is_new = false;
        for id in ids {
            is_new |= self.insert(id);
        }
        is_new
    }

    pub fn is_empty(&self) -> bool {
        !self.0.contains(&true)
    }

    pub fn iter(&self) -> impl Iterator<Item = NodeId> {
        (0..self.0.len()).filter(|&id| self.0[id])
    }
}
