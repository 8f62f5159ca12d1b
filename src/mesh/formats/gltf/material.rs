//! The part of a physically based material that a sprite can show.

use super::damage::valid;
use super::extensions::{MATERIAL_MODELS, MATERIAL_VISIBILITY, extension};
use super::texture::{Images, UvMapping, texture_map};
use crate::error::{Problem, Result};
use crate::mesh::format::Decoder;
use crate::mesh::losses::{Loss, Losses};
use crate::scene::{Alpha, HALF, Material, Role, Sides};
use glam::{Vec3, Vec4};
use gltf::json::extensions::material::{Material as Extensions, PbrSpecularGlossiness};
use gltf::json::material::AlphaMode;
use gltf::json::texture::Info;
use gltf::json::{self, Root};
use serde::Deserialize;

/// What paint or plastic reflects when it is seen head-on.
const DIELECTRIC_REFLECTANCE: f32 = 0.04;
/// Clear glass is seen by what it reflects and bends. With neither, it needs this much opacity to be seen at all.
const CLEAR_GLASS_OPACITY: f32 = 0.25;
/// These only bear on refraction.
const HARMLESS_MODELS: [&str; 1] = ["KHR_materials_ior"];

#[derive(Deserialize)]
struct Visibility {
    #[serde(default)]
    role: Role,
    casts_shadows: Option<bool>,
}

fn specular_glossiness(material: &json::Material) -> Option<&PbrSpecularGlossiness> {
    material.extensions.as_ref()?.pbr_specular_glossiness.as_ref()
}

fn colour_texture(material: &json::Material) -> Option<&Info> {
    match specular_glossiness(material) {
        Some(model) => model.diffuse_texture.as_ref(),
        None => material.pbr_metallic_roughness.base_color_texture.as_ref(),
    }
}

/// In the form that the other textures have.
fn normal_texture(material: &json::Material) -> Option<Info> {
    let normal = material.normal_texture.as_ref()?;
    let extensions =
        normal.extensions.as_ref().and_then(|found| serde_json::from_value(found.others.clone().into()).ok());
    Some(Info { index: normal.index, tex_coord: normal.tex_coord, extensions, extras: Default::default() })
}

/// Those that are drawn: of its colour, of its emission, and of its normals.
pub fn textures(material: &json::Material) -> impl Iterator<Item = Info> {
    let glows = material.emissive_factor.0 != [0.0; 3];
    let emission = if glows { material.emissive_texture.as_ref() } else { None };
    colour_texture(material).into_iter().chain(emission).cloned().chain(normal_texture(material))
}

/// A triangle has one set of texture coordinates.
pub fn uv_mapping(material: &json::Material) -> UvMapping {
    textures(material).next().map(|info| UvMapping::of(&info)).unwrap_or_default()
}

/// `label` is what warnings call it.
pub fn read_material(
    root: &Root,
    source: &json::Material,
    label: &str,
    images: &Images,
    decoder: &mut Decoder,
) -> Result<Material> {
    let extensions = source.extensions.clone().unwrap_or_default();
    let mut material = decoder.material(source.name.as_deref().unwrap_or_default());
    material.sides = if source.double_sided { Sides::Both } else { Sides::Front };
    material.unlit = extensions.unlit.is_some();
    material.texture = colour_texture(source).map(|info| texture_map(root, info, images, decoder)).transpose()?;
    set_reflection(&mut material, source, &extensions);
    set_alpha(&mut material, source, &extensions)?;

    let strength = extensions.emissive_strength.as_ref().map_or(1.0, |strength| strength.emissive_strength.0);
    material.emission = Vec3::from(source.emissive_factor.0) * strength;
    if material.emission != Vec3::ZERO
        && let Some(info) = &source.emissive_texture
    {
        if UvMapping::of(info) == uv_mapping(source) {
            material.emission_texture = Some(texture_map(root, info, images, decoder)?);
        } else {
            material.emission = Vec3::ZERO;
            decoder.losses.add(Loss::emission_with_own_uvs(), label);
        }
    }

    if let Some(Visibility { role, casts_shadows }) = extension(Some(&extensions.others), MATERIAL_VISIBILITY)? {
        material.keywords.mask |= role == Role::Mask;
        material.keywords.ghost |= role == Role::Ghost;
        material.casts_shadows = casts_shadows.unwrap_or(true);
    }
    if !material.unlit {
        add_normal_map(&mut material, root, source, label, images, decoder);
        note_losses(source, &extensions, label, &mut decoder.losses);
    }
    Ok(material)
}

fn add_normal_map(
    material: &mut Material,
    root: &Root,
    source: &json::Material,
    label: &str,
    images: &Images,
    decoder: &mut Decoder,
) {
    let Some(info) = normal_texture(source) else { return };
    if UvMapping::of(&info) != uv_mapping(source) {
        return decoder.losses.add(Loss::normal_map_with_own_uvs(), label);
    }
    material.normal_strength = source.normal_texture.as_ref().map_or(1.0, |normal| normal.scale);
    match texture_map(root, &info, images, decoder) {
        Ok(map) => material.normal_map = Some(map),
        Err(_) => decoder.losses.add(Loss::unreadable_normal_map(), label),
    }
}

/// Its colour, opacity and highlight.
fn set_reflection(material: &mut Material, source: &json::Material, extensions: &Extensions) {
    let pbr = &source.pbr_metallic_roughness;
    let mut colour = Vec4::from(pbr.base_color_factor.0);
    let mut smoothness = 1.0 - pbr.roughness_factor.0;
    let mut tint = Vec3::ONE;
    if let Some(model) = &extensions.pbr_specular_glossiness {
        let reflectance = Vec3::from(model.specular_factor.0);
        let has_gloss_map = model.specular_glossiness_texture.is_some();
        colour = model.diffuse_factor.0.into();
        // With a map, the factors only say how glossy it is at the most.
        smoothness = if has_gloss_map { 0.0 } else { model.glossiness_factor.0 };
        tint = reflectance / DIELECTRIC_REFLECTANCE;
        // In this model a metal is black, and has its colour in what it reflects.
        let is_black = colour.truncate().max_element() < DIELECTRIC_REFLECTANCE;
        if is_black && !has_gloss_map && tint.max_element() > 2.0 {
            colour = reflectance.extend(colour.w);
        }
    } else if let Some(specular) = &extensions.specular {
        tint = Vec3::from(specular.specular_color_factor.0) * specular.specular_factor.0;
    }
    material.diffuse = colour.truncate();
    material.opacity = colour.w.clamp(0.0, 1.0);
    material.set_gloss(smoothness);
    material.specular *= tint.clamp(Vec3::ZERO, Vec3::ONE);
}

fn set_alpha(material: &mut Material, source: &json::Material, extensions: &Extensions) -> Result<(), Problem> {
    material.alpha = match valid(&source.alpha_mode, "a material's `alphaMode`")? {
        AlphaMode::Opaque => Alpha::Ignored,
        AlphaMode::Mask => Alpha::CutBelow(source.alpha_cutoff.map_or(HALF, |cutoff| cutoff.0)),
        AlphaMode::Blend => Alpha::Blended,
    };
    if material.alpha == Alpha::Ignored {
        material.opacity = 1.0;
    }
    // With a map of it, there is no telling which parts are clear, and they are better solid than all gone.
    let even = extensions.transmission.as_ref().filter(|transmission| transmission.transmission_texture.is_none());
    let transmission = even.map_or(0.0, |transmission| transmission.transmission_factor.0);
    if transmission > 0.0 {
        material.opacity *= (1.0 - transmission).max(CLEAR_GLASS_OPACITY);
        material.alpha = Alpha::Blended;
    }
    Ok(())
}

fn note_losses(source: &json::Material, extensions: &Extensions, label: &str, losses: &mut Losses) {
    let gloss_maps = [
        source.pbr_metallic_roughness.metallic_roughness_texture.as_ref(),
        specular_glossiness(source).and_then(|model| model.specular_glossiness_texture.as_ref()),
        extensions.specular.as_ref().and_then(|specular| specular.specular_texture.as_ref()),
        extensions.specular.as_ref().and_then(|specular| specular.specular_color_texture.as_ref()),
    ];
    if gloss_maps.iter().any(Option::is_some) {
        losses.add(Loss::gloss_map(), label);
    }
    if source.occlusion_texture.is_some() {
        let fix = "x7gpu traces its own; multiply the map into the colour if it has finer detail";
        losses.add(Loss::of_material("an occlusion map", fix), label);
    }
    if extensions.transmission.as_ref().is_some_and(|transmission| transmission.transmission_texture.is_some()) {
        losses.add(Loss::of_material("a map of transmission", "give the glass a material of its own"), label);
    }
    for name in extensions.others.keys() {
        if name.starts_with(MATERIAL_MODELS) && !HARMLESS_MODELS.contains(&name.as_str()) {
            losses.add(Loss::of_material(format!("{name:.60}"), "paint the effect into the colour"), label);
        }
    }
}
