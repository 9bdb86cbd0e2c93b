use lib::inferred::{self, Heap, Hidden, Node, Padded};
use lib::members::{Number, Square};
use lib::{call, hygiene, kind, operands, paths, second, settled, two};

struct Mine;

impl Node for Mine {
    fn value(&self) -> u32 {
        1
    }

    fn uncalled(&self) -> u32 {
        2
    }
}

macro_rules! own_kind {
    ($value:expr) => { "expression" };
    (_) => { "underscore" };
}

fn main() {
    println!("{} {:?} {:?}", hygiene::pick(5), hygiene::opaque(), hygiene::spaced());
    println!("{} {}", operands::cube(), operands::sum());
    println!("{} {}", 4.twice() + 1_i8.twice() as i32, Square::default().sides());
    println!("{} {} {}", Heap::default().0, inferred::value(&Mine), Padded(vec![]).len());
    let _hidden = Hidden;
    println!("{:?}", lib::namesakes::all());
    println!("{} {} {} {}", paths::leaf::one(), paths::file::THREE, two!(), call!(by_name));
    println!("{} {} {} {:?}", paths::parsed(), settled::FEATURE, settled::made(), settled::scripted());
    println!("{} {} {}", second!(&(1, 2)), kind!(_), own_kind!(_));
    println!("{} {}", lib::edition::through_input(), lib::edition::rescoped(&None.into()));
}
