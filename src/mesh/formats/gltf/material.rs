//! The part of a physically based material that a sprite can show.

use super::{GltfFile, damaged, item, valid};
use crate::error::{Problem, Result};
use crate::mesh::format::Decoder;
use crate::scene::{Material, TextureMap, Wrap};
use glam::{Affine2, Vec3, Vec4};
use gltf::json::{self, material::AlphaMode, texture::WrappingMode};

/// Which set of texture coordinates a material uses, and how it moves them.
pub(super) fn uv_mapping(material: &json::Material) -> (u32, Affine2) {
    let info = material.pbr_metallic_roughness.base_color_texture.as_ref();
    let set = info.map_or(0, |info| info.tex_coord);
    match info.and_then(|info| info.extensions.as_ref()?.texture_transform.as_ref()) {
        Some(own) => (
            own.tex_coord.unwrap_or(set),
            Affine2::from_scale_angle_translation(own.scale.0.into(), -own.rotation.0, own.offset.0.into()),
        ),
        None => (set, Affine2::IDENTITY),
    }
}

impl GltfFile {
    fn texture_of(&self, material: &json::Material) -> Result<Option<&json::Texture>, Problem> {
        material
            .pbr_metallic_roughness
            .base_color_texture
            .as_ref()
            .map(|info| item(&self.root.textures, info.index))
            .transpose()
    }

    pub(super) fn image_of(&self, material: &json::Material) -> Result<Option<usize>, Problem> {
        let webp =
            |texture: &json::Texture| texture.extensions.as_ref()?.others.get("EXT_texture_webp")?["source"].as_u64();
        Ok(self
            .texture_of(material)?
            .map(|texture| webp(texture).map_or(texture.source.value(), |source| source as usize)))
    }

    pub(super) fn material(&self, decoder: &Decoder, material: &json::Material) -> Result<Material> {
        let pbr = &material.pbr_metallic_roughness;
        let colour = Vec4::from(pbr.base_color_factor.0);
        // Sprites have no partial transparency, so a blended texture is cut at one half.
        let threshold = match valid(&material.alpha_mode)? {
            AlphaMode::Opaque => 0.0,
            AlphaMode::Mask => material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0) / colour.w,
            AlphaMode::Blend => 0.5,
        };
        let sampler = self
            .texture_of(material)?
            .and_then(|texture| texture.sampler)
            .map(|sampler| item(&self.root.samplers, sampler))
            .transpose()?;
        let wrap = sampler.map_or([Wrap::Repeat; 2], |sampler| {
            [&sampler.wrap_s, &sampler.wrap_t].map(|mode| match valid(mode) {
                Ok(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Ok(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            })
        });
        let map = |index: usize| -> Result<TextureMap> {
            let file = self.images.get(index).ok_or_else(|| damaged("a texture has no image"))?.clone()?;
            Ok(TextureMap { image: decoder.texture(&file, (threshold * 255.0).ceil() as u8)?, wrap })
        };
        // As Blender's OBJ exporter converts it. A wholly rough surface has no highlight, not one everywhere.
        let exponent = 1000.0 * (1.0 - pbr.roughness_factor.0.clamp(0.0, 1.0)).powi(2);
        Ok(Material {
            diffuse: colour.truncate(),
            specular: Vec3::splat(0.5 * (exponent / 10.0).min(1.0)),
            exponent,
            texture: self.image_of(material)?.map(map).transpose()?,
            ..Material::named(material.name.as_deref().unwrap_or_default())
        })
    }
}
