//! The nearest of a set of palette entries, sixteen at a time.

use super::tables::LINEAR;
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::Vec3;

/// Palette entries to choose among.
#[derive(Debug, Clone)]
pub struct Swatches {
    /// Each one's index and linear colour.
    entries: Vec<(u8, Vec3)>,
    /// The same colours, as rows of red, green and blue.
    rows: Vec<[[f32; 16]; 3]>,
}

impl Swatches {
    /// Takes indices with their sRGB colours; at least one, and at most 256.
    pub fn new(entries: impl Iterator<Item = (u8, [u8; 3])>) -> Self {
        let entries: Vec<(u8, Vec3)> =
            entries.map(|(index, rgb)| (index, rgb.map(|value| LINEAR[usize::from(value)]).into())).collect();
        let row = |some: &[(u8, Vec3)]| {
            [0, 1, 2].map(|channel| std::array::from_fn(|i| some.get(i).map_or(1e3, |entry| entry.1[channel])))
        };
        Self { rows: entries.chunks(16).map(row).collect(), entries }
    }

    /// The entry nearest to `colour` in linear light; on a tie, the first.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S, colour: Vec3) -> (u8, Vec3) {
        let mut position = u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let mut best = u32x16::splat(simd, u32::MAX);
        for [r, g, b] in &self.rows {
            let r = f32x16::load_array_ref(simd, r) - colour.x;
            let g = f32x16::load_array_ref(simd, g) - colour.y;
            let b = f32x16::load_array_ref(simd, b) - colour.z;
            // Positive floats order as their bits do, and the last eight are spare enough to carry the position.
            let distance: u32x16<S> = (r * r + g * g + b * b).to_bits();
            best = best.min((distance & !0xff) | position);
            position += 16;
        }
        self.entries[best.reduce_min() as usize & 0xff]
    }
}
