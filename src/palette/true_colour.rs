//! Frames to RGBA.

use super::natural::rolled_off;
use crate::picture::{Bitmap, Sprite};
use crate::scene::{Frame, Pixel, to_srgb8};

/// The frame, cropped, with alpha from how much of each pixel is covered.
pub fn true_colour(frame: &Frame, rolls_off: bool) -> Bitmap {
    let drawn = frame.drawn_rect();
    let rect = if drawn.area() == 0 { Sprite::blank().rect() } else { drawn };
    Bitmap::from_fn(rect, |x, y| {
        let pixel = Some(frame.at(x, y)).filter(Pixel::is_drawn)?;
        let alpha = (pixel.coverage() * 255 + Pixel::FULL_COVERAGE / 2) / Pixel::FULL_COVERAGE;
        let colour = if rolls_off { rolled_off(&pixel) } else { pixel.colour };
        Some([to_srgb8(colour.x), to_srgb8(colour.y), to_srgb8(colour.z), alpha as u8])
    })
}
