//! The constants and sample tables of every backend. The shaders get theirs from here.

use std::f32::consts::TAU;
use std::sync::LazyLock;

/// Depth, in pixels, within which samples belong to one outline.
pub const EDGE_TOLERANCE: f32 = 4.0;
/// Samples of an outline that it takes to claim a pixel.
pub const EDGE_QUORUM: u32 = 4;
/// Depth, in pixels, within which surfaces count as coplanar. The one listed first then shows.
pub const DEPTH_TIE: f32 = 0.001;
/// Pushes back faces away, so that a sheet with two sides shows the one that faces the camera.
pub const BACK_FACE_BIAS: f32 = 0.003;
/// A light that adds less than this is not worth a shadow ray: it is a tenth of the darkest sRGB step.
pub const FAINTEST_LIGHT: f32 = 3e-5;
/// An alpha that equals the cutoff is no hole, however it was rounded.
pub const ALPHA_TOLERANCE: f32 = 1e-5;
/// The colour of a silhouette.
pub const SILHOUETTE_GREY: f32 = 0.5;

/// Occlusion rays from each of a pixel's 16 samples, as a power of two.
pub const PIXEL_RAYS_LOG2: u32 = 3;
/// Noise in occlusion shows in proportion to a pixel's brightness in sRGB. So below each of these amounts of
/// light, half the rays leave no more of it than a bright pixel has.
pub const DIM: f32 = 0.16;
pub const DARK: f32 = 0.04;
/// Differently scrambled tables, among which neighbouring pixels and patches choose.
pub const VARIANTS: u32 = 32;

/// The bits of a material's flags. The low eight travel with each sample.
pub mod flag {
    pub const HIT: u32 = 1;
    pub const MASK: u32 = 1 << 1;
    pub const VISIBLE_MASK: u32 = 1 << 2;
    pub const EDGE: u32 = 1 << 3;
    pub const DARK_EDGE: u32 = 1 << 4;
    pub const NO_BLEED: u32 = 1 << 5;
    pub const CUT_OUT: u32 = 1 << 6;
    pub const GHOST: u32 = 1 << 7;
    pub const NO_AO: u32 = 1 << 8;
    pub const GREY: u32 = 1 << 9;
    pub const TEXTURED: u32 = 1 << 10;
    pub const VERTEX_COLOURS: u32 = 1 << 11;
    pub const VERTEX_ALPHA: u32 = 1 << 12;
    pub const EMISSIVE: u32 = 1 << 13;
    pub const UNLIT: u32 = 1 << 14;
    /// Not seen from behind.
    pub const ONE_SIDED: u32 = 1 << 15;
    /// These two go with `CUT_OUT`, which is what makes a ray stop to ask.
    pub const BLENDED: u32 = 1 << 16;
    pub const SHADOWLESS: u32 = 1 << 17;
    /// The rest are the natural look's. A face that is seen from behind is lit with its normal reversed.
    pub const TURNS: u32 = 1 << 18;
    pub const NORMAL_MAPPED: u32 = 1 << 19;
    /// Its pixels need their unlit colour.
    pub const MIXED: u32 = 1 << 20;
    /// A blended surface has its [layer](super::blend_threshold) above its flags.
    pub const LAYER_SHIFT: u32 = 24;
    /// A sample is its triangle's index above its flags.
    pub const SAMPLE_SHIFT: u32 = 8;
}

/// What a sample on a triangle records. Every material has `HIT`, so only a miss is zero.
///
/// ```text
///   bit   31 ................ 8   7 ............... 0
///         the triangle's index    its material's flags
/// ```
pub fn sample_of(triangle: usize, flags: u32) -> u32 {
    ((triangle as u32) << flag::SAMPLE_SHIFT) | (flags % (1 << flag::SAMPLE_SHIFT))
}

/// Chris Wellons's `lowbias32`, from his hash prospector.
pub fn hash(mut x: u32) -> u32 {
    x = (x ^ x >> 16).wrapping_mul(0x7feb_352d);
    x = (x ^ x >> 15).wrapping_mul(0x846c_a68b);
    x ^ x >> 16
}

/// The alpha that a blended surface needs in order to stop sample `lane` of a pixel.
///
/// This is *alpha to coverage*: the sixteen thresholds are evenly spread, so a surface stops as many of the samples as
/// its alpha says, and the pixel's mean blends it with what is behind. The same holds for shadow and occlusion rays.
///
/// If all surfaces stopped the same samples, a second pane would add nothing to the first. So each has a `layer`, which
/// shuffles the thresholds: the lane is multiplied by its low four bits in the field GF(16), and its high four are
/// added. Products by different elements are independent, so two panes of one half stop exactly three quarters.
pub fn blend_threshold(layer: u32, lane: u32) -> f32 {
    let mut rank = layer >> 4;
    let mut factor = layer % 16;
    for bit in 0..4 {
        rank ^= factor * (lane >> bit & 1);
        factor = times_x(factor);
    }
    (rank as f32 + 0.5) / 16.0
}

/// In GF(16), whose polynomial is x⁴ + x + 1. The powers of x are all its elements but zero.
fn times_x(element: u32) -> u32 {
    (element << 1) ^ ((element >> 3) * 0b1_0011)
}

/// The layer of one side of a scene's blended surface number `surface`. The steps between the powers are chosen so that
/// four panes in a row, or both walls of two boxes, are independent at one half, and any two neighbours at a quarter.
pub fn blend_layer(surface: u32, is_back: bool) -> u32 {
    let power = 2 * surface + 5 * u32::from(is_back);
    let factor = (0..power % 15).fold(1, |factor, _| times_x(factor));
    (hash(power) % 16) << 4 | factor
}

pub fn pixel_seed(x: i32, y: i32) -> u32 {
    (x as u32 & 0xffff) | (y as u32) << 16
}

/// One direction about +Z for each of 16 points, as rows of x, y and z.
#[repr(C, align(64))]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Fan {
    pub directions: [[f32; 16]; 3],
}

/// Every table, by ray count and then by variant.
pub static FANS: LazyLock<Vec<Fan>> = LazyLock::new(|| {
    (0..=PIXEL_RAYS_LOG2).flat_map(|log2| (0..VARIANTS).flat_map(move |variant| table(log2, variant))).collect()
});

/// The fans that give each of 16 points `1 << rays_log2` rays.
pub fn fans(rays_log2: u32, seed: u32) -> &'static [Fan] {
    let rays = 1 << rays_log2;
    // The tables with fewer rays have 1 + 2 + 4 + … fans for each variant.
    let first = (rays - 1) * VARIANTS + hash(seed) % VARIANTS * rays;
    &FANS[first as usize..][..rays as usize]
}

/// Scrambled Sobol points, in which every aligned run is evenly spread. So one point's rays cover the hemisphere, as do
/// those of each 2 x 2 quadrant and of all 16.
///
/// The hemisphere, seen from above, is cut into as many *sectors* as a point has rays, and each point has one ray in
/// each. A fan is the sixteen rays of one sector. They point much the same way, and so walk the hierarchy together.
fn table(rays_log2: u32, variant: u32) -> Vec<Fan> {
    let rays = 1u32 << rays_log2;
    let mut fans = vec![Fan { directions: [[0.0; 16]; 3] }; rays as usize];
    let seed = hash(variant * 8 + rays_log2 + 1);
    // A sector's number has this many bits of the turn, and the rest of the radius.
    let turn_bits = rays_log2.min(2).max(rays_log2.div_ceil(2));
    let top_bits = |value: u32, bits: u32| (u64::from(value) >> (32 - bits)) as usize;
    let as_share = |value: u32| (value >> 8) as f32 / (1 << 24) as f32;
    for index in 0..16 * rays {
        let turn = scramble(index.reverse_bits(), seed);
        let radius = scramble(sobol(index), hash(seed));
        let sector = top_bits(radius, rays_log2 - turn_bits) << turn_bits | top_bits(turn, turn_bits);
        // Points come in Z order, so that runs of four fill a quadrant.
        let point = (index >> rays_log2) as usize;
        let column = point & 1 | point >> 1 & 2;
        let row = point >> 1 & 1 | point >> 2 & 2;

        let radius = as_share(radius);
        let (sin, cos) = (as_share(turn) * TAU).sin_cos();
        let direction = [radius * cos, radius * sin, (1.0 - radius * radius).sqrt()];
        for (components, component) in fans[sector].directions.iter_mut().zip(direction) {
            components[4 * row + column] = component;
        }
    }
    fans
}

/// The second dimension of the Sobol sequence. The first is the index with its bits reversed.
fn sobol(index: u32) -> u32 {
    let mut value = 0;
    let mut direction = 1u32 << 31;
    for bit in 0..32 - index.leading_zeros() {
        if index >> bit & 1 == 1 {
            value ^= direction;
        }
        direction ^= direction >> 1;
    }
    value
}

/// Owen scrambling: each bit is flipped by a hash of the bits above it. This is Laine and Karras's way, as Burley
/// describes it in "Practical Hash-based Owen Scrambling" (2020): multiplying by an even number lets a bit change only
/// higher ones, so the bits are reversed around it.
fn scramble(value: u32, seed: u32) -> u32 {
    let mut x = value.reverse_bits().wrapping_add(seed);
    for even in [0x9e37_79b8, 0x85eb_ca6a, 0xc2b2_ae34, 0x27d4_eb2e] {
        x ^= x.wrapping_mul(even);
    }
    x.reverse_bits()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_is_full_and_has_the_mean_of_a_uniform_radius() {
        for log2 in 0..=PIXEL_RAYS_LOG2 {
            for variant in 0..VARIANTS {
                let heights: Vec<f32> = table(log2, variant).iter().flat_map(|fan| fan.directions[2]).collect();
                assert!(heights.iter().all(|&z| z > 0.0));
                // The integral of √(1 − r²) over 0..1.
                let mean = heights.iter().sum::<f32>() / heights.len() as f32;
                assert!((mean - std::f32::consts::FRAC_PI_4).abs() < 0.6 / heights.len() as f32, "{mean}");
            }
        }
    }
}
