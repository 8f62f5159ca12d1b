//! Textures, in the one encoding that every backend samples.

use std::sync::Arc;

pub(crate) fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// A picture to wrap around a mesh; `v = 0` is its top row.
#[derive(Debug)]
pub struct Texture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// sRGB red, green and blue from the lowest byte up, and then the hole bit.
    pub(crate) texels: Vec<u32>,
    pub(crate) has_holes: bool,
    pub(crate) digest: u128,
}

impl Texture {
    pub(crate) const HOLE: u32 = 1 << 24;

    /// Takes sRGB pixels. Those whose alpha is below `cutoff` are holes, for every ray.
    pub fn new(picture: &image::RgbaImage, cutoff: u8) -> Self {
        let encode = |&image::Rgba([r, g, b, a]): &image::Rgba<u8>| u32::from_le_bytes([r, g, b, (a < cutoff).into()]);
        let mut texels: Vec<u32> = picture.pixels().map(encode).collect();
        let (width, height) = if texels.is_empty() { (1, 1) } else { picture.dimensions() };
        texels.resize((width * height) as usize, 0);
        let has_holes = texels.iter().any(|texel| texel & Self::HOLE != 0);
        let digest = xxhash_rust::xxh3::xxh3_128_with_seed(bytemuck::cast_slice(&texels), width.into());
        Self { width, height, texels, has_holes, digest }
    }

    /// The bytes that it holds.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(self.texels.as_slice())
    }
}

/// What a texture shows outside 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Itself again.
    #[default]
    Repeat,
    /// Its border.
    Clamp,
    /// Its mirror image.
    Mirror,
}

/// A texture as a material uses it.
#[derive(Debug, Clone)]
pub struct TextureMap {
    /// The picture.
    pub image: Arc<Texture>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
}
