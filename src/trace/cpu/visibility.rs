//! What the camera sees in a tile: the nearest triangle at each sample, and at each pixel's centre.

use super::raster::{CentreFragment, Fragment, Grid, Rasterizer, Target, Visit};
use super::resolve::{Centre, Samples};
use super::texture;
use crate::picture::Rect;
use crate::trace::chunk::Chunk;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::projection::{Projected, ScreenBox};
use crate::trace::sampling::{BACK_FACE_BIAS, DEPTH_TIE, flag};
use crate::trace::view::View;
use std::hint::select_unpredictable;

/// The part of a sample that is not its triangle.
const FLAG_BITS: u32 = (1 << flag::SAMPLE_SHIFT) - 1;
const NOTHING: CentreFragment = CentreFragment { sample: 0, u: 0.0, v: 0.0, depth: f32::INFINITY };

/// The nearest hit at each of a pixel's 4 x 4 samples. The rest is stale where `depth` is infinite.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Block {
    pub depth: [f32; 16],
    pub sample: [u32; 16],
    pub u: [f32; 16],
    pub v: [f32; 16],
}

#[derive(Default)]
pub struct Visibility {
    grid: Grid,
    /// One of each for each pixel.
    blocks: Vec<Block>,
    centres: Vec<CentreFragment>,
}

/// One pixel's hits.
#[derive(Clone, Copy)]
pub struct PixelHits<'a> {
    pub samples: &'a Block,
    pub centre: &'a CentreFragment,
}

/// Keeps the nearest hit. Of two that are within [`DEPTH_TIE`], it keeps the triangle that is listed first.
struct DepthTest<'a> {
    scene: &'a FlatScene,
    blocks: &'a mut [Block],
    centres: &'a mut [CentreFragment],
}

impl Block {
    /// Takes the fragment, but where the top bit of `misses` is set.
    #[inline(always)]
    fn take<S: Simd>(&mut self, sample: u32, Fragment { u, v, depth, .. }: Fragment<S>, misses: Words<S>) {
        let simd = u.simd;
        let keeps = top_bit(misses);
        let rows: &mut [[u32; 16]; 4] = bytemuck::cast_mut(self);
        // They are chosen as integers. As floats, the compiler would use AVX's masked store, which takes a dozen times
        // as long as a plain one on AMD's processors.
        for (row, new) in rows.iter_mut().zip([depth.to_bits(), Words::splat(simd, sample), u.to_bits(), v.to_bits()]) {
            *row = keeps.select(Words::load_array_ref(simd, row), new).to_array();
        }
    }
}

impl Target for DepthTest<'_> {
    const HAS_CENTRES: bool = true;

    #[inline(always)]
    fn tell_sides<S: Simd>(triangles: &mut Projected<S>, samples: &mut Words<S>) {
        let bias = triangles.is_front.select(splat(samples.simd, 0.0), splat(samples.simd, BACK_FACE_BIAS));
        for corner in &mut triangles.corners {
            corner.z += bias;
        }
    }

    #[inline(always)]
    fn draw_in_turn<S: Simd>(&mut self, block: usize, visit: Visit<S>) {
        let block = &mut self.blocks[block];
        let fragment = visit.fragment();
        let lead = load(fragment.u.simd, &block.depth) - fragment.depth;
        let is_behind: Words<S> = (lead - DEPTH_TIE).to_bits();
        let misses = fragment.outside | is_behind;
        block.take(visit.sample, fragment, misses);
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, block: usize, visit: Visit<S>) {
        let block = &mut self.blocks[block];
        let sample = visit.sample;
        let fragment @ Fragment { u, v, depth, outside } = visit.fragment();
        let simd = u.simd;
        let is_earlier = Words::load_array_ref(simd, &block.sample).simd_gt(sample | FLAG_BITS);
        let needed_lead = is_earlier.select(splat(simd, (-DEPTH_TIE).next_up()), splat(simd, DEPTH_TIE));
        let is_behind: Words<S> = (load(simd, &block.depth) - depth - needed_lead).to_bits();
        let mut misses = outside | is_behind;
        if sample & flag::CUT_OUT != 0 {
            if top_bit(misses).all_true() {
                return;
            }
            misses |= mask(simd, holes(self.scene, sample, u, v)).to_vector().cast_unsigned();
        }
        block.take(visit.sample, fragment, misses);
    }

    #[inline(always)]
    fn draw_centre<S: Simd>(&mut self, simd: S, block: usize, new: CentreFragment) {
        let old = &mut self.centres[block];
        let needed_lead = select_unpredictable(old.sample > new.sample | FLAG_BITS, (-DEPTH_TIE).next_up(), DEPTH_TIE);
        let mut shows = old.depth - new.depth >= needed_lead;
        if new.sample & flag::CUT_OUT != 0 && shows {
            shows = holes(self.scene, new.sample, splat(simd, new.u), splat(simd, new.v)) & 1 == 0;
        }
        let mut unused = NOTHING;
        *select_unpredictable(shows, old, &mut unused) = new;
    }
}

/// Out of line, so that it takes no registers from scenes that have none.
#[inline(never)]
fn holes<S: Simd>(scene: &FlatScene, sample: u32, u: Floats<S>, v: Floats<S>) -> u32 {
    u.simd.vectorize(
        #[inline(always)]
        || texture::holes(scene, sample >> flag::SAMPLE_SHIFT, u, v),
    )
}

impl Visibility {
    /// Clears it, and lays it over `tile`.
    pub fn reset(&mut self, tile: Rect) {
        let spacing = 0.25;
        let [x, y] = [tile.x as f32 + spacing / 2.0, tile.y as f32 + spacing / 2.0];
        self.grid = Grid { columns: tile.width, rows: tile.height, spacing, x, y, slack: 0.0 };
        if self.blocks.len() < tile.area() {
            self.blocks.resize(tile.area(), bytemuck::Zeroable::zeroed());
        }
        for block in &mut self.blocks[..tile.area()] {
            block.depth = [f32::INFINITY; 16];
        }
        self.centres.clear();
        self.centres.resize(tile.area(), NOTHING);
    }

    /// What it holds will hide what is drawn next, but lose a tie with it. `part` is measured from the tile's corner.
    #[inline(always)]
    pub fn turn_into_masks(&mut self, part: Rect) {
        let masking = |sample: u32| sample & FLAG_BITS | flag::MASK;
        for row in part.y..part.bottom() {
            let first = row as usize * self.grid.columns + part.x as usize;
            for (block, centre) in self.blocks[first..][..part.width].iter_mut().zip(&mut self.centres[first..]) {
                for lane in 0..16 {
                    block.sample[lane] = masking(block.sample[lane]);
                    block.depth[lane] += 2.0 * DEPTH_TIE;
                }
                if centre.sample != 0 {
                    centre.sample = masking(centre.sample);
                    centre.depth += 2.0 * DEPTH_TIE;
                }
            }
        }
    }

    /// Adds the triangles whose ghost flag is `ghost_flag`.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        rasterizer: &mut Rasterizer,
        scene: &FlatScene,
        view: &View,
        chunks: &[&Chunk],
        ghost_flag: u32,
    ) {
        let mut target = DepthTest { scene, blocks: &mut self.blocks, centres: &mut self.centres };
        rasterizer.start(self.grid, view.projection);
        for chunk in chunks {
            let samples = view.focused(Words::load_array_ref(simd, &chunk.samples));
            let triangles = view.projection.triangles(simd, chunk);
            let wanted = bits((samples & (flag::HIT | flag::GHOST)).simd_eq(flag::HIT | ghost_flag))
                & (bits(triangles.is_front) | backs_in_sight(chunk, &triangles, &view.openings));
            rasterizer.add(&triangles, samples, wanted, &mut target);
        }
        rasterizer.finish(simd, &mut target);
    }

    #[inline(always)]
    pub fn of_pixel(&self, x: usize, y: usize) -> PixelHits<'_> {
        let index = y * self.grid.columns + x;
        PixelHits { samples: &self.blocks[index], centre: &self.centres[index] }
    }
}

/// The triangles whose backs might show: always, or because they lie behind an opening of their surface.
#[inline(always)]
fn backs_in_sight<S: Simd>(chunk: &Chunk, triangles: &Projected<S>, openings: &[ScreenBox]) -> u32 {
    // How far a triangle's box overlaps the nearest opening, which is negative if it overlaps none.
    let mut overlap = splat(triangles.area.simd, -1.0);
    for opening in &openings[chunk.openings()] {
        let overlap_x = triangles.right.min(opening.right) - triangles.left.max(opening.left);
        let overlap_y = triangles.bottom.min(opening.bottom) - triangles.top.max(opening.top);
        overlap = overlap.max(overlap_x.min(overlap_y));
    }
    chunk.two_sided | bits(overlap.simd_ge(0.0)) & chunk.nearly_closed
}

impl PixelHits<'_> {
    /// `None` if the pixel has nothing that is drawn, at its centre or at any sample.
    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S) -> Option<(Centre, Samples<S>)> {
        let depth = load(simd, &self.samples.depth);
        let is_hit = depth.simd_lt(f32::INFINITY);
        let sample = is_hit.select(Words::load_array_ref(simd, &self.samples.sample), Words::splat(simd, 0));
        let is_drawn = (sample & (flag::HIT | flag::MASK)).simd_eq(flag::HIT);
        let centre = Centre { sample: self.centre.sample, depth: self.centre.depth, front: self.centre.depth };
        if !is_drawn.any_true() && centre.sample & (flag::HIT | flag::MASK) != flag::HIT {
            return None;
        }
        Some((centre, Samples { sample, depth, front: depth }))
    }
}
