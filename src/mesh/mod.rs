//! Mesh files to meshes in game space, and geometry on meshes.

mod conventions;
mod loader;
mod mtl;
mod obj;
mod polygon;
mod statements;
mod tidy;
mod tiles;

pub(crate) use tiles::{Shard, nearest_tile};

pub use conventions::{Conventions, MaterialColors, MeshOptions};
pub(crate) use loader::{Loader, Source, is_mesh_file};
