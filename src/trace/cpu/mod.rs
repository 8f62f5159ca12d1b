//! The CPU backends. The camera's samples are rasterized; shadow and occlusion rays go to a [`caster::Caster`].

mod backend;
mod binning;
mod caster;
mod embree;
mod lit_scene;
mod occlusion;
mod portable;
mod raster;
mod relief;
mod resolve;
mod shade;
mod texture;
mod tile;

pub(super) use backend::{Cpu, CpuScene};
