//! Opens and decodes each mesh file once, for all the objects that use it.

use super::asset::MeshAsset;
use super::blender::Blender;
use super::conventions::MeshOptions;
use super::format::{Content, Decoder, MeshFile, Opener, Textures};
use super::formats::{format_of, split_node};
use super::rig::{Rig, RigPart};
use crate::error::{Problem, Problems, Result};
use crate::input::{Blob, Disk, Files, Memo};
use crate::scene::{Material, Mesh, Transform};
use indexmap::IndexMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

/// A mesh file and all that it names, read but not parsed.
pub(crate) struct OpenedMesh {
    /// The mesh file first.
    pub inputs: Vec<Arc<Blob>>,
    /// Of the content of all of them.
    pub digest: u128,
    /// The pictures that may become textures, embedded ones too. Those with the same bytes are here once.
    pub textures: Vec<Arc<Blob>>,
    identity: PathBuf,
    file: Box<dyn MeshFile>,
}

impl OpenedMesh {
    fn bytes(&self) -> usize {
        self.inputs.iter().map(|input| input.bytes.len()).sum()
    }
}

/// One reading of one state of a file.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading {
    identity: PathBuf,
    digest: u128,
    options: MeshOptions,
}

/// A whole file, decoded.
enum Decoded {
    Mesh(Arc<Mesh>),
    Rig { rig: Arc<Rig>, warnings: Vec<Problem> },
}

#[derive(Default)]
pub(crate) struct MeshLoader {
    blender: Blender,
    opened: Memo<PathBuf, OpenedMesh>,
    textures: Textures,
    decoded: Memo<Reading, Decoded>,
    /// Rigs at rest: whole, or the part under a node.
    parts: Memo<(Reading, Option<String>), MeshAsset>,
}

impl MeshLoader {
    pub fn new(blender: Blender) -> Self {
        Self { blender, ..Self::default() }
    }

    /// Files will be opened afresh. Those that have not changed are not decoded again.
    pub fn forget_files(&mut self) {
        self.opened = Memo::default();
    }

    /// Lets go of large files that have been decoded, and of the rigs of huge ones: tracing needs the room, and takes
    /// far longer than decoding them again would.
    pub fn trim(&self) {
        self.opened.trim();
        self.parts.trim_if_over(HUGE_BYTES);
        self.decoded.trim_if_over(HUGE_BYTES);
    }

    pub fn open(&self, files: &dyn Files, path: &Path) -> Result<Arc<OpenedMesh>> {
        let format = format_of(path)?;
        let identity = files.identity(path);
        let open = || {
            let mut opener = Opener { files, blender: &self.blender, inputs: Vec::new(), textures: IndexMap::new() };
            let file = (format.open)(path, &mut opener)?;
            let mut digest = Xxh3::new();
            for input in &opener.inputs {
                input.digest.hash(&mut digest);
            }
            Ok(OpenedMesh {
                inputs: opener.inputs,
                digest: digest.digest128(),
                textures: opener.textures.into_values().collect(),
                identity: identity.clone(),
                file,
            })
        };
        self.opened.get(identity.clone(), OpenedMesh::bytes, open).map_err(|error| error.in_file(path))
    }

    /// The whole file, or with `node` that node and those under it.
    pub fn decode(&self, opened: &OpenedMesh, node: Option<&str>, options: MeshOptions) -> Result<MeshAsset> {
        let path = &opened.inputs[0].path;
        let asset = self.decode_asset(opened, node, options).map_err(|error| error.in_file(path))?;
        if asset.mesh.triangles().is_empty() {
            let problem = Problem::error("the mesh has no faces").in_file(path);
            return Err(problem.with_fix("export it again, with its objects selected and visible").into());
        }
        Ok(asset)
    }

    fn decode_asset(&self, opened: &OpenedMesh, node: Option<&str>, options: MeshOptions) -> Result<MeshAsset> {
        let reading = Reading { identity: opened.identity.clone(), digest: opened.digest, options };
        let memory = |decoded: &Decoded| match decoded {
            Decoded::Mesh(mesh) => memory_of(mesh),
            Decoded::Rig { .. } => RIG_BYTES_PER_FILE_BYTE * opened.bytes(),
        };
        match &*self.decoded.get(reading.clone(), memory, || self.decode_file(opened, options))? {
            Decoded::Mesh(mesh) => Ok(MeshAsset::still(mesh.clone())),
            Decoded::Rig { rig, warnings } => {
                let at_rest = || {
                    let part = RigPart::new(rig.clone(), node)?;
                    let mesh = part.mesh(rig.rest_pose(), |_| true)?.with_warnings(warnings.clone());
                    Ok(MeshAsset { mesh: Arc::new(mesh), rig: Some(part) })
                };
                let part = self.parts.get((reading, node.map(String::from)), |part| memory_of(&part.mesh), at_rest)?;
                Ok(MeshAsset::clone(&part))
            }
        }
    }

    fn decode_file(&self, opened: &OpenedMesh, options: MeshOptions) -> Result<Decoded> {
        let mut decoder = Decoder { options, warnings: Problems::default(), textures: &self.textures };
        let content = opened.file.decode(&mut decoder)?;
        let in_mesh_file = |warning: Problem| warning.in_file(&opened.inputs[0].path);
        let warnings = decoder.warnings.into_warnings()?.into_iter().map(in_mesh_file).collect();
        Ok(match content {
            Content::Mesh(mesh) => Decoded::Mesh(Arc::new(mesh.with_warnings(warnings))),
            Content::Rig(rig) => Decoded::Rig { rig: Arc::new(rig), warnings },
        })
    }
}

/// About four million triangles.
const HUGE_BYTES: usize = 400 << 20;
/// A rough figure: decoding undoes the sharing of vertices, and the compression of pictures.
const RIG_BYTES_PER_FILE_BYTE: usize = 4;

fn memory_of(mesh: &Mesh) -> usize {
    let texture_memory = |material: &Material| material.texture.as_ref().map_or(0, |map| map.image.memory());
    size_of_val(mesh.triangles()) + mesh.materials().iter().map(texture_memory).sum::<usize>()
}

impl Mesh {
    /// Reads an `.obj`, `.gltf`, `.glb` or `.blend` file as its modelling program shows it. `file.glb#Node` gives one
    /// part. What may not be as its author meant is in [`Self::warnings`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, MeshOptions::default(), None)
    }

    /// Reads a mesh file as `options` say, then applies `transform` in game space.
    pub fn load_with(path: impl AsRef<Path>, options: MeshOptions, transform: Option<Transform>) -> Result<Self> {
        let path = path.as_ref();
        let (file, node) = match path.to_str().map(split_node) {
            Some((file, node)) => (Path::new(file), node),
            None => (path, None),
        };
        // The loader goes out of scope, so that the mesh can be had without a copy.
        let mesh = {
            let loader = MeshLoader::default();
            let opened = loader.open(&Disk::default(), file)?;
            loader.decode(&opened, node, options)?.mesh
        };
        Ok(match transform {
            Some(transform) => mesh.transformed(&transform),
            None => Arc::unwrap_or_clone(mesh),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// The content of the textures of the first of `files`. None is a real picture, since none is decoded.
    fn textures(files: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let (mesh_name, _) = files[0];
        let opened = MeshLoader::default().open(&Disk::default(), &folder.path().join(mesh_name)).unwrap();
        opened.textures.iter().map(|picture| picture.text().into()).collect()
    }

    #[test]
    fn an_obj_lists_the_textures_of_the_materials_that_it_uses_once_each() {
        let obj = "mtllib a.mtl\nusemtl Wall\nusemtl Roof\n";
        let mtl = "newmtl Wall\nmap_Kd a.png\nnewmtl Roof\nmap_Kd a.png\nnewmtl Unused\nmap_Kd b.png\n";
        assert_eq!(textures(&[("a.obj", obj), ("a.mtl", mtl), ("a.png", "brick"), ("b.png", "slate")]), ["brick"]);
    }

    #[test]
    fn a_gltf_lists_its_embedded_textures_too() {
        let material = |index: usize| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}});
        let gltf = json!({
            "asset": {"version": "2.0"},
            "buffers": [{"uri": "a.bin"}],
            "bufferViews": [{"buffer": 0, "byteOffset": 2, "byteLength": 4}],
            "images": [{"uri": "a.png"}, {"uri": "data:image/png;base64,dXJp"}, {"bufferView": 0}, {"uri": "a.bin"}],
            "textures": [{"source": 0}, {"source": 1}, {"source": 2}],
            "materials": [material(0), material(1), material(2)],
        });
        let files = [("a.gltf", &*gltf.to_string()), ("a.png", "file"), ("a.bin", "..view..")];
        assert_eq!(textures(&files), ["file", "uri", "view"]);
    }
}
