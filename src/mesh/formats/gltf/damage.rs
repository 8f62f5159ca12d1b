//! Look-ups that a damaged file can make fail.

use crate::error::Problem;
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use std::fmt::Display;

pub fn damaged(what: impl Display) -> Problem {
    Problem::error(format!("this glTF file is damaged: {what}")).with_fix("export it again")
}

/// A kind of thing that a file refers to by its index.
pub trait Listed {
    /// The member that lists them.
    const LIST: &str;
}

macro_rules! listed {
    ($($type:ty => $list:literal,)+) => {
        $(impl Listed for $type {
            const LIST: &str = $list;
        })+
    };
}

listed! {
    json::Accessor => "accessors",
    json::animation::Sampler => "animations[].samplers",
    json::Buffer => "buffers",
    json::buffer::View => "bufferViews",
    json::Material => "materials",
    json::Mesh => "meshes",
    json::Node => "nodes",
    json::Scene => "scenes",
    json::Skin => "skins",
    json::Texture => "textures",
    json::texture::Sampler => "samplers",
}

/// `items` is one of the file's lists, or has an entry for each of its items.
pub fn item<T, L: Listed>(items: &[T], index: Index<L>) -> Result<&T, Problem> {
    let missing = || damaged(format!("it refers to item {index} of `{}`, which has {}", L::LIST, items.len()));
    items.get(index.value()).ok_or_else(missing)
}

/// The value of a `member` that has a fixed set of them.
pub fn valid<T: Copy>(value: &Checked<T>, member: impl Display) -> Result<T, Problem> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(damaged(format!("{member} has a value that glTF does not allow"))),
    }
}
