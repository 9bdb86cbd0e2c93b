use crate::{for_integers, in_pieces, spaced};
use common::{Integer, Ranged, Reader};
use fastrand::Rng;
use proconio::input;
use proconio::marker::{Chars, Usize1};
use std::fmt::Debug;
use std::io::{self, Read};

#[test]
fn integers_of_every_type_and_length() {
    fn check<T: Integer + Debug>(rng: &mut Rng, values: &[T]) {
        in_pieces(&spaced(rng, values), |reader| {
            let (singles, row) = values.split_at(values.len() / 2);
            (singles.iter()).for_each(|&value| assert_eq!(reader.read::<T>(), value));
            assert_eq!(reader.row::<T>(row.len()), row);
        });
    }
    for_integers!(check);
}

#[test]
fn signs_and_leading_zeros() {
    let text = format!("+5 007 -0 -007 {}9 +{}", "0".repeat(40), i64::MAX);
    in_pieces(&text, |reader| {
        assert_eq!(reader.row::<i64>(6), [5, 7, 0, -7, 9, i64::MAX]);
    });
}

#[test]
fn floats_keep_every_bit() {
    let mut rng = Rng::with_seed(1);
    let mut tokens = vec!["1e-7".to_string(), ".5".into(), "-0".into(), "inf".into()];
    tokens.extend((0..100).map(|digits| format!("{:.*}", digits % 25, rng.f64() * 2e6 - 1e6)));
    in_pieces(&spaced(&mut rng, &tokens), |reader| {
        for token in &tokens {
            assert_eq!(reader.read::<f64>().to_bits(), token.parse::<f64>().unwrap().to_bits());
        }
    });
}

#[test]
fn words_split_as_std_does() {
    let alphabet: Vec<char> = "ab1-[,\0\x0b\x1f윷é  \t\r\n\x0c".chars().collect();
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let text: String = (0..300).map(|_| rng.choice(&alphabet).unwrap()).collect();
        in_pieces(&text, |reader| {
            (text.split_ascii_whitespace()).for_each(|word| assert_eq!(reader.word(), word));
        });
    }
}

#[test]
fn tokens_across_and_longer_than_the_buffer() {
    for length in (65_520..65_540).chain([1_000_000]) {
        let word = "x".repeat(length);
        let text = format!("{word} 123456789012 {word}\n{word}");
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!(reader.bytes(), word.as_bytes());
        assert_eq!(reader.read::<u64>(), 123_456_789_012);
        assert_eq!([reader.line(), reader.read()], [&*word; 2]);
        assert!(reader.at_end());
    }
}

#[test]
fn lines_mix_with_tokens() {
    let clean = "2\n  a b \n\n7 the rest\nlast\n";
    let untidy = "\u{feff}2 \r\n  a b \r\n\r\n7 \tthe rest\r\nlast";
    for text in [clean, untidy] {
        in_pieces(text, |reader| {
            assert_eq!(reader.read::<u8>(), 2);
            assert_eq!([reader.line(), reader.line()], ["  a b ", ""]);
            assert_eq!(reader.read::<char>(), '7');
            assert_eq!([reader.line(), reader.line()], ["the rest", "last"]);
            assert_eq!(reader.next_line(), None);
        });
    }
}

#[test]
fn input_takes_plain_and_checked_types() {
    in_pieces("2 1 ab 3 c\n4\n5 1 -9", |reader| {
        input! {
            from &mut *reader,
            n: usize,
            pairs: [(Usize1, Chars); n],
            die: with Ranged::new("a die roll", 1..=5u8),
            dice: with Ranged::new("a die roll", 1..=5).times(n),
            last: i64,
        }
        assert_eq!(pairs, [(0, vec!['a', 'b']), (2, vec!['c'])]);
        assert_eq!((die, dice, last), (4, vec![5, 1], -9));
    });
}

#[test]
#[should_panic = "from &mut reader"]
fn checked_types_name_the_source_they_need() {
    let source = proconio::source::once::OnceSource::from("1");
    input! { from source, _die: with Ranged::new("a die roll", 1..=5) }
}

#[test]
fn no_read_waits_for_more_than_its_line() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("an interactive judge would never answer");
        }
    }
    let sent = |line: &'static str| Reader::new(line.as_bytes().chain(Silent));
    assert_eq!(sent("1\n").read::<u8>(), 1);
    assert_eq!(sent("1 2\r\n").row::<u8>(2), [1, 2]);
    assert_eq!(sent("too low\n").line(), "too low");
    assert_eq!(sent("[1]\n").argument::<Vec<u8>>("nums"), [1]);
    input! { from sent("3\n"), die: with Ranged::new("a die roll", 1..=5) }
    assert_eq!(die, 3);
}
