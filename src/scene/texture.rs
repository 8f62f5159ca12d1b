//! Textures, in the one encoding that every backend samples.

use super::decode_colour;
use glam::{Vec2, Vec4};
use image::RgbaImage;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// An alpha outside this range is as good as none, or full.
const PARTIAL: RangeInclusive<u8> = 13..=242;
/// A texel is in a pane if its alpha is partial, and within this of that of the texels to its right and below it.
const PANE_TOLERANCE: u8 = 4;
/// One visible texel in this many has to be in a pane. Fewer may be chance, on a cut-out's soft edge.
const TEXELS_PER_PANE_TEXEL: usize = 50;

/// A picture to wrap around a mesh; `v = 0` is its top row.
#[derive(Debug)]
pub struct Texture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// sRGB red, green and blue from the lowest byte up, and then alpha.
    pub(crate) texels: Vec<u32>,
    /// From 0 to 1.
    pub(crate) least_alpha: f32,
    /// Whether it has areas of partial alpha.
    pub(crate) has_panes: bool,
    pub(crate) digest: u128,
}

fn alpha_of(texel: u32) -> u8 {
    (texel >> Texture::ALPHA_SHIFT) as u8
}

impl Texture {
    pub(crate) const ALPHA_SHIFT: u32 = 24;
    pub(crate) const NEARLY_CLEAR: f32 = *PARTIAL.start() as f32 / 255.0;
    pub(crate) const NEARLY_OPAQUE: f32 = (*PARTIAL.end() as f32 + 0.5) / 255.0;

    /// Takes sRGB pixels. Those whose alpha is below `cutoff` become clear, and the rest opaque.
    pub fn new(picture: &RgbaImage, cutoff: u8) -> Self {
        Self::with_alpha(picture).map_alpha(|alpha| if alpha < cutoff { 0 } else { u8::MAX })
    }

    /// Takes sRGB pixels, and keeps their alpha for a material's [`Alpha`](super::Alpha) to use.
    pub fn with_alpha(picture: &RgbaImage) -> Self {
        if picture.is_empty() {
            return Self::from_texels(1, vec![u32::from_le_bytes([0, 0, 0, u8::MAX])]);
        }
        Self::from_texels(picture.width(), picture.pixels().map(|pixel| u32::from_le_bytes(pixel.0)).collect())
    }

    fn from_texels(width: u32, texels: Vec<u32>) -> Self {
        let least_alpha = texels.iter().map(|&texel| alpha_of(texel)).min().unwrap_or(u8::MAX);
        Self {
            width,
            height: texels.len() as u32 / width,
            least_alpha: f32::from(least_alpha) / 255.0,
            has_panes: least_alpha <= *PARTIAL.end() && has_panes(&texels, width as usize),
            digest: xxhash_rust::xxh3::xxh3_128_with_seed(bytemuck::cast_slice(&texels), width.into()),
            texels,
        }
    }

    fn map_alpha(&self, change: impl Fn(u8) -> u8) -> Self {
        let changed = |&texel: &u32| {
            let [red, green, blue, alpha] = texel.to_le_bytes();
            u32::from_le_bytes([red, green, blue, change(alpha)])
        };
        Self::from_texels(self.width, self.texels.iter().map(changed).collect())
    }

    /// With only its alpha.
    pub(crate) fn whitened(&self) -> Self {
        Self::from_texels(self.width, self.texels.iter().map(|texel| texel | ((1 << Self::ALPHA_SHIFT) - 1)).collect())
    }

    /// Opaque where this has partial alpha, and else clear.
    pub(crate) fn panes(&self) -> Self {
        self.map_alpha(|alpha| if PARTIAL.contains(&alpha) { u8::MAX } else { 0 })
    }

    /// The bytes that it holds.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(self.texels.as_slice())
    }
}

fn has_panes(texels: &[u32], width: usize) -> bool {
    let mut visible = 0;
    let mut in_panes = 0;
    for (index, &texel) in texels.iter().enumerate() {
        let alpha = alpha_of(texel);
        visible += usize::from(alpha >= *PARTIAL.start());
        let is_alike = |step: usize| {
            texels.get(index + step).is_none_or(|&other| alpha_of(other).abs_diff(alpha) <= PANE_TOLERANCE)
        };
        in_panes += usize::from(PARTIAL.contains(&alpha) && is_alike(1) && is_alike(width));
    }
    in_panes * TEXELS_PER_PANE_TEXEL > visible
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

impl TextureMap {
    /// The nearest texel, in linear light and with its alpha.
    pub(crate) fn colour_at(&self, uv: Vec2) -> Vec4 {
        let Texture { width, height, texels, .. } = &*self.image;
        let place = |axis: usize, size: u32| {
            let inside = match self.wrap[axis] {
                Wrap::Repeat => uv[axis].rem_euclid(1.0),
                Wrap::Clamp => uv[axis],
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            };
            ((inside * size as f32) as u32).min(size - 1)
        };
        decode_colour(texels[(place(1, *height) * width + place(0, *width)) as usize].to_le_bytes())
    }
}
