//! One material of an MTL file: a `newmtl`, and what follows it.

use super::map_statement::{MapStatement, UvTransform};
use super::numbers::finite_number;
use super::statements::{Statement, locate};
use crate::error::{Problem, Problems, Result};
use crate::input::Blob;
use crate::mesh::conventions::{Conventions, MaterialColors, MeshOptions};
use crate::mesh::format::{Decoder, Opener, Resource};
use crate::scene::{Material, TextureMap, srgb_to_linear};
use glam::Vec3;
use std::path::Path;
use std::sync::Arc;

/// Texels with less alpha than this are holes. The other tools' conventions have none.
const ALPHA_CUTOFF: u8 = 128;
/// Finding each one's line costs a pass over the file.
const MOST_BAD_LINES: usize = 10;

pub struct Definition {
    file: Arc<Blob>,
    is_from_blender: bool,
    diffuse: Option<Vec3>,
    specular: Option<Vec3>,
    ambient: Option<Vec3>,
    exponent: Option<f32>,
    map: Option<MapStatement>,
    /// The file that `map` names, once the material is known to be used.
    picture: Option<Arc<Blob>>,
    bad_lines: Vec<BadLine>,
}

struct BadLine {
    problem: Problem,
    offset: usize,
}

impl Definition {
    pub fn new(file: Arc<Blob>, is_from_blender: bool) -> Self {
        Self {
            file,
            is_from_blender,
            diffuse: None,
            specular: None,
            ambient: None,
            exponent: None,
            map: None,
            picture: None,
            bad_lines: Vec::new(),
        }
    }

    pub fn add(&mut self, statement: &Statement) {
        if let Err(problem) = self.read(statement) {
            self.bad_lines.push(BadLine { problem, offset: statement.offset });
        }
    }

    fn read(&mut self, statement: &Statement) -> Result<(), Problem> {
        let arguments = statement.arguments();
        match statement.keyword().to_ascii_lowercase().as_str() {
            "kd" => self.diffuse = Some(colour(arguments)?),
            "ks" => self.specular = Some(colour(arguments)?),
            "ka" => self.ambient = Some(colour(arguments)?),
            "ns" => self.exponent = Some(finite_number(arguments)?),
            // A dot stands for no file.
            "map_kd" if !matches!(arguments, "" | ".") => self.map = Some(MapStatement::parse(statement)?),
            _ => {}
        }
        Ok(())
    }

    /// Reports its bad lines, and reads its texture. Both wait until the material is known to be used: libraries are
    /// shared, and often hold what a model has no use for.
    pub fn prepare(&mut self, opener: &mut Opener, obj_folder: &Path, problems: &mut Problems) {
        for BadLine { problem, offset } in self.bad_lines.drain(..).take(MOST_BAD_LINES) {
            problems.push(locate(problem, &self.file, offset));
        }
        let Some(map) = &self.map else { return };
        match opener.find(&map.file_name, &[self.file.folder(), obj_folder]) {
            Ok(path) => self.picture = problems.take(opener.read_texture(Resource::File(path))),
            Err(problem) => problems.push(locate(problem, &self.file, map.offset)),
        }
    }

    pub fn uv_transform(&self) -> UvTransform {
        self.map.as_ref().map_or(UvTransform::IDENTITY, |map| map.uv_transform)
    }

    pub fn material(&self, name: &str, decoder: &Decoder) -> Result<Material> {
        let is_linear = self.has_linear_colours(decoder.options);
        let linear = |colour: Vec3| if is_linear { colour } else { colour.map(srgb_to_linear) };
        let mut material = Material::named(name);
        material.texture = self.texture(decoder)?;
        material.diffuse =
            if material.texture.is_some() { Vec3::ONE } else { self.diffuse.map_or(material.diffuse, linear) };
        material.specular = self.specular.map_or(material.specular, linear);
        material.exponent = self.exponent.unwrap_or(material.exponent);
        // Blender writes `Ka 1 1 1` for every ordinary material, so in any file that means none.
        material.ambient = self.ambient.filter(|&colour| colour != Vec3::ONE).map_or(Vec3::ZERO, linear);

        if self.is_read_as_blenders(decoder.options) {
            // Its `Ka` is metalness.
            material.ambient = Vec3::ZERO;
            // Its `Ns 0` is a wholly rough surface, and would spread the highlight over all of it.
            if self.exponent == Some(0.0) {
                material.specular = Vec3::ZERO;
            }
        }
        Ok(material)
    }

    /// The other tools do not tell Blender's files apart.
    fn is_read_as_blenders(&self, options: MeshOptions) -> bool {
        self.is_from_blender && options.conventions == Conventions::Standard
    }

    fn has_linear_colours(&self, options: MeshOptions) -> bool {
        match options.material_colors {
            Some(encoding) => encoding == MaterialColors::Linear,
            None => options.conventions == Conventions::Rctgen || self.is_read_as_blenders(options),
        }
    }

    fn texture(&self, decoder: &Decoder) -> Result<Option<TextureMap>> {
        let (Some(map), Some(picture)) = (&self.map, &self.picture) else { return Ok(None) };
        let cutoff = if decoder.options.conventions == Conventions::Standard { ALPHA_CUTOFF } else { 0 };
        Ok(Some(TextureMap { image: decoder.texture(picture, cutoff)?, wrap: [map.wrap; 2] }))
    }
}

fn colour(arguments: &str) -> Result<Vec3, Problem> {
    let numbers: Vec<f32> = arguments.split_ascii_whitespace().map(finite_number).collect::<Result<_, _>>()?;
    match numbers[..] {
        [grey] => Ok(Vec3::splat(grey)),
        [red, green, blue] | [red, green, blue, _] => Ok(Vec3::new(red, green, blue)),
        _ => Err(Problem::error("a colour needs one number or three")),
    }
}
