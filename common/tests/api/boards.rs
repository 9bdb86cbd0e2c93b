use crate::writing::printed;
use crate::{in_pieces, spaced};
use common::{Board, Form, Grid, Ranged, Reader};
use fastrand::Rng;
use proconio::input;

#[test]
fn both_forms_are_read_in_any_spacing_and_printed_back() {
    for (seed, width) in [1, 2, 15, 16, 17, 32, 33, 49, 100].into_iter().enumerate() {
        let mut rng = Rng::with_seed(seed as u64);
        let mut cell = |long: u8| match rng.u8(..100) < long {
            true => rng.i32(..) >> rng.u32(..32),
            false => rng.i32(0..10),
        };
        let rows = [0, 3, 100].map(|long| (0..width).map(|_| cell(long)).collect::<Vec<_>>());
        let roomy = format!("{rows:?}");
        let literal = roomy.replace(' ', "") + "\n";
        let plain = literal.replace("],[", "\n").replace(',', " ").replace(['[', ']'], "");
        let header = format!("3 {width}\n{plain}");
        let words: Vec<_> = header.split_whitespace().collect();
        for (text, form, output) in [
            (header.clone(), Form::Rows, &plain),
            (spaced(&mut rng, &words), Form::Rows, &plain),
            (literal.clone(), Form::Literal, &literal),
            (format!("Input: board = {roomy}"), Form::Literal, &literal),
            (
                format!("\u{feff}board=\r\n{}", roomy.replace(',', " ,\r\n")),
                Form::Literal,
                &literal,
            ),
        ] {
            let rows = rows.to_vec();
            let expected = Board { rows, form };
            let grid = Grid::rectangle(1..=100, Ranged::ANY);
            in_pieces(&text, |reader| {
                assert_eq!(reader.board(grid.clone()), expected);
            });
            input! { from Reader::new(text.as_bytes()), board: with grid }
            assert_eq!(board, expected);
            assert_eq!(&printed(|out| out.board(&expected)), output);
        }
    }
}

#[test]
fn a_square_board_has_one_number_in_its_header() {
    for text in ["2\n1 2\n3 4", "[[1,2],[3,4]]"] {
        in_pieces(text, |reader| {
            input! { from reader, board: with Grid::square(2..=2, Ranged::new("a cell", 1..=4)) }
            assert_eq!(board.rows, [[1, 2], [3, 4]]);
        });
    }
}
