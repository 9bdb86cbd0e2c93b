use lib::{Name, Number};

fn main() {
    #[cfg(debug_assertions)]
    eprintln!("{}", ().name());
    let list = vec![1_u64];
    let shown: &dyn std::fmt::Display = &Number(7);
    print!("{} {} {} {} ", 1.name(), list.name(), list[..].name(), (2, true).name());
    print!("{shown} {} {} ", Number(1) == Number(1), Number(0).name());
    println!("{} {}", Number(1) + 3_u8, lib::width().name());
}
