use crate::for_integers;
use common::{Integer, Writer};
use fastrand::Rng;

pub fn printed(print: impl FnOnce(&mut Writer)) -> String {
    let mut bytes = Vec::new();
    print(&mut Writer::new(&mut bytes));
    String::from_utf8(bytes).unwrap()
}

#[test]
fn integers_print_as_std_does() {
    fn check<T: Integer>(_: &mut Rng, values: &[T]) {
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
                1..40 => (format!("{n}\n"), out.line(n)),
                40..50 => (n.to_string(), out.print(n)),
                50..60 => (format!("{}\n", n as f64 / 7.0), out.line(n as f64 / 7.0)),
                60..70 => (format!("윷{n:>99}"), write!(out, "윷{n:>99}")),
                70..80 => (texts.join(" ") + "\n", out.row(&texts)),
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
