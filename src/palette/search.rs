//! The nearest of a set of palette entries, sixteen at a time.

use super::oklab::oklab;
use crate::scene::LINEAR;
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::Vec3;

/// Fills up the last row: a colour so far off that it is never the nearest.
const FAR_COLOUR: f32 = 1e3;
/// The bits of a distance that carry an entry's position instead.
const POSITION_BITS: u32 = 0xff;

/// One entry of a palette.
#[derive(Debug, Clone, Copy)]
pub struct Swatch {
    pub index: u8,
    /// In linear light.
    pub colour: Vec3,
}

/// Palette entries to choose among.
#[derive(Debug, Clone)]
pub struct Swatches {
    entries: Vec<Swatch>,
    /// The same colours, sixteen at a time, as rows of red, green and blue.
    rows: Rows,
    /// Likewise, in OKLab.
    oklab_rows: Rows,
}

type Rows = Vec<[[f32; 16]; 3]>;

impl Swatches {
    /// Takes indices with their sRGB colours; at least one, and at most 256.
    pub fn new(entries: impl Iterator<Item = (u8, [u8; 3])>) -> Self {
        let linear = |rgb: [u8; 3]| Vec3::from(rgb.map(|value| LINEAR[usize::from(value)]));
        let entries: Vec<Swatch> = entries.map(|(index, rgb)| Swatch { index, colour: linear(rgb) }).collect();
        let rows = |convert: fn(Vec3) -> Vec3| -> Rows {
            let row = |sixteen: &[Swatch], channel: usize| {
                std::array::from_fn(|lane| sixteen.get(lane).map_or(FAR_COLOUR, |entry| convert(entry.colour)[channel]))
            };
            entries.chunks(16).map(|sixteen| [0, 1, 2].map(|channel| row(sixteen, channel))).collect()
        };
        Self { rows: rows(|linear| linear), oklab_rows: rows(oklab), entries }
    }

    /// In linear light.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S, colour: Vec3) -> Swatch {
        self.search(simd, &self.rows, colour)
    }

    #[inline(always)]
    pub fn nearest_in_oklab<S: Simd>(&self, simd: S, colour: Vec3) -> Swatch {
        self.search(simd, &self.oklab_rows, colour)
    }

    /// The entry nearest to `colour`; on a tie, the first.
    ///
    /// Positive floats order as their bits do, and a distance can spare its last eight. With the entry's position in
    /// those, one integer minimum finds both the least distance and whose it is.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, rows: &Rows, colour: Vec3) -> Swatch {
        let mut position = u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let mut best = u32x16::splat(simd, u32::MAX);
        for [red, green, blue] in rows {
            let red = f32x16::load_array_ref(simd, red) - colour.x;
            let green = f32x16::load_array_ref(simd, green) - colour.y;
            let blue = f32x16::load_array_ref(simd, blue) - colour.z;
            let distance: u32x16<S> = (red * red + green * green + blue * blue).to_bits();
            best = best.min((distance & !POSITION_BITS) | position);
            position += 16;
        }
        self.entries[(best.reduce_min() & POSITION_BITS) as usize]
    }
}
