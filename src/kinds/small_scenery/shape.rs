//! How much of a tile a piece takes.

use crate::plan::Footprint;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
pub enum Shape {
    #[default]
    #[serde(rename = "4/4")]
    Full,
    #[serde(rename = "1/4")]
    Quarter,
    #[serde(rename = "2/4")]
    Half,
    #[serde(rename = "3/4")]
    ThreeQuarters,
    #[serde(rename = "1/4+D")]
    DiagonalQuarter,
    #[serde(rename = "3/4+D")]
    DiagonalThreeQuarters,
    #[serde(rename = "4/4+D")]
    Diagonal,
}

// The centres (X, Z) of a tile's quadrants, in tiles.
const PLUS_X_PLUS_Z: [f32; 2] = [0.25, 0.25];
const PLUS_X_MINUS_Z: [f32; 2] = [0.25, -0.25];
const MINUS_X_PLUS_Z: [f32; 2] = [-0.25, 0.25];
const MINUS_X_MINUS_Z: [f32; 2] = [-0.25, -0.25];
const QUADRANT_SIDE: f32 = 0.5;

impl Shape {
    /// If so, the model's origin is the centre of its quadrant, and not of the tile.
    pub fn is_quarter(self) -> bool {
        matches!(self, Self::Quarter | Self::DiagonalQuarter)
    }

    pub fn footprint(self) -> Footprint {
        let squares = match self {
            Self::Quarter | Self::DiagonalQuarter => vec![[0.0, 0.0]],
            Self::Half => vec![PLUS_X_MINUS_Z, PLUS_X_PLUS_Z],
            Self::Diagonal => vec![PLUS_X_MINUS_Z, MINUS_X_PLUS_Z],
            Self::DiagonalThreeQuarters => vec![PLUS_X_MINUS_Z, MINUS_X_PLUS_Z, PLUS_X_PLUS_Z],
            // The game blocks the whole tile for a plain `3/4`.
            Self::Full | Self::ThreeQuarters => vec![PLUS_X_MINUS_Z, MINUS_X_PLUS_Z, PLUS_X_PLUS_Z, MINUS_X_MINUS_Z],
        };
        Footprint { squares, side: QUADRANT_SIDE, floor: 0.0 }
    }
}
