//! How a surface takes light.

use super::{Keywords, TextureMap};
use glam::Vec3;

/// A surface's colours, all in linear light.
#[derive(Debug, Clone)]
pub struct Material {
    /// As in the mesh file.
    pub name: String,
    /// Usually those of `name`.
    pub keywords: Keywords,
    /// Multiplies the texture, if there is one.
    pub diffuse: Vec3,
    /// The colour of highlights.
    pub specular: Vec3,
    /// The tightness of highlights.
    pub exponent: f32,
    /// Added to the lit colour.
    pub ambient: Vec3,
    /// The diffuse texture.
    pub texture: Option<TextureMap>,
}

impl Material {
    /// A mid-grey material with the keywords of `name`.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            keywords: Keywords::parse(name),
            diffuse: Vec3::splat(0.5),
            specular: Vec3::splat(0.5),
            exponent: 50.0,
            ambient: Vec3::ZERO,
            texture: None,
        }
    }

    /// Whether rays pass through parts of its texture.
    pub(crate) fn has_holes(&self) -> bool {
        self.texture.as_ref().is_some_and(|map| map.image.has_holes)
    }
}
