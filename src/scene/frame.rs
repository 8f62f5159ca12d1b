//! A traced picture, before it meets a palette.

use super::Region;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Whole pixels, relative to the sprite's origin.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    /// The least rectangle around the `drawn` pixels of a picture whose rows are `width` long.
    pub fn around<T>(pixels: &[T], width: usize, drawn: impl Fn(&T) -> bool) -> Self {
        let spans = pixels.chunks(width.max(1)).enumerate().filter_map(|(y, row)| {
            let (x, last) = (row.iter().position(&drawn)?, row.iter().rposition(&drawn)?);
            Some(Self { x: x as i32, y: y as i32, width: last + 1 - x, height: 1 })
        });
        spans.reduce(Self::union).unwrap_or_default()
    }

    /// Row by row.
    pub fn places(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    pub fn right(&self) -> i32 {
        self.x + self.width as i32
    }

    pub fn bottom(&self) -> i32 {
        self.y + self.height as i32
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self {
            x,
            y,
            width: (self.right().max(other.right()) - x) as usize,
            height: (self.bottom().max(other.bottom()) - y) as usize,
        }
    }
}

/// One resolved pixel. The GPU writes this layout.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub(crate) struct Pixel {
    /// Linear light.
    pub colour: Vec3,
    /// Zero if transparent; else samples covered (1 to 16), with the owner's tag above them.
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
    /// Transparent outside it.
    pub fn at(&self, x: i32, y: i32) -> Pixel {
        let (column, row) = ((x - self.rect.x) as usize, (y - self.rect.y) as usize);
        if column < self.rect.width && row < self.rect.height {
            self.pixels[row * self.rect.width + column]
        } else {
            Pixel::default()
        }
    }

    pub fn drawn_rect(&self) -> Rect {
        let drawn = Rect::around(&self.pixels, self.rect.width, Pixel::is_drawn);
        Rect { x: drawn.x + self.rect.x, y: drawn.y + self.rect.y, ..drawn }
    }

    pub fn transparent(rect: Rect) -> Self {
        Self { rect, pixels: bytemuck::zeroed_vec(rect.width * rect.height) }
    }
}
