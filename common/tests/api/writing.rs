use crate::for_integers;
use common::{Decimals, Integer, Print, Writer};
use fastrand::Rng;

pub fn printed(print: impl FnOnce(&mut Writer)) -> String {
    let mut bytes = Vec::new();
    print(&mut Writer::new(&mut bytes));
    String::from_utf8(bytes).unwrap()
}

#[test]
fn integers_print_as_std_does() {
    fn check<T: Integer + Print>(_: &mut Rng, values: &[T]) {
        let texts: Vec<_> = values.iter().map(T::to_string).collect();
        assert_eq!(printed(|out| out.row(values)), texts.join(" ") + "\n");
        let lines = printed(|out| values.iter().for_each(|&value| out.line(value)));
        assert_eq!(lines, texts.join("\n") + "\n");
    }
    for_integers!(check);
}

#[test]
fn any_mix_of_calls_keeps_its_order_across_many_buffers() {
    let mut rng = Rng::with_seed(1);
    let mut expected = String::new();
    let text = printed(|out| {
        for _ in 0..50_000 {
            let n = rng.i64(..) >> rng.u32(..64);
            let digits: Vec<_> = (0..rng.usize(..40)).map(|_| rng.i8(0..=10)).collect();
            let texts: Vec<_> = digits.iter().map(i8::to_string).collect();
            let (text, ()) = match rng.u8(..100) {
                0 => (String::new(), out.flush()),
                1..=39 => (format!("{n}\n"), out.line(n)),
                40..=49 => (n.to_string(), out.print(n)),
                50..=59 => (format!("{}\n", n as f64 / 7.0), out.line(n as f64 / 7.0)),
                60..=69 => (format!("윷{n:>99}"), write!(out, "윷{n:>99}")),
                70..=79 => (texts.join(" ") + "\n", out.row(&texts)),
                _ => (texts.join(" ") + "\n", out.row(&digits)),
            };
            expected += &text;
        }
    });
    assert!(text == expected);
}

#[test]
fn flush_sends_everything_without_a_drop() {
    let mut bytes = Vec::new();
    let mut out = Writer::new(&mut bytes);
    out.print("? ");
    out.line(5);
    out.flush();
    std::mem::forget(out);
    assert_eq!(bytes, b"? 5\n");
}

#[test]
fn tuples_arrays_and_references() {
    let text = printed(|out| {
        out.line((1, "a", [2.5, -0.0], '윷'));
        out.row(&[(&true, vec![1u8, 2]), (&false, vec![3])]);
        out.joined(&["x".to_string(), "y".into()], b'\n');
    });
    assert_eq!(text, "1 a 2.5 -0 윷\ntrue 1 2 false 3\nx\ny");
}

#[test]
fn decimals_print_as_std_does() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..50_000 {
        let value = match rng.u8(..4) {
            0 => f64::from_bits(rng.u64(..)),
            // These have ties to round, and zeros.
            1 => f64::from(rng.i16(..) >> rng.u8(..16)) / f64::from(1 << rng.u8(..20)),
            2 => 10f64.powi(rng.i32(-3..5)) - 0.1f64.powi(rng.i32(0..17)),
            _ => (rng.f64() - 0.5) * 10f64.powi(rng.i32(-25..20)),
        };
        let places = rng.usize(..21);
        assert_eq!(printed(|out| out.print(Decimals(value, places))), format!("{value:.places$}"));
    }
}

#[test]
fn with_the_trait_imported_it_is_an_ordinary_writer() {
    use std::io::Write;
    fn greet(mut out: impl Write) -> std::io::Result<()> {
        writeln!(out, "hello")
    }
    let text = printed(|out| {
        writeln!(out, "{:>2}", 1).unwrap();
        greet(&mut *out).unwrap();
        out.line(2);
        out.write_all(b"3").unwrap();
        out.flush().unwrap();
    });
    assert_eq!(text, " 1\nhello\n2\n3");
}
