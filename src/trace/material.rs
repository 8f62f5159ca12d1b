//! A material, as every backend reads it.

use super::sampling::flag;
use crate::scene::{Material, Outline, Pixel, Region, Role};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// In [`PackedMaterial::wrap`], where the mode along t starts.
pub const WRAP_BITS: u32 = 8;

/// A material in one role.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct PackedMaterial {
    pub diffuse: Vec3,
    /// See [`flag`].
    pub flags: u32,
    pub specular: Vec3,
    pub exponent: f32,
    pub ambient: Vec3,
    /// See [`Pixel::tag`].
    pub tag: u32,
    /// Where its texels start in the GPU's buffer.
    pub first_texel: u32,
    pub width: u32,
    pub height: u32,
    /// Two [`crate::scene::Wrap`]s: along s, and above that along t.
    pub wrap: u32,
}

impl PackedMaterial {
    pub fn new(material: &Material, role: Role) -> Self {
        let map = material.texture.as_ref();
        let [wrap_s, wrap_t] = map.map(|map| map.wrap).unwrap_or_default();
        Self {
            diffuse: material.diffuse,
            flags: flags(material, role),
            specular: material.specular,
            exponent: material.exponent.max(0.0),
            ambient: material.ambient,
            tag: Pixel::tag(material.keywords.region, material.keywords.no_bleed),
            first_texel: 0,
            width: map.map_or(0, |map| map.image.width),
            height: map.map_or(0, |map| map.image.height),
            wrap: wrap_s as u32 | (wrap_t as u32) << WRAP_BITS,
        }
    }

    /// How its faces meet the camera. What is both a mask and a ghost is a ghost.
    pub fn role(&self) -> Role {
        if self.flags & flag::GHOST != 0 {
            Role::Ghost
        } else if self.flags & flag::MASK != 0 {
            Role::Mask
        } else {
            Role::Solid
        }
    }
}

fn flags(material: &Material, role: Role) -> u32 {
    let keywords = material.keywords;
    let conditions = [
        (flag::MASK, keywords.mask || role == Role::Mask),
        (flag::VISIBLE_MASK, keywords.visible_mask),
        (flag::EDGE, keywords.outline.is_some()),
        (flag::DARK_EDGE, keywords.outline == Some(Outline::DarkEdge)),
        (flag::NO_BLEED, keywords.no_bleed),
        (flag::CUT_OUT, material.has_holes()),
        (flag::GHOST, keywords.ghost || role == Role::Ghost),
        (flag::NO_AO, keywords.no_ao),
        (flag::GREY, Region::REMAPS.contains(&keywords.region)),
        (flag::TEXTURED, material.texture.is_some()),
    ];
    let mut flags = flag::HIT;
    for (flag, holds) in conditions {
        if holds {
            flags |= flag;
        }
    }
    flags
}
