//! Joins a picture of colour and a picture of alpha into one.

use image::imageops::{FilterType, resize};
use image::{Rgba, RgbaImage};

/// The result is as large as the larger of the two. The alpha is the map's own if it has any, and else its brightness.
pub(super) fn with_alpha_map(colour: Option<RgbaImage>, map: &RgbaImage) -> RgbaImage {
    let colour = colour.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])));
    let (width, height) = if colour.len() >= map.len() { colour.dimensions() } else { map.dimensions() };
    let has_alpha = map.pixels().any(|&Rgba([.., alpha])| alpha < u8::MAX);
    let mut joined = resize(&colour, width, height, FilterType::Nearest);
    let map = resize(map, width, height, FilterType::Nearest);
    for (pixel, &Rgba([red, green, blue, alpha])) in joined.pixels_mut().zip(map.pixels()) {
        pixel[3] = if has_alpha { alpha } else { red.max(green).max(blue) };
    }
    joined
}
