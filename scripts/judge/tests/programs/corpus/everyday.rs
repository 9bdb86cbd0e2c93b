use common::{Reader, Writer};
use itertools::{Itertools, iproduct};
use proconio::input;

fn main() {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    input! { from &mut reader, n: usize, terms: [i64; n] }
    let extra: i64 = reader.read();
    let sorted = terms.iter().map(|term| term + extra).sorted().collect::<Vec<_>>();
    out.line(sorted.iter().tuple_windows().map(|(a, b)| b - a).join(" "));
    out.line(iproduct!(0..n, 0..n, 0..2).filter(|&(i, j, k)| terms[i] + k < terms[j]).count());
}
