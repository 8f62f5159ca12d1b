//! The CPU backends. The camera's samples are rasterized; light comes from depth [`maps`], or from rays
//! that go to a [`caster::Caster`].

mod backend;
mod binning;
mod caster;
mod embree;
mod families;
mod interaction;
mod lit_scene;
mod maps;
mod occlusion;
mod portable;
mod raster;
mod relief;
mod resolve;
mod shade;
mod stacks;
mod texture;
mod tile;
mod visibility;

pub(super) use backend::{Cpu, CpuStack};
#[cfg(test)]
pub(super) use {
    maps::{Lighting, Occlusion},
    stacks::stacks,
};
