//! Which seeds and sizes to try.

use std::fmt;

/// What a generator is called with.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub size: u8,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub first_seed: u64,
    pub smallest: u8,
    pub largest: u8,
    pub count: usize,
}

impl Plan {
    /// The sizes rise from the smallest to the largest, slowly at first.
    pub fn recipe(self, index: usize) -> Recipe {
        let progress = if self.count > 1 { index as f64 / (self.count - 1) as f64 } else { 1.0 };
        let range = self.largest - self.smallest;
        let rise = (f64::from(range + 1) * progress * progress) as u8;
        let seed = self.first_seed.wrapping_add(index as u64);
        Recipe { size: self.smallest + rise.min(range), seed }
    }

    /// The plan for what is left, if the size at `index` has turned out too large.
    pub fn below(self, index: usize) -> Self {
        let Recipe { size, seed } = self.recipe(index);
        // With a margin, since the sizes just below are nearly as slow.
        let largest = (size - size.div_ceil(10)).max(1);
        Self { first_seed: seed, smallest: 1, largest, count: self.count - index }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(plan: Plan) -> Vec<u8> {
        (0..plan.count).map(|index| plan.recipe(index).size).collect()
    }

    #[test]
    fn sizes_rise_over_the_whole_range_and_start_again_below_a_slow_one() {
        let plan = Plan { first_seed: 7, smallest: 1, largest: 100, count: 5 };
        assert_eq!(sizes(plan), [1, 7, 26, 57, 100]);
        assert_eq!(sizes(Plan { count: 1, ..plan }), [100]);
        assert_eq!(sizes(Plan { smallest: 100, ..plan }), [100; 5]);
        assert_eq!(sizes(plan.below(2)), [1, 6, 23]);
        assert_eq!(plan.below(2).recipe(1).seed, 10);
    }
}
