//! Each name with `lengthy` in it means nothing outside. Every other one here has to stay.

pub mod lengthy_module {
    #[derive(Clone, Debug, Default, Hash, PartialEq)]
    pub struct LengthyCounter<LengthyValue: Copy, const LENGTHY_STEP: usize = 2> {
        pub lengthy_field: LengthyValue,
    }

    impl LengthyCounter<u8> {
        pub fn lengthy_method(&self) -> usize {
            let Self { lengthy_field } = self.clone();
            usize::from(lengthy_field) + 1
        }
    }
}

/// Each `len` and `MAX` in the `impl`s is the standard library's.
trait Measured {
    const MAX: u8 = 1;
    fn len(&self) -> usize;
}

impl Measured for [u8] {
    fn len(&self) -> usize {
        self.len() + 10
    }
}

impl Measured for u8 {
    fn len(&self) -> usize {
        usize::from(u8::MAX - <u8 as Measured>::MAX)
    }
}

#[derive(Debug)]
enum Printed {
    Variant { shown: u8 },
}

macro_rules! named {
    ($lengthy_name:ident) => {
        fn $lengthy_name() -> &'static str {
            stringify!($lengthy_name)
        }
    };
}
named!(quoted);

mod patterns {
    use std::{cmp::*, io::*, iter::*, mem::*, ops::*, cmp::Ordering::*};

    pub trait Less {}
    impl Less for u8 {}

    pub fn sign(value: impl Less + Into<u8>) -> u8 {
        let max = max(value.into(), 3);
        match max.cmp(&2) {
            Less => 0,
            _ => max,
        }
    }
}

fn min(_: u8, _: u8) -> u8 {
    99
}

fn hidden_by_glob() -> u8 {
    use std::cmp::*;
    min(4, 5)
}

enum Relation {
    Equal,
}

macro_rules! import {
    () => { use std::cmp::Ordering::*; };
}

fn imported_by_macro(_: Relation) -> bool {
    import!();
    matches!(1.cmp(&2), Equal)
}

mod system {
    use std::cmp::*;

    macro_rules! constant {
        ($value:expr) => { const KIND: u8 = $value; };
    }
    #[cfg(unix)]
    constant!(1);
    #[cfg(not(unix))]
    constant!(2);

    pub fn kind(unix: u8) -> u8 {
        unix + hidden()
    }

    fn hidden() -> u8 {
        #[cfg(other)]
        return min_by_key(7, 8, |&n| n);
        KIND
    }
}

pub fn more() -> (bool, u8) {
    let min_by_key = 0;
    (imported_by_macro(Relation::Equal), system::kind(min_by_key))
}

pub fn all() -> String {
    let lengthy_count = lengthy_module::LengthyCounter::<u8>::default().lengthy_method();
    let captured = Measured::len(&[1_u8][..]) + Measured::len(&0_u8);
    let (printed, numbers) = (Printed::Variant { shown: 1 }, (patterns::sign(1), min(0, 0)));
    format!("{} {captured} {printed:?} {} {numbers:?} {}", lengthy_count, quoted(), hidden_by_glob())
}
