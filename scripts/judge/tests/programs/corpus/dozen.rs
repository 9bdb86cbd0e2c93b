use itertools::Itertools;
use proconio::input;

fn main() {
    input! { n: usize, terms: [i64; n] }
    let terms = || terms.iter().copied();
    println!("{}", terms().sorted().dedup().join(" "));
    println!("{:?}", terms().unique().collect_vec());
    println!("{}", terms().permutations(2).count() + terms().combinations(2).count());
    println!("{:?} {:?}", terms().minmax(), terms().position_max());
    println!("{}", terms().counts().len());
    println!("{:?}", terms().tuple_windows().map(|(a, b)| b - a).max());
    for (sign, run) in &terms().chunk_by(|term| term.signum()) {
        println!("{sign} {}", run.count());
    }
}
