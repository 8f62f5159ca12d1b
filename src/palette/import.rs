//! Pictures that were not rendered, brought into a palette.

use super::{Dither, Quantizer, game_palette};
use crate::picture::{Rect, Sprite};
use crate::scene::LINEAR;
use crate::scene::{Frame, Paint, PaintKind, Pixel, Ramp, Region};
use glam::Vec4;
use image::{Rgba, Rgba32FImage, RgbaImage, imageops};

/// The side of a ride's picture in the build menu.
pub const PREVIEW_SIDE: usize = 112;
/// A pixel with less alpha than this is transparent.
const OPAQUE_ALPHA: u8 = 128;
const BAND_ROWS: usize = 64;
/// A picture with a longer side is first shrunk by a whole factor, so that it takes little memory as floats.
const LONGEST_SIDE_RESAMPLED: u32 = 2048;

/// Any picture as a ride preview: fitted into 112 x 112, centred, and dithered into the fixed colours.
pub fn preview_from(picture: &RgbaImage) -> Sprite {
    fitted(picture, PREVIEW_SIDE, PREVIEW_SIDE).centred_on(Sprite::canvas(PREVIEW_SIDE, PREVIEW_SIDE))
}

/// A picture at its own size, as if it had been traced.
pub fn quantized(picture: &RgbaImage, quantizer: Quantizer) -> Sprite {
    let tag = Pixel::tag(Region::Ordinary, false, Some(Paint::new(PaintKind::Plain(Ramp::Any), true)));
    let pixel = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| Pixel {
        colour: [red, green, blue].map(|value| LINEAR[usize::from(value)]).into(),
        info: if alpha < OPAQUE_ALPHA { 0 } else { tag | Pixel::FULL_COVERAGE },
    };
    let whole = Rect::of_size(picture.width() as usize, picture.height() as usize);
    let mut unread = picture.pixels().map(pixel);
    let mut indices = Vec::with_capacity(whole.area());
    // A frame has four times a picture's bytes, so it holds only a band, and the next row for the diffused error.
    let mut band = Frame::default();
    for top in (0..whole.height).step_by(BAND_ROWS) {
        let rows = BAND_ROWS.min(whole.height - top);
        let missing = (rows + 1) * whole.width - band.pixels.len();
        band.pixels.extend(unread.by_ref().take(missing));
        band.rect = Rect { y: top as i32, height: band.pixels.len() / whole.width.max(1), ..whole };
        indices.extend(quantizer.first_rows(&mut band, rows));
        band.pixels.drain(..rows * whole.width);
    }
    Sprite::from_rect(whole, indices)
}

/// A picture that may have been a sprite. A colour of the game's palette keeps its index, the remap windows' too,
/// and any other takes the nearest fixed colour.
pub fn matched(picture: &RgbaImage) -> Sprite {
    // In reverse, so that of two indices with one colour the lower stays in the map.
    let usable = (10..=229).chain(240..=255).rev();
    let exact: foldhash::HashMap<[u8; 3], u8> =
        usable.map(|index| (game_palette()[usize::from(index)], index)).collect();
    let nearest = quantized(picture, Quantizer::game(Dither::None, 0.0, true));
    let index = |(&nearest, &Rgba([red, green, blue, _])): (&u8, &Rgba<u8>)| match nearest {
        0 => 0,
        _ => exact.get(&[red, green, blue]).copied().unwrap_or(nearest),
    };
    Sprite::from_rect(nearest.rect(), nearest.pixels().iter().zip(picture.pixels()).map(index).collect())
}

/// A picture scaled to just fit `width` x `height`, in the game's fixed colours.
pub fn fitted(picture: &RgbaImage, width: usize, height: usize) -> Sprite {
    let old_width = picture.width().max(1) as f32;
    let old_height = picture.height().max(1) as f32;
    let scale = (width as f32 / old_width).min(height as f32 / old_height);
    let [width, height] = [old_width, old_height].map(|side| (side * scale).round().max(1.0) as u32);

    let resized = imageops::resize(&premultiplied(picture), width, height, imageops::FilterType::Lanczos3);
    let straight = RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha] = resized[(x, y)].0;
        Rgba([red / alpha, green / alpha, blue / alpha, alpha].map(|value| (value * 255.0).round() as u8))
    });
    quantized(&straight, Quantizer::game(Dither::FloydSteinberg, 0.0, false))
}

/// Weighted by alpha, so that the colour of what is transparent does not leak into the outline.
fn premultiplied(picture: &RgbaImage) -> Rgba32FImage {
    let factor = picture.width().max(picture.height()).div_ceil(LONGEST_SIDE_RESAMPLED).max(1);
    Rgba32FImage::from_fn(picture.width().div_ceil(factor), picture.height().div_ceil(factor), |column, row| {
        let mut sum = Vec4::ZERO;
        let mut count = 0.0;
        for y in row * factor..picture.height().min((row + 1) * factor) {
            for x in column * factor..picture.width().min((column + 1) * factor) {
                let [red, green, blue, alpha] = picture[(x, y)].0.map(|value| f32::from(value) / 255.0);
                sum += Vec4::new(red * alpha, green * alpha, blue * alpha, alpha);
                count += 1.0;
            }
        }
        Rgba((sum / count).into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_diffuses_from_one_band_into_the_next() {
        let height = 2 * BAND_ROWS + 5;
        let picture = RgbaImage::from_fn(7, height as u32, |x, y| Rgba([30 * x as u8, y as u8, 99, 255]));
        let quantizer = Quantizer::game(Dither::FloydSteinberg, 0.0, false);
        let pixel = |rgba: &Rgba<u8>| Pixel {
            colour: [0, 1, 2].map(|channel| LINEAR[usize::from(rgba[channel])]).into(),
            info: 16,
        };
        let whole = Frame { rect: Rect::of_size(7, height), pixels: picture.pixels().map(pixel).collect() };
        assert_eq!(quantized(&picture, quantizer), quantizer.sprite(whole));
    }

    #[test]
    fn a_very_wide_picture_is_fitted_as_a_small_one() {
        let [red, green, blue] = game_palette()[100];
        let half_drawn = |x, _| Rgba([red, green, blue, if x < 2800 { 255 } else { 0 }]);
        let sprite = fitted(&RgbaImage::from_fn(5600, 100, half_drawn), 112, 112);
        assert_eq!(sprite.cropped(), Sprite::new(0, 0, 56, vec![100; 56 * 2]).unwrap());
    }
}
