//! What a mesh format has to do, and what it is given to do it with.
//!
//! Reading has two steps. *Opening* reads a mesh file and all that it names, which is enough to tell whether anything
//! changed. *Decoding* parses them, and is skipped for an object that is up to date.

use super::blender::Blender;
use super::conventions::MeshOptions;
use super::rig::Rig;
use crate::error::{Problem, Problems, Result};
use crate::input::{Blob, Files, Memo, find_exported};
use crate::scene::{Mesh, Texture};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    pub(super) files: &'a dyn Files,
    pub(super) blender: &'a Blender,
    pub(super) inputs: Vec<Arc<Blob>>,
    /// By digest.
    pub(super) textures: IndexMap<u128, Arc<Blob>>,
}

impl Opener<'_> {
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

    /// A `.blend` file as a GLB. Only Blender knows which other files it uses, so the export counts as its content.
    pub fn export_from_blender(&mut self, path: &Path) -> Result<Arc<Blob>> {
        let file = Arc::new(self.blender.export(path)?);
        self.inputs.push(file.clone());
        Ok(file)
    }
}

/// A texture by its file's digest and its alpha cutoff.
pub(super) type Textures = Memo<(u128, u8), Texture>;

/// What a format decodes with.
pub struct Decoder<'a> {
    pub options: MeshOptions,
    /// What may not be as the model's author meant.
    pub warnings: Problems,
    pub(super) textures: &'a Textures,
}

impl Decoder<'_> {
    /// Decodes a picture once for all the meshes that use it. Texels with less alpha than `cutoff` are holes.
    pub fn texture(&self, file: &Blob, cutoff: u8) -> Result<Arc<Texture>> {
        let decode = || Ok(Texture::new(&file.picture()?, cutoff));
        self.textures.get((file.digest, cutoff), Texture::memory, decode)
    }
}
