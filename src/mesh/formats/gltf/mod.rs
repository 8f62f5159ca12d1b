//! glTF 2.0, as text or binary.
//!
//! The `gltf` crate gives the types of the JSON, and nothing more. Its readers panic on a damaged file, so every index
//! and length is checked here.

mod accessor;
mod animation;
mod container;
mod damage;
mod document;
mod extensions;
mod file;
mod hierarchy;
mod instancing;
mod material;
mod material_list;
mod meshopt;
mod mismatch;
mod normalise;
mod parse;
mod primitive;
mod rig;
mod shape;
mod texture;
mod uri;

pub use file::{GltfFile, open};
