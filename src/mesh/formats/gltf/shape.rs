//! A glTF mesh's primitives, as triangles.

use super::accessor::{read_indices, read_optional_vectors, read_vectors};
use super::damage::{damaged, item, valid};
use super::document::Document;
use super::material::UvMapping;
use crate::error::Problem;
use crate::mesh::rig::{Influence, Shape};
use crate::scene::{Mesh, Triangle};
use glam::{Affine2, Vec2, Vec3};
use gltf::json::mesh::{Mode, MorphTarget, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Accessor, Index};
use std::ops::Range;

/// Three indices into a primitive's vertices.
type Face = [usize; 3];

/// A primitive with no material gets the one after the file's. `morph_weights` blend its shape keys.
pub fn read_shape(document: &Document, mesh: &json::Mesh, morph_weights: &[f32]) -> Result<Shape, Problem> {
    let materials = &document.root.materials;
    let is_skinned = mesh.primitives.iter().any(|primitive| attribute(primitive, Semantic::Joints(0)).is_some());
    let mut shape = Shape::default();
    for primitive in &mesh.primitives {
        let mode = valid(&primitive.mode, "a primitive's `mode`")?;
        if attribute(primitive, Semantic::Positions).is_none() {
            continue;
        }
        let vertices = Vertices::read(document, primitive, morph_weights)?;
        let faces = faces(mode, &vertex_order(document, primitive, vertices.positions.len())?);
        Mesh::check_count(shape.triangles.len() + faces.len())?;
        let material = primitive.material.map_or(materials.len(), |index| index.value()) as u32;
        shape.triangles.extend(faces.iter().map(|&face| vertices.triangle(face, material)));
        if is_skinned {
            let runs = read_influences(document, primitive, vertices.positions.len(), &mut shape.influences)?;
            shape.corner_influences.extend(faces.iter().map(|face| face.map(|vertex| runs[vertex].clone())));
        }
    }
    Ok(shape)
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

/// Normals and texture coordinates may be missing.
struct Vertices {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    uv_transform: Affine2,
}

impl Vertices {
    fn read(document: &Document, primitive: &Primitive, morph_weights: &[f32]) -> Result<Self, Problem> {
        let uv_mapping = match primitive.material {
            Some(index) => UvMapping::of(item(&document.root.materials, index)?),
            None => UvMapping::default(),
        };
        let mut vertices = Self {
            positions: read_optional_vectors(document, attribute(primitive, Semantic::Positions))?,
            normals: read_optional_vectors(document, attribute(primitive, Semantic::Normals))?,
            uvs: read_optional_vectors(document, attribute(primitive, Semantic::TexCoords(uv_mapping.set)))?,
            uv_transform: uv_mapping.transform,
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

/// The primitive's `indices`; or without them, every vertex in turn.
fn vertex_order(document: &Document, primitive: &Primitive, vertices: usize) -> Result<Vec<usize>, Problem> {
    let Some(accessor) = primitive.indices else { return Ok((0..vertices).collect()) };
    let indices = read_indices(document, accessor)?;
    match indices.iter().find(|&&index| index >= vertices) {
        Some(index) => Err(damaged(format!("a face uses vertex {index} of {vertices}"))),
        None => Ok(indices),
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
    document: &Document,
    primitive: &Primitive,
    vertices: usize,
    influences: &mut Vec<Influence>,
) -> Result<Vec<Range<u32>>, Problem> {
    let mut sets = Vec::new();
    while let Some(joints) = attribute(primitive, Semantic::Joints(sets.len() as u32))
        && let Some(weights) = attribute(primitive, Semantic::Weights(sets.len() as u32))
    {
        sets.push(InfluenceSet { joints: read_vectors(document, joints)?, weights: read_vectors(document, weights)? });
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
