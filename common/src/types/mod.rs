//! `Scan` and `Print` for the standard types.

mod compound;
mod float;
mod integer;
mod ranged;
mod text;

pub use float::Decimals;
pub use integer::Integer;
pub use ranged::Ranged;
