//! Triangles with their materials.

use super::{Bounds, Material, Openings, Paint, Region, Transform, Triangle, closed_triangles};
use crate::error::{Problem, Result};
use crate::limits;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// A model: finite triangles in game space, each with a material.
#[derive(Debug, Clone)]
pub struct Mesh {
    geometry: Arc<Geometry>,
    materials: Vec<Material>,
    /// One for each material once the natural look has finished it, and else none.
    paints: Vec<Paint>,
    warnings: Vec<Problem>,
    bounds: Bounds,
    drawn_bounds: Bounds,
    digest: OnceLock<u128>,
    swapped: OnceLock<Arc<Mesh>>,
}

/// What a mesh shares with its [painted](Mesh::painted) copies.
#[derive(Debug, Default)]
struct Geometry {
    triangles: Vec<Triangle>,
    drawn_area: OnceLock<f32>,
    digest: OnceLock<u128>,
    closed: OnceLock<Vec<bool>>,
    openings: OnceLock<Openings>,
}

impl Mesh {
    /// Takes triangles as [`Self::triangles`] gives them, and converts nothing. For a model's own numbers, use
    /// [`Self::new`].
    ///
    /// Fails if a number is not finite, a material does not exist, or there are too many triangles.
    pub fn from_game_space(triangles: Vec<Triangle>, materials: &[Material]) -> Result<Self> {
        Self::check_count(triangles.len())?;
        for (index, triangle) in triangles.iter().enumerate() {
            if triangle.material as usize >= materials.len() {
                let cause = format!("triangle {index} uses material {}, of {}", triangle.material, materials.len());
                return Err(Problem::error(cause).into());
            }
            if !triangle.is_finite() {
                let cause = format!("triangle {index} has a coordinate that is not a finite number");
                return Err(Problem::error(cause).into());
            }
        }
        Ok(Self::from_valid(triangles, materials))
    }

    pub(crate) fn check_count(triangles: usize) -> Result<(), Problem> {
        if triangles > limits::TRIANGLES {
            let cause = format!("more than {} triangles, which is the limit", limits::TRIANGLES);
            return Err(Problem::error(cause).with_fix("decimate the model"));
        }
        Ok(())
    }

    /// Drops the materials that no triangle uses, so that a mesh's list says what it shows.
    pub(crate) fn from_valid(mut triangles: Vec<Triangle>, offered: &[Material]) -> Self {
        let mut materials = Vec::new();
        let mut new_indices = vec![None; offered.len()];
        let mut drawn_bounds = Bounds::EMPTY;
        let mut unseen_bounds = Bounds::EMPTY;
        for triangle in &mut triangles {
            let old_index = triangle.material as usize;
            let material = &offered[old_index];
            triangle.material = *new_indices[old_index].get_or_insert_with(|| {
                materials.push(material.clone());
                materials.len() as u32 - 1
            });
            let bounds = if material.keywords.is_drawn() { &mut drawn_bounds } else { &mut unseen_bounds };
            *bounds = bounds.union(Bounds::of(triangle.positions));
        }
        Self {
            geometry: Arc::new(Geometry { triangles, ..Geometry::default() }),
            materials,
            paints: Vec::new(),
            warnings: Vec::new(),
            bounds: drawn_bounds.union(unseen_bounds),
            drawn_bounds,
            digest: OnceLock::new(),
            swapped: OnceLock::new(),
        }
    }

    pub(crate) fn with_warnings(self, warnings: Vec<Problem>) -> Self {
        Self { warnings, ..self }
    }

    /// The triangles, in game space.
    pub fn triangles(&self) -> &[Triangle] {
        &self.geometry.triangles
    }

    /// The materials that the triangles use.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// What may not be as its author meant, in the file that it was loaded from.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub(crate) fn material_of(&self, triangle: &Triangle) -> &Material {
        &self.materials[triangle.material as usize]
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Without `Mask` and `Ghost` faces.
    pub(crate) fn drawn_bounds(&self) -> Bounds {
        self.drawn_bounds
    }

    /// Likewise.
    pub(crate) fn drawn_area(&self) -> f32 {
        let drawn = self.triangles().iter().filter(|triangle| self.material_of(triangle).keywords.is_drawn());
        *self
            .geometry
            .drawn_area
            .get_or_init(|| drawn.map(|triangle| f64::from(triangle.area_normal().length())).sum::<f64>() as f32 / 2.0)
    }

    /// For each triangle, whether it is part of a closed, opaque solid that faces outwards.
    pub(crate) fn closed(&self) -> &[bool] {
        self.geometry.closed.get_or_init(|| closed_triangles(self.triangles(), &self.materials))
    }

    pub(crate) fn openings(&self) -> &Openings {
        self.geometry.openings.get_or_init(|| Openings::new(self.triangles(), &self.materials))
    }

    /// Gives it the answer to [`Self::closed`], for a caller that knows it.
    pub(crate) fn with_closed(self, closed: Vec<bool>) -> Self {
        self.geometry.closed.get_or_init(|| closed);
        self
    }

    /// Other triangles, with the same materials.
    pub(crate) fn with_triangles(&self, triangles: impl IntoIterator<Item = Triangle>) -> Self {
        Self::from_valid(triangles.into_iter().collect(), &self.materials)
    }

    /// The same triangles, with each material as `change` leaves it.
    pub(crate) fn with_changed_materials(&self, change: impl FnMut(&mut Material)) -> Self {
        let mut materials = self.materials.clone();
        materials.iter_mut().for_each(change);
        Self::from_valid(self.triangles().to_vec(), &materials)
    }

    /// As the natural look draws it. `materials` stand for its own in order, and are drawn and opaque as those are.
    pub(crate) fn painted(&self, materials: Vec<Material>, paints: Vec<Paint>) -> Self {
        Self {
            geometry: self.geometry.clone(),
            materials,
            paints,
            warnings: Vec::new(),
            bounds: self.bounds,
            drawn_bounds: self.drawn_bounds,
            digest: OnceLock::new(),
            swapped: OnceLock::new(),
        }
    }

    /// `None` in the x7 look.
    pub(crate) fn paint(&self, material: usize) -> Option<Paint> {
        self.paints.get(material).copied()
    }

    /// With `Remap1` and `Remap2` exchanged. Every call gives the same mesh, so scenes that use it can be shared.
    pub(crate) fn with_swapped_remap(&self) -> Arc<Self> {
        let swap = |Material { keywords, .. }: &mut Material| {
            keywords.region = match keywords.region {
                Region::Remap1 => Region::Remap2,
                Region::Remap2 => Region::Remap1,
                other => other,
            };
        };
        self.swapped.get_or_init(|| Arc::new(self.with_changed_materials(swap))).clone()
    }

    /// The mesh, moved in game space.
    pub fn transformed(&self, transform: &Transform) -> Self {
        let moved = self.triangles().iter().map(Triangle::mapping(transform.matrix, transform.position));
        self.with_triangles(moved).with_warnings(self.warnings.clone())
    }

    /// The faces that `keep` accepts.
    pub fn subset(&self, mut keep: impl FnMut(&Triangle, &Material) -> bool) -> Self {
        self.with_triangles(
            self.triangles().iter().filter(|triangle| keep(triangle, self.material_of(triangle))).copied(),
        )
    }

    /// One mesh from a posed model.
    pub fn bake<'a>(parts: impl IntoIterator<Item = (&'a Mesh, Transform)>) -> Self {
        let mut triangles = Vec::new();
        let mut materials = Vec::new();
        for (mesh, transform) in parts {
            let first_material = materials.len() as u32;
            let moved = mesh.triangles().iter().map(Triangle::mapping(transform.matrix, transform.position));
            triangles
                .extend(moved.map(|triangle| Triangle { material: triangle.material + first_material, ..triangle }));
            materials.extend_from_slice(&mesh.materials);
        }
        Self::from_valid(triangles, &materials)
    }

    /// Equal for meshes that draw the same.
    pub(crate) fn digest(&self) -> u128 {
        *self.digest.get_or_init(|| {
            let mut hash = Xxh3::new();
            self.geometry.digest.get_or_init(|| xxh3_128(bytemuck::cast_slice(self.triangles()))).hash(&mut hash);
            self.paints.hash(&mut hash);
            for material in &self.materials {
                material.hash_appearance(&mut hash);
            }
            hash.digest128()
        })
    }
}
