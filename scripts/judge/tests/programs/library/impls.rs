// Whatever has "never" in it must not be in the bundle.

pub trait Name {
    fn name(&self) -> String {
        "vec".into()
    }
}

macro_rules! named {
    ($type:ty, $name:literal) => {
        impl Name for $type {
            fn name(&self) -> String {
                $name.into()
            }
        }
    };
}

impl Name for i32 { fn name(&self) -> String { "i32".into() } }
impl Name for i64 { fn name(&self) -> String { "never".into() } }
impl Name for bool { fn name(&self) -> String { "bool".into() } }
impl Name for u8 { fn name(&self) -> String { "u8".into() } }
impl Name for u16 { fn name(&self) -> String { "u16".into() } }
impl Name for f32 { fn name(&self) -> String { "only in a bound".into() } }
impl Name for () { fn name(&self) -> String { "only for debugging".into() } }
// Without this, a call would still compile, and reach the slice.
impl<T> Name for Vec<T> {}
impl<T> Name for [T] { fn name(&self) -> String { "slice".into() } }
named!(char, "never");

impl<A: Name, B> Name for (A, B)
where
    B: Name,
{
    fn name(&self) -> String {
        format!("{},{}", self.0.name(), self.1.name())
    }
}

pub struct Number(pub u8);

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let padding = [0; size_of::<u8>() + 1];
        (self.0 + padding[1]).fmt(f)
    }
}

impl std::fmt::Debug for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("never")
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

const _: () = unsafe {
    named!(i8, "never");
    named!(Number, "hidden");
    assert!(true, "never");
    {
        use std::hash::{Hash, Hasher};
        impl Hash for Unnamed {
            fn hash<H: Hasher>(&self, state: &mut H) {
                "never".hash(state)
            }
        }
    }
};

pub struct Unnamed;

impl Number {
    // It can take no mark, so only its name keeps it.
    #[allow(deprecated)]
    pub const ONE: Self = Self(1);

    pub fn seven() -> Self {
        Self(7)
    }
}

pub trait Zero {
    const ZERO: &'static str;
}
impl Zero for bool { const ZERO: &'static str = "0"; }
impl Zero for char { const ZERO: &'static str = "never"; }

impl std::ops::Add<u8> for Number {
    type Output = u8;

    fn add(self, other: u8) -> u8 {
        self.0 + other
    }
}

impl std::ops::Add<char> for Number {
    type Output = &'static str;

    fn add(self, _: char) -> &'static str {
        "never"
    }
}

#[cfg(debug_assertions)]
pub type Width = u16;
#[cfg(not(debug_assertions))]
pub type Width = u8;

pub fn width() -> Width {
    0
}
