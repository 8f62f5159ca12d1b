//! How a surface takes light.

use super::{Keywords, Ramp, Texture, TextureMap};
use bytemuck::bytes_of;
use glam::Vec3;
use std::hash::{Hash, Hasher};

/// Where nothing can be blended, less alpha than this is a hole.
pub(crate) const HALF: f32 = 0.5;
/// The exponent of a wholly smooth surface, as Blender's OBJ exporter has it.
const SMOOTHEST_EXPONENT: f32 = 1000.0;
const SPECULAR: f32 = 0.5;
/// Below this exponent the highlight fades, so that a wholly rough surface has none, and not one everywhere.
const FADING_EXPONENT: f32 = 10.0;

/// A surface's colours, all in linear light.
#[derive(Debug, Clone)]
pub struct Material {
    /// As in the mesh file.
    pub name: String,
    /// Usually those of `name`.
    pub keywords: Keywords,
    /// Multiplies the texture, if there is one.
    pub diffuse: Vec3,
    /// Multiplies it too, but after the natural look has exposed a remap.
    pub brightness: f32,
    /// `None` leaves the choice to the natural look.
    pub ramp: Option<Ramp>,
    /// The colour of highlights.
    pub specular: Vec3,
    /// The tightness of highlights.
    pub exponent: f32,
    /// Added to the lit colour, before occlusion.
    pub ambient: Vec3,
    /// The diffuse texture.
    pub texture: Option<TextureMap>,
    /// Added after occlusion. It lights nothing else.
    pub emission: Vec3,
    /// Multiplies `emission`.
    pub emission_texture: Option<TextureMap>,
    /// Tilts its normals in the natural look: red to the picture's right, and green to its top.
    pub normal_map: Option<TextureMap>,
    /// Multiplies that tilt.
    pub normal_strength: f32,
    /// Whether its diffuse colour is shown as it is, with no light or occlusion.
    pub unlit: bool,
    /// What it takes of its triangles' `colours`.
    pub vertex_colours: VertexColours,
    /// Multiplies the alpha of the texture and of the vertex colours.
    pub opacity: f32,
    /// What that product does.
    pub alpha: Alpha,
    /// What is seen of its faces from behind.
    pub sides: Sides,
    /// Whether it blocks shadow and occlusion rays.
    pub casts_shadows: bool,
}

/// What a material takes of its triangles' corner colours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum VertexColours {
    /// Nothing.
    #[default]
    None,
    /// They multiply its diffuse colour.
    Rgb,
    /// Their alpha multiplies its opacity too.
    Rgba,
}

/// What a material's alpha does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Ignored,
    /// Where it is less than this, there is a hole.
    CutBelow(f32),
    /// It is blended in true colour. With a palette it is glass where the kind has glass, and else cut at one half.
    Blended,
}

/// What is seen of a face from behind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Sides {
    /// Its front: lit as that is in the x7 look, and as a back in the natural one. Only the front casts a shadow.
    #[default]
    FrontFromBoth,
    /// A back, which has the reversed normal and casts a shadow of its own.
    Both,
    /// Nothing.
    Front,
}

impl Material {
    /// A mid-grey material with the keywords of `name`.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            keywords: Keywords::parse(name),
            diffuse: Vec3::splat(0.5),
            brightness: 1.0,
            ramp: None,
            specular: Vec3::splat(0.5),
            exponent: 50.0,
            ambient: Vec3::ZERO,
            texture: None,
            emission: Vec3::ZERO,
            emission_texture: None,
            normal_map: None,
            normal_strength: 1.0,
            unlit: false,
            vertex_colours: VertexColours::None,
            opacity: 1.0,
            alpha: Alpha::CutBelow(HALF),
            sides: Sides::default(),
            casts_shadows: true,
        }
    }

    /// From 0 to 1: the opposite of roughness.
    pub(crate) fn set_gloss(&mut self, gloss: f32) {
        self.exponent = SMOOTHEST_EXPONENT * gloss.clamp(0.0, 1.0).powi(2);
        self.specular = Vec3::splat(SPECULAR * (self.exponent / FADING_EXPONENT).min(1.0));
    }

    /// Undoes [`Self::set_gloss`].
    pub(crate) fn gloss(&self) -> f32 {
        (self.exponent / SMOOTHEST_EXPONENT).clamp(0.0, 1.0).sqrt()
    }

    pub(crate) fn has_many_colours(&self) -> bool {
        self.texture.is_some() || self.emission_texture.is_some() || self.vertex_colours != VertexColours::None
    }

    /// With vertex colours in place of its diffuse colour.
    pub(crate) fn vertex_coloured(self) -> Self {
        Self { diffuse: Vec3::ONE, vertex_colours: VertexColours::Rgb, ..self }
    }

    /// Makers give masks and ghosts a low opacity in order to see past them as they work, and so theirs does not count.
    pub(crate) fn effective_opacity(&self) -> f32 {
        if self.keywords.is_drawn() { self.opacity } else { 1.0 }
    }

    /// The least alpha that it may have anywhere.
    pub(crate) fn least_alpha(&self) -> f32 {
        if self.vertex_colours == VertexColours::Rgba {
            return 0.0;
        }
        self.effective_opacity() * self.texture.as_ref().map_or(1.0, |map| map.image.least_alpha)
    }

    /// Less alpha than this is a hole, where nothing is blended.
    pub(crate) fn cutoff(&self) -> f32 {
        match self.alpha {
            Alpha::Ignored => 0.0,
            Alpha::CutBelow(cutoff) => cutoff,
            Alpha::Blended => HALF,
        }
    }

    /// Whether rays may pass through it, or parts of it.
    pub(crate) fn is_see_through(&self) -> bool {
        self.least_alpha() < if self.alpha == Alpha::Blended { 1.0 } else { self.cutoff() }
    }

    /// Whether no way of drawing it shows anything.
    pub(crate) fn is_invisible(&self) -> bool {
        let opacity = self.effective_opacity();
        if self.alpha == Alpha::Blended { opacity <= 0.0 } else { opacity < self.cutoff() }
    }

    /// Whether it has areas of partial alpha, as glass has. The soft edges of a cut-out do not count.
    pub(crate) fn is_translucent(&self) -> bool {
        self.alpha == Alpha::Blended && (self.is_translucent_all_over() || self.has_panes())
    }

    pub(crate) fn is_translucent_all_over(&self) -> bool {
        self.opacity < Texture::NEARLY_OPAQUE || self.vertex_colours == VertexColours::Rgba
    }

    fn has_panes(&self) -> bool {
        self.texture.as_ref().is_some_and(|map| map.image.has_panes)
    }

    /// The diffuse texture, that of the emission, and the normal map.
    pub(crate) fn textures(&self) -> [Option<&TextureMap>; 3] {
        [self.texture.as_ref(), self.emission_texture.as_ref(), self.normal_map.as_ref()]
    }

    /// Hashes all that its picture depends on.
    pub(crate) fn hash_appearance(&self, hasher: &mut impl Hasher) {
        let Self {
            name: _,
            keywords,
            diffuse,
            brightness,
            ramp,
            specular,
            exponent,
            ambient,
            texture,
            emission,
            emission_texture,
            normal_map,
            normal_strength,
            unlit,
            vertex_colours,
            opacity,
            alpha,
            sides,
            casts_shadows,
        } = self;
        bytes_of(&[*diffuse, *specular, *ambient, *emission]).hash(hasher);
        bytes_of(&[*brightness, *normal_strength, *exponent, *opacity, self.cutoff()]).hash(hasher);
        (keywords, ramp, unlit, vertex_colours, *alpha == Alpha::Blended, sides, casts_shadows).hash(hasher);
        for map in [texture, emission_texture, normal_map] {
            map.as_ref().map(|map| (map.image.digest, map.wrap)).hash(hasher);
        }
    }
}
