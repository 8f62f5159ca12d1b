//! Which samples make a pixel. Twin of `shaders/resolve.wgsl`.

use crate::trace::lanes::*;
use crate::trace::sampling::{EDGE_QUORUM, EDGE_TOLERANCE, flag};

/// What the ray through a pixel's centre met.
#[derive(Clone, Copy)]
pub struct Centre {
    /// Zero on a miss.
    pub sample: u32,
    pub depth: f32,
    /// The depth of the first hit of anything, ghosts included.
    pub front: f32,
}

/// The same for its sixteen samples.
pub struct Samples<S: Simd> {
    pub sample: Words<S>,
    pub depth: Floats<S>,
    pub front: Floats<S>,
}

/// A pixel's colour is `weight` times the sum of the `used` samples.
pub struct Filter {
    /// The sample whose material gives the pixel its palette region.
    pub owner: u32,
    pub used: u32,
    pub weight: f32,
    /// No sample remains, so the centre stands in for the first.
    pub from_centre: bool,
}

impl<S: Simd> Samples<S> {
    /// Those with any of these flags.
    #[inline(always)]
    fn having(&self, flags: u32) -> u32 {
        bits((self.sample & flags).simd_ne(0))
    }

    #[inline(always)]
    fn drawn(&self) -> u32 {
        self.having(flag::HIT) & !self.having(flag::MASK)
    }

    /// The samples on the same side of an outline at `depth`.
    #[inline(always)]
    fn inside(&self, depth: f32) -> u32 {
        bits(self.depth.simd_le(depth + EDGE_TOLERANCE)) & !self.having(flag::VISIBLE_MASK)
    }

    /// The nearest of `lanes`, which must not be none.
    #[inline(always)]
    pub fn nearest(&self, lanes: u32) -> usize {
        let simd = self.depth.simd;
        let least = mask(simd, lanes).select(self.depth, splat(simd, f32::INFINITY)).reduce_min();
        (bits(self.depth.simd_eq(least)) & lanes).trailing_zeros() as usize % 16
    }
}

/// For a palette: each pixel is drawn or not. `None` is transparent.
#[inline(always)]
pub fn resolve<S: Simd>(centre: Centre, samples: &Samples<S>) -> Option<Filter> {
    // The centre owns the pixel, unless an outline in front of it covers enough.
    let mut owner = centre.sample;
    let mut depth = centre.depth;
    let edges = samples.having(flag::EDGE);
    if edges != 0 {
        let nearest = samples.nearest(edges);
        let edge_depth = samples.depth.as_array()[nearest];
        let stands_out = edge_depth < centre.front - EDGE_TOLERANCE || owner & (flag::MASK | flag::VISIBLE_MASK) != 0;
        if stands_out && samples.inside(edge_depth).count_ones() >= EDGE_QUORUM {
            owner = samples.sample.as_array()[nearest];
            depth = edge_depth;
        }
    }
    if owner & (flag::HIT | flag::MASK) != flag::HIT {
        return None;
    }

    // The mean is taken over the `kept` samples. Those that are not `used` count as black, which darkens an outline.
    let mut kept = ALL_LANES;
    if owner & flag::NO_BLEED == 0 {
        kept &= !samples.having(flag::NO_BLEED);
    }
    let mut used = kept & samples.drawn();
    let mut darkening = 1.0;
    if owner & flag::EDGE == 0 {
        kept = used;
    } else {
        let behind = bits(samples.depth.simd_gt(depth + EDGE_TOLERANCE));
        // What lies behind the outline is dropped if it is a mask, or if a ghost stands at the outline's depth.
        kept &= !(behind & (samples.having(flag::MASK) | bits(samples.front.simd_le(depth + EDGE_TOLERANCE))));
        let inside = kept & samples.inside(depth);
        used &= inside;
        if owner & flag::DARK_EDGE != 0 {
            darkening = 0.5 + 0.5 * inside.count_ones() as f32 / kept.count_ones() as f32;
        }
    }
    Some(match kept {
        0 => Filter { owner, used: 1, weight: 1.0, from_centre: true },
        _ => Filter { owner, used, weight: darkening / kept.count_ones() as f32, from_centre: false },
    })
}

/// For true colour: the mean of whatever is drawn, however little of the pixel that covers.
#[inline(always)]
pub fn resolve_smooth<S: Simd>(samples: &Samples<S>) -> Option<Filter> {
    let used = samples.drawn();
    if used == 0 {
        return None;
    }
    let owner = samples.sample.as_array()[samples.nearest(used)];
    Some(Filter { owner, used, weight: 1.0 / used.count_ones() as f32, from_centre: false })
}
