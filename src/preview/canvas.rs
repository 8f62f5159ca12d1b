//! Paints an object's images in true colour, as the page does.

use super::object::{GLASS_OPACITY, GLASS_SHADE, Preview, SHIRTS};
use crate::error::{Problem, Result};
use crate::limits;
use crate::palette::{Colour, Palette, game_palette, remap_table};
use crate::picture::Rect;
use crate::plan::{Draw, Paint, RemapColours};
use image::{Pixel, Rgba, RgbaImage};

#[derive(Clone)]
pub struct Canvas {
    /// Where it lies among the draws.
    rect: Rect,
    pub picture: RgbaImage,
}

/// Where a draw falls.
pub fn rect_of(preview: &Preview, draw: Draw) -> Rect {
    let rect = preview.images[draw.image].rect();
    let [x, y] = draw.offset;
    Rect { x: rect.x + x, y: rect.y + y, ..rect }
}

impl Canvas {
    pub fn new(rect: Rect, background: [u8; 4]) -> Result<Self> {
        let Rect { width, height, .. } = rect;
        let limit = limits::TEXTURE_SIDE;
        if width.max(height) > limit as usize {
            return Err(Problem::error(format!(
                "the picture would be {width} x {height}, and the limit is {limit} a side"
            ))
            .into());
        }
        Ok(Self { rect, picture: RgbaImage::from_pixel(width as u32, height as u32, Rgba(background)) })
    }

    /// The draw must lie within it.
    pub fn paint(&mut self, preview: &Preview, draw: Draw, paint: Paint) {
        let with_alpha = |[red, green, blue]: [u8; 3], alpha| Rgba([red, green, blue, alpha]);
        let glass_index = preview.colours[0].ramp()[GLASS_SHADE];
        let glass = with_alpha(game_palette()[usize::from(glass_index)], (255.0 * GLASS_OPACITY) as u8);
        let remap = remap_table(remap_colours(preview, paint));
        let left = draw.offset[0] - self.rect.x;
        let top = draw.offset[1] - self.rect.y;
        for (x, y, bytes) in preview.images[draw.image].drawn_pixels() {
            let colour = match (paint, preview.palette.entries()) {
                (Paint::Glass, _) => glass,
                (_, Some(entries)) => with_alpha(entries[usize::from(remap[usize::from(bytes[0])])], 255),
                (_, None) => *Rgba::from_slice(bytes),
            };
            self.picture[((left + x) as u32, (top + y) as u32)].blend(&colour);
        }
    }
}

fn remap_colours(preview: &Preview, paint: Paint) -> RemapColours {
    match paint {
        Paint::Colours(count) if preview.palette == Palette::Game => {
            std::array::from_fn(|region| (region < count).then_some(preview.colours[region]))
        }
        Paint::Guests(pair) => {
            let [first, second] = SHIRTS[pair % SHIRTS.len()].map(Colour::named);
            [first, second, None]
        }
        Paint::Colours(_) | Paint::Glass => [None; 3],
    }
}
