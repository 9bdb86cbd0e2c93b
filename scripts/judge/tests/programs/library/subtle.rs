// With less of this in the bundle, the program would still compile, and print something else.

pub mod literal {
    pub trait Int {}
    impl Int for i32 {}
    impl Int for i64 {}

    pub fn same<T: Int>(n: T) -> T {
        n
    }

    pub trait Extra: Sized {
        fn signum(self) -> i32 {
            5
        }
    }
    impl Extra for i32 {}
}

pub struct Unequal;

impl PartialEq for Unequal {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}
impl Eq for Unequal {}

pub mod unreachable {
    pub struct Small(pub u8);

    impl Clone for Small {
        fn clone(&self) -> Self {
            Self(0)
        }
    }

    fn item_size<T>(_: &[T]) -> usize {
        size_of::<T>()
    }

    pub fn size(small: &Small) -> usize {
        let mut list = Vec::new();
        return item_size(&list);
        list.push(small.clone());
    }
}

pub mod system {
    pub struct Padded(Vec<u8>);

    impl Padded {
        pub fn len(&self) -> usize {
            7
        }
    }

    impl std::ops::Deref for Padded {
        type Target = Vec<u8>;

        fn deref(&self) -> &Vec<u8> {
            &self.0
        }
    }

    #[cfg(windows)]
    pub fn list() -> Padded {
        Padded(Vec::new())
    }

    #[cfg(unix)]
    pub fn list() -> Vec<u8> {
        Vec::new()
    }

    // In use, so that the compiler has seen its type.
    pub fn padded() -> Padded {
        Padded(Vec::new())
    }
}

macro_rules! define {
    ($value:expr) => {
        #[macro_export]
        macro_rules! doubled {
            () => {
                $value * 2
            };
        }
    };
}
define!(1 + 2);

pub struct Wrapped;

impl std::ops::Deref for Wrapped {
    type Target = str;

    fn deref(&self) -> &str {
        "ab"
    }
}

#[macro_export]
macro_rules! private_len {
    () => {
        impl Wrapped {
            pub(crate) fn len(&self) -> usize {
                9
            }
        }
    };
}

#[allow(non_local_definitions)]
pub fn own_len() -> usize {
    private_len!();
    Wrapped.len()
}

pub struct Loud;

macro_rules! make_loud {
    ($type:ty) => {
        impl Drop for $type {
            fn drop(&mut self) {
                print!("dropped ");
            }
        }
    };
}

#[allow(non_local_definitions)]
pub fn uncalled() {
    make_loud!(Loud);
}

pub mod constant {
    pub trait Ring {}
    impl Ring for u8 {}

    pub struct Matrix<T>(T);

    impl<T: Ring> Matrix<T> {
        pub const SIDE: usize = 2;
    }

    pub struct FromOne(pub Vec<u8>);

    impl std::ops::Index<usize> for FromOne {
        type Output = u8;

        fn index(&self, index: usize) -> &u8 {
            &self.0[index - 1]
        }
    }

    impl std::ops::Deref for FromOne {
        type Target = Vec<u8>;

        fn deref(&self) -> &Vec<u8> {
            &self.0
        }
    }

    pub const SIDE: usize = Matrix::<u8>::SIDE;

    pub fn first(list: &FromOne) -> u8 {
        [list[1]; SIDE][0]
    }
}
