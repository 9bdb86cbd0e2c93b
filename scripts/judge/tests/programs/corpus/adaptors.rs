use itertools::{EitherOrBoth, Itertools, chain, izip};

macro_rules! show {
    ($($iterator:expr;)*) => {$({
        let iterator = $iterator;
        println!("{:?} {:?}", iterator.size_hint(), iterator.collect::<Vec<_>>());
    })*};
}

fn main() {
    let v = || [3, 1, 4, 1, 5, 9, 9, 2].into_iter();
    let results = || v().map(|x| if x == 5 { Err("five") } else { Ok(x) });
    show! {
        v().interleave(0..3);
        v().interleave_shortest(0..3);
        Itertools::intersperse(v(), 0);
        Itertools::intersperse_with(v(), || 7);
        v().get(2..=4);
        v().zip_longest(0..3).map(EitherOrBoth::or_default);
        v().zip_eq(v());
        v().batching(|rest| Some(rest.next()? + rest.next()?));
        v().chunks(3).into_iter().map(Iterator::sum::<i32>).collect_vec().into_iter();
        v().circular_tuple_windows::<(_, _, _)>();
        v().tuples::<(_, _, _)>();
        v().tee().1;
        v().map_into::<i64>();
        results().map_ok(|x| x * 2);
        results().filter_ok(|&x| x > 2);
        results().filter_map_ok(|x| (x > 2).then_some(-x));
        results().map_ok(|x| 0..x % 3).flatten_ok();
        v().merge(0..3);
        v().merge_by(0..3, |a, b| a > b);
        v().merge_join_by(0..3, Ord::cmp);
        [0..3, 1..4].into_iter().kmerge();
        [0..3, 1..4].into_iter().kmerge_by(|a, b| a > b);
        v().cartesian_product("ab".chars());
        (0..2).map(|_| 0..3).multi_cartesian_product();
        v().coalesce(|a, b| if a < b { Ok(a + b) } else { Err((a, b)) });
        v().dedup_by(|a, b| a % 2 == b % 2);
        v().dedup_with_count();
        v().dedup_by_with_count(|a, b| a < b);
        v().duplicates();
        v().duplicates_by(|x| x % 3);
        v().unique_by(|x| x % 3);
        v().take_while_inclusive(|&x| x < 4);
        v().map(|x| (x < 5).then_some(x)).while_some();
        v().take(4).tuple_combinations::<(_, _, _)>();
        v().take(4).array_combinations::<2>();
        v().take(3).combinations_with_replacement(2);
        v().take(3).powerset();
        v().pad_using(10, |at| at as i32);
        v().with_position();
        v().positions(|x| x > 3);
        v().update(|x| *x += 1);
        izip!(v(), 0.., v().rev());
        chain![v(), 0..2, [8]];
        itertools::multizip((v(), 0..3));
        itertools::repeat_n('x', 2);
        itertools::iterate(1, |x| x * 2).take(4);
    }
    let mut peekable = v().peekable();
    println!("{:?}", peekable.peeking_take_while(|&x| x < 4).collect_vec());
    println!("{:?}", peekable.take_while_ref(|&x| x < 9).collect_vec());
    println!("{:?} {:?}", v().multipeek().peek(), itertools::peek_nth(v()).peek_nth(2));
}
