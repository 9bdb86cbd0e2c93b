use proconio::input;

fn main() {
    input! {
        count: usize,
        terms: [i64; count],
    }
    println!("{}", terms.iter().sum::<i64>());
}
