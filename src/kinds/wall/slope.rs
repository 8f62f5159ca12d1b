//! Walls on sloping ground. They are sheared, and not turned, so that their posts stay upright.

use crate::plan::Context;
use crate::scene::{Instance, Pose, Triangle};
use glam::{Mat3, Vec3};

/// How much higher one end of a sloped wall is, in pixels.
pub const LAND_STEP: f32 = 16.0;

/// Which end of a wall is a land step higher.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slope {
    Flat,
    PlusZ,
    MinusZ,
}

impl Slope {
    /// `pose` on this slope, with its lower end where it was.
    pub fn shear(self, context: &Context, pose: &[Instance]) -> Pose {
        let step = LAND_STEP * context.vertical_unit();
        let rise = match self {
            Self::Flat => return pose.to_vec(),
            Self::PlusZ => step,
            Self::MinusZ => -step,
        };
        let shear = Mat3::from_cols(Vec3::X, Vec3::Y, Vec3::new(0.0, rise / context.settings.units_per_tile, 1.0));
        let lift = Vec3::Y * step / 2.0;

        // An instance's transform must be rigid, so the shear goes into a copy of its mesh.
        let mut sheared = Vec::new();
        for Instance { mesh, transform, role } in pose {
            let place = Triangle::mapping(shear * transform.matrix, shear * transform.position + lift);
            let mesh = mesh.with_triangles(mesh.triangles().iter().map(place));
            sheared.push(Instance::solid(mesh).with_role(*role));
        }
        sheared
    }
}
