//! Frames to sprites.

use super::natural::{Wanted, rolled_off};
use super::{Dither, Mixes, Swatches, game_swatches};
use crate::picture::Sprite;
use crate::scene::{Frame, Pixel};
use crate::scene::{LINEAR, to_srgb8};
use crate::trace::InstructionSet;
use fearless_simd::{Simd, dispatch};
use glam::Vec3;

/// The share of a pixel's error that Floyd–Steinberg passes on. More than this looks noisy at sprite size.
const DIFFUSED: f32 = 0.3;

#[derive(Clone, Copy)]
pub(crate) struct Quantizer<'a> {
    /// By region; a region past the end uses the first.
    pub swatches: &'a [Swatches],
    pub dither: Dither,
    /// Above 1, channels are first snapped to multiples of this.
    pub stability: f32,
    /// For the natural look. The x7 look has none.
    pub mixes: Option<&'a Mixes>,
}

impl Quantizer<'_> {
    /// For the game's palette. See [`game_swatches`] for `third_colour`.
    pub fn game(dither: Dither, stability: f32, third_colour: bool) -> Self {
        Self { swatches: game_swatches(third_colour), dither, stability, mixes: None }
    }

    /// The frame, cropped to its drawn pixels.
    pub fn sprite(&self, frame: Frame) -> Sprite {
        self.uncropped(frame).cropped()
    }

    fn uncropped(&self, mut frame: Frame) -> Sprite {
        let rows = frame.rect.height;
        Sprite::from_rect(frame.rect, self.first_rows(&mut frame, rows))
    }

    /// The indices of a frame's first `rows`. Error diffusion writes into the row after them.
    pub fn first_rows(&self, frame: &mut Frame, rows: usize) -> Vec<u8> {
        dispatch!(InstructionSet::level_in_use(), simd => self.indices(simd, frame, rows))
    }

    #[inline(always)]
    fn indices<S: Simd>(&self, simd: S, Frame { rect, pixels }: &mut Frame, rows: usize) -> Vec<u8> {
        let linear = &*LINEAR;
        let diffuses = self.dither == Dither::FloydSteinberg;
        let mut indices = vec![0; rows * rect.width];
        for row in 0..rows {
            let y = rect.y + row as i32;
            // A serpentine scan keeps the error from drifting to one side.
            let backwards = diffuses && y & 1 == 1;
            for step in 0..rect.width {
                let column = if backwards { rect.width - 1 - step } else { step };
                let pixel = pixels[row * rect.width + column];
                if !pixel.is_drawn() {
                    continue;
                }
                let x = rect.x + column as i32;
                let swatches = self.swatches.get(pixel.region() as usize).unwrap_or(&self.swatches[0]);
                let (wanted, chosen) = if let Some(mixes) = self.mixes {
                    let colour = rolled_off(&pixel);
                    let colour = if self.stability > 1.0 { self.dithered(colour, 0, linear) } else { colour };
                    (colour, Wanted { colour, x, y, dither: self.dither }.choose(simd, &pixel, mixes, swatches))
                } else {
                    let colour = self.dithered(pixel.colour, self.dither.offset(x, y), linear);
                    (colour, swatches.nearest(simd, colour))
                };
                indices[row * rect.width + column] = chosen.index;
                if diffuses {
                    let ahead = if backwards { -1 } else { 1 };
                    diffuse(&mut pixels[row * rect.width..], rect.width, column, ahead, wanted - chosen.colour);
                }
            }
        }
        indices
    }

    /// `colour` as 8-bit sRGB, snapped and offset, and then in linear light again.
    #[inline(always)]
    fn dithered(&self, colour: Vec3, offset: i32, linear: &[f32; 256]) -> Vec3 {
        let mut dithered = Vec3::ZERO;
        for channel in 0..3 {
            let mut value = i32::from(to_srgb8(colour[channel]));
            if self.stability > 1.0 {
                value = (self.stability * (value as f32 / self.stability + 0.5).floor()).min(255.0) as i32;
            }
            dithered[channel] = linear[(value + offset).clamp(0, 255) as usize];
        }
        dithered
    }
}

/// Passes `error` from `column` of the first of `rows` to the pixels not yet visited, in sixteenths:
///
/// ```text
///          *   7     ──► ahead
///      3   5   1
/// ```
fn diffuse(rows: &mut [Pixel], width: usize, column: usize, ahead: isize, error: Vec3) {
    let no_bleed = rows[column].no_bleed();
    for (across, down, sixteenths) in [(ahead, 0, 7.0), (-ahead, 1, 3.0), (0, 1, 5.0), (ahead, 1, 1.0)] {
        let column = column.checked_add_signed(across).filter(|&column| column < width);
        if let Some(neighbour) = column.and_then(|column| rows.get_mut(down * width + column))
            && (neighbour.no_bleed() || !no_bleed)
        {
            neighbour.colour += error * (DIFFUSED * sixteenths / 16.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette::game_palette;
    use crate::picture::Rect;
    use crate::scene::Region;

    fn flat(rgb: [u8; 3], region: Region, x: i32) -> Frame {
        let pixel =
            Pixel { colour: rgb.map(|v| LINEAR[usize::from(v)]).into(), info: Pixel::tag(region, false, None) | 16 };
        Frame { rect: Rect { x, y: 0, width: 16, height: 16 }, pixels: vec![pixel; 256] }
    }

    fn index_of(rgb: [u8; 3], region: Region, third_colour: bool) -> u8 {
        Quantizer::game(Dither::None, 0.0, third_colour).sprite(flat(rgb, region, 0)).pixels()[0]
    }

    #[test]
    fn a_palette_colour_gives_itself_and_a_grey_its_place_in_each_window() {
        for index in 10..=201 {
            let rgb = game_palette()[index];
            assert_eq!(game_palette()[usize::from(index_of(rgb, Region::Ordinary, false))], rgb);
        }
        assert_eq!(Region::REMAPS.map(|region| index_of(game_palette()[15], region, true)), [248, 207, 51]);
        assert_eq!(index_of([200, 10, 10], Region::Chain, false), 1);
    }

    #[test]
    fn yellow_keeps_out_of_the_third_window_when_that_is_repainted() {
        assert_eq!(index_of(game_palette()[52], Region::Ordinary, false), 52);
        assert!(!(46..=57).contains(&index_of(game_palette()[52], Region::Ordinary, true)));
    }

    #[test]
    fn every_dither_mixes_the_two_shades_around_a_colour_between_them() {
        for dither in [Dither::BlueNoise, Dither::Bayer, Dither::FloydSteinberg] {
            let sprite = Quantizer::game(dither, 0.0, false).sprite(flat([121, 141, 141], Region::Remap1, 0));
            let count = |index| sprite.pixels().iter().filter(|&&pixel| pixel == index).count();
            assert!(count(249).min(count(250)) > 60, "{dither:?}");
            assert_eq!(count(249) + count(250), 256, "{dither:?}");
        }
    }

    #[test]
    fn ordered_dither_is_anchored_to_the_origin() {
        let at = |x| Quantizer::game(Dither::BlueNoise, 0.0, false).sprite(flat([121, 141, 141], Region::Remap1, x));
        assert_eq!(at(-5).pixels()[5..16], at(0).pixels()[..11]);
    }

    #[test]
    fn stability_snaps_close_colours_together() {
        let shade = |grey, stability| {
            Quantizer::game(Dither::None, stability, false).sprite(flat([grey; 3], Region::Remap1, 0))
        };
        assert_ne!(shade(130, 0.0), shade(142, 0.0));
        assert_eq!(shade(130, 34.0), shade(142, 34.0));
    }
}
