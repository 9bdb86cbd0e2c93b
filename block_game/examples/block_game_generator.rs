//! `SEED SIZE`: prints a legal board in either form, from 4×4 at size 1 to 50×50 at size 100.

mod support;

use common::{Board, Form, Writer};
use itertools::Itertools;
use support::generate;

fn main() {
    let arguments = std::env::args().skip(1).collect_tuple();
    let Some((Ok(seed), Ok(size @ 1..=100))) =
        arguments.map(|(seed, size)| (seed.parse(), size.parse::<usize>()))
    else {
        common::fail("expected the arguments SEED SIZE, with SIZE from 1 to 100");
    };
    let mut rng = fastrand::Rng::with_seed(seed);
    let rows = generate::board(&mut rng, 4 + (size - 1) * 46 / 99);

    let mut out = Writer::stdout();
    let form = if rng.bool() { Form::Literal } else { Form::Rows };
    if form == Form::Rows {
        out.line(rows.len());
    }
    out.board(&Board { rows, form });
}
