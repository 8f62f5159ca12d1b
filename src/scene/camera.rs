//! The game's dimetric projection.

use super::{Bounds, Transform};
use glam::{Mat3, Vec2, Vec3};

/// Model units along a tile's edge, unless a config says otherwise.
pub const DEFAULT_UNITS_PER_TILE: f32 = 3.3;
/// The pixels that a post as tall as a tile is wide takes up: 16·√6.
pub(crate) const PIXELS_UP_A_TILE: f32 = 16.0 * 2.449_489_8;

/// The game's four view rotations: 0, 90, 180 and 270 degrees about Y.
pub const STANDARD_VIEWS: [Mat3; 4] = [
    Mat3::IDENTITY,
    Mat3::from_cols(Vec3::NEG_Z, Vec3::Y, Vec3::X),
    Mat3::from_cols(Vec3::NEG_X, Vec3::Y, Vec3::NEG_Z),
    Mat3::from_cols(Vec3::Z, Vec3::Y, Vec3::NEG_X),
];

/// Game space to (right, down, away). Orthonormal: its rows are (2, 0, −2), (−1, −√6, −1) and (√3, −√2, √3), over √8.
pub(crate) const PROJECTION: Mat3 = {
    let root_half = std::f32::consts::FRAC_1_SQRT_2;
    let root_eighth = root_half / 2.0;
    let root_three_eighths = 0.612_372_46;
    let root_three_quarters = 0.866_025_4;
    Mat3::from_cols(
        Vec3::new(root_half, -root_eighth, root_three_eighths),
        Vec3::new(0.0, -root_three_quarters, -0.5),
        Vec3::new(-root_half, -root_eighth, root_three_eighths),
    )
};

/// A tile's diagonal spans 64 pixels.
fn pixels_per_unit(units_per_tile: f32) -> f32 {
    32.0 * std::f32::consts::SQRT_2 / units_per_tile
}

/// How a scene is turned, scaled and placed on the sprite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Camera {
    /// Turns the scene; the lights stay with the camera.
    pub view: Mat3,
    /// Pixels per model unit, across the line of sight.
    pub scale: f32,
    /// Where the model origin lands: x, y and depth, in pixels.
    pub origin: Vec3,
}

impl Camera {
    /// The game's camera, with the model origin at the sprite's.
    pub fn new(view: Mat3, units_per_tile: f32) -> Self {
        Self { view, scale: pixels_per_unit(units_per_tile), origin: Vec3::ZERO }
    }

    /// Puts the model origin at sprite coordinate `anchor`.
    pub fn anchored(self, anchor: Vec2) -> Self {
        Self { origin: anchor.extend(0.0), ..self }
    }

    /// Enlarges the picture about the sprite's origin.
    pub fn zoomed(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, origin: self.origin * factor, ..self }
    }

    pub fn matrix(&self) -> Mat3 {
        PROJECTION * self.view * self.scale
    }

    /// Where `point` lands: x to the right, y down, and smaller depth nearer.
    pub fn project(&self, point: Vec3) -> Vec3 {
        self.matrix() * point + self.origin
    }

    /// The camera that sees an unmoved scene as this one sees it after `motion`.
    pub fn following(&self, motion: &Transform) -> Self {
        Self { view: self.view * motion.matrix, scale: self.scale, origin: self.project(motion.position) }
    }

    /// A box on screen that holds `bounds`.
    pub fn project_bounds(&self, bounds: &Bounds) -> Bounds {
        bounds.mapped(self.matrix(), self.origin)
    }
}
