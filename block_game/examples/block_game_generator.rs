//! `SEED SIZE`: prints a legal board in either form, from 4×4 at size 1 to 50×50 at size 100.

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
    let rows = generate::board(&mut rng, 4 + (size - 1) * 46 / 99);

    let mut out = Writer::stdout();
    let form = if rng.bool() { Form::Literal } else { Form::Rows };
    if form == Form::Rows {
        out.line(rows.len());
    }
    out.board(&Board { rows, form });
}
