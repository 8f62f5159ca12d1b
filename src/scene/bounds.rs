//! Axis-aligned boxes.

use glam::{Mat3, Vec3};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::around(points.into_iter().map(|point| Self { min: point, max: point }))
    }

    pub fn around(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::EMPTY, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn size(&self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    pub fn centre(&self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { (self.min + self.max) / 2.0 }
    }

    /// How far it reaches from the origin, along any one axis.
    pub fn reach(&self) -> f32 {
        if self.is_empty() { 0.0 } else { self.min.abs().max(self.max.abs()).max_element() }
    }

    /// The box around this one after an affine map.
    pub fn mapped(&self, matrix: Mat3, offset: Vec3) -> Self {
        if self.is_empty() {
            return *self;
        }
        let centre = matrix * self.centre() + offset;
        let half_size = matrix.abs() * self.size() / 2.0;
        Self { min: centre - half_size, max: centre + half_size }
    }
}
