//! A library of edition 2021. Nothing with `never` in its name may be in the bundle of pruned_main.rs.

#[macro_use]
pub extern crate leaf;

pub mod hygiene {
    macro_rules! make {
        ($name:ident, $other:ident, $arg:ident, $body:expr) => {
            pub fn $name($arg: i32) -> i32 {
                let x = 3;
                x - $body * 2
            }
            pub fn $other() -> i32 {
                never_helper()
            }
        };
    }
    make!(pick, never_picked, x, x - 4);

    fn never_helper() -> i32 {
        0
    }

    macro_rules! classify {
        (0) => { "zero" };
        ($other:expr) => { "expression" };
    }
    macro_rules! forward {
        ($($name:ident $value:expr),*) => {$(
            pub fn $name() -> (&'static str, &'static str) {
                (classify!($value), stringify!($value))
            }
        )*};
    }
    forward!(opaque 0, spaced 1 + 2);
}

pub mod operands {
    macro_rules! constants {
        ($($name:ident: $type:ty = $value:expr;)*) => {$(
            pub fn $name() -> $type {
                $value.pow(2) * $value
            }
        )*};
    }
    constants! { cube: i32 = -2_i32; sum: u8 = 1_u8 + 2; never_constant: u8 = 0_u8; }
}

pub mod members {
    pub trait Number {
        type NeverNamed;
        fn twice(self) -> Self;
        fn never_twice(self) -> Self;
    }
    macro_rules! number {
        ($($type:ty)*) => {$(
            impl Number for $type {
                type NeverNamed = ();
                fn twice(self) -> Self { self + self }
                fn never_twice(self) -> Self { self }
            }
        )*};
    }
    number!(i8 i16 i32 i64 u8 u16 u32 u64);

    macro_rules! shapes {
        ($($name:ident)*) => {$(
            #[derive(Default)]
            pub struct $name;
            impl $name { methods!(sides, never_sides); }
            impl Drop for $name {
                fn drop(&mut self) { println!("dropped {}", stringify!($name)) }
            }
        )*};
    }
    macro_rules! methods {
        ($($name:ident),*) => {$( pub fn $name(&self) -> u8 { 4 } )*};
    }
    shapes!(Square NeverShape);

    impl From<NeverShape> for Square {
        fn from(_: NeverShape) -> Self { Square }
    }
}

pub mod inferred {
    pub struct Plain;
    pub struct Heap<H>(pub u32, pub H);
    impl Default for Heap<Plain> {
        fn default() -> Self { Heap(1, Plain) }
    }

    pub trait Node {
        fn value(&self) -> u32;
        fn uncalled(&self) -> u32;
    }
    pub fn value(node: &impl Node) -> u32 {
        node.value()
    }

    /// Without its own `len`, the slice's would be called.
    pub struct Padded(pub Vec<u8>);
    impl Padded {
        pub fn len(&self) -> usize { 99 }
    }
    impl std::ops::Deref for Padded {
        type Target = [u8];
        fn deref(&self) -> &[u8] { &self.0 }
    }

    pub struct Hidden;
    type Alias = Hidden;
    const _: () = {
        impl Drop for Alias {
            fn drop(&mut self) { println!("hidden") }
        }
    };
}

pub mod paths {
    macro_rules! pass_on {
        ($($name:ident),*) => {$( pub use $name::{self, *}; )*};
    }
    pass_on!(leaf);

    macro_rules! declare {
        ($name:ident) => { pub mod $name; };
    }
    declare!(file);

    mod private {
        macro_rules! exporter {
            ($name:ident) => {
                #[macro_export]
                macro_rules! $name { () => { $crate::paths::one() + 1 }; }
            };
        }
        exporter!(two);
    }

    #[macro_export]
    macro_rules! call {
        ($name:ident) => { $crate::paths::$name() };
    }
    pub fn by_name() -> u8 { 7 }

    pub fn parsed() -> u8 {
        use std::str::FromStr;
        u8::from_str("8").unwrap()
    }
    pub fn never_called() -> &'static str {
        never_entered::str::HERE
    }
}

/// The author has a macro of this name too, and `leaf` is also a crate.
pub mod namesakes {
    pub const LIMIT: u8 = 7;
    pub mod inner {
        macro_rules! own_kind { () => { 5 }; }
        pub fn five() -> u8 { own_kind!() }
        pub mod leaf { pub fn one() -> u8 { 2 } }
    }
    use inner::*;
    pub fn all() -> [u8; 4] { [own_kind!(), five(), leaf::one(), limit!()] }
}

pub mod settled {
    macro_rules! gated {
        ($($condition:meta => $item:item)*) => {$( #[cfg($condition)] $item )*};
    }
    gated! {
        feature = "on" => pub const FEATURE: &str = "on";
        not(feature = "on") => pub const FEATURE: &str = "never";
    }

    include!(concat!(env!("OUT_DIR"), "/made.rs"));

    pub fn scripted() -> (bool, &'static str) {
        (cfg!(probed), env!("MADE"))
    }
}

pub mod edition {
    #[macro_export]
    macro_rules! second {
        ($pair:expr) => {{ let (_, ref last) = $pair; *last }};
    }
    #[macro_export]
    macro_rules! kind {
        ($value:expr) => { "expression" };
        (_) => { "underscore" };
        ($($other:tt)+) => { never_expanded!() };
    }
    #[macro_export]
    macro_rules! never_expanded {
        () => { "other" };
    }

    macro_rules! one_of {
        ($name:ident) => { $name::one() };
    }
    pub fn through_input() -> u8 {
        one_of!(leaf)
    }

    pub fn rescoped(cell: &std::cell::RefCell<Option<u8>>) -> bool {
        if let Some(_) = *cell.borrow() { true } else { cell.try_borrow_mut().is_ok() }
    }
}
