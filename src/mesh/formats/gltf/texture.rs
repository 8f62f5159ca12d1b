//! A material's textures: their pictures, and how they are mapped.

use super::damage::{damaged, item};
use super::extensions::WEBP;
use crate::error::{Problem, Result};
use crate::input::Blob;
use crate::mesh::format::Decoder;
use crate::scene::{TextureMap, Wrap};
use glam::Affine2;
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Root};
use std::collections::HashMap;
use std::sync::Arc;

/// Picture files by their index. One that cannot be had matters only if it colours a surface.
pub type Images = HashMap<usize, Result<Arc<Blob>>>;

/// Which of a primitive's sets of texture coordinates a texture uses, and how it moves them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct UvMapping {
    pub set: u32,
    pub transform: Affine2,
}

impl UvMapping {
    pub fn of(info: &Info) -> Self {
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

pub fn texture_map(root: &Root, info: &Info, images: &Images, decoder: &Decoder) -> Result<TextureMap> {
    let texture = item(&root.textures, info.index)?;
    let wrap = match texture.sampler {
        Some(index) => {
            let sampler = item(&root.samplers, index)?;
            [wrap(&sampler.wrap_s), wrap(&sampler.wrap_t)]
        }
        None => [Wrap::Repeat; 2],
    };
    let file = images.get(&image_of(root, info)?).ok_or_else(|| damaged("a texture has no image"))?.clone()?;
    Ok(TextureMap { image: decoder.texture(&file)?, wrap })
}

fn wrap(mode: &Checked<WrappingMode>) -> Wrap {
    match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        Checked::Valid(WrappingMode::Repeat) | Checked::Invalid => Wrap::Repeat,
    }
}

/// An index into the file's images: the WebP one if the texture has one, since the other may be left out.
pub fn image_of(root: &Root, info: &Info) -> Result<usize, Problem> {
    let texture: &json::Texture = item(&root.textures, info.index)?;
    let webp = texture.extensions.as_ref().and_then(|extensions| extensions.others.get(WEBP));
    Ok(match webp.and_then(|webp| webp["source"].as_f64()) {
        Some(source) => source as usize,
        None => texture.source.value(),
    })
}
