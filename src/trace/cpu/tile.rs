//! Draws a view tile by tile, so that its depth buffers stay in cache. Twin of `shaders/tile.wgsl`.
//!
//! Both go through the same steps for a pixel: find what its samples and its centre hit, resolve which of them count,
//! and colour those. Here the first step is done for a whole tile at once, by rasterizing.

use super::binning::bin;
use super::lit_scene::LitScene;
use super::raster::{Block, DepthBuffer, TriangleSetup};
use super::resolve::{Centre, Filter, Samples, resolve, resolve_smooth};
use super::shade::{self, Hits, Shaded};
use crate::error::Result;
use crate::picture::Rect;
use crate::progress::Progress;
use crate::scene::{Frame, Pixel, Role, Style};
use crate::trace::chunk::Chunk;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::sampling::{self, SILHOUETTE_GREY, flag};
use crate::trace::view::View;
use fearless_simd::{Level, dispatch};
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

/// What the pixels of a tile hit.
#[derive(Default)]
struct Visibility {
    /// A block for each pixel.
    samples: DepthBuffer,
    /// A block for each 4 x 4 pixels.
    centres: DepthBuffer,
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

/// `lit` is needed if the view's style is lit. The result does not depend on how the view is cut into tiles.
pub fn draw(
    scene: &FlatScene,
    lit: Option<&LitScene>,
    view: &View,
    banding: Banding,
    progress: &Progress,
) -> Result<Frame> {
    let mut frame = Frame::transparent(view.rect);
    if frame.pixels.is_empty() {
        return Ok(frame);
    }
    // Ghosts matter to the camera only through the edge rule.
    let has_edges = scene.flags & flag::EDGE != 0;
    let has_ghosts = has_edges && (scene.flags | view.unfocused) & flag::GHOST != 0;
    let last_role = if has_edges { Role::Ghost } else { Role::Mask };
    let level = Level::new();
    let band_height = banding as usize;
    let bins =
        dispatch!(level, simd => bin(simd, &scene.chunks[..=last_role as usize], view, [TILE_WIDTH, band_height]));

    let Rect { x, y, width, .. } = view.rect;
    let bands = frame.pixels.par_chunks_mut(width * band_height).zip(bins.par_chunks(width.div_ceil(TILE_WIDTH)));
    bands.enumerate().with_max_len(1).try_for_each(|(band, (pixels, bins))| {
        for (column, chunks) in bins.iter().enumerate().filter(|(_, chunks)| !chunks.is_empty()) {
            let left = column * TILE_WIDTH;
            let rect = Rect {
                x: x + left as i32,
                y: y + (band * band_height) as i32,
                width: TILE_WIDTH.min(width - left),
                height: pixels.len() / width,
            };
            Tile { scene, lit, view, rect }.draw(level, chunks, has_ghosts, &mut pixels[left..]);
        }
        progress.check()
    })?;
    Ok(frame)
}

#[derive(Clone, Copy)]
struct Tile<'a> {
    scene: &'a FlatScene,
    lit: Option<&'a LitScene>,
    view: &'a View,
    rect: Rect,
}

/// Where one pixel's hits are.
#[derive(Clone, Copy)]
struct PixelHits<'a> {
    samples: &'a Block,
    centres: &'a Block,
    /// The pixel's own, among `centres`.
    lane: usize,
}

impl Visibility {
    #[inline(always)]
    fn of_pixel(&self, x: usize, y: usize) -> PixelHits<'_> {
        PixelHits {
            samples: self.samples.block(x, y),
            centres: self.centres.block(x / 4, y / 4),
            lane: y % 4 * 4 + x % 4,
        }
    }
}

impl Tile<'_> {
    /// `pixels` start with the tile's first, in rows as long as the view's.
    fn draw(&self, level: Level, chunks: &[&Chunk], has_ghosts: bool, pixels: &mut [Pixel]) {
        BUFFERS.with_borrow_mut(|Buffers { solid, ghosts }| {
            self.rasterize(level, chunks, 0, solid);
            if has_ghosts {
                self.rasterize(level, chunks, flag::GHOST, ghosts);
            }
            dispatch!(level, simd => self.colour_pixels(simd, solid, has_ghosts.then_some(&*ghosts), pixels));
        });
    }

    /// Draws the triangles whose ghost flag is `ghost_flag`.
    fn rasterize(&self, level: Level, chunks: &[&Chunk], ghost_flag: u32, visibility: &mut Visibility) {
        dispatch!(level, simd => self.rasterize_with(simd, chunks, ghost_flag, visibility));
    }

    #[inline(always)]
    fn rasterize_with<S: Simd>(
        &self,
        simd: S,
        chunks: &[&Chunk],
        ghost_flag: u32,
        Visibility { samples, centres }: &mut Visibility,
    ) {
        samples.reset(self.rect, 1);
        centres.reset(self.rect, 4);
        for chunk in chunks {
            let stored = Words::load_array_ref(simd, &chunk.samples);
            let focused = self.view.focused(stored);
            let wanted = bits(stored.simd_ne(0) & (focused & flag::GHOST).simd_eq(ghost_flag));
            let projected = self.view.project(simd, chunk);
            let on_samples = samples.points_in_boxes(&projected);
            let on_centres = centres.points_in_boxes(&projected);
            if (on_samples.any | on_centres.any) & wanted != 0 {
                let setup = TriangleSetup::new(&projected, self.view, chunk.two_sided, focused);
                samples.draw(self.scene, &setup, &on_samples, wanted & setup.visible);
                centres.draw(self.scene, &setup, &on_centres, wanted & setup.visible);
            }
        }
    }

    #[inline(always)]
    fn colour_pixels<S: Simd>(&self, simd: S, solid: &Visibility, ghosts: Option<&Visibility>, pixels: &mut [Pixel]) {
        let eye = -self.view.axes[2].normalize();
        let has_hard_outline = matches!(self.view.style, Style::Shaded | Style::Silhouette);
        for y in 0..self.rect.height {
            for x in 0..self.rect.width {
                let hits = solid.of_pixel(x, y);
                let Some((mut centre, mut samples)) = hits.load(simd) else { continue };
                if let Some(ghosts) = ghosts {
                    let ghost_hits = ghosts.of_pixel(x, y);
                    samples.front = samples.depth.min(load(simd, &ghost_hits.samples.depth));
                    centre.front = centre.depth.min(ghost_hits.centres.depth[ghost_hits.lane]);
                }
                let filter = if has_hard_outline { resolve(centre, &samples) } else { resolve_smooth(&samples) };
                let Some(filter) = filter else { continue };

                let seed = sampling::pixel_seed(self.rect.x + x as i32, self.rect.y + y as i32);
                let material = self.scene.surface(filter.owner >> flag::SAMPLE_SHIFT).material;
                let Shaded { colour, unlit_tag } = self.colour(hits, &samples, &filter, material, eye, seed);
                let coverage = if has_hard_outline { Pixel::FULL_COVERAGE } else { filter.used.count_ones() };
                let info = self.scene.materials[material as usize].tag | unlit_tag | coverage;
                pixels[y * self.view.rect.width + x] = Pixel { colour, info };
            }
        }
    }

    #[inline(always)]
    fn colour<S: Simd>(
        &self,
        hits: PixelHits,
        samples: &Samples<S>,
        filter: &Filter,
        material: u32,
        eye: Vec3,
        seed: u32,
    ) -> Shaded {
        let simd = samples.depth.simd;
        let owner = filter.owner >> flag::SAMPLE_SHIFT;
        let PixelHits { samples: block, centres, lane } = hits;
        let colour = match (self.view.style, self.lit) {
            (Style::Shaded | Style::Smooth, Some(lit)) => {
                let hits = if filter.from_centre {
                    Hits {
                        triangle: Words::splat(simd, owner),
                        u: splat(simd, centres.u[lane]),
                        v: splat(simd, centres.v[lane]),
                        owner: material,
                    }
                } else {
                    Hits {
                        triangle: samples.sample >> flag::SAMPLE_SHIFT,
                        u: load(simd, &block.u),
                        v: load(simd, &block.v),
                        owner: material,
                    }
                };
                let shaded = shade::shade_pixel(lit, self.view, eye, &hits, filter.used, seed);
                return Shaded { colour: shaded.colour * filter.weight, ..shaded };
            }
            (Style::Geometry, _) => {
                let nearest = samples.nearest(filter.used);
                shade::geometry(
                    &self.scene.surface(owner),
                    self.view,
                    block.u[nearest],
                    block.v[nearest],
                    block.depth[nearest],
                )
            }
            _ => Vec3::splat(SILHOUETTE_GREY * filter.weight * filter.used.count_ones() as f32),
        };
        Shaded { colour, unlit_tag: 0 }
    }
}

impl PixelHits<'_> {
    /// `None` if neither the centre nor any sample hit anything.
    #[inline(always)]
    fn load<S: Simd>(self, simd: S) -> Option<(Centre, Samples<S>)> {
        let depth = load(simd, &self.samples.depth);
        let is_hit = depth.simd_lt(f32::INFINITY);
        let centre_depth = self.centres.depth[self.lane];
        let centre_is_hit = centre_depth < f32::INFINITY;
        if !is_hit.any_true() && !centre_is_hit {
            return None;
        }
        let centre_sample = if centre_is_hit { self.centres.sample[self.lane] } else { 0 };
        let sample = is_hit.select(Words::load_array_ref(simd, &self.samples.sample), Words::splat(simd, 0));
        Some((
            Centre { sample: centre_sample, depth: centre_depth, front: centre_depth },
            Samples { sample, depth, front: depth },
        ))
    }
}
