//! A glTF mesh's primitives, as triangles.

use super::accessor::read_optional_vectors;
use super::damage::item;
use super::document::Document;
use super::material::uv_mapping;
use super::material_list::MaterialList;
use super::primitive::{PrimitiveData, attribute};
use super::texture::UvMapping;
use crate::error::{Problem, Result};
use crate::mesh::format::Decoder;
use crate::mesh::rig::{Influence, Shape};
use crate::scene::{Mesh, Triangle, encode_colour};
use glam::{Affine2, Vec2, Vec3};
use gltf::json;
use gltf::json::mesh::{Mode, MorphTarget, Primitive, Semantic};
use std::ops::Range;

/// Three indices into a primitive's vertices.
type Face = [usize; 3];

/// `morph_weights` blend its shape keys.
pub fn read_shape(
    document: &Document,
    mesh: &json::Mesh,
    morph_weights: &[f32],
    materials: &mut MaterialList,
    decoder: &mut Decoder,
) -> Result<Shape> {
    let is_skinned = mesh.primitives.iter().any(|primitive| attribute(primitive, Semantic::Joints(0)).is_some());
    let mut shape = Shape::default();
    for primitive in mesh.primitives.iter().filter(|primitive| attribute(primitive, Semantic::Positions).is_some()) {
        let data = PrimitiveData::new(document, primitive)?;
        let vertices = Vertices::read(document, primitive, &data, morph_weights)?;
        let faces = faces(data.mode()?, &data.vertex_order(vertices.positions.len())?);
        if faces.is_empty() {
            continue;
        }
        let Some(material) = materials.number_of(primitive.material, !vertices.colours.is_empty(), decoder)? else {
            continue;
        };
        let first = shape.triangles.len();
        Mesh::check_count(first + faces.len())?;
        shape.triangles.extend(faces.iter().map(|&face| vertices.triangle(face, material)));
        materials.note_use(material, &shape.triangles[first..]);
        if is_skinned {
            let runs = read_influences(&data, vertices.positions.len(), &mut shape.influences)?;
            shape.corner_influences.extend(faces.iter().map(|face| face.map(|vertex| runs[vertex].clone())));
        }
    }
    Ok(shape)
}

/// All but positions may be missing.
struct Vertices {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[u8; 4]>,
    uv_transform: Affine2,
}

impl Vertices {
    fn read(
        document: &Document,
        primitive: &Primitive,
        data: &PrimitiveData,
        morph_weights: &[f32],
    ) -> Result<Self, Problem> {
        let mapping = match primitive.material {
            Some(index) => uv_mapping(item(&document.root.materials, index)?),
            None => UvMapping::default(),
        };
        let mut vertices = Self {
            positions: data.vectors(Semantic::Positions)?,
            normals: data.vectors(Semantic::Normals)?,
            uvs: data.vectors(Semantic::TexCoords(mapping.set))?,
            colours: data.colours()?.into_iter().map(|colour| encode_colour(colour.into())).collect(),
            uv_transform: mapping.transform,
        };
        for (target, &weight) in primitive.targets.iter().flatten().zip(morph_weights) {
            if weight != 0.0 {
                vertices.morph(document, target, weight)?;
            }
        }
        Ok(vertices)
    }

    fn morph(&mut self, document: &Document, target: &MorphTarget, weight: f32) -> Result<(), Problem> {
        add_weighted(&mut self.positions, &read_optional_vectors(document, target.positions)?, weight);
        add_weighted(&mut self.normals, &read_optional_vectors(document, target.normals)?, weight);
        Ok(())
    }

    fn triangle(&self, face: Face, material: u32) -> Triangle {
        let mut triangle = Triangle::flat(face.map(|vertex| self.positions[vertex].into()), material);
        for (corner, vertex) in face.into_iter().enumerate() {
            if let Some(&normal) = self.normals.get(vertex) {
                triangle.normals[corner] = Vec3::from(normal);
            }
            if let Some(&colour) = self.colours.get(vertex) {
                triangle.colours[corner] = colour;
            }
            let uv = self.uvs.get(vertex).map_or(Vec2::ZERO, |&uv| uv.into());
            triangle.uvs[corner] = self.uv_transform.transform_point2(uv);
        }
        triangle
    }
}

fn add_weighted(values: &mut [[f32; 3]], offsets: &[[f32; 3]], weight: f32) {
    for (value, offset) in values.as_flattened_mut().iter_mut().zip(offsets.as_flattened()) {
        *value += weight * offset;
    }
}

fn faces(mode: Mode, order: &[usize]) -> Vec<Face> {
    let starts = 0..order.len().saturating_sub(2);
    match mode {
        Mode::Triangles => order.as_chunks().0.into(),
        Mode::TriangleStrip => starts.map(|start| strip_face(order, start)).collect(),
        Mode::TriangleFan => starts.map(|start| [order[0], order[start + 1], order[start + 2]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}

/// Every other face of a strip is turned over, so that all are wound alike.
fn strip_face(order: &[usize], start: usize) -> Face {
    let [a, b, c] = [order[start], order[start + 1], order[start + 2]];
    if start.is_multiple_of(2) { [a, b, c] } else { [a, c, b] }
}

/// `JOINTS_n` and `WEIGHTS_n`: four influences on each vertex.
struct InfluenceSet {
    joints: Vec<[f32; 4]>,
    weights: Vec<[f32; 4]>,
}

/// Adds those that have any weight to `influences`, and returns each vertex's run of them.
fn read_influences(
    data: &PrimitiveData,
    vertices: usize,
    influences: &mut Vec<Influence>,
) -> Result<Vec<Range<u32>>, Problem> {
    let mut sets = Vec::new();
    for set in 0.. {
        let joints = data.vectors(Semantic::Joints(set))?;
        if joints.is_empty() {
            break;
        }
        sets.push(InfluenceSet { joints, weights: data.vectors(Semantic::Weights(set))? });
    }

    let mut runs = Vec::with_capacity(vertices);
    for vertex in 0..vertices {
        let start = influences.len() as u32;
        for set in &sets {
            let (Some(joints), Some(weights)) = (set.joints.get(vertex), set.weights.get(vertex)) else { continue };
            for (&joint, &weight) in joints.iter().zip(weights) {
                if weight > 0.0 {
                    influences.push(Influence { joint: joint as u16, weight });
                }
            }
        }
        runs.push(start..influences.len() as u32);
    }
    Ok(runs)
}
