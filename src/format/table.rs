//! The table of output formats. To add one, write its file or folder here, and give it a variant and a row.

use super::codec::Codec;
use super::{atlas, parkobj, pictures, sprites};

/// A way to store an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `<id>.parkobj`, for a game object.
    Parkobj,
    /// `<id>/images.dat` and `<id>/sprites.json`, for any sprites.
    Sprites,
    /// `<id>/atlas.png` and `<id>/atlas.json`, for a sheet.
    Atlas,
    /// `test/<id>/*.png`, for [enlarged views](crate::Plan::enlarged).
    Pictures,
}

impl Format {
    pub(crate) fn codec(self) -> &'static dyn Codec {
        match self {
            Self::Parkobj => &parkobj::Parkobj,
            Self::Sprites => &sprites::SpriteFolder,
            Self::Atlas => &atlas::AtlasFolder,
            Self::Pictures => &pictures::PictureFolder,
        }
    }
}
