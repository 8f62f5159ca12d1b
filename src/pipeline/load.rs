//! Finds and loads what a config names.

use super::config::Config;
use crate::error::{Problem, Problems, Result};
use crate::format::indexed_png;
use crate::input::{Blob, Disk, Files, MemoryFiles, check_pixel_count, find};
use crate::mesh::{MeshAsset, MeshLoader, MeshNeeds, MeshOptions, NodeChoice, OpenedMesh, split_node};
use crate::palette::Palette;
use crate::plan::{Assets, Input, InputKind, Picture, Sources};
use crate::scene::Texture;
use indexmap::IndexMap;
use rayon::prelude::*;
use std::collections::HashSet;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

/// A mesh is baked before it is measured, so its longest side is taken to be this many times the one that is fitted.
const LONGEST_PER_FITTED: f32 = 3.0;

impl Assets {
    /// Reads all that `config` names from the disk.
    pub fn load(config: &Config) -> Result<Self> {
        Self::read(config, &Disk::default())
    }

    /// Reads it from files in memory. The result is the same, to the last byte of the output.
    pub fn from_files(config: &Config, files: &MemoryFiles) -> Result<Self> {
        Self::read(config, files)
    }

    fn read(config: &Config, files: &dyn Files) -> Result<Self> {
        let meshes = MeshLoader::default();
        let assets = OpenedInputs::open(config, files, &meshes).decode(config, &meshes);
        assets.problems.clone().into_warnings().map_err(|error| config.document().locate_error(error))?;
        Ok(assets)
    }
}

/// The files that a config names, read but not parsed. That is enough to tell whether anything has changed.
pub(crate) struct OpenedInputs {
    opened: Vec<(Input, Opened)>,
    /// Each once, by its path, with those that the meshes name.
    files: IndexMap<PathBuf, Arc<Blob>>,
    digest: u128,
    problems: Problems,
}

enum Opened {
    Mesh { file: Arc<OpenedMesh>, node: Option<String> },
    Picture(Arc<Blob>),
    Texture(Arc<Blob>),
    Palette(Arc<Blob>),
}

enum Decoded {
    Mesh(MeshAsset),
    Picture(Picture),
    Texture(Arc<Texture>),
    Palette(Palette),
}

impl OpenedInputs {
    /// Goes on past a file that cannot be had, so that all such are found.
    pub fn open(config: &Config, files: &dyn Files, meshes: &MeshLoader) -> Self {
        let mut inputs = Self { opened: Vec::new(), files: IndexMap::new(), digest: 0, problems: Problems::default() };
        let mut hasher = Xxh3::new();
        let mut meshes_seen = HashSet::new();
        for input in config.inputs() {
            let opened = open_one(&input, config.document().file_of(&input.key).folder(), files, meshes);
            let Some(opened) = inputs.problems.take(opened) else { continue };
            let (digest, read) = match &opened {
                Opened::Mesh { file, .. } if !meshes_seen.insert(Arc::as_ptr(file)) => (file.digest, &[][..]),
                Opened::Mesh { file, .. } => (file.digest, &file.inputs[..]),
                Opened::Picture(file) | Opened::Texture(file) | Opened::Palette(file) => {
                    (file.digest, std::slice::from_ref(file))
                }
            };
            digest.hash(&mut hasher);
            inputs.files.extend(read.iter().map(|file| (file.path.clone(), file.clone())));
            inputs.opened.push((input, opened));
        }
        Self { digest: hasher.digest128(), ..inputs }
    }

    pub fn sources(&self) -> Sources {
        let digest = if self.problems.has_errors() { None } else { Some(self.digest) };
        Sources { paths: self.files.keys().cloned().collect(), digest }
    }

    /// In the order of [`Sources::paths`].
    pub fn file(&self, index: usize) -> Option<&Blob> {
        self.files.get_index(index).map(|(_, file)| file.as_ref())
    }

    /// What cannot be decoded is left out, with its problems noted in the result.
    pub fn decode(self, config: &Config, meshes: &MeshLoader) -> Assets {
        let mut assets = Assets { sources: self.sources(), problems: self.problems, ..Assets::default() };
        if let Err(problem) = check_picture_sizes(&self.opened) {
            assets.problems.push(problem);
            return assets;
        }
        let needs = config.mesh_needs();
        let decode = |(input, opened): (Input, Opened)| {
            let needs = needs_of(&input, &needs, config.units_per_tile());
            (input.id(config.document()), opened.decode(meshes, config.mesh_options(), &needs))
        };
        for (id, decoded) in self.opened.into_par_iter().map(decode).collect::<Vec<_>>() {
            match assets.problems.take(decoded) {
                Some(Decoded::Mesh(mesh)) => {
                    if let Some(paths) = &mesh.unopened_inputs {
                        assets.sources.add_unopened(paths);
                    }
                    assets.meshes.loaded.insert(id, mesh);
                }
                Some(Decoded::Picture(picture)) => _ = assets.pictures.loaded.insert(id, picture),
                Some(Decoded::Texture(texture)) => _ = assets.textures.loaded.insert(id, texture),
                Some(Decoded::Palette(palette)) => _ = assets.palettes.loaded.insert(id, palette),
                None => {}
            }
        }
        assets
    }
}

fn check_picture_sizes(opened: &[(Input, Opened)]) -> Result<(), Problem> {
    let mut meshes_seen = HashSet::new();
    let pictures = opened.iter().flat_map(|(_, input)| match input {
        Opened::Mesh { file, .. } if meshes_seen.insert(Arc::as_ptr(file)) => &file.textures[..],
        Opened::Picture(file) | Opened::Texture(file) => std::slice::from_ref(file),
        Opened::Mesh { .. } | Opened::Palette(_) => &[],
    });
    check_pixel_count(pictures).map_err(|problem| problem.at_key("meshes"))
}

fn open_one(input: &Input, folder: &Path, files: &dyn Files, meshes: &MeshLoader) -> Result<Opened> {
    let find = |name: &str| find(files, name, &[folder]).map_err(|problem: Problem| problem.at_key(&input.key));
    Ok(match input.kind {
        InputKind::Mesh(_) if input.name.is_empty() => {
            return Err(Problem::error("no file is named").at_key(&input.key).with_fix("add `file`").into());
        }
        InputKind::Mesh(_) | InputKind::Animations(_) => {
            let (name, node) = split_node(&input.name);
            Opened::Mesh { file: meshes.open(files, &find(name)?)?, node: node.map(String::from) }
        }
        InputKind::Picture => Opened::Picture(files.read(&find(&input.name)?)?),
        InputKind::Texture => Opened::Texture(files.read(&find(&input.name)?)?),
        InputKind::Palette => Opened::Palette(files.read(&find(&input.name)?)?),
    })
}

impl Opened {
    fn decode(self, meshes: &MeshLoader, options: MeshOptions, needs: &MeshNeeds) -> Result<Decoded> {
        match self {
            Self::Mesh { file, node } => meshes.decode(&file, node.as_deref(), options, needs).map(Decoded::Mesh),
            Self::Picture(file) => picture(&file).map(Decoded::Picture),
            Self::Texture(file) => meshes.texture(&file).map(Decoded::Texture),
            Self::Palette(file) => Palette::parse(&file).map(Decoded::Palette),
        }
    }
}

/// `common` are the config's needs, before the changes that it makes to this one mesh.
fn needs_of(input: &Input, common: &MeshNeeds, units_per_tile: f32) -> MeshNeeds {
    let mut needs = common.clone();
    match &input.kind {
        InputKind::Mesh(listed) => {
            let keys = &listed.keys;
            needs.choice = NodeChoice { frame: keys.frame, show: keys.show.to_vec(), hide: keys.hide.to_vec() };
            if let Some(fit) = keys.fit {
                let tiles = fit.by_axis().into_iter().flatten().fold(0.0, f32::max);
                needs.resolution.fit(LONGEST_PER_FITTED * tiles * units_per_tile);
            } else if let Some(scale) = keys.scale {
                needs.resolution.enlarge(scale.largest());
            }
        }
        InputKind::Animations(names) => {
            needs.animations = names.clone();
            needs.needs_faces = false;
        }
        InputKind::Picture | InputKind::Texture | InputKind::Palette => {}
    }
    needs
}

fn picture(file: &Blob) -> Result<Picture> {
    match indexed_png::decode(&file.bytes).map_err(|error| error.in_file(&file.path))? {
        Some(sprite) => Ok(Picture::Indexed(sprite)),
        None => Ok(Picture::TrueColour(Arc::new(file.picture()?))),
    }
}
