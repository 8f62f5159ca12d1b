//! Frames to RGBA.

use crate::picture::{Bitmap, Sprite};
use crate::scene::{Frame, Pixel, to_srgb8};

/// The frame, cropped, with alpha from how much of each pixel is covered.
pub fn true_colour(frame: &Frame) -> Bitmap {
    let drawn = frame.drawn_rect();
    let rect = if drawn.area() == 0 { Sprite::blank().rect() } else { drawn };
    Bitmap::from_fn(rect, |x, y| {
        let pixel = Some(frame.at(x, y)).filter(Pixel::is_drawn)?;
        let alpha = (pixel.coverage() * 255 + Pixel::FULL_COVERAGE / 2) / Pixel::FULL_COVERAGE;
        Some([to_srgb8(pixel.colour.x), to_srgb8(pixel.colour.y), to_srgb8(pixel.colour.z), alpha as u8])
    })
}
