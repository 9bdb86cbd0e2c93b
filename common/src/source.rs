//! The bridge to proconio's `input!`.
//!
//! `input!` hands a checked type only some `Source`, whose tokens carry no line number and can be
//! as long as a whole board. So the type leaves its work in a thread-local and calls
//! `Source::is_empty`, where the reader finds that work and runs it on itself.

use crate::Reader;
use proconio::source::Source;
use std::cell::Cell;
use std::io::{BufRead, Empty};
use std::rc::Rc;

type Errand = Box<dyn FnOnce(&mut Reader)>;

thread_local! {
    static ERRAND: Cell<Option<Errand>> = const { Cell::new(None) };
}

/// Runs `read` on the [`Reader`] behind `source`. Panics if there is none.
#[inline]
pub(crate) fn with_reader<R: BufRead, T: 'static>(
    source: &mut impl Source<R>,
    read: impl FnOnce(&mut Reader) -> T + 'static,
) -> T {
    let result = Rc::new(Cell::new(None));
    let slot = Rc::clone(&result);
    ERRAND.set(Some(Box::new(move |reader| slot.set(Some(read(reader))))));
    source.is_empty();
    ERRAND.take();
    (result.take()).expect("a checked type needs `input! { from &mut reader, .. }`")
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
        let Some(errand) = ERRAND.take() else {
            return self.at_end();
        };
        errand(self);
        false
    }
}
