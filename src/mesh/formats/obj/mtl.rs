//! Wavefront MTL. `tobj` would lose places and texture options, which are most of what there is to read.

use super::statements::{locate, statements, unquoted};
use super::tidy::not_a_number;
use crate::error::{Problem, Problems, Result};
use crate::input::Blob;
use crate::mesh::format::{Decoder, Opener};
use crate::mesh::{Conventions, MaterialColors};
use crate::scene::{Material, TextureMap, Wrap, srgb_to_linear};
use glam::{Vec2, Vec3};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// Texels with less alpha than this are holes.
const ALPHA_CUTOFF: u8 = 128;

#[derive(Default)]
pub struct Library(HashMap<String, Definition>);

/// A `newmtl` and what follows it.
pub struct Definition {
    file: Arc<Blob>,
    from_blender: bool,
    /// `Kd`, `Ks` and `Ka`.
    colours: [Option<Vec3>; 3],
    exponent: Option<f32>,
    map: Option<Map>,
    /// A bad line matters only if the material is used.
    faults: Vec<(Problem, usize)>,
}

/// A `map_Kd` line.
struct Map {
    name: String,
    offset: usize,
    scale: Vec2,
    shift: Vec2,
    wrap: Wrap,
    picture: Option<Arc<Blob>>,
}

impl Library {
    /// Of two definitions with one name, the later holds.
    pub fn read(&mut self, file: Arc<Blob>, problems: &mut Problems) {
        let text = file.text();
        let from_blender = text.trim_start().starts_with("# Blender");
        let mut current = None;
        for statement in statements(&text) {
            let (keyword, rest) = statement.split();
            if keyword == "newmtl" {
                let name = unquoted(rest).to_owned();
                if name.contains(char::REPLACEMENT_CHARACTER) && self.0.contains_key(&name) {
                    let problem = Problem::error("two materials differ only in letters that are not UTF-8")
                        .with_fix("save the OBJ and MTL as UTF-8");
                    problems.push(locate(problem, &file, statement.offset));
                }
                let definition = Definition {
                    file: file.clone(),
                    from_blender,
                    colours: [None; 3],
                    exponent: None,
                    map: None,
                    faults: Vec::new(),
                };
                current = Some(self.0.entry(name).insert_entry(definition).into_mut());
            } else if let Some(definition) = &mut current
                && let Err(problem) = definition.read(&keyword.to_ascii_lowercase(), rest, statement.offset)
            {
                definition.faults.push((problem, statement.offset));
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.0.get(name)
    }

    /// Reads what the material `name` needs. Libraries are shared, and often name textures that a model has no use for.
    pub fn fetch_textures(&mut self, name: &str, opener: &mut Opener, obj_folder: &Path, problems: &mut Problems) {
        let Some(Definition { file, map, faults, .. }) = self.0.get_mut(name) else { return };
        problems.extend(faults.drain(..).take(10).map(|(problem, offset)| locate(problem, file, offset)));
        if let Some(map) = map {
            let path = opener
                .find(&map.name, &[file.folder(), obj_folder])
                .map_err(|problem| locate(problem, file, map.offset));
            map.picture = problems.take(path).and_then(|path| problems.take(opener.read(&path)));
        }
    }
}

fn number(word: &str) -> Result<f32, Problem> {
    word.parse().ok().filter(|value: &f32| value.is_finite()).ok_or_else(|| not_a_number(word))
}

impl Definition {
    fn read(&mut self, keyword: &str, rest: &str, offset: usize) -> Result<(), Problem> {
        if let Some(slot) = ["kd", "ks", "ka"].iter().position(|name| *name == keyword) {
            self.colours[slot] =
                Some(match rest.split_ascii_whitespace().map(number).collect::<Result<Vec<_>, _>>()?[..] {
                    [grey] => Vec3::splat(grey),
                    [r, g, b] | [r, g, b, _] => Vec3::new(r, g, b),
                    _ => return Err(Problem::error("a colour needs one number or three")),
                });
        } else if keyword == "ns" {
            self.exponent = Some(number(rest)?);
        } else if keyword == "map_kd" && !matches!(rest, "" | ".") {
            self.map = Some(Map::parse(rest, offset)?);
        }
        Ok(())
    }

    /// The scale and shift of texture coordinates.
    pub fn uv_transform(&self) -> (Vec2, Vec2) {
        self.map.as_ref().map_or((Vec2::ONE, Vec2::ZERO), |map| (map.scale, map.shift))
    }

    pub fn material(&self, name: &str, decoder: &Decoder) -> Result<Material> {
        let options = decoder.options;
        let standard = options.conventions == Conventions::Standard;
        let is_linear = match options.material_colors {
            Some(encoding) => encoding == MaterialColors::Linear,
            None => options.conventions == Conventions::Rctgen || standard && self.from_blender,
        };
        let [diffuse, specular, ambient] = self.colours;
        let linear = |colour: Vec3| if is_linear { colour } else { colour.map(srgb_to_linear) };
        let picture = self.map.as_ref().and_then(|map| Some((map.picture.as_ref()?, map.wrap)));
        let cutoff = if standard { ALPHA_CUTOFF } else { 0 };
        let texture = picture
            .map(|(file, wrap)| decoder.texture(file, cutoff).map(|image| TextureMap { image, wrap: [wrap; 2] }))
            .transpose()?;
        let default = Material::named(name);
        Ok(Material {
            diffuse: if texture.is_some() { Vec3::ONE } else { diffuse.map_or(default.diffuse, linear) },
            // It writes `Ns 0` for a wholly rough one, which would spread the highlight over all of it.
            specular: if standard && self.from_blender && self.exponent == Some(0.0) {
                Vec3::ZERO
            } else {
                specular.map_or(default.specular, linear)
            },
            // Blender writes `Ka 1 1 1` for every ordinary material, and a metal's metalness in its place.
            ambient: ambient
                .filter(|&colour| colour != Vec3::ONE && !(standard && self.from_blender))
                .map_or(Vec3::ZERO, linear),
            exponent: self.exponent.unwrap_or(default.exponent),
            texture,
            ..default
        })
    }
}

impl Map {
    fn parse(mut rest: &str, offset: usize) -> Result<Self, Problem> {
        fn first_word(text: &str) -> (&str, &str) {
            text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_ascii_start()))
        }
        let mut map = Self {
            name: String::new(),
            offset,
            scale: Vec2::ONE,
            shift: Vec2::ZERO,
            wrap: Wrap::Repeat,
            picture: None,
        };
        loop {
            let (option, mut after) = first_word(rest);
            let most = match option {
                "-s" | "-o" | "-t" => 3,
                "-mm" => 2,
                "-bm" | "-boost" | "-texres" | "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type"
                | "-colorspace" => 1,
                _ => break,
            };
            // Arguments after the first are optional numbers, and the last word is always the file's.
            let mut arguments = Vec::new();
            while let (word, more) = first_word(after)
                && !more.is_empty()
                && (arguments.is_empty() || arguments.len() < most && number(word).is_ok())
            {
                arguments.push(word);
                after = more;
            }
            let pair = |default: f32| {
                Ok::<_, Problem>(Vec2::new(
                    number(arguments.first().unwrap_or(&after))?,
                    arguments.get(1).map_or(Ok(default), |word| number(word))?,
                ))
            };
            match option {
                "-s" => map.scale = pair(1.0)?,
                "-o" => map.shift = pair(0.0)?,
                "-clamp" if arguments == ["on"] => map.wrap = Wrap::Clamp,
                _ => {}
            }
            rest = after;
        }
        Ok(Self { name: unquoted(rest).into(), ..map })
    }
}
