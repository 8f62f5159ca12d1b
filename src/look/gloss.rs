//! Highlights that show at the size of a sprite.
//!
//! A true highlight on paint is smaller than a pixel, and a view seldom has the one normal that catches it. The game's
//! artists painted them broad and bright instead, and the smoother the surface, the brighter.

use crate::scene::Material;

const BROADEST_EXPONENT: f32 = 4.0;
const TIGHTEST_EXPONENT: f32 = 26.0;
/// What multiplies the highlight of a wholly rough surface, and what is added at a gloss of 1 before the limit.
const ROUGH_GAIN: f32 = 0.2;
const SMOOTH_GAIN: f32 = 22.0;
const MOST_GAIN: f32 = 5.0;

pub fn broaden_highlight(material: &mut Material) {
    let gloss = material.gloss();
    material.exponent = BROADEST_EXPONENT + (TIGHTEST_EXPONENT - BROADEST_EXPONENT) * gloss * gloss;
    material.specular *= (ROUGH_GAIN + SMOOTH_GAIN * gloss.powi(5)).min(MOST_GAIN);
}
