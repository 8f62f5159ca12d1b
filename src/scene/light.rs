//! Directional lights, which stay with the camera while the model turns.

use crate::error::{Problem, Result};
use glam::Vec3;

/// How a light meets a surface.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    /// Lights the side that faces it.
    Diffuse,
    /// Wraps around to the far side, like a sky.
    Hemi,
    /// Makes a highlight.
    Specular,
}

/// A light, infinitely far away.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    pub(crate) kind: LightKind,
    pub(crate) direction: Vec3,
    pub(crate) strength: f32,
    pub(crate) shadow: bool,
}

impl Light {
    /// A light that casts no shadow. `direction` points at it, and must not be zero.
    pub fn new(kind: LightKind, direction: Vec3, strength: f32) -> Result<Self> {
        let Some(direction) = direction.try_normalize() else {
            let problem = Problem::error("a light's direction cannot be zero");
            return Err(problem.with_fix("point it at the light, as in [1, 2, -1]").into());
        };
        if !strength.is_finite() {
            return Err(Problem::error("a light's strength must be finite").into());
        }
        Ok(Self { kind, direction, strength, shadow: false })
    }

    /// Sets whether it casts shadows.
    pub fn with_shadow(self, shadow: bool) -> Self {
        Self { shadow, ..self }
    }
}

/// The rig that matches the game's own art.
pub fn default_lights() -> Vec<Light> {
    use LightKind::{Diffuse, Specular};
    let light = |kind, towards: [f32; 3], strength| Light {
        kind,
        direction: Vec3::from(towards).normalize(),
        strength,
        shadow: false,
    };
    vec![
        light(Diffuse, [0.0, -1.0, 0.0], 0.1),
        light(Diffuse, [0.0, 0.5, -1.0], 0.8),
        light(Specular, [1.0, 1.65, -1.0], 0.5).with_shadow(true),
        light(Diffuse, [1.0, 1.7, -1.0], 0.8).with_shadow(true),
        light(Diffuse, [0.0, 1.0, 0.0], 0.45),
        light(Diffuse, [-1.0, 0.85, 1.0], 0.475),
        light(Diffuse, [0.75, 0.4, -1.0], 0.6),
        light(Diffuse, [1.0, 0.25, 0.0], 0.5),
        light(Diffuse, [-1.0, -0.5, 0.0], 0.1),
    ]
}
