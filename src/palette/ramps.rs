//! The shades of the game's ramps, and which ramp suits a colour.

use super::game_palette;
use super::oklab::oklab;
use crate::scene::{Ramp, decode_colour};
use glam::{Vec3, Vec3Swizzles};
use std::sync::LazyLock;

pub const SHADES: usize = 12;
/// A ramp has to suit a colour in shadow, on a wall and in full light.
const LIGHT_LEVELS: [f32; 3] = [0.3, 0.55, 1.0];
/// What a squared error counts for: in hue, in too strong a colour, and in too weak a one if it is `VIVID_CHROMA` or more.
const HUE_WEIGHT: f32 = 4.0;
const EXCESS_CHROMA_WEIGHT: f32 = 1.8;
const LOST_CHROMA_WEIGHT: f32 = 5.0;
const VIVID_CHROMA: f32 = 0.05;
/// Between two strong colours, hue matters and strength hardly does. So chroma is compressed towards this.
const CHROMA_LIMIT: f32 = 0.2;
/// The game's grey is bluish, but beside its other colours the eye takes it for nearly neutral.
const GREYS_CHROMA: f32 = 0.5;
/// Some ramps go darker than grey does. That must not make black a dark red.
const DARKEST_GREY: f32 = 0.25;
/// The yellow ramp darkens through orange, as painters shade yellow. It is judged by the hue of this shade.
const YELLOWEST_SHADE: usize = 8;

/// The index of a ramp's darkest shade.
pub fn first_index(ramp: Ramp) -> u8 {
    match ramp {
        // The second colour's window lies before it.
        Ramp::Brown => 214,
        Ramp::Water => 230,
        Ramp::Sparkle => 235,
        _ => 10 + SHADES as u8 * ramp as u8,
    }
}

fn colour_of(ramp: Ramp, shade: usize) -> Vec3 {
    let [red, green, blue] = game_palette()[usize::from(first_index(ramp)) + shade];
    decode_colour([red, green, blue, u8::MAX]).truncate()
}

/// In linear light.
pub fn middle_colour(ramp: Ramp) -> Vec3 {
    colour_of(ramp, SHADES / 2)
}

/// A ramp's colours from dark to light, as they are [compared](comparable).
pub struct Shades([Vec3; SHADES]);

static ALL_SHADES: LazyLock<[Shades; Ramp::SHADED]> = LazyLock::new(|| {
    let judged = |ramp: Ramp, shade: usize| {
        let colour = oklab(colour_of(ramp, shade));
        let tint = match ramp {
            Ramp::Grey => colour.yz() * GREYS_CHROMA,
            Ramp::Yellow => oklab(colour_of(ramp, YELLOWEST_SHADE)).yz().normalize() * colour.yz().length(),
            _ => colour.yz(),
        };
        comparable(colour.with_yz(tint))
    };
    std::array::from_fn(|ramp| Shades(std::array::from_fn(|shade| judged(Ramp::ALL[ramp], shade))))
});

/// A colour in OKLab, with its chroma compressed.
fn comparable(colour: Vec3) -> Vec3 {
    colour.with_yz(colour.yz() / (1.0 + colour.yz().length() / CHROMA_LIMIT))
}

impl Shades {
    /// `None` for a ramp that has no fixed shades.
    #[inline]
    pub fn of(ramp: Ramp) -> Option<&'static Self> {
        ALL_SHADES.get(ramp as usize)
    }

    pub fn lightness(&self, shade: usize) -> f32 {
        self.0[shade].x
    }

    /// The last shade but one at most, that is no lighter than `lightness`; and the share of the way on to the next.
    #[inline]
    pub fn place(&self, lightness: f32) -> (usize, f32) {
        let darker = self.0[1..SHADES - 1].iter().filter(|shade| shade.x <= lightness).count();
        let [from, to] = [self.lightness(darker), self.lightness(darker + 1)];
        (darker, ((lightness - from) / (to - from)).clamp(0.0, 1.0))
    }

    /// The weighted, squared distance from `wanted` to the ramp's colour of the same lightness.
    fn misfit(&self, wanted: Vec3) -> f32 {
        let (darker, share) = self.place(wanted.x);
        let found = self.0[darker].lerp(self.0[darker + 1], share);
        let lightness = (found.x - wanted.x).abs() - (DARKEST_GREY - wanted.x).max(0.0);
        let lightness = lightness.max(0.0);
        let chroma = found.yz().length() - wanted.yz().length();
        let hue_squared = found.yz().distance_squared(wanted.yz()) - chroma * chroma;
        let vividness = (wanted.yz().length() / VIVID_CHROMA).min(1.0).powi(2);
        let chroma_weight =
            if chroma > 0.0 { EXCESS_CHROMA_WEIGHT } else { 1.0 + (LOST_CHROMA_WEIGHT - 1.0) * vividness };
        lightness * lightness + chroma_weight * chroma * chroma + HUE_WEIGHT * hue_squared.max(0.0)
    }
}

/// How far each ramp with fixed shades strays from one unlit colour: a distance in OKLab.
#[derive(Debug, Clone, Copy)]
pub struct Misfits(pub [f32; Ramp::SHADED]);

impl Misfits {
    /// With a `third_colour`, yellow is not to be had.
    pub fn of(colour: Vec3, third_colour: bool) -> Self {
        let lit = LIGHT_LEVELS.map(|level| comparable(oklab(colour * level)));
        let misfit = |shades: &Shades| (lit.iter().map(|&lit| shades.misfit(lit)).sum::<f32>() / 3.0).sqrt();
        let mut misfits = ALL_SHADES.each_ref().map(misfit);
        if third_colour {
            misfits[Ramp::Yellow as usize] = 1.0;
        }
        Self(misfits)
    }

    pub fn best(&self) -> Ramp {
        let best = (0..Ramp::SHADED).min_by(|&one, &other| self.0[one].total_cmp(&self.0[other]));
        Ramp::ALL[best.unwrap_or_default()]
    }
}

/// The shade, from 0 to 11, that a lit colour is nearest to.
pub fn shade_of(ramp: Ramp, colour: Vec3) -> Option<usize> {
    let (darker, share) = Shades::of(ramp)?.place(oklab(colour).x);
    Some(darker + usize::from(share > 0.5))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ramp_grows_lighter_and_suits_its_own_middle_shade_best() {
        for &ramp in &Ramp::ALL[..Ramp::SHADED] {
            let shades = Shades::of(ramp).unwrap();
            assert!((1..SHADES).all(|shade| shades.lightness(shade - 1) < shades.lightness(shade)), "{ramp:?}");
            let colour = middle_colour(ramp);
            assert_eq!(Misfits::of(colour, false).best(), ramp);
            assert_eq!(shade_of(ramp, colour), Some(6));
        }
    }

    #[test]
    fn colours_take_the_ramps_that_people_would_name() {
        let named = [
            (0xffff00, Ramp::Yellow),
            (0xffd700, Ramp::Yellow),
            (0xff8c00, Ramp::Orange),
            (0xff0000, Ramp::Red),
            (0x3359b3, Ramp::Blue),
            (0x000080, Ramp::Blue),
            (0x00ffff, Ramp::Teal),
            (0x4c9a2a, Ramp::BrightGreen),
            (0xe69e7a, Ramp::Peach),
            (0x8b5a2b, Ramp::Tan),
        ];
        for (colour, ramp) in named {
            let [_, red, green, blue] = u32::to_be_bytes(colour);
            assert_eq!(Misfits::of(decode_colour([red, green, blue, 0]).truncate(), false).best(), ramp, "{colour:x}");
        }
    }

    #[test]
    fn every_neutral_is_grey() {
        for level in [0.0, 0.003, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0] {
            assert_eq!(Misfits::of(Vec3::splat(level), false).best(), Ramp::Grey, "{level}");
        }
    }
}
