//! A picture of any depth that stores only what is drawn.
//!
//! A sheet can have billions of pixels in its frames' rectangles, with few of them drawn. So a row is kept as its
//! spans of drawn pixels, whose bytes follow one another in one buffer:
//!
//! ```text
//!   . . a b . . c .      spans: (x 2, y 0, 2 long) (x 6, y 0, 1 long) (x 1, y 1, 3 long)
//!   . d e f . . . .      bytes: a b c d e f
//! ```

use super::{Rect, Sprite};
use bytemuck::Pod;

/// Drawn pixels side by side, counted from the picture's top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Span {
    column: u16,
    row: u16,
    length: u16,
}

/// A picture with its offsets: one byte to a pixel if it has a palette, and else red, green, blue and alpha.
/// A pixel whose bytes are all zero is transparent, and takes no memory.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Bitmap {
    rect: Rect,
    bytes_per_pixel: usize,
    spans: Vec<Span>,
    bytes: Vec<u8>,
}

impl Bitmap {
    /// `pixel_at` gives `None` for a transparent pixel. No side of `rect` may exceed 65,535.
    pub(crate) fn from_fn<P: Pod>(rect: Rect, pixel_at: impl Fn(i32, i32) -> Option<P>) -> Self {
        let mut spans: Vec<Span> = Vec::new();
        let mut bytes = Vec::new();
        for (row, y) in (0..).zip(rect.y..rect.bottom()) {
            for (column, x) in (0..).zip(rect.x..rect.right()) {
                let Some(pixel) = pixel_at(x, y) else { continue };
                bytes.extend_from_slice(bytemuck::bytes_of(&pixel));
                match spans.last_mut() {
                    Some(last) if last.row == row && last.column + last.length == column => last.length += 1,
                    _ => spans.push(Span { column, row, length: 1 }),
                }
            }
        }
        spans.shrink_to_fit();
        bytes.shrink_to_fit();
        Self { rect, bytes_per_pixel: size_of::<P>(), spans, bytes }
    }

    /// Its offsets and size.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// 1 for palette indices, and 4 for RGBA.
    pub fn bytes_per_pixel(&self) -> usize {
        self.bytes_per_pixel
    }

    /// Every pixel, row by row from the top.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.rect.area() * self.bytes_per_pixel];
        self.copy_into(&mut bytes, self.rect.width, [0, 0]);
        bytes
    }

    /// Copies the drawn pixels into a canvas of the same depth, with the top left corner at `[left, top]`.
    pub(crate) fn copy_into(&self, canvas: &mut [u8], canvas_width: usize, [left, top]: [usize; 2]) {
        for (span, bytes) in self.spans_with_bytes() {
            let first_pixel = (top + usize::from(span.row)) * canvas_width + left + usize::from(span.column);
            canvas[first_pixel * self.bytes_per_pixel..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    /// The x, y and bytes of each drawn pixel, row by row.
    pub(crate) fn drawn_pixels(&self) -> impl Iterator<Item = (i32, i32, &[u8])> {
        self.spans_with_bytes().flat_map(|(span, bytes)| {
            let left = self.rect.x + i32::from(span.column);
            let y = self.rect.y + i32::from(span.row);
            (left..).zip(bytes.chunks(self.bytes_per_pixel)).map(move |(x, pixel)| (x, y, pixel))
        })
    }

    /// Equal for pictures with the same size and pixels, wherever they are drawn.
    pub(crate) fn content(&self) -> impl std::hash::Hash + Eq + '_ {
        (self.rect.width, self.rect.height, &self.spans, &self.bytes)
    }

    /// The bytes that it holds.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(self.spans.as_slice()) + self.bytes.len()
    }

    fn spans_with_bytes(&self) -> impl Iterator<Item = (Span, &[u8])> {
        let mut rest = self.bytes.as_slice();
        self.spans.iter().map(move |&span| {
            let (bytes, after) = rest.split_at(usize::from(span.length) * self.bytes_per_pixel);
            rest = after;
            (span, bytes)
        })
    }
}

impl From<&Sprite> for Bitmap {
    fn from(sprite: &Sprite) -> Self {
        let rect = sprite.rect();
        Self::from_fn(rect, |x, y| Some(sprite.pixels()[rect.index_of(x, y)?]).filter(|&index| index != 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_sprite_comes_back_and_only_its_drawn_pixels_take_memory() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let width = random.usize(1..20);
            let pixels: Vec<u8> = (0..width * 7).map(|_| random.u8(..3)).collect();
            let sprite = Sprite::new(-4, 9, width, pixels.clone()).unwrap();
            let bitmap = Bitmap::from(&sprite);
            assert_eq!(bitmap.to_bytes(), pixels);
            assert!(bitmap.drawn_pixels().all(|(x, y, pixel)| pixel == [sprite.at(x, y)]));
        }
        let speck = Bitmap::from_fn(Rect::of_size(500, 500), |x, y| (x == 7 && y == 499).then_some([1u8; 4]));
        assert_eq!(speck.memory(), size_of::<Span>() + 4);
    }
}
