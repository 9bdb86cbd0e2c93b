//! `SEED SIZE`: prints a board in either form, from 1×1 at size 1 to 25×25 at size 100.

mod support;

use common::{Board, Form, Ranged, Reader, Writer};
use itertools::Itertools;
use proconio::input;
use support::generate;

fn main() {
    let arguments = std::env::args().skip(1).join(" ");
    let mut reader = Reader::new(arguments.as_bytes());
    input! {
        from &mut reader,
        seed: with Ranged::new("the argument SEED", 0..=u64::MAX),
        size: with Ranged::new("the argument SIZE", 1..=100usize),
    }
    reader.finish();

    let mut rng = fastrand::Rng::with_seed(seed);
    let longest = size.div_ceil(4);
    let shortest = if size == 100 { longest } else { 1 };
    let mut sides = [longest, rng.usize(shortest..=longest)];
    rng.shuffle(&mut sides);
    let [height, width] = sides;
    let rows = generate::board(&mut rng, height, width);

    let mut out = Writer::stdout();
    let form = if rng.bool() { Form::Literal } else { Form::Rows };
    if form == Form::Rows {
        out.row(&sides);
    }
    out.board(&Board { rows, form });
}
