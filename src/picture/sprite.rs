//! A picture in palette indices.

use super::Rect;
use crate::error::{Problem, Result};
use std::sync::Arc;

/// Palette indices, row by row from the top. Index 0 is transparent. Clones share their pixels.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// Where its left edge is, from the point that it is drawn at.
    pub x: i16,
    /// Where its top edge is.
    pub y: i16,
    width: usize,
    pixels: Arc<Vec<u8>>,
}

impl Sprite {
    /// Fails unless `pixels` are whole rows, with each side from 1 to 32767.
    pub fn new(x: i16, y: i16, width: usize, pixels: Vec<u8>) -> Result<Self> {
        let side = 1..=i16::MAX as usize;
        if !side.contains(&width) || !pixels.len().is_multiple_of(width) || !side.contains(&(pixels.len() / width)) {
            let cause = format!("{} pixels in rows of {width} do not make a sprite", pixels.len());
            return Err(Problem::error(cause).into());
        }
        Ok(Self { x, y, width, pixels: Arc::new(pixels) })
    }

    /// One transparent pixel, which is how the game stores "nothing".
    pub fn blank() -> Self {
        Self { x: 0, y: 0, width: 1, pixels: Arc::new(vec![0]) }
    }

    /// A blank if `rect` has no size.
    pub(crate) fn from_rect(rect: Rect, pixels: Vec<u8>) -> Self {
        if pixels.is_empty() {
            return Self::blank();
        }
        Self { x: rect.x as i16, y: rect.y as i16, width: rect.width, pixels: Arc::new(pixels) }
    }

    pub(crate) fn from_fn(rect: Rect, index_at: impl Fn(i32, i32) -> u8) -> Self {
        Self::from_rect(rect, rect.places().map(|(x, y)| index_at(x, y)).collect())
    }

    /// Transparent, with offsets of zero.
    pub(crate) fn canvas(width: usize, height: usize) -> Self {
        Self::from_rect(Rect::of_size(width, height), vec![0; width * height])
    }

    /// Its offsets and size.
    pub fn rect(&self) -> Rect {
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
        self.rect().index_of(x, y).map_or(0, |index| self.pixels[index])
    }

    /// Without its transparent border.
    pub fn cropped(&self) -> Self {
        let drawn = self.rect().around(&self.pixels, |&index| index != 0);
        if drawn == self.rect() {
            return self.clone();
        }
        let mut pixels = Vec::with_capacity(drawn.area());
        for start in (drawn.y..drawn.bottom()).filter_map(|y| self.rect().index_of(drawn.x, y)) {
            pixels.extend_from_slice(&self.pixels[start..][..drawn.width]);
        }
        Self::from_rect(drawn, pixels)
    }

    /// With each index replaced by its entry in `table`.
    pub(crate) fn mapped(&self, table: &[u8; 256]) -> Self {
        Self::from_rect(self.rect(), self.pixels.iter().map(|&index| table[usize::from(index)]).collect())
    }

    /// With other offsets. A blank keeps its own.
    pub(crate) fn moved_to(&self, x: i16, y: i16) -> Self {
        if self.is_blank() { self.clone() } else { Self { x, y, ..self.clone() } }
    }

    /// Paints `other` with its top left pixel at (left, top) from this one's. What falls outside is lost.
    pub(crate) fn paste(&mut self, other: &Self, left: i32, top: i32) {
        let canvas = Rect::of_size(self.width, self.height());
        let pixels = Arc::make_mut(&mut self.pixels);
        for (y, row) in (top..).zip(other.rows()) {
            for (x, &index) in (left..).zip(row) {
                if index != 0
                    && let Some(place) = canvas.index_of(x, y)
                {
                    pixels[place] = index;
                }
            }
        }
    }

    /// Painted in the middle of `background`.
    pub(crate) fn centred_on(&self, mut background: Self) -> Self {
        let place = self.rect().centred_in(Rect::of_size(background.width, background.height()));
        background.paste(self, place.x, place.y);
        background
    }
}
