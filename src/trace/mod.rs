//! Shots in, frames out. Nothing here knows of object kinds, paths or palettes.

mod backend;
mod bvh;
mod chunk;
#[cfg(test)]
mod conformance;
mod cpu;
mod dedup;
mod estimate;
mod flat_scene;
#[cfg_attr(not(feature = "gpu"), path = "gpu/absent.rs")]
mod gpu;
mod lanes;
mod material;
mod patches;
mod placed_mesh;
mod projection;
mod sampling;
mod simd;
mod surface;
mod tracer;
mod view;

pub use backend::{Backend, Device};
pub(crate) use dedup::ShotAddress;
pub(crate) use estimate::Forecast;
pub(crate) use simd::InstructionSet;
pub(crate) use tracer::{KeptScene, Tracer};
