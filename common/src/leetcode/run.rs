//! Runs one case of a function, and gives its result to the judge.

use super::arguments::Arguments;
use super::literal::Literal;
use crate::error::fail;
use crate::reader::Reader;
use crate::writer::Writer;
use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;

/// Nodes are dropped, cloned and compared by recursion. This is enough for 100,000 levels of that
/// in a debug build.
const STACK_BYTES: usize = 64 << 20;

/// Reads the closure's arguments from standard input, calls it, and prints what it returns to
/// [`output`](super::output). See the [module](super) for an example.
#[doc(hidden)]
#[macro_export]
macro_rules! leetcode_run {
    (|| -> $result:ty $body:block) => {
        $crate::leetcode::run!(| | -> $result $body)
    };
    (|$($($word:ident)+: $kind:ty),* $(,)?| -> $result:ty $body:block) => {
        $crate::leetcode::internal::run_case(
            // Each name may have a `mut` before it.
            &[$(*[$(stringify!($word)),+].last().unwrap()),*],
            |_arguments| -> $result {
                $(let $($word)+: $kind = _arguments.take();)*
                $body
            },
        )
    };
}

/// What a solution returns.
pub trait Answer {
    const IS_TREE: bool = false;

    fn print_answer(&self, out: &mut Writer, are_nodes_values: bool);
}

impl<T: Literal> Answer for T {
    const IS_TREE: bool = T::IS_TREE;

    fn print_answer(&self, out: &mut Writer, are_nodes_values: bool) {
        if are_nodes_values {
            self.print_as_value(out);
        } else {
            self.print_literal(out);
        }
    }
}

impl Answer for () {
    fn print_answer(&self, out: &mut Writer, _: bool) {
        out.print("null");
    }
}

/// Where the result goes. Under `judge` that is a file of its own, named by `JUDGE_RESULT`, so that
/// what the solution prints is not judged. Otherwise it is standard output.
pub fn output() -> Writer<'static> {
    create_result("").map_or_else(Writer::stdout, Writer::new)
}

fn create_result(suffix: &str) -> Option<File> {
    let mut path: OsString = std::env::var_os("JUDGE_RESULT")?;
    path.push(suffix);
    Some(
        File::create(&path)
            .unwrap_or_else(|error| fail(format_args!("cannot write {path:?}: {error}"))),
    )
}

/// The first `length` items: what is judged where a solution returns the length of its result.
pub fn prefix<T>(mut items: Vec<T>, length: impl TryInto<usize> + Copy + Display) -> Vec<T> {
    let most: usize = items.len();
    let Some(length) = length.try_into().ok().filter(|&length| length <= most) else {
        fail(format_args!("the solution returned the length {length} for a list of {most} items"))
    };
    items.truncate(length);
    items
}

pub fn run_case<A: Answer>(names: &[&'static str], solve: impl FnOnce(&mut Arguments) -> A + Send) {
    with_case(names, |arguments, out| {
        let answer: A = solve(arguments);
        answer.print_answer(out, arguments.are_nodes_values());
        if A::IS_TREE && !arguments.are_nodes_values() {
            // This tells the judge to draw a wrong result as a tree.
            create_result(".tree");
        }
        // The program is about to end, and a long list would be dropped by recursion.
        std::mem::forget(answer);
    });
}

/// Gives `work` the case, the place for its result, and a deep stack.
pub(super) fn with_case(
    names: &[&'static str],
    work: impl FnOnce(&mut Arguments, &mut Writer) + Send,
) {
    let case = || {
        let mut out = output();
        work(&mut Arguments::read(&mut Reader::stdin(), names), &mut out);
        out.byte(b'\n');
    };
    let thread = std::thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
    std::thread::scope(|scope| match thread.spawn_scoped(scope, case) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => fail(format_args!("cannot start the solution's thread: {error}")),
    });
}
