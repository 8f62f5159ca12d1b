//! One material of an MTL file, as it is written: a `newmtl`, and what follows it.

use super::map_statement::{MapStatement, UvTransform};
use super::numbers::finite_number;
use super::statements::{Statement, locate};
use crate::error::{Problem, Problems};
use crate::input::Blob;
use crate::mesh::format::{Opener, Resource};
use crate::mesh::losses::Loss;
use glam::Vec3;
use std::path::Path;
use std::sync::Arc;

/// Finding each one's line costs a pass over the file.
const MOST_BAD_LINES: usize = 10;

pub struct Definition {
    file: Arc<Blob>,
    pub is_from_blender: bool,
    pub values: Values,
    bad_lines: Vec<BadLine>,
}

#[derive(Default)]
pub struct Values {
    pub diffuse: Option<Vec3>,
    pub specular: Option<Vec3>,
    pub ambient: Option<Vec3>,
    pub emission: Option<Vec3>,
    pub exponent: Option<f32>,
    /// `illum`.
    pub lighting_model: Option<f32>,
    /// `d`, and `Tr`, which is its opposite.
    pub opacity: Option<f32>,
    pub transparency: Option<f32>,
    /// `Tf`.
    pub filter: Option<Vec3>,
    pub diffuse_map: Option<Map>,
    pub alpha_map: Option<Map>,
    pub emission_map: Option<Map>,
    pub normal_map: Option<Map>,
    /// What else it has.
    pub losses: Vec<Loss>,
}

pub struct Map {
    pub statement: MapStatement,
    /// The file that it names, or why that cannot be had, once the material is known to be used.
    pub picture: Result<Arc<Blob>, Vec<Problem>>,
}

struct BadLine {
    problem: Problem,
    offset: usize,
}

impl Definition {
    pub fn new(file: Arc<Blob>, is_from_blender: bool) -> Self {
        Self { file, is_from_blender, values: Values::default(), bad_lines: Vec::new() }
    }

    pub fn add(&mut self, statement: &Statement) {
        if let Err(problem) = self.values.read(statement, self.is_from_blender) {
            self.bad_lines.push(BadLine { problem, offset: statement.offset });
        }
    }

    /// Reports its bad lines, and reads its textures. Both wait until the material is known to be used: libraries are
    /// shared, and often hold what a model has no use for.
    pub fn prepare(&mut self, opener: &mut Opener, obj_folder: &Path, problems: &mut Problems) {
        for BadLine { problem, offset } in self.bad_lines.drain(..).take(MOST_BAD_LINES) {
            problems.push(locate(problem, &self.file, offset));
        }
        let Values { diffuse_map, alpha_map, emission_map, normal_map, .. } = &mut self.values;
        for Map { statement, picture } in [&mut *diffuse_map, alpha_map, emission_map, normal_map].into_iter().flatten()
        {
            *picture = match opener.find(&statement.file_name, &[self.file.folder(), obj_folder]) {
                Ok(path) => opener.read_texture(Resource::File(path)).map_err(|error| error.problems()),
                Err(problem) => Err(vec![locate(problem, &self.file, statement.offset)]),
            };
        }
        // The other maps are needed only under some conventions.
        if let Some(Map { picture: Err(found), .. }) = diffuse_map {
            problems.extend(found.iter().cloned());
        }
    }

    /// That of its first map: a triangle has one set of texture coordinates.
    pub fn uv_transform(&self) -> UvTransform {
        let Values { diffuse_map, alpha_map, emission_map, normal_map, .. } = &self.values;
        let first = [diffuse_map, alpha_map, emission_map, normal_map].into_iter().flatten().next();
        first.map_or(UvTransform::IDENTITY, |map| map.statement.uv_transform)
    }
}

impl Values {
    fn read(&mut self, statement: &Statement, is_from_blender: bool) -> Result<(), Problem> {
        let arguments = statement.arguments();
        let keyword = statement.keyword().to_ascii_lowercase();
        let map =
            || Ok::<_, Problem>(Some(Map { statement: MapStatement::parse(statement)?, picture: Err(Vec::new()) }));
        // The number comes last, after any option such as `-halo`.
        let last_number = || finite_number(arguments.split_ascii_whitespace().next_back().unwrap_or_default());
        match keyword.as_str() {
            "kd" => self.diffuse = Some(colour(arguments)?),
            "ks" => self.specular = Some(colour(arguments)?),
            "ka" => self.ambient = Some(colour(arguments)?),
            "ns" => self.exponent = Some(finite_number(arguments)?),
            // A dot stands for no file.
            _ if matches!(arguments, "" | ".") => {}
            "ke" => self.emission = Some(colour(arguments)?),
            "d" => self.opacity = Some(last_number()?),
            "tr" => self.transparency = Some(last_number()?),
            "tf" => self.filter = colour(arguments).ok(),
            "illum" => self.lighting_model = last_number().ok(),
            "map_kd" => self.diffuse_map = map()?,
            "map_d" => self.alpha_map = map()?,
            "map_ke" => self.emission_map = map()?,
            "norm" | "map_kn" => self.normal_map = map()?,
            // Other programs mean a map of height by it.
            "map_bump" if is_from_blender => self.normal_map = map()?,
            "bump" | "map_bump" | "disp" | "map_disp" => self.losses.push(Loss::relief()),
            "map_ks" | "map_ns" | "map_pr" | "map_pm" | "refl" | "map_refl" => self.losses.push(Loss::gloss_map()),
            "map_tr" | "map_ps" | "decal" => {
                self.losses
                    .push(Loss::of_material(format!("a `{keyword}`"), "paint it into the colour, or use `map_d`"));
            }
            _ => {}
        }
        Ok(())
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
