//! Reads an input and prints its answer, by the simplest method that is surely right.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    todo!("the answer to {input:?}");
}
