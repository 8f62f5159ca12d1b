//! Rotations in degrees, and rigid motions.

use crate::error::{Problem, Result};
use glam::{Mat3, Vec3};
use std::ops::Mul;

/// Exact at quarter turns, so that what is square in the model stays square on screen.
fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    let snap = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value as f32 };
    (snap(sin), snap(cos))
}

/// A rotation about X; 90 degrees takes +Y to +Z.
pub fn rotate_x(degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    Mat3::from_cols_array(&[1.0, 0.0, 0.0, 0.0, cos, sin, 0.0, -sin, cos])
}

/// A rotation about Y; 90 degrees takes +Z to +X.
pub fn rotate_y(degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    Mat3::from_cols_array(&[cos, 0.0, -sin, 0.0, 1.0, 0.0, sin, 0.0, cos])
}

/// A rotation about Z; 90 degrees takes +X to +Y.
pub fn rotate_z(degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    Mat3::from_cols_array(&[cos, sin, 0.0, -sin, cos, 0.0, 0.0, 0.0, 1.0])
}

/// A config's `orientation: [a, b, c]`, which is `Ry(a) · Rz(b) · Rx(c)`.
pub fn orientation([about_y, about_z, about_x]: [f32; 3]) -> Mat3 {
    rotate_y(about_y) * rotate_z(about_z) * rotate_x(about_x)
}

/// A rotation or reflection, then a translation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    pub(crate) matrix: Mat3,
    pub(crate) position: Vec3,
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::rotation(Mat3::IDENTITY);
    /// Negates Z, which takes a right-handed model into game space and back.
    pub const MIRROR_Z: Self = Self::rotation(Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0)));

    /// Fails unless `matrix` is orthonormal and `position` finite.
    pub fn new(matrix: Mat3, position: Vec3) -> Result<Self> {
        if !(matrix * matrix.transpose()).abs_diff_eq(Mat3::IDENTITY, 1e-3) || !position.is_finite() {
            let problem = Problem::error("a transform must be finite and orthonormal");
            return Err(problem.with_fix("to change a model's size, set `units_per_tile`").into());
        }
        Ok(Self { matrix, position })
    }

    /// A config's placement: [`orientation`], then `position`.
    pub fn placement(angles: [f32; 3], position: [f32; 3]) -> Self {
        Self { matrix: orientation(angles), position: position.into() }
    }

    /// A move by `position`.
    pub const fn translation(position: Vec3) -> Self {
        Self { matrix: Mat3::IDENTITY, position }
    }

    pub(crate) const fn rotation(matrix: Mat3) -> Self {
        Self { matrix, position: Vec3::ZERO }
    }

    /// A rotation that leaves `pivot` in place.
    pub(crate) fn about(pivot: Vec3, matrix: Mat3) -> Self {
        Self { matrix, position: pivot - matrix * pivot }
    }

    /// Where `point` goes.
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.matrix * point + self.position
    }

    /// The motion that undoes this one.
    pub fn inverse(&self) -> Self {
        let matrix = self.matrix.transpose();
        Self { matrix, position: -(matrix * self.position) }
    }
}

/// `a * b` applies `b` first.
impl Mul for Transform {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self { matrix: self.matrix * first.matrix, position: self.apply(first.position) }
    }
}
