//! Loads each file once for all the objects that use it.
//!
//! Loading has two steps. Gathering reads a mesh file and all that it names, which is enough to tell
//! whether anything changed. Decoding parses them.

use super::MeshOptions;
use super::obj::ObjSource;
use crate::error::{Problem, Problems, Result};
use crate::input::{Blob, Memo, extension};
use crate::scene::{Mesh, Texture, Transform};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) fn is_mesh_file(path: &Path) -> bool {
    matches!(extension(path).as_str(), "obj" | "gltf" | "glb" | "blend")
}

/// A mesh file and all that it names.
pub(crate) struct Source {
    /// The mesh file first.
    pub inputs: Vec<Arc<Blob>>,
    format: Format,
}

enum Format {
    Obj(ObjSource),
}

impl Source {
    /// Changes whenever the mesh might.
    pub fn digests(&self) -> Vec<u128> {
        self.inputs.iter().map(|input| input.digest).collect()
    }
}

pub(crate) struct Decoded {
    pub mesh: Arc<Mesh>,
    pub warnings: Vec<Problem>,
}

#[derive(Default)]
pub(crate) struct Loader {
    files: Memo<PathBuf, Blob>,
    textures: Memo<(u128, u8), Texture>,
    meshes: Memo<(PathBuf, Vec<u128>, MeshOptions), Decoded>,
}

/// One key for all the ways of naming a file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

impl Loader {
    pub fn file(&self, path: &Path) -> Result<Arc<Blob>> {
        self.files.get(path.into(), |blob| blob.bytes.len(), || Blob::read(path))
    }

    pub(super) fn texture(&self, file: &Blob, cutoff: u8) -> Result<Arc<Texture>> {
        self.textures.get(
            (file.digest, cutoff),
            |texture| 4 * texture.texels.len(),
            || Ok(Texture::new(&file.picture()?, cutoff)),
        )
    }

    pub fn gather(&self, path: &Path) -> Result<Source> {
        let file = self.file(path)?;
        let mut inputs = vec![file.clone()];
        let format = match extension(path).as_str() {
            "obj" => Format::Obj(ObjSource::gather(self, file, &mut inputs)?),
            _ => {
                return Err(Problem::error("this kind of mesh file cannot be read")
                    .in_file(path)
                    .with_fix("export it as .obj, .glb or .gltf")
                    .into());
            }
        };
        Ok(Source { inputs, format })
    }

    pub fn decode(&self, source: &Source, options: MeshOptions) -> Result<Arc<Decoded>> {
        let path = &source.inputs[0].path;
        let decode = || {
            let mut problems = Problems::default();
            let mesh = match &source.format {
                Format::Obj(obj) => obj.decode(self, options, &mut problems)?,
            };
            if mesh.triangles().is_empty() {
                return Err(Problem::error("the mesh has no faces")
                    .with_fix("export it again, with its objects selected and visible")
                    .into());
            }
            Ok(Decoded { mesh: Arc::new(mesh), warnings: problems.0 })
        };
        let bytes = |decoded: &Decoded| {
            let texels = decoded
                .mesh
                .materials()
                .iter()
                .filter_map(|material| Some(material.texture.as_ref()?.image.texels.len()));
            size_of_val(decoded.mesh.triangles()) + 4 * texels.sum::<usize>()
        };
        self.meshes.get((identity(path), source.digests(), options), bytes, decode).map_err(|error| error.in_file(path))
    }
}

impl Mesh {
    /// Reads a mesh file as its modelling program shows it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::load_with(path, MeshOptions::default(), None)?.0)
    }

    /// Reads a mesh file, then applies `transform` in game space. Also returns the file's warnings.
    pub fn load_with(
        path: impl AsRef<Path>,
        options: MeshOptions,
        transform: Option<Transform>,
    ) -> Result<(Self, Vec<Problem>)> {
        let loader = Loader::default();
        let decoded = loader.decode(&loader.gather(path.as_ref())?, options)?;
        let (mesh, warnings) = (decoded.mesh.clone(), decoded.warnings.clone());
        drop((loader, decoded));
        Ok(match transform {
            Some(transform) => (mesh.transformed(&transform), warnings),
            None => (Arc::unwrap_or_clone(mesh), warnings),
        })
    }
}
