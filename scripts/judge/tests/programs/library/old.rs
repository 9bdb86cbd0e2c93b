//! A library of edition 2018, written in all the ways that trip a bundler up.
#![no_std]
#![deny(missing_docs)]
#![allow(missing_docs)]

extern crate alloc;
extern crate std;
#[macro_use]
extern crate deep;

use alloc::vec::Vec;
use core::ops::{Add, Deref};

pub const LIMIT: u32 = 9;
const SECRET: &str = concat!(env!("CARGO_PKG_VERSION"), include_str!("data.txt"));

pub mod nested {
    /// Exported from below the root, under the name of a function.
    #[macro_export(local_inner_macros)]
    macro_rules! twice {
        ($x:expr) => {
            helper!($x) + $crate::twice(0)
        };
    }

    pub(crate) fn hidden() -> &'static str {
        crate::SECRET
    }
}

#[macro_export]
macro_rules! helper {
    ($x:expr) => {
        $x * 2
    };
}

pub fn twice(x: u32) -> u32 {
    seven!() - ::deep::SEVEN + x * 2
}

pub(crate) fn drop(_: u8) -> u8 {
    0
}

pub fn unused_function() {}

pub fn spelling() -> alloc::string::String {
    let (a, b, gen) = (6, &3, 1);
    let single = (a,);
    let floats = 1. ..2.;
    let Some(ref inner) = &Some(5) else { unreachable!() };
    let text = (r#"a "raw" // text"#, "/* 한글 */", 'x', b'\''); // 한국어 주석
    let nested = ((1, 2), 3);
    std::println!("from the library");
    #[cfg(feature = "off")]
    {
        std::println!("a_local_path");
    }
    alloc::format!("{} {} {single:?} {floats:?} {text:?} {gen} {inner} {} {LIMIT} {}", a & &*b, a / *b, nested.0 .1, nested::hidden())
}

pub fn kind_of_item() -> &'static str {
    core::any::type_name_of_val(&[1_u8, 2].into_iter().next().unwrap())
}

pub struct Loud(pub Vec<u8>);

impl Drop for Loud {
    fn drop(&mut self) {
        std::println!("dropped {:?}", self.0);
    }
}

impl Deref for Loud {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Add<u8> for &Loud {
    type Output = u8;

    fn add(self, other: u8) -> u8 {
        self[0] + other
    }
}

pub struct Endless;

impl Iterator for Endless {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        Some(1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (77, None)
    }
}

macro_rules! define {
    ($name:ident, $($attribute:meta),*) => {
        $(#[$attribute])*
        pub struct $name;

        impl $name {
            pub fn used(&self) -> u8 {
                4
            }

            pub fn unused(&self) -> u8 {
                only_for_the_unused_method()
            }
        }
    };
}

define!(Made, cfg(feature = "on"), derive(Clone));

fn only_for_the_unused_method() -> u8 {
    5
}

#[cfg(all(feature = "on", not(test)))]
pub const FEATURE: &str = "on";
#[cfg(any(feature = "off", test))]
pub const FEATURE: &str = "off";

#[cfg(debug_assertions)]
pub fn build() -> &'static str {
    use core::convert::identity;
    identity(Build.debug())
}

#[cfg(not(debug_assertions))]
pub fn build() -> &'static str {
    "release"
}

struct Build;

impl Build {
    fn debug(&self) -> &'static str {
        "debug"
    }
}

pub trait Shout {
    fn shout(&self) -> &'static str {
        "!"
    }
}

impl Shout for u8 {}

#[cfg(target_os = "windows")]
pub const SYSTEM: &str = "windows";
#[cfg(not(target_os = "windows"))]
pub const SYSTEM: &str = "other";
