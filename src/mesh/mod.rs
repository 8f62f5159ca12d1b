//! Mesh files to meshes in game space, and operations on meshes.

mod alpha_map;
mod asset;
mod blender;
mod conventions;
mod format;
mod formats;
mod fragment;
mod loader;
mod losses;
mod needs;
mod polygon;
mod rig;
mod shell;
mod tiles;
mod winding;

pub(crate) use asset::MeshAsset;
pub use blender::Blender;
pub use conventions::{Conventions, MaterialColors, MeshOptions};
pub(crate) use formats::{is_mesh_file, split_node, unknown_format};
pub(crate) use fragment::Fragment;
pub(crate) use loader::{MeshLoader, OpenedMesh};
pub(crate) use needs::{MeshNeeds, NodeChoice, Resolution};
pub(crate) use rig::{Animation, Rig, RigPart, RootMotion, WHOLE_SCENE};
pub(crate) use tiles::nearest_tile;
pub(crate) use winding::inside_out;
