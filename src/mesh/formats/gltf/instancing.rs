//! One node that shows its mesh in many places.

use super::accessor::read_optional_vectors;
use super::damage::damaged;
use super::document::Document;
use super::extensions::{INSTANCING, extension};
use crate::error::Problem;
use crate::mesh::rig::LocalTransform;
use glam::Mat4;
use gltf::json::{Accessor, Index, Node};
use serde::Deserialize;

#[derive(Deserialize)]
struct Instancing {
    attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Attributes {
    translation: Option<Index<Accessor>>,
    rotation: Option<Index<Accessor>>,
    scale: Option<Index<Accessor>>,
}

/// The place of each instance under the node; `None` if it has just its mesh.
pub fn read_instances(
    document: &Document,
    node: &Node,
) -> Result<Option<impl ExactSizeIterator<Item = Mat4> + use<>>, Problem> {
    let extensions = node.extensions.as_ref().map(|extensions| &extensions.others);
    let Some(Instancing { attributes }) = extension(extensions, INSTANCING)? else { return Ok(None) };
    let translations = read_optional_vectors::<3>(document, attributes.translation)?;
    let rotations = read_optional_vectors::<4>(document, attributes.rotation)?;
    let scales = read_optional_vectors::<3>(document, attributes.scale)?;
    let lengths = [translations.len(), rotations.len(), scales.len()];
    let count = lengths.into_iter().fold(1, usize::max);
    if lengths.iter().any(|&length| length != 0 && length != count) {
        return Err(damaged("a node's instances have more of one attribute than of another"));
    }
    let place = move |index: usize| {
        let default = LocalTransform::IDENTITY;
        let local = LocalTransform {
            translation: translations.get(index).map_or(default.translation, |&value| value.into()),
            rotation: rotations.get(index).map_or(default.rotation, |&value| value.into()),
            scale: scales.get(index).map_or(default.scale, |&value| value.into()),
        };
        local.matrix()
    };
    Ok(Some((0..count).map(place)))
}
