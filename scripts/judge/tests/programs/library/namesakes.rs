// Each `io::empty` has a result of another size: the crate's, its inner module's, and that of `std`.

macro_rules! size {
    ($module:ident) => {
        size_of_val(&$module::empty())
    };
}
macro_rules! at_the_call {
    () => {
        size_of_val(&io::empty())
    };
}
macro_rules! with_size {
    ($name:ident) => {
        mod $name {
            pub fn size() -> usize {
                size_of_val(&io::empty())
            }
        }
    };
}

with_size!(by_macro);

mod by_glob {
    use ::io::prelude::*;
    pub fn sizes() -> [usize; 3] {
        [size_of_val(&io::empty()), size!(io), at_the_call!()]
    }
}

mod by_std {
    use std::*;
    pub fn size() -> usize {
        size_of_val(&io::empty())
    }
}

mod not_by_private_or_function {
    use io::{closed::*, io};
    pub fn size() -> usize {
        open();
        io();
        size!(io)
    }
}

pub fn sizes() -> [usize; 11] {
    mod local {
        use ::io::prelude::*;
        pub fn size() -> usize {
            size_of_val(&io::empty())
        }
    }
    let [by_glob, as_input, in_rule] = by_glob::sizes();
    let in_block = {
        use io::prelude::io;
        size_of_val(&io::empty())
    };
    [
        size_of_val(&io::empty()),
        by_glob,
        by_std::size(),
        not_by_private_or_function::size(),
        as_input,
        in_rule,
        by_macro::size(),
        local::size(),
        in_block,
        size!(io),
        {
            use ::io::prelude::*;
            size_of_val(&io::empty())
        },
    ]
}
