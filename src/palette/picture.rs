//! Pictures that were not rendered.

use super::tables::LINEAR;
use super::{Dither, Quantizer, Sprite, game_palette};
use crate::scene::{Frame, Pixel, Rect};
use image::{Rgba, Rgba32FImage, RgbaImage, imageops};

/// The side of a ride's picture in the build menu.
pub const PREVIEW_SIDE: usize = 112;

/// Any picture as a ride preview: fitted into 112 x 112, centred, and dithered into the fixed colours.
pub fn preview_from(picture: &RgbaImage) -> Sprite {
    Sprite::fitted(picture, PREVIEW_SIDE, PREVIEW_SIDE).centred(PREVIEW_SIDE, PREVIEW_SIDE)
}

impl Sprite {
    /// A picture that may have been a sprite. A colour of the palette keeps its index, the remap windows' too,
    /// and any other takes the nearest fixed colour.
    pub(crate) fn matched(picture: &RgbaImage) -> Self {
        let exact: foldhash::HashMap<[u8; 3], u8> =
            (10..=229).chain(240..=255).rev().map(|index| (game_palette()[usize::from(index)], index)).collect();
        let nearest = Quantizer::game(Dither::None, 0.0, true).uncropped(frame_from(picture));
        Self::from_fn(nearest.rect(), |x, y| match (nearest.at(x, y), picture[(x as u32, y as u32)].0) {
            (0, _) => 0,
            (nearest, [r, g, b, _]) => exact.get(&[r, g, b]).copied().unwrap_or(nearest),
        })
    }

    /// A picture scaled to just fit `width` x `height`, in the fixed colours.
    pub(crate) fn fitted(picture: &RgbaImage, width: usize, height: usize) -> Self {
        let (w, h) = (picture.width().max(1) as f32, picture.height().max(1) as f32);
        let scale = (width as f32 / w).min(height as f32 / h);
        // Weighted by alpha, so that the colour of what is transparent does not leak into the outline.
        let weighted = Rgba32FImage::from_fn(picture.width(), picture.height(), |x, y| {
            let [r, g, b, a] = picture[(x, y)].0.map(|value| f32::from(value) / 255.0);
            Rgba([r * a, g * a, b * a, a])
        });
        let [width, height] = [w, h].map(|side| (side * scale).round().max(1.0) as u32);
        let small = imageops::resize(&weighted, width, height, imageops::FilterType::Lanczos3);
        let small = RgbaImage::from_fn(width, height, |x, y| {
            let [r, g, b, a] = small[(x, y)].0;
            Rgba([r / a, g / a, b / a, a].map(|value| (value * 255.0).round() as u8))
        });
        Quantizer::game(Dither::FloydSteinberg, 0.0, false).uncropped(frame_from(&small))
    }
}

/// A picture as if it had been traced: transparent where alpha is below 128.
pub fn frame_from(picture: &RgbaImage) -> Frame {
    let pixel = |&Rgba([r, g, b, a]): &Rgba<u8>| Pixel {
        colour: [r, g, b].map(|value| LINEAR[usize::from(value)]).into(),
        info: if a < 128 { 0 } else { Pixel::FULL_COVERAGE },
    };
    let rect = Rect { x: 0, y: 0, width: picture.width() as usize, height: picture.height() as usize };
    Frame { rect, pixels: picture.pixels().map(pixel).collect() }
}
