//! Prints one random input. SEED decides which; SIZE runs from 1 (simplest) to 100 (largest).

struct Random(u64);

impl Random {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xd1b5_4a32_d192_ed03);
        let bits = (product >> 64) as u64 ^ product as u64;
        low + (bits % (high.abs_diff(low) + 1)) as i64
    }
}

fn main() {
    let argument = |index| std::env::args().nth(index).expect("usage: SEED SIZE");
    let mut random = Random(argument(1).parse().expect("SEED is a number"));
    let size: i64 = argument(2).parse().expect("SIZE is a number");

    let count = random.between(1, size);
    let terms: Vec<String> = (0..count).map(|_| random.between(-size, size).to_string()).collect();
    println!("{count}\n{}", terms.join(" "));
}
