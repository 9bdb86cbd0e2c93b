use common::{Reader, Writer};

fn main() {
    let (mut reader, mut out) = (Reader::stdin(), Writer::stdout());
    let count: usize = reader.read();
    let terms: Vec<i64> = reader.row(count);
    out.line(terms.iter().sum::<i64>());
}
