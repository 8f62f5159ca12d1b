//! The part of a physically based material that a sprite can show.

use super::damage::{damaged, item, valid};
use crate::error::{Problem, Result};
use crate::input::Blob;
use crate::mesh::format::Decoder;
use crate::scene::{Material, TextureMap, Wrap};
use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::WrappingMode;
use gltf::json::validation::Checked;
use gltf::json::{self, Root};
use std::collections::HashMap;
use std::sync::Arc;

/// glTF's default for a mask. Sprites have no partial transparency, so a blended texture is cut here too.
const DEFAULT_ALPHA_CUTOFF: f32 = 0.5;
/// The exponent of a wholly smooth surface, as Blender's OBJ exporter has it.
const SMOOTHEST_EXPONENT: f32 = 1000.0;
const SPECULAR: f32 = 0.5;
/// Below this exponent the highlight fades, so that a wholly rough surface has none, and not one everywhere.
const FADING_EXPONENT: f32 = 10.0;

/// Picture files by their index. One that cannot be had matters only if it colours a surface.
pub type Images = HashMap<usize, Result<Arc<Blob>>>;

/// Which of a primitive's sets of texture coordinates a material uses, and how it moves them.
#[derive(Default)]
pub struct UvMapping {
    pub set: u32,
    pub transform: Affine2,
}

impl UvMapping {
    pub fn of(material: &json::Material) -> Self {
        let Some(info) = &material.pbr_metallic_roughness.base_color_texture else { return Self::default() };
        match info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
            Some(moved) => Self {
                set: moved.tex_coord.unwrap_or(info.tex_coord),
                transform: Affine2::from_scale_angle_translation(
                    moved.scale.0.into(),
                    -moved.rotation.0,
                    moved.offset.0.into(),
                ),
            },
            None => Self { set: info.tex_coord, transform: Affine2::IDENTITY },
        }
    }
}

pub fn read_material(root: &Root, material: &json::Material, images: &Images, decoder: &Decoder) -> Result<Material> {
    let pbr = &material.pbr_metallic_roughness;
    let smoothness = 1.0 - pbr.roughness_factor.0.clamp(0.0, 1.0);
    let exponent = SMOOTHEST_EXPONENT * smoothness.powi(2);
    Ok(Material {
        diffuse: Vec4::from(pbr.base_color_factor.0).truncate(),
        specular: Vec3::splat(SPECULAR * (exponent / FADING_EXPONENT).min(1.0)),
        exponent,
        texture: texture_map(root, material, images, decoder)?,
        ..Material::named(material.name.as_deref().unwrap_or_default())
    })
}

fn texture_map(
    root: &Root,
    material: &json::Material,
    images: &Images,
    decoder: &Decoder,
) -> Result<Option<TextureMap>> {
    let cutoff = alpha_cutoff(material)?;
    let Some(texture) = base_colour_texture(root, material)? else { return Ok(None) };
    let wrap = match texture.sampler {
        Some(index) => {
            let sampler = item(&root.samplers, index)?;
            [wrap(&sampler.wrap_s), wrap(&sampler.wrap_t)]
        }
        None => [Wrap::Repeat; 2],
    };
    let file = images.get(&image_of(texture)).ok_or_else(|| damaged("a texture has no image"))?.clone()?;
    Ok(Some(TextureMap { image: decoder.texture(&file, cutoff)?, wrap }))
}

/// Texels with less alpha than this are holes.
fn alpha_cutoff(material: &json::Material) -> Result<u8, Problem> {
    let [.., material_alpha] = material.pbr_metallic_roughness.base_color_factor.0;
    let cutoff = match valid(&material.alpha_mode, "a material's `alphaMode`")? {
        AlphaMode::Opaque => 0.0,
        AlphaMode::Mask => material.alpha_cutoff.map_or(DEFAULT_ALPHA_CUTOFF, |cutoff| cutoff.0) / material_alpha,
        AlphaMode::Blend => DEFAULT_ALPHA_CUTOFF,
    };
    Ok((cutoff * 255.0).ceil() as u8)
}

fn wrap(mode: &Checked<WrappingMode>) -> Wrap {
    match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        Checked::Valid(WrappingMode::Repeat) | Checked::Invalid => Wrap::Repeat,
    }
}

/// An index into the file's images.
pub fn base_colour_image(root: &Root, material: &json::Material) -> Result<Option<usize>, Problem> {
    Ok(base_colour_texture(root, material)?.map(image_of))
}

fn base_colour_texture<'a>(root: &'a Root, material: &json::Material) -> Result<Option<&'a json::Texture>, Problem> {
    match &material.pbr_metallic_roughness.base_color_texture {
        Some(info) => item(&root.textures, info.index).map(Some),
        None => Ok(None),
    }
}

/// Its WebP image if it has one, since the other may be left out.
fn image_of(texture: &json::Texture) -> usize {
    let webp = texture.extensions.as_ref().and_then(|extensions| extensions.others.get("EXT_texture_webp"));
    match webp.and_then(|webp| webp["source"].as_f64()) {
        Some(source) => source as usize,
        None => texture.source.value(),
    }
}
