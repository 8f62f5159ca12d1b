//! What a mesh format has to do, and what it is given to do it with.
//!
//! Reading has two steps. *Opening* reads a mesh file and all that it names, which is enough to tell whether anything
//! changed. *Decoding* parses them, and is skipped for an object that is up to date.

use super::alpha_map::with_alpha_map;
use super::blender::Blender;
use super::conventions::{Conventions, MeshOptions};
use super::losses::Losses;
use super::needs::MeshNeeds;
use super::rig::Rig;
use crate::error::{Problem, Problems, Result};
use crate::input::{Blob, Files, Memo, find_exported};
use crate::scene::{Keywords, Material, Mesh, Texture};
use indexmap::{IndexMap, IndexSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MOST_REASONS: usize = 3;

/// A row of the table of formats.
pub struct MeshFormat {
    /// In lower case, with no dot.
    pub extensions: &'static [&'static str],
    /// Whether `file#Node` can name a part of it.
    pub has_nodes: bool,
    pub open: fn(&Path, &mut Opener) -> Result<Box<dyn MeshFile>>,
}

/// A mesh file with all that it names, read but not parsed.
pub trait MeshFile: Send + Sync {
    fn decode(&self, decoder: &mut Decoder) -> Result<Content>;

    /// As much of [`Decoder::needs`] as its content depends on, as text.
    fn order(&self, _needs: &MeshNeeds) -> String {
        String::new()
    }
}

/// What a file holds, in game space.
pub enum Content {
    Mesh(Mesh),
    Rig(Rig),
}

/// Where something is that a mesh file uses.
pub enum Resource {
    File(PathBuf),
    /// In the mesh file itself, whose path it has.
    Embedded(Blob),
}

/// Reads files for a format, and remembers them: they are what the build depends on.
pub struct Opener<'a> {
    files: &'a dyn Files,
    blender: &'a Blender,
    pub(super) inputs: Vec<Arc<Blob>>,
    /// By digest.
    textures: IndexMap<u128, Arc<Blob>>,
}

impl<'a> Opener<'a> {
    pub fn new(files: &'a dyn Files, blender: &'a Blender) -> Self {
        Self { files, blender, inputs: Vec::new(), textures: IndexMap::new() }
    }

    /// Finds a file by a path that a modelling program wrote. See [`find_exported`].
    pub fn find(&self, name: &str, folders: &[&Path]) -> Result<PathBuf, Problem> {
        find_exported(self.files, name, folders)
    }

    pub fn read(&mut self, path: &Path) -> Result<Arc<Blob>> {
        let file = self.files.read(path)?;
        self.inputs.push(file.clone());
        Ok(file)
    }

    pub fn read_resource(&mut self, resource: Resource) -> Result<Arc<Blob>> {
        match resource {
            Resource::File(path) => self.read(&path),
            Resource::Embedded(blob) => Ok(Arc::new(blob)),
        }
    }

    /// For every picture that may go to [`Decoder::texture`], so that their sizes can be known before any is decoded.
    pub fn read_texture(&mut self, resource: Resource) -> Result<Arc<Blob>> {
        let picture = self.read_resource(resource)?;
        self.textures.entry(picture.digest).or_insert_with(|| picture.clone());
        Ok(picture)
    }

    /// One path for all the ways of naming a file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    pub fn is_on_disk(&self) -> bool {
        self.files.is_on_disk()
    }

    pub fn blender(&self) -> &Blender {
        self.blender
    }

    /// The pictures that have been read as textures.
    pub fn textures(&self) -> impl Iterator<Item = &Arc<Blob>> {
        self.textures.values()
    }
}

/// By the digests of its colour's file, and of its alpha's if that is another.
pub(super) type Textures = Memo<[Option<u128>; 2], Texture>;

/// What a format decodes with.
pub struct Decoder<'a> {
    pub options: MeshOptions,
    pub needs: &'a MeshNeeds,
    /// What may not be as the model's author meant.
    pub warnings: Problems,
    pub losses: Losses,
    /// See [`MeshAsset`](super::MeshAsset).
    pub unopened_inputs: Option<Arc<[PathBuf]>>,
    /// Why faces were left out on purpose, in case none remains.
    pub(super) left_out: IndexSet<String>,
    textures: &'a Textures,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(options: MeshOptions, needs: &'a MeshNeeds, textures: &'a Textures) -> Self {
        Self {
            options,
            needs,
            warnings: Problems::default(),
            losses: Losses::default(),
            unopened_inputs: None,
            left_out: IndexSet::new(),
            textures,
        }
    }

    /// A plain one, with the keywords in its name. The other tools take those only as they are spelt.
    pub fn material(&self, name: &str) -> Material {
        let mut material = Material::named(name);
        if self.options.conventions == Conventions::Standard {
            material.keywords = Keywords::parse(&Keywords::join_remaps(name));
        }
        material
    }

    /// Decodes a picture once for all the meshes that use it.
    pub fn texture(&self, file: &Blob) -> Result<Arc<Texture>> {
        self.textures.get([Some(file.digest), None], Texture::memory, || Ok(Texture::with_alpha(&file.picture()?)))
    }

    /// The same, for a texture that has its alpha in a picture of its own. With no `colour` it is white.
    pub fn texture_with_alpha_map(&self, colour: Option<&Blob>, alpha: &Blob) -> Result<Arc<Texture>> {
        let decode = || {
            let colour = colour.map(Blob::picture).transpose()?;
            Ok(Texture::with_alpha(&with_alpha_map(colour, &alpha.picture()?)))
        };
        self.textures.get([colour.map(|file| file.digest), Some(alpha.digest)], Texture::memory, decode)
    }

    pub fn leave_out(&mut self, reason: String) {
        if self.left_out.len() < MOST_REASONS {
            self.left_out.insert(reason);
        }
    }

    /// Whether faces with this material are to be kept.
    pub fn shows(&mut self, material: &Material) -> bool {
        if material.is_invisible() {
            self.leave_out(format!("the material `{:.60}` is wholly transparent", material.name));
        }
        !material.is_invisible()
    }
}
