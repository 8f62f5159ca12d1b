//! Embree 3 or 4 as a caster. This folder holds all of the crate's foreign calls.

mod caster;
mod library;

pub use caster::EmbreeCaster;
pub use library::Embree;
