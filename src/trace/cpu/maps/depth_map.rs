//! What blocks rays that run along one line, in either direction.
//!
//! Only the front of a triangle blocks a ray, so each triangle belongs to one of the two directions. For each, the map
//! keeps how far along it the last blocker lies, and a point is blocked if it is short of that. A point's own surface
//! faces the way that its rays leave, and so is not among their blockers.
//!
//! ```text
//!   forward ─────────────────────────►
//!        •p      ◄┤ solid ├►      •q        p is blocked forwards, by the face that looks at it.
//!                                           q is blocked backwards, by the other.
//! ```

use crate::scene::{Bounds, Role};
use crate::trace::chunk::ChunkSpan;
use crate::trace::cpu::raster::{Fragment, Grid, Rasterizer, Target, Visit};
use crate::trace::cpu::texture;
use crate::trace::flat_scene::FlatScene;
use crate::trace::lanes::*;
use crate::trace::projection::{Projected, Projection};
use crate::trace::sampling::flag;
use fearless_simd::{dispatch, i32x16};
use glam::{Mat3, Vec2, Vec3};

/// A blocker must lie this many texels off a point's own plane, which allows for the curve of a thin sheet.
const CLEARANCE: f32 = 0.02;

/// 4 x 4 texels, for one direction.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Block([f32; 16]);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Directions {
    Forward,
    #[default]
    Both,
}

#[derive(Clone, Default)]
pub struct DepthMap {
    /// They give x and y in texels, and the way forward in pixels.
    axes: [Vec3; 3],
    /// In pixels.
    texel: f32,
    /// The first texel's corner, from the model's origin. It is whole, so the texels stay where they are on a surface
    /// when other parts of the scene move.
    corner: Vec2,
    /// The model's point at which depth is zero.
    zero: Vec3,
    directions: Directions,
    grid: Grid,
    /// All the forward ones come first.
    blocks: Vec<Block>,
}

/// A map, as one scene of a stack sees it.
#[derive(Clone, Copy)]
pub struct MapView<'a> {
    projection: Projection,
    texel: f32,
    clearance: f32,
    columns: u32,
    first_backward: u32,
    /// How far along its direction each texel's last blocker lies.
    pub blockers: &'a [f32],
}

/// Sixteen rays, ready to be looked up.
pub struct Probes<S: Simd> {
    /// Among the [`MapView::blockers`].
    pub texel: Words<S>,
    /// A ray is blocked if its texel has more than this.
    pub start: Floats<S>,
}

/// Keeps the last blocker. A triangle that blocks backward rays is told by having no [`flag::HIT`].
struct Farthest<'a> {
    scene: &'a FlatScene,
    blocks: &'a mut [Block],
    first_backward: usize,
}

impl Farthest<'_> {
    #[inline(always)]
    fn blockers(&mut self, block: usize, sample: u32) -> &mut [f32; 16] {
        &mut self.blocks[block + usize::from(sample & flag::HIT == 0) * self.first_backward].0
    }
}

impl Target for Farthest<'_> {
    const HAS_CENTRES: bool = false;

    #[inline(always)]
    fn tell_sides<S: Simd>(triangles: &mut Projected<S>, samples: &mut Words<S>) {
        for corner in &mut triangles.corners {
            corner.z = triangles.is_front.select(corner.z, -corner.z);
        }
        *samples = triangles.is_front.select(*samples, *samples & !flag::HIT);
    }

    #[inline(always)]
    fn draw_in_turn<S: Simd>(&mut self, block: usize, visit: Visit<S>) {
        let blockers = self.blockers(block, visit.sample);
        let Fragment { depth, outside, .. } = visit.fragment();
        keep_farthest(blockers, depth, top_bit(outside));
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, block: usize, visit: Visit<S>) {
        if visit.sample & flag::CUT_OUT == 0 {
            return self.draw_in_turn(block, visit);
        }
        let scene = self.scene;
        let blockers = self.blockers(block, visit.sample);
        let Fragment { u, v, depth, outside } = visit.fragment();
        let misses = top_bit(outside) | depth.simd_le(load(u.simd, blockers));
        if !misses.all_true() {
            let holes = texture::lets_light_through(scene, visit.sample >> flag::SAMPLE_SHIFT, u, v);
            keep_farthest(blockers, depth, misses | mask(u.simd, holes));
        }
    }
}

#[inline(always)]
fn keep_farthest<S: Simd>(blockers: &mut [f32; 16], depth: Floats<S>, misses: Mask<S>) {
    *blockers = misses.select(splat(depth.simd, f32::MIN), depth).max(load(depth.simd, blockers)).to_array();
}

impl DepthMap {
    /// Clears it, and lays it across `forward` so that it covers `bounds`, which are in pixels from the model's origin.
    pub fn reset(&mut self, forward: Vec3, bounds: Bounds, texel: f32, directions: Directions, zero: Vec3) {
        let (across, down) = forward.any_orthonormal_pair();
        self.axes = [across / texel, down / texel, forward];
        self.texel = texel;
        self.zero = zero;
        self.directions = directions;
        let covered = bounds.mapped(Mat3::from_cols(self.axes[0], self.axes[1], forward).transpose(), Vec3::ZERO);
        // With a block to spare on each side. Whole blocks keep the pattern of a blended surface in its place.
        let first_block = (covered.min.truncate() / 4.0).floor() - 1.0;
        let blocks = (covered.max.truncate() / 4.0).ceil() + 1.0 - first_block;
        self.corner = 4.0 * first_block;
        self.grid =
            Grid { columns: blocks.x as usize, rows: blocks.y as usize, spacing: 1.0, x: 0.5, y: 0.5, slack: 0.0 };
        let sides = if directions == Directions::Both { 2 } else { 1 };
        self.blocks.clear();
        self.blocks.resize(sides * self.grid.blocks(), Block([f32::MIN; 16]));
    }

    /// Becomes the same as `other`, in the memory that it has.
    pub fn copy(&mut self, other: &Self) {
        let mut blocks = std::mem::take(&mut self.blocks);
        blocks.clone_from(&other.blocks);
        *self = Self { blocks, ..*other };
    }

    /// Adds the blockers of a map that is laid in the same place.
    pub fn merge(&mut self, other: &Self) {
        let others: &[f32] = bytemuck::cast_slice(&other.blocks);
        for (blocker, &other) in bytemuck::cast_slice_mut::<_, f32>(&mut self.blocks).iter_mut().zip(others) {
            *blocker = if other > *blocker { other } else { *blocker };
        }
    }

    fn projection(&self, scene: &FlatScene) -> Projection {
        let [across, down, forward] = self.axes;
        let centre = scene.centre.as_dvec3() * f64::from(scene.usage.scale);
        let on_map = |axis: Vec3, corner: f32| (axis.as_dvec3().dot(centre) - f64::from(corner)) as f32;
        let depth = forward.dot(scene.centre - self.zero) * scene.usage.scale;
        Projection {
            axes: self.axes,
            origin: Vec3::new(on_map(across, self.corner.x), on_map(down, self.corner.y), depth),
            handedness: -across.cross(down).dot(forward).signum(),
            slack: scene.slack / self.texel,
        }
    }

    /// Adds those of the scene's instances that are `wanted`.
    pub fn draw(&mut self, scene: &FlatScene, wanted: impl Fn(usize) -> bool) {
        let projection = self.projection(scene);
        let backward = if self.directions == Directions::Both { ALL_LANES } else { 0 };
        let mut target = Farthest { scene, blocks: &mut self.blocks, first_backward: self.grid.blocks() };
        Rasterizer::with(|rasterizer| {
            rasterizer.start(self.grid, projection);
            for instance in (0..scene.instance_count()).filter(|&instance| wanted(instance)) {
                for role in [Role::Solid, Role::Mask, Role::Ghost] {
                    add_triangles(
                        rasterizer,
                        &projection,
                        scene.triangles_of(instance..instance + 1, role),
                        backward,
                        &mut target,
                    );
                }
            }
            dispatch!(scene.level, simd => rasterizer.finish(simd, &mut target));
        });
    }

    pub fn seen_from(&self, scene: &FlatScene) -> MapView<'_> {
        MapView {
            projection: self.projection(scene),
            texel: self.texel,
            clearance: CLEARANCE * self.texel + scene.lift,
            columns: self.grid.columns as u32,
            first_backward: 16 * self.grid.blocks() as u32,
            blockers: bytemuck::cast_slice(&self.blocks),
        }
    }
}

/// `backward` has the lanes that are wanted even if they block only backward rays.
fn add_triangles(
    rasterizer: &mut Rasterizer,
    projection: &Projection,
    span: ChunkSpan,
    backward: u32,
    target: &mut Farthest,
) {
    dispatch!(target.scene.level, simd => {
        for (index, chunk) in span.chunks.iter().enumerate() {
            let triangles = projection.triangles(simd, chunk);
            let wanted = span.lanes(index) & (bits(triangles.is_front) | backward);
            rasterizer.add(&triangles, Words::load_array_ref(simd, &chunk.samples), wanted, target);
        }
    });
}

impl MapView<'_> {
    #[inline(always)]
    pub fn forward(&self) -> Vec3 {
        self.projection.axes[2]
    }

    /// The points whose forward rays are blocked. `facing` is the normal of each one's plane.
    #[inline(always)]
    pub fn blocks<S: Simd>(&self, position: Vectors<S>, facing: Vectors<S>) -> u32 {
        let Probes { texel, start } = self.probes(position, facing, splat(position.x.simd, 1.0));
        bits(Floats::from_bits(gather(bytemuck::cast_slice(self.blockers), texel)).simd_gt(start))
    }

    /// Rays from points on planes whose normals are `facing`. They go backward where `sign` is negative.
    ///
    /// A texel holds the blocker at its own centre, which is a little to one side of the point. If the point's plane
    /// slopes up to there, the ray starts there. So the other side of a thin sheet never blocks it.
    #[inline(always)]
    pub fn probes<S: Simd>(&self, position: Vectors<S>, facing: Vectors<S>, sign: Floats<S>) -> Probes<S> {
        let [across, down, forward] = self.projection.axes;
        let Vectors { x, y, z } = self.projection.points(position);
        let [column, row] = [x.floor(), y.floor()];
        let square = self.texel * self.texel;
        let off_centre =
            (x - column - 0.5) * facing.dot_with(across * square) + (y - row - 0.5) * facing.dot_with(down * square);
        let rise = flip_sign(facing.dot_with(forward), sign);
        let start = flip_sign(z, sign) + (flip_sign(off_centre, rise).max(0.0) + self.clearance) / rise.abs();

        let [column, row] = [column.to_int::<i32x16<S>>().cast_unsigned(), row.to_int::<i32x16<S>>().cast_unsigned()];
        let block = (row >> 2) * self.columns + (column >> 2);
        let side = (sign.to_bits().cast_signed() >> 31).cast_unsigned() & self.first_backward;
        Probes { texel: ((block << 4) | ((row & 3) << 2) | (column & 3)) + side, start }
    }
}
