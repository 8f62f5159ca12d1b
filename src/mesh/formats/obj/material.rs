//! What an MTL file's material means, under each of the conventions.

use super::definition::{Definition, Map, Values};
use crate::error::{Error, Result};
use crate::input::Blob;
use crate::mesh::conventions::{Conventions, MaterialColors, MeshOptions};
use crate::mesh::format::Decoder;
use crate::mesh::losses::Loss;
use crate::scene::{Alpha, Material, Sides, TextureMap, srgb_to_linear};
use glam::Vec3;

/// The first `illum` that has a highlight.
const FIRST_MODEL_WITH_HIGHLIGHT: f32 = 2.0;
pub const FOR_STANDARD_ONLY: &str = "set `conventions: standard`, if it is wanted";

pub fn read_material(name: &str, definition: &Definition, decoder: &mut Decoder) -> Result<Material> {
    let values = &definition.values;
    let is_linear = has_linear_colours(definition, decoder.options);
    let linear = |colour: Vec3| if is_linear { colour } else { colour.map(srgb_to_linear) };
    let mut material = decoder.material(name);
    material.texture = values.diffuse_map.as_ref().map(|map| texture(map, decoder)).transpose()?;
    material.diffuse =
        if material.texture.is_some() { Vec3::ONE } else { values.diffuse.map_or(material.diffuse, linear) };
    material.specular = values.specular.map_or(material.specular, linear);
    material.exponent = values.exponent.unwrap_or(material.exponent);
    // Blender writes `Ka 1 1 1` for every ordinary material, so in any file that means none.
    material.ambient = values.ambient.filter(|&colour| colour != Vec3::ONE).map_or(Vec3::ZERO, linear);
    for loss in &values.losses {
        decoder.losses.add(loss.clone(), name);
    }

    // The other tools read no more than that.
    if decoder.options.conventions != Conventions::Standard {
        material.alpha = Alpha::Ignored;
        let glows = values.emission_map.is_some() || values.emission.is_some_and(|colour| colour != Vec3::ZERO);
        if glows || values.alpha_map.is_some() || opacity(values) < 1.0 {
            decoder.losses.add(Loss::of_material("emission or transparency", FOR_STANDARD_ONLY), name);
        }
        if values.normal_map.is_some() {
            decoder.losses.add(Loss::of_material("a normal map", FOR_STANDARD_ONLY), name);
        }
        return Ok(material);
    }

    if definition.is_from_blender {
        // Its `Ka` is metalness.
        material.ambient = Vec3::ZERO;
    }
    // `Ns 0` is a wholly rough surface, and would spread the highlight over all of it.
    if values.exponent == Some(0.0) || values.lighting_model.is_some_and(|model| model < FIRST_MODEL_WITH_HIGHLIGHT) {
        material.specular = Vec3::ZERO;
    }
    material.emission = values.emission.map_or(Vec3::ZERO, linear);
    add_emission_map(&mut material, definition, decoder)?;
    add_normal_map(&mut material, definition, decoder);
    add_alpha(&mut material, definition, decoder)?;
    Ok(material)
}

/// The other tools do not tell Blender's files apart.
fn has_linear_colours(definition: &Definition, options: MeshOptions) -> bool {
    match (options.material_colors, options.conventions) {
        (Some(encoding), _) => encoding == MaterialColors::Linear,
        (None, Conventions::Standard) => definition.is_from_blender,
        (None, conventions) => conventions == Conventions::Rctgen,
    }
}

fn picture(map: &Map) -> Result<&Blob> {
    map.picture.as_deref().map_err(|problems| Error::Input(problems.clone()))
}

fn texture(map: &Map, decoder: &Decoder) -> Result<TextureMap> {
    Ok(TextureMap { image: decoder.texture(picture(map)?)?, wrap: [map.statement.wrap; 2] })
}

/// As `map_Kd` stands in for `Kd`, it stands in for a `Ke` that is black or left out.
fn add_emission_map(material: &mut Material, definition: &Definition, decoder: &mut Decoder) -> Result<()> {
    let Some(map) = &definition.values.emission_map else { return Ok(()) };
    if map.statement.uv_transform != definition.uv_transform() {
        material.emission = Vec3::ZERO;
        decoder.losses.add(Loss::emission_with_own_uvs(), &material.name);
        return Ok(());
    }
    material.emission_texture = Some(texture(map, decoder)?);
    if material.emission == Vec3::ZERO {
        material.emission = Vec3::ONE;
    }
    Ok(())
}

fn add_normal_map(material: &mut Material, definition: &Definition, decoder: &mut Decoder) {
    let Some(map) = &definition.values.normal_map else { return };
    if map.statement.uv_transform != definition.uv_transform() {
        return decoder.losses.add(Loss::normal_map_with_own_uvs(), &material.name);
    }
    material.normal_strength = map.statement.strength;
    match texture(map, decoder) {
        Ok(map) => material.normal_map = Some(map),
        Err(_) => decoder.losses.add(Loss::unreadable_normal_map(), &material.name),
    }
}

/// Some programs write `Tr 1` for what is solid, and nobody exports what cannot be seen at all.
fn opacity(values: &Values) -> f32 {
    let from_transparency =
        values.transparency.filter(|&transparency| transparency < 1.0).map(|transparency| 1.0 - transparency);
    values.opacity.or(from_transparency).unwrap_or(1.0).clamp(0.0, 1.0)
}

fn add_alpha(material: &mut Material, definition: &Definition, decoder: &mut Decoder) -> Result<()> {
    let values = &definition.values;
    material.opacity = opacity(values);
    if let Some(map) = &values.alpha_map {
        let alpha = picture(map)?;
        let colour = values.diffuse_map.as_ref().map(picture).transpose()?;
        if map.statement.uv_transform != definition.uv_transform() {
            let loss = Loss::of_material("a `map_d` with other UVs than its colour's", "give both the same mapping");
            decoder.losses.add(loss, &material.name);
        } else if colour.is_none_or(|colour| colour.digest != alpha.digest) {
            let wrap = material.texture.as_ref().map_or([map.statement.wrap; 2], |texture| texture.wrap);
            material.texture = Some(TextureMap { image: decoder.texture_with_alpha_map(colour, alpha)?, wrap });
        }
        // Blender writes the value that the map replaces.
        if material.opacity == 0.0 || definition.is_from_blender {
            material.opacity = 1.0;
        }
    }
    if material.opacity < 1.0 || values.alpha_map.is_some() {
        material.alpha = Alpha::Blended;
    } else if values.filter.is_some_and(|filter| filter != Vec3::ZERO && filter != Vec3::ONE) {
        // Programs disagree on whether it is what passes or what is stopped.
        decoder.losses.add(Loss::of_material("a `Tf`", "give its opacity as `d`"), &material.name);
    }
    if material.is_translucent() {
        material.sides = Sides::Both;
    }
    Ok(())
}
