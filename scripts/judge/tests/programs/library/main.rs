//! The author's header.

use aged::*;

mod helper;
#[path = "../elsewhere.rs"]
mod elsewhere;

macro_rules! trace {
    ($($input:tt)*) => {
        #[cfg(debug_assertions)]
        println!($($input)*);
    };
}

// 한국어 주석 stays.
fn f(aged: i32) -> i32 {
    aged   +   1
}

fn main() {
    let loud = Loud(vec![1, 2]);
    println!("{} {} {:?}", loud.len(), &loud + 1, Endless.size_hint());
    println!("{} {} {} {LIMIT}", twice!(4), spelling(), kind_of_item());
    println!("{FEATURE} {} {} {:?}", f(1), Made.used(), drop(String::new()));
    println!("{} {} {}", helper::inner::system(), elsewhere::two(), cfg!(feature = "local"));
    println!("{}", build());
    trace!("{}", 1_u8.shout());
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_test_that_is_left_out() {}
}
