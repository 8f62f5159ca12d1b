//! A pixel's index in the natural look: its ramp comes from its material, and its shade from the light.

use super::mixes::Mixes;
use super::oklab::oklab;
use super::ramps::{Shades, first_index};
use super::search::Swatch;
use super::{Dither, REMAP_WINDOWS, Swatches};
use crate::scene::{PaintKind, Pixel, Ramp, Region};
use fearless_simd::Simd;
use glam::Vec3;

/// Light up to this is shown as it is.
const SHOULDER: f32 = 0.7;
/// Two neighbouring colours are mixed only where a pixel is this near to midway between them.
const DITHERED_HALF_WIDTH: f32 = 0.12;
/// The indices through which the game cycles its waves, and its glints.
const PHASES: i32 = 5;
/// Steps of phase from black to white.
const PHASES_PER_LIGHTNESS: f32 = 12.0;
const CHAIN_INDEX: u8 = 1;

/// A lit pixel's colour, with its largest channel eased towards 1 instead of clipped. The others are scaled with it,
/// so that the hue holds.
#[inline]
pub fn rolled_off(pixel: &Pixel) -> Vec3 {
    if pixel.paint().is_unlit() { pixel.colour } else { roll_off(pixel.colour) }
}

#[inline]
pub fn roll_off(colour: Vec3) -> Vec3 {
    let largest = colour.max_element();
    if largest <= SHOULDER {
        return colour;
    }
    let excess = (largest - SHOULDER) / (1.0 - SHOULDER);
    let eased = SHOULDER + (1.0 - SHOULDER) * excess / (1.0 + excess * excess).sqrt();
    colour * (eased / largest)
}

/// One pixel that is to be given an index.
pub(super) struct Wanted {
    /// After rolling off.
    pub colour: Vec3,
    pub x: i32,
    pub y: i32,
    pub dither: Dither,
}

impl Wanted {
    /// `swatches` are for a paint that has no ramp.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, pixel: &Pixel, mixes: &Mixes, swatches: &Swatches) -> Swatch {
        let ramp = match pixel.paint().kind() {
            PaintKind::Plain(ramp) => ramp,
            PaintKind::Mix(mix) => mixes.ramp_for(mix, pixel),
        };
        let Some(shades) = Shades::of(ramp) else {
            return if ramp == Ramp::Any { self.nearest(simd, swatches) } else { self.animated(ramp) };
        };
        match pixel.region() {
            Region::Chain => Swatch { index: CHAIN_INDEX, colour: self.colour },
            region @ (Region::Remap1 | Region::Remap2 | Region::Remap3) => {
                self.in_ramp(shades, REMAP_WINDOWS[region as usize - 1])
            }
            Region::Ordinary | Region::Greyscale | Region::Peep => self.in_ramp(shades, first_index(ramp)),
        }
    }

    /// Whether it takes the second of two colours, when it lies `share` of the way from the first to that.
    ///
    /// In the middle they are mixed half and half. Any other proportion would leave lone dots on a flat face.
    #[inline(always)]
    fn takes_second(&self, share: f32) -> bool {
        let is_midway = (share - 0.5).abs() < DITHERED_HALF_WIDTH;
        is_midway.then(|| self.dither.halves(self.x, self.y)).flatten().unwrap_or(share > 0.5)
    }

    /// The colour that is given back differs from the wanted one only in lightness, so no error of hue is diffused.
    #[inline(always)]
    fn in_ramp(&self, shades: &Shades, first_index: u8) -> Swatch {
        let lightness = oklab(self.colour).x;
        let (darker, share) = shades.place(lightness);
        let shade = darker + usize::from(self.takes_second(share));
        Swatch { index: first_index + shade as u8, colour: self.colour * (shades.lightness(shade) / lightness).powi(3) }
    }

    /// The neighbour to mix with is the one that is nearest to the first's mirror image in the wanted colour.
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, swatches: &Swatches) -> Swatch {
        let wanted = oklab(self.colour);
        let first = swatches.nearest_in_oklab(simd, wanted);
        if self.dither.halves(self.x, self.y).is_none() {
            return first;
        }
        let from = oklab(first.colour);
        let second = swatches.nearest_in_oklab(simd, wanted + (wanted - from));
        let step = oklab(second.colour) - from;
        let share = (wanted - from).dot(step) / step.length_squared().max(f32::MIN_POSITIVE);
        if self.takes_second(share) { second } else { first }
    }

    /// These indices are phases of one cycle, not shades. Light and texture set the phase, and the dither breaks a
    /// flat face into short ripples, so that it does not flash as one.
    fn animated(&self, ramp: Ramp) -> Swatch {
        let ripple = if self.dither == Dither::None { 0 } else { Dither::BlueNoise.offset(self.x >> 1, self.y) };
        let phase = (oklab(self.colour).x * PHASES_PER_LIGHTNESS) as i32 + ripple;
        Swatch { index: first_index(ramp) + phase.rem_euclid(PHASES) as u8, colour: self.colour }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolling_off_is_smooth_keeps_the_hue_and_never_clips() {
        assert_eq!(roll_off(Vec3::new(0.7, 0.3, 0.1)), Vec3::new(0.7, 0.3, 0.1));
        let mut last = 0.7;
        for step in 1..300 {
            let rolled = roll_off(Vec3::new(1.0, 0.5, 0.25) * (0.7 + step as f32 / 100.0));
            assert!(last < rolled.x && rolled.x < (last + 0.0101).min(1.0), "{step}");
            assert!(rolled.abs_diff_eq(Vec3::new(1.0, 0.5, 0.25) * rolled.x, 1e-6));
            last = rolled.x;
        }
    }
}
