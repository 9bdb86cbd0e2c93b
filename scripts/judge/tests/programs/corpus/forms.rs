//! Each form of `input!`, on proconio's own standard input.

use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::source::once::OnceSource;
use proconio::source::{Readable, RuntimeReadable, Source};
use proconio::{fastout, input, is_stdin_empty, read_value};

struct Scaled(i64);

impl RuntimeReadable for Scaled {
    type Output = i64;

    fn read<R: std::io::BufRead, S: Source<R>>(self, source: &mut S) -> i64 {
        self.0 * i64::read(source)
    }
}

#[fastout]
fn main() {
    input! {
        n: usize,
        mut terms: [i64; n],
        scaled: with Scaled(10),
        (a, b): (Usize1, Isize1),
        counted: [u8],
        grid: [[f64; 2]; 1],
        pairs: [(char, String); 1],
        letters: Chars,
        bytes: Bytes,
    }
    terms.push(scaled);
    match read_value!(u8) {
        0 => println!("zero"),
        last => println!("{last}"),
    }
    print!("{terms:?} {a} {b} {counted:?} {grid:?} {pairs:?} ");
    input! { from OnceSource::from("8 9"), other: (u8, u8) }
    println!("{letters:?} {bytes:?} {other:?} {}", is_stdin_empty());
}
