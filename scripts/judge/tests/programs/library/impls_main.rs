use lib::{Name, Number};

fn main() {
    #[cfg(debug_assertions)]
    eprintln!("{}", ().name());
    let list = vec![1_u64];
    let shown: &dyn std::fmt::Display = &Number::seven();
    print!("{} {} {} {} ", 1.name(), list.name(), list[..].name(), (2, true).name());
    print!("{shown} {} {} ", Number(1) == Number(1), Number(<bool as lib::Zero>::ZERO.len() as u8).name());
    println!("{} {}", Number::ONE + 3_u8, lib::width().name());
}
