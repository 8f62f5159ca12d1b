//! A picture in palette indices.

use super::{Colour, remap_table};
use crate::error::{Problem, Result};
use crate::scene::Rect;

/// Palette indices, row by row from the top. Index 0 is transparent.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// Where its left edge is, from the point that it is drawn at.
    pub x: i16,
    /// Where its top edge is.
    pub y: i16,
    width: usize,
    pixels: Vec<u8>,
}

impl Sprite {
    /// Fails unless `pixels` are whole rows, with each side from 1 to 32767.
    pub fn new(x: i16, y: i16, width: usize, pixels: Vec<u8>) -> Result<Self> {
        let side = 1..=i16::MAX as usize;
        if !side.contains(&width) || !pixels.len().is_multiple_of(width) || !side.contains(&(pixels.len() / width)) {
            return Err(
                Problem::error(format!("{} pixels in rows of {width} do not make a sprite", pixels.len())).into()
            );
        }
        Ok(Self { x, y, width, pixels })
    }

    /// One transparent pixel, which is how the game stores "nothing".
    pub fn blank() -> Self {
        Self { x: 0, y: 0, width: 1, pixels: vec![0] }
    }

    pub(crate) fn from_rect(rect: Rect, pixels: Vec<u8>) -> Self {
        if pixels.is_empty() {
            Self::blank()
        } else {
            Self { x: rect.x as i16, y: rect.y as i16, width: rect.width, pixels }
        }
    }

    pub(crate) fn canvas(width: usize, height: usize) -> Self {
        Self::from_rect(Rect { x: 0, y: 0, width, height }, vec![0; width * height])
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect { x: self.x.into(), y: self.y.into(), width: self.width, height: self.height() }
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The indices.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub(crate) fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.pixels.chunks(self.width)
    }

    /// Whether nothing is drawn.
    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|&index| index == 0)
    }

    /// The index at (x, y) from the point that it is drawn at; 0 outside it.
    pub fn at(&self, x: i32, y: i32) -> u8 {
        let (column, row) = ((x - i32::from(self.x)) as usize, (y - i32::from(self.y)) as usize);
        if column < self.width && row < self.height() { self.pixels[row * self.width + column] } else { 0 }
    }

    /// Without its transparent border.
    pub fn cropped(&self) -> Self {
        let drawn = Rect::around(&self.pixels, self.width, |&index| index != 0);
        let rows =
            self.rows().skip(drawn.y as usize).take(drawn.height).map(|row| &row[drawn.x as usize..][..drawn.width]);
        Self::from_rect(
            Rect { x: drawn.x + i32::from(self.x), y: drawn.y + i32::from(self.y), ..drawn },
            rows.collect::<Vec<_>>().concat(),
        )
    }

    /// As the game paints it with a first, second and third colour. A window with no colour is left alone.
    pub fn recoloured(&self, colours: [Option<Colour>; 3]) -> Self {
        let map = remap_table(colours);
        Self { pixels: self.pixels.iter().map(|&index| map[usize::from(index)]).collect(), ..*self }
    }

    /// Paints `other` with its top left pixel at (left, top) from this one's. What falls outside is lost.
    pub(crate) fn paste(&mut self, other: &Self, left: i32, top: i32) {
        let (width, height) = (self.width as i32, self.height() as i32);
        for (y, row) in (top..).zip(other.rows()).filter(|(y, _)| (0..height).contains(y)) {
            for (x, &index) in (left..).zip(row).filter(|&(x, &index)| index != 0 && (0..width).contains(&x)) {
                self.pixels[(y * width + x) as usize] = index;
            }
        }
    }

    /// In the middle of a canvas that has offsets of zero.
    pub(crate) fn centred(&self, width: usize, height: usize) -> Self {
        self.centred_on(Self::canvas(width, height))
    }

    pub(crate) fn centred_on(&self, mut background: Self) -> Self {
        background.paste(
            self,
            (background.width as i32 - self.width as i32) >> 1,
            (background.height() as i32 - self.height() as i32) >> 1,
        );
        background
    }

    /// With other offsets. A blank keeps its own.
    pub(crate) fn placed(&self, x: i16, y: i16) -> Self {
        if self.is_blank() { self.clone() } else { Self { x, y, ..self.clone() } }
    }

    pub(crate) fn from_fn(rect: Rect, index: impl Fn(i32, i32) -> u8) -> Self {
        Self::from_rect(rect, rect.places().map(|(x, y)| index(x, y)).collect())
    }
}
