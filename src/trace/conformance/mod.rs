//! One suite for every backend. It holds the Rust and WGSL twins together.

mod agreement;
pub(super) mod fixtures;
mod maps;
mod materials;
mod on_paper;
mod shortcuts;
