//! The one question that the CPU backends answer differently.

use crate::trace::lanes::*;

/// Sixteen rays of unlimited length, as rows of x, y and z.
#[repr(C, align(64))]
pub struct Rays {
    pub origin: [[f32; 16]; 3],
    pub direction: [[f32; 16]; 3],
    /// One bit for each ray that is wanted.
    pub active: u32,
    /// Whether they are parallel and close together.
    pub coherent: bool,
}

/// Knows a scene's triangles, and nothing of lights.
pub trait Caster: Send + Sync {
    /// The active rays that meet the front of a triangle, other than in a hole of its texture.
    fn occluded(&self, rays: &Rays) -> u32;
}

/// Sixteen points on surfaces.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub position: Vectors<S>,
    /// The normal of each point's plane.
    pub facing: Vectors<S>,
    /// Its shading normal.
    pub normal: Vectors<S>,
}

impl<S: Simd> Points<S> {
    /// Rays that start `lift` off the surface, on the side that they leave by, and so cannot meet it.
    #[inline(always)]
    pub fn rays(&self, direction: Vectors<S>, lift: f32, active: u32) -> Rays {
        let lift = splat(direction.x.simd, lift).copysign(self.facing.dot(direction));
        Rays {
            origin: self.facing.scale_add(lift, self.position).to_rows(),
            direction: direction.to_rows(),
            active,
            coherent: false,
        }
    }

    /// The same, for a `direction` that is the same in every lane.
    #[inline(always)]
    pub fn parallel_rays(&self, direction: Vectors<S>, lift: f32, active: u32) -> Rays {
        Rays { coherent: true, ..self.rays(direction, lift, active) }
    }
}
