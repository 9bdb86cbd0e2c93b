//! Tuples, arrays and slices. Their items are read in order, and printed with spaces between.

use crate::reader::{Reader, Scan};
use crate::writer::{Print, Writer};

impl<T: Scan, const N: usize> Scan for [T; N] {
    #[inline]
    fn scan(reader: &mut Reader) -> Self {
        std::array::from_fn(|_| reader.read())
    }
}

impl<T: Print> Print for [T] {
    fn print(&self, out: &mut Writer) {
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.byte(b' ');
            }
            item.print(out);
        }
    }
}

impl<T: Print, const N: usize> Print for [T; N] {
    fn print(&self, out: &mut Writer) {
        self[..].print(out);
    }
}

impl<T: Print> Print for Vec<T> {
    fn print(&self, out: &mut Writer) {
        self[..].print(out);
    }
}

/// Implements both traits for the tuple of these types.
macro_rules! tuple {
    ($a:ident $($b:ident)*) => {
        impl<$a: Scan, $($b: Scan),*> Scan for ($a, $($b),*) {
            #[inline]
            fn scan(reader: &mut Reader) -> Self {
                ($a::scan(reader), $($b::scan(reader)),*)
            }
        }

        #[allow(non_snake_case)] // Each item goes by the name of its type.
        impl<$a: Print, $($b: Print),*> Print for ($a, $($b),*) {
            fn print(&self, out: &mut Writer) {
                let ($a, $($b),*) = self;
                $a.print(out);
                $(out.byte(b' '); $b.print(out);)*
            }
        }
    };
}

tuple!(A);
tuple!(A B);
tuple!(A B C);
tuple!(A B C D);
tuple!(A B C D E);
tuple!(A B C D E F);
tuple!(A B C D E F G);
tuple!(A B C D E F G H);
