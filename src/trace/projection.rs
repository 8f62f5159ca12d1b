//! A parallel projection of a flat scene: the camera's, or one along which occlusion is swept.

use super::chunk::Chunk;
use super::lanes::*;
use glam::Vec3;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Projection {
    /// The rows that give x, y and depth. They are orthogonal, and the first two are equally long.
    pub axes: [Vec3; 3],
    /// Where the scene's origin lands.
    pub origin: Vec3,
    /// 1, or −1 if it shows the scene's mirror image, in which fronts wind the other way.
    pub handedness: f32,
    /// How much triangles are widened, so that rounding opens no crack between them.
    pub slack: f32,
}

/// Sixteen triangles on screen, and the box around each, without the slack.
pub struct Projected<S: Simd> {
    pub corners: [Vectors<S>; 3],
    pub left: Floats<S>,
    pub right: Floats<S>,
    pub top: Floats<S>,
    pub bottom: Floats<S>,
    /// Twice the area, with a sign.
    pub area: Floats<S>,
    /// Those that turn their fronts to the viewer.
    pub is_front: Mask<S>,
}

impl Projection {
    #[inline(always)]
    pub fn points<S: Simd>(&self, points: Vectors<S>) -> Vectors<S> {
        Vectors {
            x: points.dot_add(self.axes[0], self.origin.x),
            y: points.dot_add(self.axes[1], self.origin.y),
            z: points.dot_add(self.axes[2], self.origin.z),
        }
    }

    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S, chunk: &Chunk) -> Projected<S> {
        let a = self.points(chunk.corner(simd, 0));
        let b = self.points(chunk.corner(simd, 1));
        let c = self.points(chunk.corner(simd, 2));
        self.placed([a, b, c])
    }

    /// Of corners that are on screen already.
    #[inline(always)]
    pub fn placed<S: Simd>(&self, [a, b, c]: [Vectors<S>; 3]) -> Projected<S> {
        let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        Projected {
            left: a.x.min(b.x).min(c.x),
            right: a.x.max(b.x).max(c.x),
            top: a.y.min(b.y).min(c.y),
            bottom: a.y.max(b.y).max(c.y),
            area,
            is_front: (area * self.handedness).simd_gt(0.0),
            corners: [a, b, c],
        }
    }
}

/// A box on screen that grows around triangles, sixteen at a time.
pub struct GrowingBox<S: Simd> {
    left: Floats<S>,
    right: Floats<S>,
    top: Floats<S>,
    bottom: Floats<S>,
}

/// If it is empty, its sides are the wrong way round.
#[derive(Clone, Copy)]
pub struct ScreenBox {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl<S: Simd> GrowingBox<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let [least, most] = [splat(simd, f32::MIN), splat(simd, f32::MAX)];
        Self { left: most, right: least, top: most, bottom: least }
    }

    #[inline(always)]
    pub fn add(&mut self, triangles: &Projected<S>, counts: Mask<S>) {
        self.left = counts.select(self.left.min(triangles.left), self.left);
        self.right = counts.select(self.right.max(triangles.right), self.right);
        self.top = counts.select(self.top.min(triangles.top), self.top);
        self.bottom = counts.select(self.bottom.max(triangles.bottom), self.bottom);
    }

    #[inline(always)]
    pub fn finish(self, slack: f32) -> ScreenBox {
        ScreenBox {
            left: self.left.reduce_min() - slack,
            right: self.right.reduce_max() + slack,
            top: self.top.reduce_min() - slack,
            bottom: self.bottom.reduce_max() + slack,
        }
    }
}
