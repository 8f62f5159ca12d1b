//! A traced picture, before it meets a palette.

use super::Region;
use crate::picture::{Bitmap, Rect};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// One resolved pixel. The GPU writes this layout.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub(crate) struct Pixel {
    /// Linear light.
    pub colour: Vec3,
    /// Zero if transparent. Otherwise:
    ///
    /// ```text
    ///   bit   16        15 ...... 8   7 ....................... 0
    ///         NoBleed   region        samples covered, 1 to 16
    /// ```
    pub info: u32,
}

impl Pixel {
    pub const FULL_COVERAGE: u32 = 16;
    const COVERAGE_BITS: u32 = 0xff;
    const REGION_SHIFT: u32 = 8;
    const NO_BLEED: u32 = 1 << 16;

    /// What a material adds to the `info` of the pixels that it owns.
    pub fn tag(region: Region, no_bleed: bool) -> u32 {
        (region as u32) << Self::REGION_SHIFT | if no_bleed { Self::NO_BLEED } else { 0 }
    }

    pub fn is_drawn(&self) -> bool {
        self.info != 0
    }

    pub fn coverage(&self) -> u32 {
        self.info & Self::COVERAGE_BITS
    }

    pub fn region(&self) -> Region {
        Region::ALL[usize::from((self.info >> Self::REGION_SHIFT) as u8)]
    }

    pub fn no_bleed(&self) -> bool {
        self.info & Self::NO_BLEED != 0
    }
}

/// Pixels row by row. The rectangle holds all that is drawn, and may be larger.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Frame {
    pub rect: Rect,
    pub pixels: Vec<Pixel>,
}

impl Frame {
    pub fn transparent(rect: Rect) -> Self {
        Self { rect, pixels: bytemuck::zeroed_vec(rect.area()) }
    }

    /// Transparent outside it.
    pub fn at(&self, x: i32, y: i32) -> Pixel {
        self.rect.index_of(x, y).map_or_else(Pixel::default, |index| self.pixels[index])
    }

    pub fn drawn_rect(&self) -> Rect {
        self.rect.around(&self.pixels, Pixel::is_drawn)
    }

    /// In the least memory, for a frame that has to wait for others.
    pub fn compact(&self) -> Bitmap {
        Bitmap::from_fn(self.drawn_rect(), |x, y| Some(self.at(x, y)).filter(Pixel::is_drawn))
    }

    /// Undoes [`Self::compact`].
    pub fn expand(compacted: &Bitmap) -> Self {
        let mut frame = Self::transparent(compacted.rect());
        compacted.copy_into(bytemuck::cast_slice_mut(&mut frame.pixels), frame.rect.width, [0, 0]);
        frame
    }
}
