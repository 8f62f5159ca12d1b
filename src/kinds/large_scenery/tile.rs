//! One tile of a piece: where it is, and what the game is told of it.

use super::keys::TileKeys;
use crate::kinds::scenery::{HALF_TILE, TILE_SIDE};
use crate::scene::Camera;
use glam::Vec3;
use serde_json::{Value, json};

/// Of `corners` or `walls`, which have a bit for each of four.
const ALL_BITS: u8 = 0b1111;

// The bits of `corners`.
const MINUS_X_MINUS_Z: u8 = 1;
const MINUS_X_PLUS_Z: u8 = 2;
const PLUS_X_PLUS_Z: u8 = 4;
const PLUS_X_MINUS_Z: u8 = 8;

// The bits of `walls` that mirroring Z exchanges.
const MINUS_Z_EDGE: u8 = 2;
const PLUS_Z_EDGE: u8 = 8;

impl TileKeys {
    /// Its place on the grid of tiles: (X, Z).
    pub fn cell(&self) -> [i32; 2] {
        [self.x.into(), self.y.into()]
    }

    fn corner_bits(&self) -> u8 {
        self.corners.unwrap_or(ALL_BITS)
    }

    /// Whether the game can hold its numbers, mirrored or not.
    pub fn fits_game_fields(&self) -> bool {
        self.corner_bits() <= ALL_BITS && self.walls <= ALL_BITS && self.y != i8::MIN
    }

    /// With the Z axis negated.
    pub fn mirrored(&self) -> Self {
        let corners = swap_bits(self.corner_bits(), MINUS_X_MINUS_Z, MINUS_X_PLUS_Z);
        let corners = swap_bits(corners, PLUS_X_MINUS_Z, PLUS_X_PLUS_Z);
        let walls = swap_bits(self.walls, MINUS_Z_EDGE, PLUS_Z_EDGE);
        Self { y: self.y.saturating_neg(), corners: Some(corners), walls, ..*self }
    }

    /// Where the game paints its sprite, in pixels from where the model's origin lands: the far corner of its base.
    pub fn paint_point(&self, camera: &Camera, units_per_tile: f32) -> [i16; 2] {
        let centre = (camera.matrix() * (Vec3::new(self.x.into(), 0.0, self.y.into()) * units_per_tile)).round();
        [centre.x as i16, (centre.y - HALF_TILE as f32 - f32::from(self.z)) as i16]
    }

    /// Its item in the manifest's `tiles`. The game's axes run against the model's.
    pub fn manifest_entry(&self, clearance: u8) -> Value {
        json!({
            "x": -TILE_SIDE * i32::from(self.x),
            "y": -TILE_SIDE * i32::from(self.y),
            "z": self.z,
            "clearance": clearance,
            "hasSupports": self.has_supports,
            "allowSupportsAbove": self.allow_supports_above,
            "corners": self.corner_bits(),
            "walls": self.walls,
        })
    }
}

fn swap_bits(bits: u8, one: u8, other: u8) -> u8 {
    let are_alike = (bits & one == 0) == (bits & other == 0);
    if are_alike { bits } else { bits ^ (one | other) }
}
