//! A glTF mesh's primitives, as triangles.

use super::material::uv_mapping;
use super::{GltfFile, damaged, item, valid};
use crate::error::Problem;
use crate::mesh::rig::Shape;
use crate::scene::{Mesh, Triangle};
use glam::{Affine2, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::{self, validation::Checked};

impl GltfFile {
    /// A primitive with no material gets the one after the file's. `weights` blend its shape keys.
    pub(super) fn shape(&self, mesh: &json::Mesh, weights: &[f32]) -> Result<Shape, Problem> {
        let mut shape = Shape::default();
        let skinned = mesh
            .primitives
            .iter()
            .any(|primitive| primitive.attributes.contains_key(&Checked::Valid(Semantic::Joints(0))));
        mesh.primitives.iter().try_for_each(|primitive| self.add_primitive(&mut shape, primitive, weights, skinned))?;
        Ok(shape)
    }

    fn add_primitive(
        &self,
        shape: &mut Shape,
        primitive: &Primitive,
        weights: &[f32],
        skinned: bool,
    ) -> Result<(), Problem> {
        let attribute = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
        let (mode, Some(positions)) = (valid(&primitive.mode)?, attribute(Semantic::Positions)) else { return Ok(()) };
        let material = primitive.material.map(|index| item(&self.root.materials, index)).transpose()?;
        let (uv_set, uv_mapping) = material.map_or((0, Affine2::IDENTITY), uv_mapping);
        let mut positions = self.vectors::<3>(positions)?;
        let mut normals =
            attribute(Semantic::Normals).map(|index| self.vectors::<3>(index)).transpose()?.unwrap_or_default();
        let uvs = attribute(Semantic::TexCoords(uv_set))
            .map(|index| self.vectors::<2>(index))
            .transpose()?
            .unwrap_or_default();
        for (target, &weight) in primitive.targets.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0) {
            for (values, index) in [(&mut positions, target.positions), (&mut normals, target.normals)] {
                let offsets = index.map(|index| self.vectors::<3>(index)).transpose()?.unwrap_or_default();
                values
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(offsets.as_flattened())
                    .for_each(|(value, offset)| *value += weight * offset);
            }
        }

        let indices: Vec<usize> = match primitive.indices {
            Some(index) => self.numbers(index, 1)?.into_iter().map(|index| index as usize).collect(),
            None => (0..positions.len()).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= positions.len()) {
            return Err(damaged(format_args!("a face uses vertex {index} of {}", positions.len())));
        }
        let faces: Vec<[usize; 3]> = match mode {
            Mode::Triangles => indices.as_chunks().0.into(),
            Mode::TriangleStrip => indices
                .windows(3)
                .enumerate()
                .map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]])
                .collect(),
            Mode::TriangleFan => indices.windows(3).map(|three| [indices[0], three[1], three[2]]).collect(),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
        };
        Mesh::check_count(shape.triangles.len() + faces.len())?;
        let material = primitive.material.map_or(self.root.materials.len(), |index| index.value()) as u32;
        shape.triangles.extend(faces.iter().map(|face| {
            let flat = Triangle::flat(face.map(|vertex| positions[vertex].into()), material);
            let uvs =
                face.map(|vertex| uv_mapping.transform_point2(uvs.get(vertex).map_or(Vec2::ZERO, |&uv| uv.into())));
            Triangle {
                normals: face.map(|vertex| normals.get(vertex).map_or(flat.normals[0], |&normal| Vec3::from(normal))),
                uvs,
                ..flat
            }
        }));

        if skinned {
            let sets = (0..).map_while(|set| attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set))));
            let sets = sets
                .map(|(joints, weights)| Ok((self.vectors::<4>(joints)?, self.vectors::<4>(weights)?)))
                .collect::<Result<Vec<_>, Problem>>()?;
            let run = |vertex: usize| {
                let pulls = sets
                    .iter()
                    .filter_map(|(joints, weights)| joints.get(vertex).zip(weights.get(vertex)))
                    .flat_map(|(joints, weights)| joints.iter().zip(weights));
                let start = shape.weights.len() as u32;
                shape
                    .weights
                    .extend(pulls.filter(|pull| *pull.1 > 0.0).map(|(&joint, &weight)| (joint as u16, weight)));
                start..shape.weights.len() as u32
            };
            let runs: Vec<_> = (0..positions.len()).map(run).collect();
            shape.corners.extend(faces.iter().map(|face| face.map(|vertex| runs[vertex].clone())));
        }
        Ok(())
    }
}
