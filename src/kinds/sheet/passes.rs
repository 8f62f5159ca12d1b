//! Depth and normal pictures, from a geometry shot.

use super::keys::Pass;
use crate::picture::Bitmap;
use crate::scene::{Frame, Pixel};
use glam::Vec2;

/// In pixels. A surface that faces the camera squarely has no range of depths to divide by.
const LEAST_DEPTH_RANGE: f32 = 0.01;
const OPAQUE: u8 = 255;

#[derive(Default)]
pub struct Passes {
    /// One for each pass that was asked for.
    pub pictures: Vec<Bitmap>,
    /// What 0 and 255 of the depth pass stand for, in model units.
    pub depth_range: Option<[f32; 2]>,
}

/// Each has the rectangle of `colour`, and only pixels that it draws. `geometry` is a compacted frame.
pub fn make_passes(passes: &[Pass], colour: &Bitmap, geometry: &Bitmap, pixels_per_unit: f32) -> Passes {
    let mut made = Passes { pictures: Vec::with_capacity(passes.len()), depth_range: None };
    if passes.is_empty() {
        return made;
    }
    let surface = geometry_under(colour, geometry);
    let drawn_at = |x, y| Some(surface.at(x, y)).filter(Pixel::is_drawn).map(|pixel| pixel.colour);
    for pass in passes {
        made.pictures.push(match pass {
            Pass::Depth => {
                let [near, far] = depth_range(&surface);
                made.depth_range = Some([near / pixels_per_unit, far / pixels_per_unit]);
                Bitmap::from_fn(surface.rect, |x, y| Some(depth_pixel(drawn_at(x, y)?.z, near, far)))
            }
            Pass::Normal => Bitmap::from_fn(surface.rect, |x, y| Some(normal_pixel(drawn_at(x, y)?.truncate()))),
        });
    }
    made
}

/// With a palette the outline is hard, so the colour picture lacks some of the geometry's edge pixels.
fn geometry_under(colour: &Bitmap, geometry: &Bitmap) -> Frame {
    let expanded = Frame::expand(geometry);
    let mut under = Frame::transparent(colour.rect());
    for (x, y, _) in colour.drawn_pixels() {
        if let Some(index) = under.rect.index_of(x, y) {
            under.pixels[index] = expanded.at(x, y);
        }
    }
    under
}

/// The nearest and the farthest, in pixels.
fn depth_range(surface: &Frame) -> [f32; 2] {
    let depths = || surface.pixels.iter().filter(|pixel| pixel.is_drawn()).map(|pixel| pixel.colour.z);
    [depths().reduce(f32::min).unwrap_or(0.0), depths().reduce(f32::max).unwrap_or(0.0)]
}

fn depth_pixel(depth: f32, near: f32, far: f32) -> [u8; 4] {
    let grey = to_byte((depth - near) / (far - near).max(LEAST_DEPTH_RANGE));
    [grey, grey, grey, OPAQUE]
}

/// `on_screen` points right and down. In the result, red is right, green is up, and blue is towards the camera.
fn normal_pixel(on_screen: Vec2) -> [u8; 4] {
    let towards = (1.0 - on_screen.length_squared()).max(0.0).sqrt();
    let encode = |component: f32| to_byte(0.5 + 0.5 * component);
    [encode(on_screen.x), encode(-on_screen.y), encode(towards), OPAQUE]
}

fn to_byte(share: f32) -> u8 {
    (255.0 * share).round() as u8
}
