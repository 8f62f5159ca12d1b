//! A primitive's attributes and indices: from its accessors, or from the Draco stream that stands in for them.

use super::accessor::{read_indices, read_vectors, scale_of};
use super::damage::{damaged, item, valid};
use super::document::Document;
use super::extensions::{DRACO, extension};
use crate::error::Problem;
use crate::limits;
use crate::scene::Mesh;
use draco_core::decode_limits::DecodeLimits;
use draco_core::{DecoderBuffer, MeshDecoder};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Accessor, Index};
use serde::Deserialize;
use std::collections::HashMap;

pub struct PrimitiveData<'a> {
    document: &'a Document,
    primitive: &'a Primitive,
    draco: Option<Draco>,
}

struct Draco {
    mesh: draco_core::Mesh,
    /// Draco's number for each attribute, by glTF's name.
    ids: HashMap<String, u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DracoKeys {
    buffer_view: Index<json::buffer::View>,
    attributes: HashMap<String, u32>,
}

pub fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

impl<'a> PrimitiveData<'a> {
    pub fn new(document: &'a Document, primitive: &'a Primitive) -> Result<Self, Problem> {
        let keys = extension(primitive.extensions.as_ref().map(|extensions| &extensions.others), DRACO)?;
        let draco = keys.map(|keys| Draco::decode(document, keys)).transpose()?;
        Ok(Self { document, primitive, draco })
    }

    /// Draco always gives separate triangles.
    pub fn mode(&self) -> Result<Mode, Problem> {
        if self.draco.is_some() { Ok(Mode::Triangles) } else { valid(&self.primitive.mode, "a primitive's `mode`") }
    }

    /// An attribute with `N` components. It is empty if the primitive has none.
    pub fn vectors<const N: usize>(&self, semantic: Semantic) -> Result<Vec<[f32; N]>, Problem> {
        let Some(index) = attribute(self.primitive, semantic.clone()) else { return Ok(Vec::new()) };
        if let Some(draco) = &self.draco
            && let Some(&id) = draco.ids.get(&semantic.to_string())
        {
            return draco.vectors(id, scale_of(self.document, index)?);
        }
        read_vectors(self.document, index)
    }

    /// `COLOR_0`, which may or may not have alpha.
    pub fn colours(&self) -> Result<Vec<[f32; 4]>, Problem> {
        let Some(index) = attribute(self.primitive, Semantic::Colors(0)) else { return Ok(Vec::new()) };
        if item(&self.document.root.accessors, index)?.type_ == Checked::Valid(json::accessor::Type::Vec4) {
            return self.vectors(Semantic::Colors(0));
        }
        let opaque = |[red, green, blue]: [f32; 3]| [red, green, blue, 1.0];
        Ok(self.vectors(Semantic::Colors(0))?.into_iter().map(opaque).collect())
    }

    /// Its indices; or without any, every vertex in turn.
    pub fn vertex_order(&self, vertices: usize) -> Result<Vec<usize>, Problem> {
        let indices = match (&self.draco, self.primitive.indices) {
            (Some(draco), _) => draco.mesh.faces().iter().flatten().map(|point| point.0 as usize).collect(),
            (None, Some(accessor)) => read_indices(self.document, accessor)?,
            (None, None) => return Ok((0..vertices).collect()),
        };
        match indices.iter().find(|&&index| index >= vertices) {
            Some(index) => Err(damaged(format!("a face uses vertex {index} of {vertices}"))),
            None => Ok(indices),
        }
    }
}

impl Draco {
    fn decode(document: &Document, keys: DracoKeys) -> Result<Self, Problem> {
        let most = DecodeLimits::default()
            .with_max_faces(limits::TRIANGLES as u64)
            .with_max_points(3 * limits::TRIANGLES as u64)
            .with_max_decoded_bytes(limits::FILE_BYTES);
        let mut stream = DecoderBuffer::new(document.view(keys.buffer_view)?.bytes).with_limits(most);
        let mut mesh = draco_core::Mesh::new();
        if let Err(error) = MeshDecoder::new().decode(&mut stream, &mut mesh) {
            return Err(damaged(format!("its Draco data cannot be decoded ({:.120})", error.to_string())));
        }
        Mesh::check_count(mesh.num_points() / 3)?;
        Ok(Self { mesh, ids: keys.attributes })
    }

    fn vectors<const N: usize>(&self, id: u32, scale: f32) -> Result<Vec<[f32; N]>, Problem> {
        let found = self.mesh.attribute_by_unique_id(id).filter(|found| usize::from(found.num_components()) == N);
        let found = found.ok_or_else(|| damaged(format!("its Draco data has no attribute {id} of {N} numbers")))?;
        let numbers = found.read_f32s(self.mesh.num_points(), N);
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(damaged("its Draco data holds a number that is not finite"));
        }
        let (elements, _) = numbers.as_chunks::<N>();
        Ok(elements.iter().map(|element| element.map(|number| number * scale)).collect())
    }
}
