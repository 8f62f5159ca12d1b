//! Colour for pictures that need not be the game's: its palette, another, or true colour.

use super::tables::to_srgb8;
use super::{Dither, Quantizer, Sprite, Swatches, game_palette};
use crate::scene::{Frame, Pixel, Rect};

/// What colours a picture may have.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Palette {
    /// The game's.
    Game,
    /// From 2 to 256 sRGB colours, of which the first stands for transparent.
    Own(Vec<[u8; 3]>),
    /// Any, with alpha.
    TrueColour,
}

impl Palette {
    /// `None` for true colour.
    pub(crate) fn entries(&self) -> Option<&[[u8; 3]]> {
        match self {
            Self::Game => Some(game_palette()),
            Self::Own(entries) => Some(entries),
            Self::TrueColour => None,
        }
    }

    pub(crate) fn swatches(&self, third_colour: bool) -> Vec<Swatches> {
        match self {
            Self::Own(entries) => vec![Swatches::new((0..=255).zip(entries.iter().copied()).skip(1))],
            _ => Quantizer::game(Dither::None, 0.0, third_colour).swatches.into(),
        }
    }
}

/// A picture with its offsets: one byte to a pixel if it has a palette, and else red, green, blue and alpha.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Cel {
    pub rect: Rect,
    pub bytes: Vec<u8>,
}

impl From<Sprite> for Cel {
    fn from(sprite: Sprite) -> Self {
        Self { rect: sprite.rect(), bytes: sprite.pixels().into() }
    }
}

impl Cel {
    pub fn from_fn(rect: Rect, rgba: impl Fn(i32, i32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(rect.width * rect.height);
        for y in rect.y..rect.bottom() {
            pixels.extend((rect.x..rect.right()).map(|x| rgba(x, y)));
        }
        Self { rect, bytes: pixels.into_flattened() }
    }

    /// Cropped, with alpha from how much of each pixel is covered.
    pub fn true_colour(frame: &Frame) -> Self {
        let drawn = frame.drawn_rect();
        Self::from_fn(if drawn.width == 0 { Sprite::blank().rect() } else { drawn }, |x, y| {
            let pixel = frame.at(x, y);
            let alpha = (pixel.coverage() * 255 + Pixel::FULL_COVERAGE / 2) / Pixel::FULL_COVERAGE;
            [to_srgb8(pixel.colour.x), to_srgb8(pixel.colour.y), to_srgb8(pixel.colour.z), alpha as u8]
        })
    }

    pub fn channels(&self) -> usize {
        self.bytes.len() / (self.rect.width * self.rect.height)
    }

    /// The bytes of a pixel inside it.
    pub fn at(&self, x: i32, y: i32) -> &[u8] {
        &self.bytes[((y - self.rect.y) as usize * self.rect.width + (x - self.rect.x) as usize) * self.channels()..]
            [..self.channels()]
    }

    pub fn is_drawn(&self, x: i32, y: i32) -> bool {
        self.at(x, y).last() != Some(&0)
    }
}
