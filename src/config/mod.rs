//! JSON and YAML to typed values, with problems that know their place.

mod common;
mod decode;
mod document;
mod image_list;
mod kind;
mod placement;
mod ride;
mod scenery;
mod sheet;
mod spec;
mod tree;
mod values;
mod vehicle;

pub(crate) use image_list::ListedImage;
pub(crate) use ride::*;
pub(crate) use scenery::*;
pub(crate) use sheet::*;
pub(crate) use spec::Spec;
pub(crate) use vehicle::*;

pub(crate) use common::{Common, SpritesSpec};
pub(crate) use document::Document;
pub use kind::Kind;
pub(crate) use placement::{Axis, Motion, Placement};
pub(crate) use values::{ColourName, Many, Text, Vectors, Word};

use crate::error::{Error, Problem, Problems, Result, Severity};
use crate::mesh::{Conventions, MeshOptions, is_mesh_file};
use crate::scene::{DEFAULT_UNITS_PER_TILE, Light, default_lights};
use decode::Decoder;
use std::path::Path;

/// An object's description: a JSON or YAML file, or a bare mesh file.
pub struct Config {
    pub(crate) document: Document,
    pub(crate) common: Common,
    pub(crate) spec: Spec,
    /// Written for another tool, whose defaults hold. Otherwise x7gpu works out what is left out.
    pub(crate) for_peer: bool,
    /// What was wrong with it. With errors among them, it is fit only for finding more.
    pub(crate) problems: Vec<Problem>,
    kind: Kind,
    id: String,
    conventions: Conventions,
    lights: Vec<Light>,
}

impl Config {
    /// Reads and checks a config, but none of the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let config = Self::read(path.as_ref())?;
        let mut problems = Problems(config.problems.clone());
        problems.check().map_err(|error| config.document.locate_all(error))?;
        Ok(config)
    }

    /// Fails only if nothing can be made of the file; other problems are kept.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::from_document(if is_mesh_file(path) { Document::for_mesh(path)? } else { Document::read(path)? })
    }

    pub(crate) fn from_document(document: Document) -> Result<Self> {
        let root = &document.root;
        let located = |problem: Problem| Error::from(document.locate(problem));
        if root.members().is_empty() || root.get("objectType").is_some() {
            let what = if root.members().is_empty() { "it has no keys" } else { "it is a finished object's manifest" };
            return Err(located(
                Problem::error(format!("this is not a config: {what}"))
                    .with_fix("`x7gpu new` writes one to start from"),
            ));
        }
        let kind = Kind::of(root).map_err(located)?;
        let for_peer = root.get("kind").is_none() && kind != Kind::Sprites;
        let decoder = Decoder::new(if for_peer { Severity::Warning } else { Severity::Error });
        let common: Common = decoder.decode(root).map_err(located)?;
        let spec = Spec::decode(kind, &decoder, root).map_err(located)?;
        let mut problems = decoder.finish(root);

        let conventions = common.conventions.unwrap_or_else(|| match kind {
            _ if !for_peer => Conventions::Standard,
            Kind::Vehicle => kind::vehicle_dialect(root, document.is_yaml()).unwrap_or_else(|| {
                problems.warn(
                    "",
                    "nothing shows which tool this was written for, so it is read as RCTGen's",
                    "add `conventions: rctgen` or `conventions: x7`",
                );
                Conventions::Rctgen
            }),
            _ => Conventions::X7,
        });
        if common.units_per_tile.is_some_and(|units| units < 1e-20) {
            problems.error(
                "units_per_tile",
                "must be above zero",
                "give the length of a tile's edge in the model's units",
            );
        }
        if common.meshes.is_empty() && kind != Kind::SceneryGroup {
            problems.error("meshes", "no mesh file is named", "add `meshes: [model.obj]`");
        }
        if common.object_type.as_deref().is_some_and(|given| Some(given) != kind.object_type()) {
            problems.error("object_type", format!("this contradicts the kind, which is `{kind}`"), "remove it");
        }
        let id = identify(&common, kind, &document.file.path, &mut problems);
        let lights = read_lights(&common, &mut problems);
        Ok(Self { document, common, spec, for_peer, problems: problems.0, kind, id, conventions, lights })
    }

    /// The file that it came from.
    pub fn path(&self) -> &Path {
        &self.document.file.path
    }

    /// What it makes.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Names its output.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its own lights, or the default rig.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// Model units along a tile's edge.
    pub fn units_per_tile(&self) -> f32 {
        self.common.units_per_tile.filter(|&units| units >= 1e-20).unwrap_or(DEFAULT_UNITS_PER_TILE)
    }

    /// How its meshes are read.
    pub fn mesh_options(&self) -> MeshOptions {
        MeshOptions { conventions: self.conventions, material_colors: self.common.material_colors }
    }

    pub(crate) fn palette_name(&self) -> Option<&str> {
        if let Spec::Sheet(spec) = &self.spec { spec.palette.as_deref() } else { None }
    }

    /// Each list of mesh files, with its key.
    pub(crate) fn mesh_lists(&self) -> Vec<(&'static str, &[String])> {
        let mut lists: Vec<(_, &[String])> = vec![("meshes", &self.common.meshes)];
        if let Spec::PathAddition(_, spec) = &self.spec {
            lists.extend([("broken_meshes", &spec.broken_meshes[..]), ("full_meshes", &spec.full_meshes[..])]);
        }
        lists
    }
}

fn read_lights(common: &Common, problems: &mut Problems) -> Vec<Light> {
    let Some(specs) = &common.lights else { return default_lights() };
    let mut lights = Vec::new();
    for (index, spec) in specs.iter().enumerate() {
        match Light::new(spec.kind, spec.direction.into(), spec.strength) {
            Ok(light) => lights.push(light.with_shadow(spec.shadow)),
            Err(error) => problems.extend(
                error.problems().into_iter().map(|problem| problem.at_key(format!("lights[{index}].direction"))),
            ),
        }
    }
    lights
}

/// The id becomes a file name, here and wherever the game unpacks a park.
fn identify(common: &Common, kind: Kind, path: &Path, problems: &mut Problems) -> String {
    let is_object = kind.object_type().is_some();
    let Some(Word(id)) = &common.id else {
        if is_object {
            problems.error("id", "this key is missing", "add one such as `id: yourname.kind.name`");
        }
        let stem = path.file_stem().unwrap_or_default();
        let folder = path
            .parent()
            .and_then(|folder| Path::new(".").join(folder).canonicalize().ok())
            .filter(|_| stem == "object");
        let name = folder.as_deref().and_then(Path::file_name).unwrap_or(stem).to_string_lossy();
        return if name.trim_matches('.').is_empty() { "sprites".into() } else { name.into() };
    };
    if id.trim_matches(['.', ' ']).is_empty()
        || id.len() > 200
        || id.contains(|c: char| c.is_control() || "/\\:".contains(c))
    {
        problems.error(
            "id",
            format!("`{id:.60}` cannot name a file in the output folder"),
            "use up to 200 letters, digits, dots, dashes and underscores",
        );
    } else if is_object && !id.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
        problems.warn(
            "id",
            "the game uses the id as a file name, and not every system takes this one",
            "keep to A-Z a-z 0-9 . _ -",
        );
    }
    id.clone()
}
