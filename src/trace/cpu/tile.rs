//! Draws a view tile by tile, so that its depth buffers stay in cache. Twin of `shaders/tile.wgsl`.
//!
//! Both go through the same steps for a pixel: find what its samples and its centre hit, resolve which of them count,
//! and colour those. Here the first step is done for a whole tile at once, by rasterizing. The layers of a
//! [stack](super::stacks) go into the same depth buffers, one after another.

use super::binning::bin;
use super::interaction::{Hits, Interactions};
use super::maps::{PixelPoints, WaitingFrame};
use super::raster::Rasterizer;
use super::resolve::{Filter, Samples, resolve, resolve_smooth};
use super::shade::{self, PixelToShade, Scratch, Shaded, Stage};
use super::visibility::{PixelHits, Visibility};
use crate::error::Result;
use crate::picture::Rect;
use crate::progress::Progress;
use crate::scene::{Frame, Pixel, Role, Style};
use crate::trace::chunk::Chunk;
use crate::trace::lanes::*;
use crate::trace::sampling::{self, SILHOUETTE_GREY, flag};
use fearless_simd::dispatch;
use glam::Vec3;
use rayon::prelude::*;
use std::cell::RefCell;

const TILE_WIDTH: usize = 64;

/// The height of a *band*: a row of tiles, which is what a thread takes of a view.
#[derive(Clone, Copy)]
pub enum Banding {
    Square = TILE_WIDTH as isize,
    /// For when there are too few views to keep the cores busy.
    Low = 8,
}

#[derive(Default)]
struct Buffers {
    /// Of what stops camera rays.
    solid: Visibility,
    ghosts: Visibility,
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

/// What one layer has in one band.
struct Strip<'a> {
    layer: &'a Stage<'a>,
    /// The chunks of each tile.
    bins: &'a [Vec<&'a Chunk>],
    /// The part of the layer's frame.
    rect: Rect,
    pixels: &'a mut [Pixel],
    waiting: PixelPoints,
}

/// A frame for each layer. They do not depend on how the view is cut into tiles.
pub fn draw(layers: &[Stage], banding: Banding, progress: &Progress) -> Result<Vec<WaitingFrame>> {
    let blank = |layer: &Stage| WaitingFrame { frame: Frame::transparent(layer.view.rect), points: Vec::new() };
    let mut frames: Vec<WaitingFrame> = layers.iter().map(blank).collect();
    let rects = layers.iter().map(|layer| layer.view.rect).filter(|rect| rect.area() > 0);
    let (Some(whole), Some(top)) = (rects.reduce(Rect::union), layers.last()) else { return Ok(frames) };
    // Ghosts matter to the camera only through the edge rule.
    let has_edges = top.scene.flat.flags & flag::EDGE != 0;
    let has_ghosts = has_edges && (top.scene.flat.flags | top.view.unfocused) & flag::GHOST != 0;
    let roles: &[Role] = if has_edges { &[Role::Solid, Role::Mask, Role::Ghost] } else { &[Role::Solid, Role::Mask] };

    let band_height = banding as usize;
    let mut bins = Vec::with_capacity(layers.len());
    for (index, Stage { scene, view, .. }) in layers.iter().enumerate() {
        let scene = &*scene.flat;
        let solids = (0..scene.instance_count()).take_while(|&instance| scene.is_solid(instance)).count();
        let own = if index == 0 { scene.instance_count() } else { solids };
        let chunks = |&role: &Role| scene.triangles_of(0..own, role).chunks;
        let chunks = roles.iter().flat_map(chunks);
        bins.push(
            dispatch!(scene.level, simd => bin(simd, chunks, &view.projection, whole, [TILE_WIDTH, band_height])),
        );
    }

    let columns = whole.width.div_ceil(TILE_WIDTH);
    let mut pixels_left: Vec<&mut [Pixel]> = frames.iter_mut().map(|layer| layer.frame.pixels.as_mut_slice()).collect();
    let mut bands = Vec::new();
    for (row, y) in (whole.y..whole.bottom()).step_by(band_height).enumerate() {
        let band = Rect { y, height: band_height, ..whole }.intersection(whole);
        let mut strips = Vec::with_capacity(layers.len());
        for ((layer, bins), pixels_left) in layers.iter().zip(&bins).zip(&mut pixels_left) {
            let rect = layer.view.rect.intersection(band);
            let pixels = pixels_left.split_off_mut(..rect.area()).expect("the bands share out the frame's rows");
            strips.push(Strip {
                layer,
                bins: &bins[row * columns..][..columns],
                rect,
                pixels,
                waiting: PixelPoints::default(),
            });
        }
        bands.push((band, strips));
    }
    let draw_band = |(band, mut strips): (Rect, Vec<Strip>)| {
        for column in 0..columns {
            let tile = Rect { x: band.x + (column * TILE_WIDTH) as i32, width: TILE_WIDTH, ..band }.intersection(band);
            if strips.iter().any(|strip| !strip.bins[column].is_empty()) {
                BUFFERS.with_borrow_mut(|buffers| buffers.draw_tile(tile, column, &mut strips, has_ghosts));
            }
        }
        progress.check().map(|()| strips.into_iter().map(|strip| strip.waiting.compact()).collect())
    };
    let waiting: Vec<Vec<PixelPoints>> = bands.into_par_iter().with_max_len(1).map(draw_band).collect::<Result<_>>()?;
    for band in waiting {
        frames.iter_mut().zip(band).for_each(|(frame, points)| frame.points.push(points));
    }
    Ok(frames)
}

impl Buffers {
    fn draw_tile(&mut self, tile: Rect, column: usize, strips: &mut [Strip], has_ghosts: bool) {
        let Self { solid, ghosts } = self;
        solid.reset(tile);
        if has_ghosts {
            ghosts.reset(tile);
        }
        for (index, strip) in strips.iter_mut().enumerate() {
            let layer = strip.layer;
            let part = strip.rect.intersection(tile);
            if index > 0 && part.area() > 0 {
                let in_tile = Rect { x: part.x - tile.x, y: part.y - tile.y, ..part };
                dispatch!(layer.scene.flat.level, _ => solid.turn_into_masks(in_tile));
                if has_ghosts {
                    ghosts.turn_into_masks(in_tile);
                }
            }
            rasterize(layer, &strip.bins[column], 0, solid);
            if has_ghosts {
                rasterize(layer, &strip.bins[column], flag::GHOST, ghosts);
            }
            let ghosts = has_ghosts.then_some(&*ghosts);
            dispatch!(layer.scene.flat.level, simd => strip.colour_pixels(simd, tile, solid, ghosts));
        }
    }
}

/// Draws the triangles whose ghost flag is `ghost_flag`.
fn rasterize(Stage { scene, view, .. }: &Stage, chunks: &[&Chunk], ghost_flag: u32, visibility: &mut Visibility) {
    Rasterizer::with(|rasterizer| {
        dispatch!(scene.flat.level, simd => visibility.draw(simd, rasterizer, &scene.flat, view, chunks, ghost_flag));
    });
}

impl Strip<'_> {
    #[inline(always)]
    fn colour_pixels<S: Simd>(&mut self, simd: S, tile: Rect, solid: &Visibility, ghosts: Option<&Visibility>) {
        let part = self.rect.intersection(tile);
        let mut waiting = std::mem::take(&mut self.waiting);
        let mut scratch = Scratch { interactions: Interactions::new(simd), waiting: &mut waiting };
        for y in part.y..part.bottom() {
            for x in part.x..part.right() {
                let [column, row] = [(x - tile.x) as usize, (y - tile.y) as usize];
                let hits = solid.of_pixel(column, row);
                let Some((mut centre, mut samples)) = hits.load(simd) else { continue };
                if let Some(ghosts) = ghosts {
                    let ghost_hits = ghosts.of_pixel(column, row);
                    samples.front = samples.depth.min(load(simd, &ghost_hits.samples.depth));
                    centre.front = centre.depth.min(ghost_hits.centre.depth);
                }
                let filter = if self.has_hard_outline() { resolve(centre, &samples) } else { resolve_smooth(&samples) };
                if let Some(filter) = filter {
                    self.colour_pixel([x, y], hits, &samples, filter, &mut scratch);
                }
            }
        }
        self.waiting = waiting;
    }

    #[inline(always)]
    fn has_hard_outline(&self) -> bool {
        matches!(self.layer.view.style, Style::Shaded | Style::Silhouette)
    }

    #[inline(always)]
    fn colour_pixel<S: Simd>(
        &mut self,
        [x, y]: [i32; 2],
        hits: PixelHits,
        samples: &Samples<S>,
        filter: Filter,
        scratch: &mut Scratch<S>,
    ) {
        let Stage { scene, view, .. } = self.layer;
        let simd = samples.depth.simd;
        let Filter { used, weight, .. } = filter;
        let PixelHits { samples: block, centre } = hits;
        let owner = filter.owner >> flag::SAMPLE_SHIFT;
        let material = scene.flat.surface(owner).material;
        let column = (x - self.rect.x) as usize;
        let Shaded { colour, unlit_tag } = match view.style {
            Style::Shaded | Style::Smooth => {
                // A lane that is not used may be on anything, or on nothing.
                let on_samples = mask(simd, if filter.from_centre { 0 } else { used });
                let hits = Hits {
                    triangle: on_samples.select(samples.sample >> flag::SAMPLE_SHIFT, Words::splat(simd, owner)),
                    u: on_samples.select(load(simd, &block.u), splat(simd, centre.u)),
                    v: on_samples.select(load(simd, &block.v), splat(simd, centre.v)),
                };
                let index = (y - view.rect.y) as usize * self.rect.width + column;
                let pixel =
                    PixelToShade { hits, used, weight, owner: material, seed: sampling::pixel_seed(x, y), index };
                shade::shade_pixel(self.layer, &pixel, scratch)
            }
            Style::Geometry => {
                let lane = samples.nearest(used);
                let colour =
                    shade::geometry(&scene.flat.surface(owner), view, block.u[lane], block.v[lane], block.depth[lane]);
                Shaded { colour, unlit_tag: 0 }
            }
            Style::Silhouette => {
                Shaded { colour: Vec3::splat(SILHOUETTE_GREY * weight * used.count_ones() as f32), unlit_tag: 0 }
            }
        };
        let coverage = if self.has_hard_outline() { Pixel::FULL_COVERAGE } else { used.count_ones() };
        let info = scene.flat.materials[material as usize].tag | unlit_tag | coverage;
        self.pixels[(y - self.rect.y) as usize * self.rect.width + column] = Pixel { colour, info };
    }
}
