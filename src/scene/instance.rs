//! Meshes, placed in a scene.

use super::{Bounds, Mesh, Region, Transform};
use glam::Vec3;
use std::sync::Arc;

/// How a model meets the camera. Models of every role cast shadows and occlude.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Drawn.
    #[default]
    Solid,
    /// Not drawn, and hides what is behind it.
    Mask,
    /// Not drawn, and hides nothing.
    Ghost,
}

/// A mesh, placed.
#[derive(Debug, Clone)]
pub(crate) struct Instance {
    pub mesh: Arc<Mesh>,
    pub transform: Transform,
    pub role: Role,
}

/// A whole model at one moment.
pub(crate) type Pose = Vec<Instance>;

impl Instance {
    pub fn solid(mesh: Mesh) -> Self {
        Self { mesh: Arc::new(mesh), transform: Transform::IDENTITY, role: Role::Solid }
    }

    pub fn with_role(&self, role: Role) -> Self {
        Self { role, ..self.clone() }
    }

    /// As it stands in the image of another part, which the game paints over it. A ghost stays one.
    pub fn masking(&self) -> Self {
        self.with_role(if self.role == Role::Ghost { Role::Ghost } else { Role::Mask })
    }

    /// As it stands in the image of another part, which it only shades. What the author made a mask, by its role
    /// or by a material, goes on hiding; so this gives two instances for a mesh with `Mask` faces.
    pub fn ghosting(&self) -> Vec<Self> {
        if self.role != Role::Solid {
            return vec![self.clone()];
        }
        if !self.mesh.materials().iter().any(|material| material.keywords.mask) {
            return vec![self.with_role(Role::Ghost)];
        }
        let faces = |are_masks: bool| Arc::new(self.mesh.subset(|_, material| material.keywords.mask == are_masks));
        vec![
            Self { mesh: faces(false), transform: self.transform, role: Role::Ghost },
            Self { mesh: faces(true), transform: self.transform, role: Role::Mask },
        ]
    }

    pub fn moved(&self, motion: Transform) -> Self {
        Self { transform: motion * self.transform, ..self.clone() }
    }

    pub fn uses(&self, region: Region) -> bool {
        self.mesh.materials().iter().any(|material| material.keywords.region == region)
    }

    /// The corners of its triangles, placed.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.mesh.triangles().iter().flat_map(|triangle| triangle.positions).map(|point| self.transform.apply(point))
    }

    /// The corners of the triangles that show: no mask's or ghost's.
    pub fn drawn_points(&self) -> impl Iterator<Item = Vec3> {
        let triangles = if self.role == Role::Solid { self.mesh.triangles() } else { &[] };
        let drawn = triangles.iter().filter(|triangle| self.mesh.material_of(triangle).keywords.is_drawn());
        drawn.flat_map(|triangle| triangle.positions).map(|point| self.transform.apply(point))
    }

    pub fn tight_bounds(&self) -> Bounds {
        Bounds::of(self.points())
    }

    /// A box around the placed mesh: quick, but loose if it is turned.
    pub fn bounds(&self) -> Bounds {
        self.mesh.bounds().mapped(self.transform.matrix, self.transform.position)
    }

    /// The surface of its faces that show.
    pub fn drawn_area(&self) -> f32 {
        if self.role == Role::Solid { self.mesh.drawn_area() } else { 0.0 }
    }

    /// As [`Self::bounds`], without masks and ghosts.
    pub fn drawn_bounds(&self) -> Bounds {
        if self.role != Role::Solid {
            return Bounds::EMPTY;
        }
        self.mesh.drawn_bounds().mapped(self.transform.matrix, self.transform.position)
    }
}
