//! Finished images, as planners hand them to the file formats.

use super::{Cel, Sprite};
use crate::scene::Rect;

/// How a sprite's pixels are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// Runs of drawn pixels: for what is drawn in the world. A sprite that is too large for it is stored raw.
    RunLength,
    /// Every pixel: for ride previews, which the game draws through a mask.
    Raw,
}

/// One image of an `images.dat`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// Its pixels and offsets.
    pub sprite: Sprite,
    /// How it is stored.
    pub encoding: Encoding,
}

impl From<Sprite> for Entry {
    fn from(sprite: Sprite) -> Self {
        Self { sprite, encoding: Encoding::RunLength }
    }
}

pub(crate) struct AtlasFrame {
    pub animation: String,
    pub number: usize,
    pub milliseconds: f64,
    /// The untrimmed frame, around the pivot.
    pub canvas: Rect,
    /// Its colour, then its passes, all of one size.
    pub pictures: Vec<Cel>,
    /// Nearest and farthest, in model units.
    pub depth: Option<[f32; 2]>,
}
