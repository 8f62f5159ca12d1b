//! A material, as every backend reads it.

use super::sampling::flag;
use crate::scene::{Alpha, Material, Outline, Paint, PaintKind, Pixel, Region, Role, Sides, TextureMap, VertexColours};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// In [`PackedTexture::wrap`], where the mode along t starts.
pub const WRAP_BITS: u32 = 8;

/// How a material uses a texture. Its width is zero if it has none.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct PackedTexture {
    /// Where its texels start in the GPU's buffer.
    pub first_texel: u32,
    pub width: u32,
    pub height: u32,
    /// Two [`crate::scene::Wrap`]s: along s, and above that along t.
    pub wrap: u32,
}

impl PackedTexture {
    fn new(TextureMap { image, wrap: [wrap_s, wrap_t] }: &TextureMap) -> Self {
        let wrap = *wrap_s as u32 | (*wrap_t as u32) << WRAP_BITS;
        Self { first_texel: 0, width: image.width, height: image.height, wrap }
    }
}

/// Which of a material's textures.
pub const DIFFUSE_MAP: usize = 0;
pub const EMISSION_MAP: usize = 1;
pub const NORMAL_MAP: usize = 2;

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
    pub emission: Vec3,
    pub opacity: f32,
    pub maps: [PackedTexture; 3],
    /// Less alpha than this is a hole, unless it is blended.
    pub cutoff: f32,
    pub normal_strength: f32,
    pub padding: [u32; 2],
}

impl PackedMaterial {
    /// `can_blend` says whether its scene is drawn with partial coverage.
    pub fn new(material: &Material, paint: Option<Paint>, role: Role, can_blend: bool) -> Self {
        Self {
            diffuse: material.diffuse * material.brightness,
            flags: flags(material, paint, role, can_blend),
            specular: if material.unlit { Vec3::ZERO } else { material.specular },
            exponent: material.exponent.max(0.0),
            ambient: material.ambient,
            tag: Pixel::tag(material.keywords.region, material.keywords.no_bleed, paint),
            emission: material.emission,
            opacity: material.effective_opacity(),
            maps: material.textures().map(|map| map.map(PackedTexture::new).unwrap_or_default()),
            cutoff: material.cutoff(),
            normal_strength: material.normal_strength,
            padding: [0; 2],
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

fn flags(material: &Material, paint: Option<Paint>, role: Role, can_blend: bool) -> u32 {
    let keywords = material.keywords;
    let is_blended = can_blend && material.alpha == Alpha::Blended && material.is_see_through();
    let has_holes = material.least_alpha() < material.cutoff();
    let conditions = [
        (flag::MASK, keywords.mask || role == Role::Mask),
        (flag::VISIBLE_MASK, keywords.visible_mask),
        (flag::EDGE, keywords.outline.is_some()),
        (flag::DARK_EDGE, keywords.outline == Some(Outline::DarkEdge)),
        (flag::NO_BLEED, keywords.no_bleed),
        (flag::CUT_OUT, has_holes || is_blended || !material.casts_shadows),
        (flag::GHOST, keywords.ghost || role == Role::Ghost),
        (flag::NO_AO, keywords.no_ao || material.unlit),
        (flag::GREY, Region::REMAPS.contains(&keywords.region)),
        (flag::TEXTURED, material.texture.is_some()),
        (flag::VERTEX_COLOURS, material.vertex_colours != VertexColours::None),
        (flag::VERTEX_ALPHA, material.vertex_colours == VertexColours::Rgba),
        (flag::EMISSIVE, material.emission != Vec3::ZERO),
        (flag::UNLIT, material.unlit),
        (flag::ONE_SIDED, material.sides == Sides::Front),
        (flag::BLENDED, is_blended),
        (flag::SHADOWLESS, !material.casts_shadows),
        (flag::TURNS, paint.is_some() && material.sides == Sides::FrontFromBoth),
        (flag::NORMAL_MAPPED, paint.is_some() && material.normal_map.is_some()),
        (flag::MIXED, paint.is_some_and(|paint| matches!(paint.kind(), PaintKind::Mix(_)))),
    ];
    let mut flags = flag::HIT;
    for (flag, holds) in conditions {
        if holds {
            flags |= flag;
        }
    }
    flags
}
