use itertools::{Either, FoldWhile, Itertools};
use std::collections::BTreeMap;

macro_rules! show {
    ($($value:expr;)*) => {$(println!("{:?}", $value);)*};
}

fn main() {
    let v = || [3, 1, 4, 1, 5, 9, 9, 2].into_iter();
    let results = || v().map(|x| if x == 5 { Err("five") } else { Ok(x) });
    let by_parity = |x: &i32| x % 2;
    show! {
        v().next_array::<2>();
        v().collect_array::<8>();
        v().next_tuple::<(_, _)>();
        v().take(2).collect_tuple::<(_, _)>();
        v().find_position(|&x| x > 4);
        v().find_or_last(|&x| x > 9);
        v().find_or_first(|&x| x > 9);
        v().contains(&4);
        v().all_equal();
        v().all_equal_value().is_ok();
        v().all_unique();
        v().dropping(6).collect_vec();
        v().dropping_back(6).collect_vec();
        v().map(|x| vec![x; 2]).concat();
        Itertools::try_collect::<_, Vec<_>, _>(results());
        results().process_results(|values| values.max());
        [0; 3].iter_mut().set_from(v());
        v().format("+").to_string();
        v().format_with(",", |x, write| write(&format_args!("<{x}>"))).to_string();
        results().fold_ok(0, |a, b| a + b);
        v().map(Some).fold_options(0, |a, b| a + b);
        v().tree_reduce(|a, b| 2 * a + b);
        v().fold_while(0, |a, b| if b > 4 { FoldWhile::Done(a) } else { FoldWhile::Continue(a + b) });
        v().sum1::<i32>();
        v().product1::<i32>();
        v().sorted_unstable();
        v().sorted_by(|a, b| b.cmp(a));
        v().sorted_by_key(by_parity);
        v().sorted_by_cached_key(by_parity);
        v().sorted_unstable_by_key(|&x| -x);
        v().k_smallest(3);
        v().k_largest_by_key(2, |&x| -x);
        v().k_smallest_relaxed(2);
        v().tail(2).collect_vec();
        v().partition_map::<Vec<_>, Vec<_>, _, _, _>(|x| if x > 3 { Either::Left(x) } else { Either::Right(-x) });
        results().partition_result::<Vec<_>, Vec<_>, _, _>();
        BTreeMap::from_iter(v().map(|x| (x % 3, x)).into_group_map());
        BTreeMap::from_iter(v().into_group_map_by(by_parity));
        BTreeMap::from_iter(v().map(|x| (x % 3, x)).into_grouping_map().sum());
        BTreeMap::from_iter(v().into_grouping_map_by(by_parity).minmax());
        BTreeMap::from_iter(v().counts_by(|x| x % 3));
        v().min_set();
        v().max_set_by_key(by_parity);
        v().minmax_by_key(by_parity);
        v().position_min();
        v().position_max_by_key(|x| x % 2);
        v().position_minmax();
        v().exactly_one().map_err(|error| error.to_string());
        v().take(1).at_most_one().ok();
        v().map(|x| (x, -x, x * x)).multiunzip::<(Vec<_>, Vec<_>, Vec<_>)>();
        v().try_len();
        itertools::equal(v(), v().sorted());
        itertools::concat([vec![1], vec![2]]);
    }
}
