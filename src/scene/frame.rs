//! A traced picture, before it meets a palette.

use super::{Paint, Region};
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
    ///   bit   31 ........ 17   16 ... 9   8         7 .... 5   4 .................... 0
    ///         unlit colour     paint      NoBleed   region     samples covered, 1 to 16
    /// ```
    ///
    /// Only the natural look has a paint, and only a paint that is a mix has the unlit colour.
    pub info: u32,
}

impl Pixel {
    pub const FULL_COVERAGE: u32 = 16;
    const COVERAGE_BITS: u32 = 0x1f;
    const REGION_SHIFT: u32 = 5;
    const NO_BLEED: u32 = 1 << 8;
    const PAINT_SHIFT: u32 = 9;
    pub const UNLIT_SHIFT: u32 = 17;
    /// Each channel of the unlit colour is its square root, in five bits.
    pub const UNLIT_CHANNEL_BITS: u32 = 5;
    const UNLIT_CHANNEL_TOP: u32 = (1 << Self::UNLIT_CHANNEL_BITS) - 1;
    pub const UNLIT_COLOURS: usize = 1 << (3 * Self::UNLIT_CHANNEL_BITS);

    /// What a material adds to the `info` of the pixels that it owns.
    pub fn tag(region: Region, no_bleed: bool, paint: Option<Paint>) -> u32 {
        let paint = paint.map_or(0, |Paint(byte)| u32::from(byte));
        (region as u32) << Self::REGION_SHIFT | if no_bleed { Self::NO_BLEED } else { 0 } | paint << Self::PAINT_SHIFT
    }

    /// What an unlit colour adds to `info`. One that is too bright keeps its hue. Twin of the same in `tile.wgsl`.
    #[inline]
    pub fn unlit_tag(colour: Vec3) -> u32 {
        let colour = colour / colour.max_element().max(1.0);
        let [red, green, blue] =
            colour.to_array().map(|light| (light.sqrt() * Self::UNLIT_CHANNEL_TOP as f32 + 0.5) as u32);
        ((blue << Self::UNLIT_CHANNEL_BITS | green) << Self::UNLIT_CHANNEL_BITS | red) << Self::UNLIT_SHIFT
    }

    pub fn packed_unlit_colour(&self) -> usize {
        (self.info >> Self::UNLIT_SHIFT) as usize
    }

    pub fn unlit_colour(&self) -> Vec3 {
        let channel =
            |index: u32| self.info >> (Self::UNLIT_SHIFT + index * Self::UNLIT_CHANNEL_BITS) & Self::UNLIT_CHANNEL_TOP;
        let roots = Vec3::from([0, 1, 2].map(|index| channel(index) as f32)) / Self::UNLIT_CHANNEL_TOP as f32;
        roots * roots
    }

    pub fn paint(&self) -> Paint {
        Paint((self.info >> Self::PAINT_SHIFT) as u8)
    }

    pub fn is_drawn(&self) -> bool {
        self.info != 0
    }

    pub fn coverage(&self) -> u32 {
        self.info & Self::COVERAGE_BITS
    }

    pub fn region(&self) -> Region {
        Region::ALL[usize::from(self.info as u8 >> Self::REGION_SHIFT)]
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
