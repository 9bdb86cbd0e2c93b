use common::{Reader, Writer};

fn main() {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    let (a, b): (i64, i64) = reader.read();
    reader.finish();
    out.line(a + b);
}
