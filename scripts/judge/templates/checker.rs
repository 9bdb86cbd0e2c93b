//! Decides whether an output is right, where several are. It is called as testlib's checkers
//! are, with the files INPUT OUTPUT ANSWER. Exit status 0 accepts, and 1 rejects.

use std::str::{FromStr, SplitWhitespace};

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}

/// The next value that the solution printed.
fn printed<T: FromStr>(output: &mut SplitWhitespace) -> T {
    let word = output.next().unwrap_or_else(|| reject("the output ends too soon"));
    word.parse().unwrap_or_else(|_| reject(&format!("cannot read {word:?}")))
}

fn main() {
    let [input, output, answer]: [String; 3] = [1, 2, 3].map(|index| {
        let path = std::env::args().nth(index).expect("usage: INPUT OUTPUT ANSWER");
        String::from_utf8_lossy(&std::fs::read(path).expect("the file is there")).into_owned()
    });
    let mut output = output.split_whitespace();

    let first: String = printed(&mut output);
    if output.next().is_some() {
        reject("the output goes on too long");
    }
    todo!("reject {first:?} unless it is right for {input:?}, as {answer:?} is");
}
