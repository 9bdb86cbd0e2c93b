//! The bridge to proconio's `input!`.
//!
//! `input!` hands a checked type only some `Source`, whose tokens carry no line number and can be
//! as long as a whole board. So the type leaves its work in a thread-local and calls
//! `Source::is_empty`, where the reader finds that work and runs it on itself.

#![allow(unsafe_code)]

use crate::Reader;
use proconio::source::Source;
use std::cell::Cell;
use std::io::{BufRead, Empty};
use std::mem::transmute;
use std::ptr::NonNull;

type Errand<'a> = NonNull<dyn FnMut(&mut Reader) + 'a>;

thread_local! {
    static ERRAND: Cell<Option<Errand<'static>>> = const { Cell::new(None) };
}

/// Withdraws the errand when dropped, even if some other `Source` panics.
struct Posted;

impl Drop for Posted {
    #[inline]
    fn drop(&mut self) {
        ERRAND.set(None);
    }
}

/// Runs `read` on the [`Reader`] behind `source`. Panics if there is none.
#[inline]
pub(crate) fn with_reader<R: BufRead, T>(
    source: &mut impl Source<R>,
    read: impl Fn(&mut Reader) -> T,
) -> T {
    let mut result = None;
    let mut errand = |reader: &mut Reader| result = Some(read(reader));
    let posted = Posted;
    // SAFETY: only the lifetime changes, and `posted` is dropped before `errand`. A box would do
    // without this, but allocating takes several times as long as reading a number.
    ERRAND.set(Some(unsafe { transmute::<Errand, Errand>(NonNull::from(&mut errand)) }));
    source.is_empty();
    drop(posted);
    result.expect("a checked type needs `input! { from &mut reader, .. }`")
}

// The trait wants a stream type, but makes no use of it.
impl Source<Empty> for Reader<'_> {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        let span = self.scanner.token();
        (!span.is_empty()).then(|| self.word_at(span))
    }

    #[inline]
    fn is_empty(&mut self) -> bool {
        let Some(mut errand) = ERRAND.take() else {
            return self.at_end();
        };
        // SAFETY: a posted errand is alive, and taking it leaves no other way to reach it.
        unsafe { errand.as_mut()(self) };
        false
    }
}
