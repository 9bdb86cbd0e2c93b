//! Runs one case of a design problem: a list of calls, and a list of their arguments.

use super::arguments::same_name;
use super::literal::Literal;
use super::run::{Answer, with_case};
use crate::reader::Reader;
use crate::writer::Writer;

/// Reads a sequence of calls from standard input, makes them, and prints the list of their results
/// to [`output`](super::output). A method may take `&self` or `&mut self`.
///
/// ```no_run
/// struct Tally(i32);
///
/// impl Tally {
///     fn new(start: i32) -> Self { Self(start) }
///     fn add(&mut self, amount: i32) { self.0 += amount }
///     fn total(&self) -> i32 { self.0 }
/// }
///
/// // ["Tally","add","total"] and [[10],[3],[]] give [null,null,13].
/// common::leetcode::design! {
///     Tally::new(start: i32);
///     add(amount: i32);
///     total() -> i32;
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! leetcode_design {
    (
        $owner:ident::new($($first:ident: $first_kind:ty),* $(,)?);
        $($method:ident($($name:ident: $kind:ty),* $(,)?) $(-> $result:ty)?;)*
    ) => {
        $crate::leetcode::internal::run_calls(
            stringify!($owner),
            |call| -> $owner {
                $(let $first: $first_kind = call.argument();)*
                call.close();
                $owner::new($($first),*)
            },
            &[$((stringify!($method), |object: &mut $owner, call| {
                $(let $name: $kind = call.argument();)*
                call.close();
                call.answer::<($($result)?)>(object.$method($($name),*));
            })),*],
        )
    };
}

/// One call in the making: its arguments are read, and then its result is printed.
pub struct Call<'a, 'input, 'output> {
    name: &'a str,
    reader: &'a mut Reader<'input>,
    out: &'a mut Writer<'output>,
    arguments_read: usize,
}

/// A method's name, and the code that calls it.
type Method<T> = (&'static str, fn(&mut T, &mut Call));

impl Call<'_, '_, '_> {
    pub fn argument<T: Literal>(&mut self) -> T {
        if self.reader.peek() == Some(b']') {
            self.reader.fail(format_args!("too few arguments for \"{}\"", self.name));
        }
        if self.arguments_read > 0 {
            self.reader.expect(b',');
        }
        self.arguments_read += 1;
        T::read_literal(self.reader)
    }

    pub fn close(&mut self) {
        if !self.reader.eat(b']') {
            self.reader.unexpected(&format_args!("no more arguments for \"{}\"", self.name));
        }
    }

    pub fn answer<A: Answer>(&mut self, answer: A) {
        self.out.byte(b',');
        answer.print_answer(self.out, false);
    }
}

pub fn run_calls<T>(owner: &str, new: fn(&mut Call) -> T, methods: &[Method<T>]) {
    with_case(&["calls", "arguments"], |arguments, out| {
        let names: Vec<String> = arguments.take();
        let (mut names, mut object) = (names.iter(), None);
        out.print("[null");
        arguments.take_with(|reader| {
            reader.list(|reader| {
                let Some(name) = names.next() else {
                    reader.fail("there are more lists of arguments than calls")
                };
                reader.expect(b'[');
                let mut call = Call { name, reader, out, arguments_read: 0 };
                match (&mut object, methods.iter().find(|method| same_name(name, method.0))) {
                    (None, _) if same_name(name, owner) => object = Some(new(&mut call)),
                    (None, _) => {
                        reader.fail(format_args!("expected {owner:?} first, found {name:?}"))
                    }
                    (Some(object), Some((_, method))) => method(object, &mut call),
                    (Some(_), None) => reader.fail(format_args!("`main` lists no method {name:?}")),
                }
            });
            if names.next().is_some() || object.is_none() {
                reader.fail("a call lacks its list of arguments");
            }
        });
        out.byte(b']');
        std::mem::forget(object);
    });
}
