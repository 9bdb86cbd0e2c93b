use proconio::input;

fn main() {
    input! {
    }
    println!();
}
