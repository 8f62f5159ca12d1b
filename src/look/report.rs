//! What `check` says of a material's colours, without tracing a ray.

use crate::palette::{ColourSample, roll_off, shade_of};
use crate::scene::{Light, LightKind, Material, Ramp, Region};
use glam::Vec3;

/// The faces of a box that the first view shows.
const VISIBLE_FACES: [Vec3; 3] = [Vec3::Y, Vec3::NEG_X, Vec3::NEG_Z];

/// How the natural look draws a material in the game's palette.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RampUse {
    /// Its ramp, or those that its texture mostly uses. None for a remap, which has the player's.
    pub ramps: Vec<Ramp>,
    /// Its darkest and lightest shade, of 0 to 11, on a box in the open. Shadows and highlights go beyond them.
    pub shades: Option<[usize; 2]>,
}

impl RampUse {
    /// `samples` are from before the material was finished, which multiplied its colour by `gain`.
    pub(super) fn new(
        material: &Material,
        ramps: &[Ramp],
        samples: &[ColourSample],
        gain: f32,
        lights: &[Light],
    ) -> Option<Self> {
        let region = material.keywords.region;
        if !material.keywords.is_drawn() || region == Region::Chain {
            return None;
        }
        let is_remap = Region::REMAPS.contains(&region);
        let main_ramp = *ramps.first()?;
        let mut shades = Vec::new();
        for ColourSample { colour, .. } in samples {
            let colour = if is_remap { Vec3::splat(colour.max_element()) } else { *colour } * gain;
            for normal in VISIBLE_FACES {
                let lit = if material.unlit { colour } else { roll_off(colour * light_on(normal, lights)) };
                shades.extend(shade_of(main_ramp, lit));
            }
        }
        let shades = shades.iter().min().zip(shades.iter().max()).map(|(&darkest, &lightest)| [darkest, lightest]);
        Some(Self { ramps: if is_remap { Vec::new() } else { ramps.into() }, shades })
    }
}

fn light_on(normal: Vec3, lights: &[Light]) -> f32 {
    let amount = |light: &Light| match light.kind {
        LightKind::Diffuse => light.direction.dot(normal).max(0.0),
        LightKind::Hemi => light.direction.dot(normal) * 0.5 + 0.5,
        LightKind::Specular => 0.0,
    };
    lights.iter().map(|light| amount(light) * light.strength).sum()
}
