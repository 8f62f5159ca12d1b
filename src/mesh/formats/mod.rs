//! The mesh formats. To add one, write its file or folder here, and give it a row in [`table`].

mod blender;
mod gltf;
mod obj;
mod table;

pub(super) use table::format_of;
pub(crate) use table::{is_mesh_file, split_node, unknown_format};
