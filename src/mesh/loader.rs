//! Loads each file once for all the objects that use it.
//!
//! Loading has two steps. Gathering reads a mesh file and all that it names, which is enough to tell
//! whether anything changed. Decoding parses them.

use super::gltf::GltfSource;
use super::obj::ObjSource;
use super::{Blender, MeshOptions};
use crate::error::{Problem, Problems, Result, suggest};
use crate::input::{Blob, Memo, extension};
use crate::scene::{Mesh, Rig, Texture, Transform};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Splits `file.glb#Node` into the file and the node.
pub(crate) fn split_node(name: &str) -> (&str, Option<&str>) {
    let mut splits = name.match_indices('#').map(|(at, _)| (&name[..at], Some(&name[at + 1..])));
    splits
        .find(|(file, _)| matches!(extension(file.as_ref()).as_str(), "gltf" | "glb" | "blend"))
        .unwrap_or((name, None))
}

pub(crate) fn is_mesh_file(path: &Path) -> bool {
    matches!(extension(split_node(&path.to_string_lossy()).0.as_ref()).as_str(), "obj" | "gltf" | "glb" | "blend")
}

/// A mesh file and all that it names.
pub(crate) struct Source {
    /// The mesh file first.
    pub inputs: Vec<Arc<Blob>>,
    node: Option<String>,
    format: Format,
}

enum Format {
    Obj(ObjSource),
    Gltf(Box<GltfSource>),
}

pub(crate) struct Decoded {
    pub mesh: Arc<Mesh>,
    /// For a format that has nodes; with only the chosen node's shapes.
    pub rig: Option<Arc<Rig>>,
    pub warnings: Vec<Problem>,
}

/// A file by its real path, and the digests of all that it names.
type Identity = (PathBuf, Vec<u128>, MeshOptions);

#[derive(Default)]
pub(crate) struct Loader {
    blender: Blender,
    files: Memo<PathBuf, Blob>,
    exports: Memo<PathBuf, Blob>,
    textures: Memo<(u128, u8), Texture>,
    rigs: Memo<Identity, Rig>,
    meshes: Memo<(Identity, Option<String>), Decoded>,
}

/// One key for all the ways of naming a file's folder. A linked file stays apart, as what it names lies beside the link.
fn real(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(path.file_name()).map_or_else(|| path.into(), |(folder, name)| folder.join(name))
}

impl Loader {
    pub fn new(blender: Blender) -> Self {
        Self { blender, ..Self::default() }
    }

    pub fn forget_files(&mut self) {
        (self.files, self.exports) = Default::default();
    }

    pub fn file(&self, path: &Path) -> Result<Arc<Blob>> {
        self.files.get(real(path), |blob| blob.bytes.len(), || Blob::read(path))
    }

    pub(super) fn texture(&self, file: &Blob, cutoff: u8) -> Result<Arc<Texture>> {
        self.textures.get(
            (file.digest, cutoff),
            |texture| 4 * texture.texels.len(),
            || Ok(Texture::new(&file.picture()?, cutoff)),
        )
    }

    pub fn gather(&self, path: &Path, node: Option<&str>) -> Result<Source> {
        let kind = extension(path);
        let file = match kind.as_str() {
            // Only Blender knows which other files it uses, so its export is what counts as the content.
            "blend" => self.exports.get(real(path), |blob| blob.bytes.len(), || self.blender.export(path))?,
            "obj" | "gltf" | "glb" => self.file(path)?,
            _ => {
                return Err(Problem::error("this kind of mesh file cannot be read")
                    .in_file(path)
                    .with_fix("use .obj, .glb, .gltf or .blend")
                    .into());
            }
        };
        let mut inputs = vec![file.clone()];
        let format = match kind.as_str() {
            "obj" => ObjSource::gather(self, file, &mut inputs).map(Format::Obj),
            _ => GltfSource::gather(self, &file, &mut inputs).map(|source| Format::Gltf(Box::new(source))),
        };
        Ok(Source { format: format.map_err(|error| error.in_file(path))?, node: node.map(String::from), inputs })
    }

    pub fn decode(&self, source: &Source, options: MeshOptions) -> Result<Arc<Decoded>> {
        let path = &source.inputs[0].path;
        let identity: Identity = (real(path), source.inputs.iter().map(|input| input.digest).collect(), options);
        let decode = || {
            let mut problems = Problems::default();
            let (mesh, rig) = match &source.format {
                Format::Obj(obj) => (obj.decode(self, options, &mut problems)?, None),
                Format::Gltf(gltf) => {
                    let bytes = |_: &Rig| 4 * source.inputs.iter().map(|input| input.bytes.len()).sum::<usize>();
                    let rig = select(
                        self.rigs.get(identity.clone(), bytes, || gltf.rig(self, options.conventions))?,
                        source.node.as_deref(),
                    )?;
                    (rig.mesh(&rig.pose(None), |_| true)?, Some(rig))
                }
            };
            if mesh.triangles().is_empty() {
                return Err(Problem::error("the mesh has no faces")
                    .with_fix("export it again, with its objects selected and visible")
                    .into());
            }
            Ok(Decoded { mesh: Arc::new(mesh), rig, warnings: problems.0 })
        };
        let bytes = |decoded: &Decoded| {
            let texels = decoded
                .mesh
                .materials()
                .iter()
                .filter_map(|material| Some(material.texture.as_ref()?.image.texels.len()));
            size_of_val(decoded.mesh.triangles()) + 4 * texels.sum::<usize>()
        };
        self.meshes.get((identity.clone(), source.node.clone()), bytes, decode).map_err(|error| error.in_file(path))
    }
}

/// Only the named node and those under it keep their shapes. They stay where the file puts them.
fn select(rig: Arc<Rig>, name: Option<&str>) -> Result<Arc<Rig>, Problem> {
    let Some(name) = name else { return Ok(rig) };
    let names = || rig.nodes.iter().map(|node| node.name.as_str());
    match names().filter(|own| *own == name).count() {
        1 => {}
        0 => {
            return Err(
                Problem::error(format!("it has no node `{name:.60}`")).with_fix(suggest(name, names().take(200)))
            );
        }
        many => {
            return Err(
                Problem::error(format!("{many} nodes are called `{name:.60}`")).with_fix("give them different names")
            );
        }
    }
    let mut part = Rig::clone(&rig);
    for (node, chosen) in part.nodes.iter_mut().zip(rig.inherit(|own| (own == name).then_some(()))) {
        node.shape = chosen.and(node.shape.take());
    }
    Ok(Arc::new(part))
}

impl Mesh {
    /// Reads an `.obj`, `.gltf`, `.glb` or `.blend` file as its modelling program shows it. `file.glb#Node` gives one part.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::load_with(path, MeshOptions::default(), None)?.0)
    }

    /// Reads a mesh file, then applies `transform` in game space. Also returns the file's warnings.
    pub fn load_with(
        path: impl AsRef<Path>,
        options: MeshOptions,
        transform: Option<Transform>,
    ) -> Result<(Self, Vec<Problem>)> {
        let (loader, path) = (Loader::default(), path.as_ref());
        let (path, node) = path.to_str().map(split_node).map_or((path, None), |(file, node)| (file.as_ref(), node));
        let decoded = loader.decode(&loader.gather(path, node)?, options)?;
        let (mesh, warnings) = (decoded.mesh.clone(), decoded.warnings.clone());
        drop((loader, decoded));
        Ok(match transform {
            Some(transform) => (mesh.transformed(&transform), warnings),
            None => (Arc::unwrap_or_clone(mesh), warnings),
        })
    }
}
