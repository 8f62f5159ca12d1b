//! Pictures to share.

use super::{GLASS_TINT, Preview, SHIRTS};
use crate::error::{Problem, Result};
use crate::limits;
use crate::object::{Paint, Stroke};
use crate::output::indexed_png;
use crate::palette::{Colour, Palette, game_palette, remap_table};
use crate::scene::Rect;
use image::{Pixel, Rgba, RgbaImage};
use rayon::prelude::*;

const GAP: usize = 2;
const GRASS: [u8; 4] = [74, 112, 62, 255];

impl Preview {
    /// Where a stroke falls.
    fn rect(&self, Stroke(image, x, y, _): Stroke) -> Rect {
        let own = self.cels[image as usize].rect;
        Rect { x: own.x + x, y: own.y + y, ..own }
    }

    /// `corner` is the place of the canvas's top left pixel.
    fn paint(&self, canvas: &mut RgbaImage, corner: (i32, i32), stroke: Stroke, paint: Paint) {
        let table = remap_table(match paint {
            Paint::Colours(count) if self.palette == Palette::Game => {
                [0, 1, 2].map(|index| Some(self.colours[index]).filter(|_| index < count))
            }
            Paint::Guests(pair) => [0, 1, 2].map(|seat| Colour::named(SHIRTS[pair % SHIRTS.len()].get(seat)?)),
            _ => [None; 3],
        });
        let cel = &self.cels[stroke.0 as usize];
        for (x, y) in cel.rect.places().filter(|&(x, y)| cel.is_drawn(x, y)) {
            let with_alpha = |[r, g, b]: [u8; 3], alpha| Rgba([r, g, b, alpha]);
            let colour = match (self.palette.entries(), cel.at(x, y)) {
                _ if paint == Paint::Glass => with_alpha(
                    game_palette()[usize::from(self.colours[0].ramp()[GLASS_TINT.1])],
                    (255.0 * GLASS_TINT.0) as u8,
                ),
                (Some(entries), &[index]) => with_alpha(entries[usize::from(table[usize::from(index)])], 255),
                (_, rgba) => *Rgba::from_slice(rgba),
            };
            canvas[((x + stroke.1 - corner.0) as u32, (y + stroke.2 - corner.1) as u32)].blend(&colour);
        }
    }

    fn canvas(rect: Rect, background: [u8; 4]) -> Result<RgbaImage> {
        if rect.width.max(rect.height) > limits::TEXTURE_SIDE as usize {
            return Err(Problem::error(format!(
                "the picture would be {} x {}, and the limit is {} a side",
                rect.width,
                rect.height,
                limits::TEXTURE_SIDE
            ))
            .into());
        }
        Ok(RgbaImage::from_pixel(rect.width as u32, rect.height as u32, Rgba(background)))
    }

    /// Every sprite in order, in rows, as a PNG.
    pub fn sheet_png(&self) -> Result<Vec<u8>> {
        let area: usize = self.cels.iter().map(|cel| (cel.rect.width + GAP) * (cel.rect.height + GAP)).sum();
        let (width, mut x, mut top, mut all) = ((2 * area).isqrt().max(320), 0, 0, Rect::default());
        let place = |image: usize| {
            let own = self.cels[image].rect;
            if x > 0 && x + own.width > width {
                (x, top) = (0, all.bottom() + GAP as i32);
            }
            let stroke = Stroke::image(image).at([x as i32 - own.x, top - own.y]);
            (x, all) = (x + own.width + GAP, all.union(self.rect(stroke)));
            stroke
        };
        let strokes: Vec<Stroke> = (0..self.cels.len()).map(place).collect();
        let mut canvas = Self::canvas(all, [0; 4])?;
        let paint = Paint::Colours(self.layout.most_colours());
        strokes.into_iter().for_each(|stroke| self.paint(&mut canvas, (0, 0), stroke, paint));
        Ok(indexed_png::encode_with(all.width, &canvas, None))
    }

    /// A GIF of its animation. It turns as well if it has many directions, or does not move.
    pub fn animation_gif(&self) -> Result<Vec<u8>> {
        let controls = &self.layout.controls;
        let clock = controls.iter().position(|control| control.ticks.is_some() && control.options.len() > 1);
        let (directions, frames) = (controls[0].options.len(), clock.map_or(1, |clock| controls[clock].options.len()));
        // Up to eight directions each get a whole loop; more go round as it plays.
        let (steps, hold) = match (clock, directions) {
            (Some(_), ..=4) => (frames, frames),
            (_, ..=8) => (directions * frames, frames),
            _ => (directions.next_multiple_of(frames), 1),
        };
        let ticks = clock
            .and_then(|clock| controls[clock].ticks)
            .unwrap_or(96.0 / directions as f32)
            .max(if hold == 1 { 3.0 } else { 1.0 });
        let strokes = |step: usize| {
            let mut choices = self.layout.initial();
            choices[0] = (choices[0] + if hold == 1 { step * directions / steps } else { step / hold }) % directions;
            clock.into_iter().for_each(|clock| choices[clock] = step % frames);
            self.layout.strokes(&choices)
        };
        let all: Vec<_> = (0..steps).map(strokes).collect();
        let drawn = all.iter().flatten().map(|(stroke, _)| self.rect(*stroke)).fold(Rect::default(), Rect::union);
        let rect = Rect { x: drawn.x - 8, y: drawn.y - 8, width: drawn.width + 16, height: drawn.height + 16 };
        let background = Self::canvas(rect, GRASS)?;

        let frame = |(step, strokes): (usize, &Vec<(Stroke, Paint)>)| {
            let mut canvas = background.clone();
            strokes.iter().for_each(|&(stroke, paint)| self.paint(&mut canvas, (rect.x, rect.y), stroke, paint));
            // A tick is 2.5 of a GIF's hundredths of a second.
            let start = |step: usize| (2.5 * ticks * step as f32).round();
            gif::Frame {
                delay: (start(step + 1) - start(step)) as u16,
                ..gif::Frame::from_rgba_speed(rect.width as u16, rect.height as u16, &mut canvas, 10)
            }
        };
        let encode = || -> Result<Vec<u8>, gif::EncodingError> {
            let mut encoder = gif::Encoder::new(Vec::new(), rect.width as u16, rect.height as u16, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            all.par_iter()
                .enumerate()
                .map(frame)
                .collect::<Vec<_>>()
                .iter()
                .try_for_each(|frame| encoder.write_frame(frame))?;
            encoder.into_inner()
        };
        Ok(encode().expect("frames of the canvas's size encode into memory"))
    }
}
