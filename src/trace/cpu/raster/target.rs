//! What triangles are drawn into.

use super::planes::{CentreFragment, Visit};
use crate::trace::lanes::*;
use crate::trace::projection::Projected;

/// What keeps the result. A `block` is counted row by row.
pub trait Target {
    /// Whether it also wants to know what covers the centre of each block.
    const HAS_CENTRES: bool;

    /// Its chance to change the depths of triangles' corners, and their samples, by which side they show.
    fn tell_sides<S: Simd>(triangles: &mut Projected<S>, samples: &mut Words<S>);

    /// The triangle has no holes, and was added after all that have been drawn.
    fn draw_in_turn<S: Simd>(&mut self, block: usize, visit: Visit<S>);

    /// Neither is promised.
    fn draw<S: Simd>(&mut self, block: usize, visit: Visit<S>);

    /// Nor here.
    fn draw_centre<S: Simd>(&mut self, _simd: S, _block: usize, _fragment: CentreFragment) {}
}
