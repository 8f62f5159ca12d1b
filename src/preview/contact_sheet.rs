//! Every sprite in order, in rows, as a PNG.

use super::canvas::{Canvas, rect_of};
use super::object::Preview;
use crate::error::Result;
use crate::format::indexed_png;
use crate::picture::Rect;
use crate::plan::{Draw, Paint};

const GAP: usize = 2;
const LEAST_WIDTH: usize = 320;

pub fn contact_sheet(preview: &Preview) -> Result<Vec<u8>> {
    let area: usize = preview.images.iter().map(|image| (image.rect().width + GAP) * (image.rect().height + GAP)).sum();
    // About twice as wide as it is high.
    let width = (2 * area).isqrt().max(LEAST_WIDTH);

    let mut draws = Vec::new();
    let mut covered = Rect::default();
    let mut left = 0;
    let mut top = 0;
    for (index, image) in preview.images.iter().enumerate() {
        let rect = image.rect();
        if left > 0 && left + rect.width > width {
            left = 0;
            top = covered.bottom() + GAP as i32;
        }
        let draw = Draw::image(index).at([left as i32 - rect.x, top - rect.y]);
        covered = covered.union(rect_of(preview, draw));
        left += rect.width + GAP;
        draws.push(draw);
    }

    let mut canvas = Canvas::new(covered, [0; 4])?;
    let paint = Paint::Colours(preview.layout.most_colours());
    for draw in draws {
        canvas.paint(preview, draw, paint);
    }
    Ok(indexed_png::encode_with(covered.width, &canvas.picture, None))
}
