//! Meshes from indexed arrays, as programs usually hold them.

use super::{Material, Mesh, Transform, Triangle, encode_colour};
use crate::error::{Problem, Result};
use glam::{Vec2, Vec3};

/// A model as a modelling program or glTF has it: right-handed, with +Y up. For [`Mesh::new`].
#[derive(Debug, Clone, Copy, Default)]
pub struct MeshArrays<'a> {
    /// Each vertex's place.
    pub positions: &'a [[f32; 3]],
    /// One for each vertex; or none, for flat shading.
    pub normals: &'a [[f32; 3]],
    /// One for each vertex, with `v = 0` at the top of a texture; or none.
    pub uvs: &'a [[f32; 2]],
    /// One for each vertex, in linear light with alpha, for materials that have `vertex_colours`; or none.
    pub colours: &'a [[f32; 4]],
    /// Each triangle's vertices, counter-clockwise as seen from the front.
    pub faces: &'a [[u32; 3]],
    /// For each face, an index into `materials`; or none, for the first.
    pub face_materials: &'a [u32],
    /// Without any, the mesh has its `colours`, or else is plain grey.
    pub materials: &'a [Material],
}

impl MeshArrays<'_> {
    fn check_lengths(&self) -> Result<(), Problem> {
        let lists = [
            ("normals", self.normals.len(), "positions", self.positions.len()),
            ("uvs", self.uvs.len(), "positions", self.positions.len()),
            ("colours", self.colours.len(), "positions", self.positions.len()),
            ("face_materials", self.face_materials.len(), "faces", self.faces.len()),
        ];
        for (name, length, other, expected) in lists {
            if length != 0 && length != expected {
                let problem = Problem::error(format!("there are {length} `{name}` for {expected} `{other}`"));
                return Err(problem.with_fix("give one for each, or none"));
            }
        }
        Mesh::check_count(self.faces.len())
    }

    fn triangle(&self, face: usize) -> Result<Triangle, Problem> {
        let vertices = self.faces[face].map(|vertex| vertex as usize);
        let count = self.positions.len();
        if let Some(vertex) = vertices.iter().find(|&&vertex| vertex >= count) {
            return Err(
                Problem::error(format!("face {face} uses vertex {vertex}, of {count}")).with_fix("count from 0")
            );
        }
        let material = self.face_materials.get(face).copied().unwrap_or(0);
        let mut triangle = Triangle::flat(vertices.map(|vertex| self.positions[vertex].into()), material);
        if !self.normals.is_empty() {
            triangle.normals = vertices.map(|vertex| Vec3::from(self.normals[vertex]));
        }
        if !self.uvs.is_empty() {
            triangle.uvs = vertices.map(|vertex| Vec2::from(self.uvs[vertex]));
        }
        if !self.colours.is_empty() {
            triangle.colours = vertices.map(|vertex| encode_colour(self.colours[vertex].into()));
        }
        Ok(triangle)
    }
}

impl Mesh {
    /// The mesh that [`Self::load`] would make of a file with these numbers.
    ///
    /// Fails if the lengths do not agree, an index leads nowhere, or a number is not finite.
    pub fn new(arrays: MeshArrays) -> Result<Self> {
        arrays.check_lengths()?;
        let to_game = Triangle::mapping(Transform::MIRROR_Z.matrix, Vec3::ZERO);
        let mut triangles = Vec::with_capacity(arrays.faces.len());
        for face in 0..arrays.faces.len() {
            triangles.push(to_game(&arrays.triangle(face)?));
        }
        let plain =
            [if arrays.colours.is_empty() { Material::named("") } else { Material::named("").vertex_coloured() }];
        Self::from_game_space(triangles, if arrays.materials.is_empty() { &plain } else { arrays.materials })
    }
}
