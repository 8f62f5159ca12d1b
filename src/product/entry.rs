//! A sprite as the game stores it.

use crate::picture::Sprite;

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
