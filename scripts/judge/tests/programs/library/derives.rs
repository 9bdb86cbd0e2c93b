use std::fmt::{self, Debug};

/// Only the derives of `Unused` lead here.
#[derive(Clone, Copy)]
pub struct Field;

impl Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("never")
    }
}

#[derive(Clone, Debug)]
pub struct Unused<'a, T: Into<Option<u8>> = u8>(pub Field, pub &'a T)
where
    T: Copy;

/// Without its derive, `clone` would reach the number.
#[derive(Clone, Hash)]
pub struct Wrapper(pub u8);

impl std::ops::Deref for Wrapper {
    type Target = u8;
    fn deref(&self) -> &u8 {
        &self.0
    }
}

#[derive(PartialEq)]
pub struct Pattern(pub u8);
pub const ZERO: Pattern = Pattern(0);

pub struct Unequal;
impl Eq for Unequal {}
impl PartialEq for Unequal {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

/// With an `Eq`, an `Rc` of it equals itself.
#[derive(PartialEq, Eq)]
pub struct Shared(pub Unequal);

pub trait Monoid {
    type Value;
}

#[derive(Clone)]
pub struct Sum;
impl Monoid for Sum {
    type Value = Loud;
}

pub struct Loud;
impl Clone for Loud {
    fn clone(&self) -> Self {
        print!("cloned ");
        Self
    }
}

/// Its derive needs `Loud: Clone`, which no header says.
#[derive(Clone)]
pub struct Tree<M: Monoid>(pub M::Value);

#[derive(Clone)]
#[repr(u8)]
pub enum Cell {
    Wall = b'#',
}
