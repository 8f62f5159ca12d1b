//! Draws a view tile by tile, so that its depth buffers stay in cache. Twin of `shaders/tile.wgsl`.

use super::Resident;
use super::raster::{Grid, Setup};
use super::resolve::{Centre, Samples, resolve, resolve_smooth};
use super::shade::{self, Hits};
use crate::scene::{Frame, Pixel, Rect, Style};
use crate::trace::chunk::Chunk;
use crate::trace::lanes::*;
use crate::trace::sampling::{self, SILHOUETTE_GREY, flag};
use crate::trace::stage::Stage;
use crate::trace::view::View;
use fearless_simd::{Level, dispatch};
use glam::Vec3;
use rayon::prelude::*;
use std::cell::RefCell;

const TILE_SIDE: usize = 64;
/// When there are too few views to keep the cores busy, they share each view in lower bands.
const LOW_BAND: usize = 8;

/// A pixel's sixteen samples, and the pixels' centres.
#[derive(Default)]
struct Buffers {
    samples: Grid,
    centres: Grid,
}

thread_local! {
    /// For what stops camera rays, and for ghosts.
    static BUFFERS: RefCell<[Buffers; 2]> = RefCell::default();
}

/// Fills `frame`. The result does not depend on how it is cut into tiles.
pub fn draw(stage: &Stage, resident: Option<&Resident>, view: &View, few_views: bool, frame: &mut Frame) {
    let rect = view.rect;
    if frame.pixels.is_empty() {
        return;
    }
    let level = Level::new();
    let band_height = if few_views { LOW_BAND } else { TILE_SIDE };
    // Ghosts matter to the camera only through the edge rule.
    let layers = &stage.layers[..if stage.flags & flag::EDGE != 0 { 3 } else { 2 }];
    let bins = dispatch!(level, simd => bin(simd, layers, view, band_height));
    let bands =
        frame.pixels.par_chunks_mut(rect.width * band_height).zip(bins.par_chunks(rect.width.div_ceil(TILE_SIDE)));
    bands.enumerate().with_max_len(1).for_each(|(band, (pixels, bins))| {
        for (column, chunks) in bins.iter().enumerate() {
            let left = column * TILE_SIDE;
            let (width, height) = (TILE_SIDE.min(rect.width - left), pixels.len() / rect.width);
            let rect = Rect { x: rect.x + left as i32, y: rect.y + (band * band_height) as i32, width, height };
            let tile = Tile { stage, resident, view, rect };
            if !chunks.is_empty() {
                BUFFERS.with_borrow_mut(|buffers| {
                    let has_ghosts = dispatch!(level, simd => tile.rasterize(simd, chunks, buffers));
                    let [solid, ghosts] = &*buffers;
                    dispatch!(level, simd => tile.colour(simd, solid, has_ghosts.then_some(ghosts), &mut pixels[left..]));
                });
            }
        }
    });
}

/// The chunks that may touch each tile, in order.
#[inline(always)]
fn bin<'a, S: Simd>(simd: S, layers: &'a [Vec<Chunk>], view: &View, band_height: usize) -> Vec<Vec<&'a Chunk>> {
    let rect = view.rect;
    let (columns, rows) = (rect.width.div_ceil(TILE_SIDE), rect.height.div_ceil(band_height));
    if columns * rows == 1 {
        return vec![layers.iter().flatten().collect()];
    }
    let mut bins: Vec<Vec<&Chunk>> = vec![Vec::new(); columns * rows];
    for chunk in layers.iter().flatten() {
        let seen = chunk.project(simd, view);
        let (per_column, per_row) = (1.0 / TILE_SIDE as f32, 1.0 / band_height as f32);
        let left = ((seen.left - rect.x as f32) * per_column).floor().max(0.0);
        let right = ((seen.right - rect.x as f32) * per_column).floor().min(columns as f32 - 1.0);
        let top = ((seen.top - rect.y as f32) * per_row).floor().max(0.0);
        let bottom = ((seen.bottom - rect.y as f32) * per_row).floor().min(rows as f32 - 1.0);
        let mut pending = bits(left.simd_le(right) & top.simd_le(bottom));
        while let Some(i) = Each(pending).next() {
            let (l, r, t, b) = (left.as_array()[i], right.as_array()[i], top.as_array()[i], bottom.as_array()[i]);
            pending &= !bits(left.simd_ge(l) & right.simd_le(r) & top.simd_ge(t) & bottom.simd_le(b));
            for row in t as usize..b as usize + 1 {
                for bin in &mut bins[row * columns..][l as usize..r as usize + 1] {
                    if bin.last().is_none_or(|&last| !std::ptr::eq(last, chunk)) {
                        bin.push(chunk);
                    }
                }
            }
        }
    }
    bins
}

struct Tile<'a> {
    stage: &'a Stage,
    resident: Option<&'a Resident>,
    view: &'a View,
    rect: Rect,
}

impl Tile<'_> {
    /// Returns whether there were ghosts.
    #[inline(always)]
    fn rasterize<S: Simd>(&self, simd: S, chunks: &[&Chunk], buffers: &mut [Buffers; 2]) -> bool {
        let has_ghosts =
            self.stage.flags & flag::EDGE != 0 && (self.stage.flags | self.view.unfocused) & flag::GHOST != 0;
        for (ghostly, Buffers { samples, centres }) in
            [0, flag::GHOST].into_iter().zip(buffers).take(1 + usize::from(has_ghosts))
        {
            samples.reset(self.rect, 1);
            centres.reset(self.rect, 4);
            for chunk in chunks {
                let stored = Words::load_array_ref(simd, &chunk.samples);
                let ids = self.view.in_focus(stored).select(stored, stored | self.view.unfocused);
                let wanted = bits(stored.simd_ne(0) & (ids & flag::GHOST).simd_eq(ghostly));
                let seen = chunk.project(simd, self.view);
                let (on_samples, on_centres) = (samples.reach(&seen), centres.reach(&seen));
                if (on_samples.any | on_centres.any) & wanted != 0 {
                    let setup = Setup::new(&seen, self.view.slack, chunk.open);
                    let (ids, wanted) = (ids.to_array(), wanted & setup.visible);
                    samples.draw(self.stage, &setup, &ids, &on_samples, wanted);
                    centres.draw(self.stage, &setup, &ids, &on_centres, wanted);
                }
            }
        }
        has_ghosts
    }

    #[inline(always)]
    fn colour<S: Simd>(&self, simd: S, solid: &Buffers, ghosts: Option<&Buffers>, pixels: &mut [Pixel]) {
        let Self { stage, view, rect, .. } = *self;
        let eye = -view.axes[2].normalize();
        let hard_outline = matches!(view.style, Style::Shaded | Style::Silhouette);
        for y in 0..rect.height {
            for x in 0..rect.width {
                let (own, shared, lane) =
                    (y * rect.width + x, y / 4 * solid.centres.columns + x / 4, y % 4 * 4 + x % 4);
                let (block, centres) = (&solid.samples.blocks[own], &solid.centres.blocks[shared]);
                let (depth, centre_depth) = (load(simd, &block.depth), centres.depth[lane]);
                let hit = depth.simd_lt(f32::INFINITY);
                if !hit.any_true() && centre_depth == f32::INFINITY {
                    continue;
                }
                let mut samples = Samples {
                    sample: hit.select(Words::load_array_ref(simd, &block.sample), Words::splat(simd, 0)),
                    depth,
                    front: depth,
                };
                let sample = if centre_depth < f32::INFINITY { centres.sample[lane] } else { 0 };
                let mut centre = Centre { sample, depth: centre_depth, front: centre_depth };
                if let Some(ghosts) = ghosts {
                    samples.front = depth.min(load(simd, &ghosts.samples.blocks[own].depth));
                    centre.front = centre_depth.min(ghosts.centres.blocks[shared].depth[lane]);
                }

                let Some(recipe) = (if hard_outline { resolve(centre, &samples) } else { resolve_smooth(&samples) })
                else {
                    continue;
                };
                let owner = recipe.owner >> flag::SAMPLE_SHIFT;
                let colour = match (view.style, self.resident) {
                    (Style::Shaded | Style::Smooth, Some(resident)) => {
                        let hits = match recipe.from_centre {
                            true => Hits {
                                triangle: Words::splat(simd, owner),
                                u: splat(simd, centres.u[lane]),
                                v: splat(simd, centres.v[lane]),
                            },
                            false => Hits {
                                triangle: samples.sample >> flag::SAMPLE_SHIFT,
                                u: load(simd, &block.u),
                                v: load(simd, &block.v),
                            },
                        };
                        let seed = sampling::pixel_seed(rect.x + x as i32, rect.y + y as i32);
                        shade::shade(stage, resident, view, eye, &hits, recipe.used, seed) * recipe.weight
                    }
                    (Style::Geometry, _) => {
                        let i = samples.nearest(recipe.used);
                        shade::geometry(stage, view, owner, block.u[i], block.v[i], block.depth[i])
                    }
                    _ => Vec3::splat(SILHOUETTE_GREY * recipe.weight * recipe.used.count_ones() as f32),
                };
                let coverage = if hard_outline { Pixel::FULL_COVERAGE } else { recipe.used.count_ones() };
                let tag = stage.finishes[stage.surfaces[owner as usize].material as usize].tag;
                pixels[y * view.rect.width + x] = Pixel { colour, info: tag | coverage };
            }
        }
    }
}
