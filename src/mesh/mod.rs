//! Mesh files to meshes in game space, and geometry on meshes.

mod blend;
mod conventions;
mod gltf;
mod loader;
mod mtl;
mod obj;
mod polygon;
mod statements;
mod tidy;
mod tiles;
mod winding;

pub(crate) use tiles::{Shard, nearest_tile};

pub use blend::Blender;
pub use conventions::{Conventions, MaterialColors, MeshOptions};
pub(crate) use loader::{Loader, Source, is_mesh_file, split_node};
pub(crate) use winding::inside_out;
