//! How an object's images are put together from its shots.

use super::layout::Layout;
use crate::error::Problems;
use crate::picture::{Bitmap, Sprite};
use crate::product::Images;
use crate::scene::{ShotId, ShotList};
use std::hash::Hasher;

/// What is kept of a traced shot. Its style decides which.
#[derive(Clone)]
pub(crate) enum ShotPicture {
    /// `Shaded` and `Silhouette`: quantized, and cropped.
    Indexed(Sprite),
    /// `Smooth`: RGBA, cropped.
    TrueColour(Bitmap),
    /// `Geometry`: the frame itself, as [`crate::scene::Frame::compact`] gives it.
    Geometry(Bitmap),
}

impl ShotPicture {
    /// For a kind whose shots are all quantized.
    pub fn into_sprite(self) -> Sprite {
        match self {
            Self::Indexed(sprite) => sprite,
            Self::TrueColour(_) | Self::Geometry(_) => unreachable!("sprites are made from quantized shots"),
        }
    }
}

pub(crate) trait Assembly: Send + Sync {
    /// How many images it makes.
    fn count(&self) -> usize;

    /// Hashes all that the images depend on, apart from the shots and the palette.
    fn hash_images(&self, hasher: &mut dyn Hasher);

    /// Hashes which image shows what from where, but not the model. While this holds, old images fit.
    fn hash_order(&self, shots: &ShotList, hasher: &mut dyn Hasher);

    /// `pictures` has one for each shot. What only they can show is noted in `warnings`.
    fn assemble(&self, shots: &ShotList, pictures: Vec<ShotPicture>, warnings: &mut Problems) -> Images;

    /// How a viewer puts the images together; `None` if that cannot be known without `images`.
    fn layout(&self, images: Option<&Images>) -> Option<Layout>;

    /// The shots that an image is made from.
    fn shots_of(&self, image: usize) -> Vec<ShotId>;
}
