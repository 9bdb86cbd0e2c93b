//! Tuples, arrays and slices. Their items are read in order, and printed with spaces between.

use crate::reader::{Reader, Scan};
use crate::writer::{Print, Writer};

impl<T: Scan, const N: usize> Scan for [T; N] {
    #[inline]
    fn scan(reader: &mut Reader) -> Self {
        std::array::from_fn(|_| reader.read())
    }
}

impl<T: Print, const N: usize> Print for [T; N] {
    fn print(&self, out: &mut Writer) {
        out.joined(self, b' ');
    }
}

impl<T: Print> Print for [T] {
    fn print(&self, out: &mut Writer) {
        out.joined(self, b' ');
    }
}

impl<T: Print> Print for Vec<T> {
    fn print(&self, out: &mut Writer) {
        out.joined(self, b' ');
    }
}

/// Implements both traits for the tuple of the first type and the given ones, by their indices.
macro_rules! tuple {
    ($($type:ident $index:tt)*) => {
        impl<A: Scan, $($type: Scan),*> Scan for (A, $($type),*) {
            #[inline]
            fn scan(reader: &mut Reader) -> Self {
                (A::scan(reader), $($type::scan(reader)),*)
            }
        }

        impl<A: Print, $($type: Print),*> Print for (A, $($type),*) {
            #[inline]
            fn print(&self, out: &mut Writer) {
                self.0.print(out);
                $(
                    out.byte(b' ');
                    self.$index.print(out);
                )*
            }
        }
    };
}

tuple!();
tuple!(B 1);
tuple!(B 1 C 2);
tuple!(B 1 C 2 D 3);
tuple!(B 1 C 2 D 3 E 4);
tuple!(B 1 C 2 D 3 E 4 F 5);
tuple!(B 1 C 2 D 3 E 4 F 5 G 6);
tuple!(B 1 C 2 D 3 E 4 F 5 G 6 H 7);
