use lib::literal::{Extra, same};
use lib::{Unequal, constant, system, unreachable};
use std::rc::Rc;

fn main() {
    let _ = lib::Loud;
    let shared = Rc::new(Unequal);
    let _ = system::padded();
    print!("{} {} ", same(3).signum(), shared == shared.clone());
    print!("{} {} ", unreachable::size(&unreachable::Small(0)), lib::doubled!());
    print!("{} {} ", lib::own_len(), lib::Wrapped.len());
    let list = constant::FromOne(vec![3, 4]);
    print!("{} {} ", constant::first(&list), list.len());
    print!("{}", system::list().len());
}
