use crate::{for_integers, in_pieces, spaced};
use common::{Grid, Integer, Ranged, Reader};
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
    tokens.extend(["5.", "-.5", "-0.0", "+1.5", "1.5E3", "9007199254740993"].map(String::from));
    for _ in 0..1000 {
        let value = (rng.f64() - 0.5) * 10f64.powi(rng.i32(0..18));
        tokens.push(format!("{value:.*}", rng.usize(..20)));
    }
    in_pieces(&spaced(&mut rng, &tokens), |reader| {
        for token in &tokens {
            assert_eq!(reader.read::<f64>().to_bits(), token.parse::<f64>().unwrap().to_bits());
        }
    });
}

#[test]
fn floats_at_and_beside_a_tie_round_as_std_does() {
    let mut rng = Rng::with_seed(1);
    let mut text = String::new();
    for _ in 0..20_000 {
        // Half way between two floats, as nearly as 16 to 20 digits can say it.
        let (odd, shift) = (rng.u128(1 << 53..1 << 54) | 1, rng.u32(..58));
        let digits = rng.usize(16..=20);
        let decimals = digits - (odd >> shift).to_string().len().min(digits);
        let tie = (odd * 10u128.pow(decimals as u32)) >> shift;
        for near in [tie - 1, tie, tie + 1, rng.u128(..=tie) >> rng.u8(..64)] {
            let mut token = format!("{near:0digits$} ");
            token.insert(token.len() - 1 - decimals, '.');
            text += &token;
        }
    }
    let mut reader = Reader::new(text.as_bytes());
    for token in text.split_whitespace() {
        assert_eq!(reader.read::<f64>(), token.parse::<f64>().unwrap(), "{token}");
    }
}

#[test]
fn words_split_as_std_does() {
    let alphabet: Vec<char> = "ab1-[,\0\x0b\x1f윷é  \t\r\n\x0c".chars().collect();
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let text: String = (0..300).map(|_| rng.choice(&alphabet).unwrap()).chain(&['.']).collect();
        in_pieces(&text, |reader| {
            (text.split_ascii_whitespace()).for_each(|word| assert_eq!(reader.word(), word));
        });
    }
}

#[test]
fn words_and_gaps_of_every_length_round_one_step_of_the_search() {
    let text: String = (1..=130).map(|n| "x".repeat(n) + &" ".repeat(1 + n * n % 67)).collect();
    in_pieces(&text, |reader| (1..=130).for_each(|n| assert_eq!(reader.word(), "x".repeat(n))));
}

#[test]
fn an_empty_input_has_no_line() {
    for text in ["", "\u{feff}", "\x1a"] {
        in_pieces(text, |reader| assert_eq!(reader.next_line(), None));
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
fn checked_types_take_only_their_own_tokens_from_any_source() {
    let source = proconio::source::once::OnceSource::from("4 5 1 board = [[1, 0],[0,1]], 1 0 end");
    let grid = Grid::square(1..=2, Ranged::new("a cell", 0..=1));
    input! {
        from source,
        die: with Ranged::new("a die roll", 1..=5),
        dice: with Ranged::new("a die roll", 1..=5).times(2),
        literal: with grid.clone(),
        plain: with grid,
        last: String,
    }
    assert_eq!((die, dice, &*last), (4, vec![5, 1], "end"));
    assert_eq!([literal.rows, plain.rows], [vec![vec![1, 0], vec![0, 1]], vec![vec![0]]]);
}

#[test]
fn tuples_arrays_and_other_types() {
    in_pieces("1 2\n3 4\nx -1.5 7 8 9 true 10.0.0.1", |reader| {
        assert_eq!(reader.row::<(usize, usize)>(2), [(1, 2), (3, 4)]);
        assert_eq!(reader.read::<(char, f32, [u8; 3], bool)>(), ('x', -1.5, [7, 8, 9], true));
        assert_eq!(reader.parse::<std::net::Ipv4Addr>("an address").octets(), [10, 0, 0, 1]);
    });
}

#[test]
fn ctrl_z_and_zero_bytes_at_the_end_are_the_end_of_input() {
    for end in ["\x1a", "\0", "\n\x1a", "\r\n\x1a\r\n", "\n\0\0\0", "\x1a \0\n\n"] {
        in_pieces(&format!("a\0\nb\n12{end}"), |reader| {
            assert_eq!([reader.line(), reader.line()], ["a\0", "b"]);
            assert_eq!(reader.read::<u8>(), 12);
            assert_eq!(reader.next_line(), None);
        });
    }
    let padded = format!("12{}", "\0".repeat(200_000));
    assert_eq!(Reader::new(padded.as_bytes()).word(), "12");
}

#[test]
fn bytes_need_not_be_utf_8() {
    let mut reader = Reader::new(&b"\xc7\xd1\xb1\xdb #.#"[..]);
    assert_eq!([reader.bytes(), reader.bytes()], [&b"\xc7\xd1\xb1\xdb"[..], b"#.#"]);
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
