//! From a config to everything that is known of its object before a ray is traced.

use super::Workshop;
use super::stamp::digest;
use crate::config::{Config, Kind};
use crate::error::{Problem, Problems, Result};
use crate::input::{Blob, find};
use crate::mesh::{Source, split_node};
use crate::object::{self, Assets, Blueprint, Image, Picture};
use crate::output::images_dat::{self, Encoding, Entry};
use crate::output::indexed_png;
use crate::palette::{Dither, Palette, Quantizer, Sprite, Swatches};
use crate::scene::Mesh;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

/// The files that a config names, read but not parsed.
pub(crate) struct Gathered {
    /// With the key that lists each; `None` for one that could not be read.
    meshes: Vec<(&'static str, Option<Source>)>,
    preview: Option<Arc<Blob>>,
    palette: Option<Arc<Blob>>,
    pub problems: Problems,
}

impl Gathered {
    pub fn files(&self) -> impl Iterator<Item = &Blob> {
        self.meshes
            .iter()
            .flat_map(|(_, source)| source)
            .flat_map(|source| &source.inputs)
            .chain(&self.preview)
            .chain(&self.palette)
            .map(Arc::as_ref)
    }

    pub fn paths(&self, config: &Config) -> Vec<PathBuf> {
        [&config.document.file].into_iter().chain(self.files()).map(|file| file.path.clone()).collect()
    }
}

pub(crate) struct Design {
    pub blueprint: Blueprint,
    pub warnings: Vec<Problem>,
    /// The config, and every file that it names.
    pub inputs: Vec<PathBuf>,
    dither: Dither,
    stability: f32,
    /// A sheet's own colours.
    swatches: Vec<Swatches>,
}

impl Design {
    pub fn quantizer(&self) -> Quantizer<'_> {
        Quantizer::game(self.dither, self.stability, self.blueprint.third_colour)
    }

    pub fn sheet_quantizer(&self) -> Quantizer<'_> {
        Quantizer { swatches: &self.swatches, ..self.quantizer() }
    }

    /// Covers all that the sprites depend on, and no name, price or path.
    pub fn sprites_digest(&self) -> String {
        let Blueprint { plan, images, third_colour, sheet, .. } = &self.blueprint;
        digest((plan, images, third_colour, sheet, self.dither, self.stability.to_bits()))
    }

    /// Covers which image shows what from where, but not the model.
    pub fn layout_digest(&self) -> String {
        let view = |image: &Image| match image {
            Image::Shot(shot) => Some(self.blueprint.plan.shots[shot.0].camera.view.to_cols_array().map(f32::to_bits)),
            _ => None,
        };
        digest((self.blueprint.images.iter().map(view).collect::<Vec<_>>(), &self.blueprint.sheet))
    }

    pub fn assemble(&self, shots: &[Sprite]) -> Vec<Entry> {
        let mut entries: Vec<Entry> = self.blueprint.images.iter().map(|image| image.assemble(shots)).collect();
        // Zoomed out, the game places the two encodings differently, so images that overlay must share one.
        let too_large = |entry: &Entry| entry.encoding == Encoding::RunLength && !images_dat::fits_runs(&entry.sprite);
        if entries.iter().any(too_large) {
            entries.iter_mut().for_each(|entry| entry.encoding = Encoding::Raw);
        }
        entries
    }
}

impl Workshop {
    pub(crate) fn gather(&self, config: &Config) -> Gathered {
        let mut problems = Problems(config.problems.clone());
        let folder = config.document.file.folder();
        let mut meshes = Vec::new();
        for (list, names) in config.mesh_lists() {
            for (index, name) in names.iter().enumerate() {
                let (name, node) = split_node(name);
                let path =
                    problems.take(find(name, &[folder]).map_err(|problem| problem.at_key(format!("{list}[{index}]"))));
                meshes.push((list, path.and_then(|path| problems.take(self.loader.gather(&path, node)))));
            }
        }
        let mut file = |key: &str, name: Option<&str>| {
            let path = problems
                .take(find(name.filter(|name| !name.is_empty())?, &[folder]).map_err(|problem| problem.at_key(key)))?;
            problems.take(self.loader.file(&path))
        };
        let preview = file("preview", config.common.preview.as_deref());
        let palette = file("palette", config.palette_name().filter(|name| Palette::built_in(name).is_none()));
        Gathered { meshes, preview, palette, problems }
    }

    /// Goes on past errors, so that all of them are found. With any, the blueprint is not to be used.
    pub(super) fn draft(&self, config: &Config, gathered: Gathered, for_viewer: bool) -> (Blueprint, Assets, Problems) {
        let Gathered { meshes, preview, palette, mut problems } = gathered;
        let decode = |(_, source): &(_, Option<Source>)| {
            source.as_ref().map(|source| self.loader.decode(source, config.mesh_options()))
        };
        let mut assets = Assets {
            meshes: config.mesh_lists().iter().map(|list| (list.0, Vec::new())).collect(),
            for_viewer,
            ..Assets::default()
        };
        for ((list, _), decoded) in meshes.iter().zip(meshes.par_iter().map(decode).collect::<Vec<_>>()) {
            let decoded = decoded.and_then(|result| problems.take(result));
            problems.extend(decoded.iter().flat_map(|decoded| decoded.warnings.clone()));
            assets.rigs.push(decoded.as_ref().and_then(|decoded| decoded.rig.clone()));
            let mesh = decoded
                .map_or_else(|| Arc::new(Mesh::from_valid(Vec::new(), Vec::new())), |decoded| decoded.mesh.clone());
            let listed = assets.meshes.entry(list).or_default();
            // A sheet finds a placement's part by its mesh, so each entry needs its own.
            let repeats = config.kind() == Kind::Sheet && listed.iter().any(|earlier| Arc::ptr_eq(earlier, &mesh));
            listed.push(if repeats { Arc::new(Mesh::clone(&mesh)) } else { mesh });
        }
        assets.preview = preview.and_then(|file| problems.take(picture(&file)));
        assets.palette = palette
            .and_then(|file| problems.take(Palette::parse(&file)))
            .or(config.palette_name().and_then(Palette::built_in));
        let blueprint = object::plan(config, &assets, &mut problems);
        (blueprint, assets, Problems(problems.0.into_iter().map(|problem| config.document.locate(problem)).collect()))
    }

    pub(crate) fn design(&self, config: &Config, gathered: Gathered, for_viewer: bool) -> Result<Design> {
        let inputs = gathered.paths(config);
        let (blueprint, _, mut problems) = self.draft(config, gathered, for_viewer);
        problems.check()?;
        let dither = self.options.dither.unwrap_or(config.common.dither);
        let swatches =
            blueprint.sheet.iter().flat_map(|sheet| sheet.palette.swatches(blueprint.third_colour)).collect();
        Ok(Design {
            swatches,
            blueprint,
            warnings: problems.0,
            inputs,
            dither,
            stability: config.common.dither_stability,
        })
    }
}

fn picture(file: &Blob) -> Result<Picture> {
    match indexed_png::decode(&file.bytes).map_err(|error| error.in_file(&file.path))? {
        Some(sprite) => Ok(Picture::Indexed(sprite)),
        None => file.picture().map(Picture::Other),
    }
}
