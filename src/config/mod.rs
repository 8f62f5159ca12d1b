//! JSON and YAML to typed values, with problems that know their place. It knows no kinds.

mod clip;
mod common;
mod decode;
mod document;
mod extends;
mod findings;
mod id;
mod image_list;
mod json;
mod materials;
mod merge;
mod meshes;
mod placement;
mod reader;
mod settings;
mod survey;
mod tree;
mod values;
mod variants;
mod yaml;
mod yaml_problem;

pub(crate) use clip::{PlayKeys, PoseFrames, PoseListKeys};
pub(crate) use common::{CommonKeys, KEYS_FOR_GAME_OBJECTS};
pub(crate) use decode::Decoder;
pub(crate) use document::Document;
pub use document::Syntax;
pub(crate) use id::folded_id;
pub(crate) use image_list::{ListedImage, image_list};
pub(crate) use materials::{MaterialEntry, MaterialKeys};
pub(crate) use meshes::{Fit, Landmark, ListedMesh, MeshKeys, MeshListKeys, Origin, Scale, Up};
pub(crate) use placement::{Axis, Motion, Placement};
pub(crate) use settings::{ObjectType, Settings};
pub(crate) use survey::Survey;
pub(crate) use tree::Node;
pub(crate) use values::{ColourName, Many, Named, Properties, Text, Vectors, Verbatim, Word};
