use crate::writing::printed;
use crate::{for_integers, in_pieces};
use common::{Integer, Literal, Print};
use fastrand::Rng;
use std::fmt::Debug;

/// `value` prints as `text`, and `text` reads as `value`.
fn written_as<T: Literal + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(printed(|out| out.literal(&value)), format!("{text}\n"));
    in_pieces(text, |reader| assert_eq!(reader.argument::<T>("x"), value));
}

#[test]
fn integers_of_every_type() {
    fn check<T: Integer + Print + Debug>(_: &mut Rng, values: &[T]) {
        written_as(values.to_vec(), &format!("{values:?}").replace(' ', ""));
    }
    for_integers!(check);
}

#[test]
fn other_types() {
    written_as(vec![2.5, -0.125], "[2.50000,-0.12500]");
    written_as(2f32, "2.00000");
    written_as(true, "true");
    written_as(vec![vec!['"', '윷'], vec![]], r#"[["\"","윷"],[]]"#);
    written_as(vec![String::new(), "a, b]".into()], r#"["","a, b]"]"#);
    written_as("it's\\\n\t\u{1}\\".to_string(), r#""it's\\\n\t\u0001\\""#);
}

#[test]
fn other_spellings_of_text() {
    in_pieces(r#"['a', '\'', '"'] "\ud83d\uDE00\/\u00e9""#, |reader| {
        assert_eq!(reader.argument::<Vec<char>>("marks"), ['a', '\'', '"']);
        assert_eq!(reader.argument::<String>("s"), "😀/é");
    });
}

#[test]
fn arguments_in_each_layout() {
    for text in [
        "[2,7]\n9\nfalse",
        "nums = [2,7], numRows = 9, input = false",
        "Input: nums=[ 2 , 7 ],num_rows=9,input=false\n",
        "\u{feff}nums =\r\n[2,7]\r\nnumRows =\r\n9\r\ninput =\r\nfalse\r\n",
    ] {
        in_pieces(text, |reader| {
            assert_eq!(reader.argument::<Vec<i32>>("nums"), [2, 7]);
            assert_eq!(reader.argument::<i32>("num_rows"), 9);
            assert!(!reader.argument::<bool>("input"));
        });
    }
}
