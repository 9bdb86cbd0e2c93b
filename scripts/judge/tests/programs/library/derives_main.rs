use lib::*;

fn main() {
    let _ = (Unused(Field, &1), Cell::Wall, (&Tree::<Sum>(Loud)).clone());
    let shared = std::rc::Rc::new(Shared(Unequal));
    let cloned = std::any::type_name_of_val(&Wrapper(1).clone()).ends_with("Wrapper");
    print!("{cloned} {} {}", matches!(Pattern(0), ZERO), shared == shared.clone());
}
