//! Plays the judge's part in an interactive problem. Its first argument is the case's input file,
//! which the solution never sees. What it prints goes to the solution, and its standard input is
//! what the solution prints. Exit status 0 accepts, and 1 rejects.

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}

/// The solution's next line.
fn heard() -> String {
    match std::io::stdin().lines().next() {
        Some(Ok(line)) => line.trim().to_owned(),
        _ => reject("the solution ended too soon"),
    }
}

fn main() {
    let path = std::env::args().nth(1).expect("usage: INPUT OUTPUT [ANSWER]");
    let input: String = std::fs::read_to_string(path).expect("the input is text");

    // `println!` sends each line at once, so there is nothing to flush.
    println!("{}", input.lines().next().unwrap_or_default());
    let query: String = heard();
    todo!("reply to {query:?} with `println!`, reject it, or return to accept");
}
