//! Opens and decodes each mesh file once, for all the objects that use it.

use super::asset::MeshAsset;
use super::blender::Blender;
use super::conventions::MeshOptions;
use super::format::{Content, Decoder, MeshFile, Opener, Textures};
use super::formats::{format_of, split_node};
use super::needs::MeshNeeds;
use super::rig::{Rig, RigPart};
use crate::error::{Error, Problem, Result};
use crate::input::{Blob, Disk, Files, Memo};
use crate::scene::{Material, Mesh, Texture, Transform};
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
    /// See [`MeshFile::order`].
    order: String,
}

/// A whole file, decoded.
struct Decoded {
    model: Model,
    /// In bytes, roughly.
    memory: usize,
    /// Why faces were left out on purpose.
    left_out: Vec<String>,
    unopened_inputs: Option<Arc<[PathBuf]>>,
}

enum Model {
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
        self.decoded.forget(|decoded| decoded.unopened_inputs.is_some());
        self.parts.forget(|part| part.unopened_inputs.is_some());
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
            let mut opener = Opener::new(files, &self.blender);
            let file = (format.open)(path, &mut opener)?;
            let mut digest = Xxh3::new();
            for input in &opener.inputs {
                input.digest.hash(&mut digest);
            }
            Ok(OpenedMesh {
                textures: opener.textures().cloned().collect(),
                inputs: opener.inputs,
                digest: digest.digest128(),
                identity: identity.clone(),
                file,
            })
        };
        self.opened.get(identity.clone(), OpenedMesh::bytes, open).map_err(|error| error.in_file(path))
    }

    /// The whole file, or with `node` that node and those under it.
    pub fn decode(
        &self,
        opened: &OpenedMesh,
        node: Option<&str>,
        options: MeshOptions,
        needs: &MeshNeeds,
    ) -> Result<MeshAsset> {
        let reading = Reading {
            identity: opened.identity.clone(),
            digest: opened.digest,
            options,
            order: opened.file.order(needs),
        };
        let in_its_file = |error: Error| error.in_file(&opened.inputs[0].path);
        let decode = || self.decode_file(opened, Decoder::new(options, needs, &self.textures));
        let decoded = self.decoded.get(reading.clone(), |decoded| decoded.memory, decode).map_err(in_its_file)?;
        let asset = self.part_of(&decoded, reading, node).map_err(in_its_file)?;
        if needs.needs_faces && asset.mesh.triangles().is_empty() {
            return Err(in_its_file(no_faces(&decoded.left_out).into()));
        }
        Ok(asset)
    }

    /// A picture that a config lays on a material.
    pub fn texture(&self, file: &Blob) -> Result<Arc<Texture>> {
        Decoder::new(MeshOptions::default(), &MeshNeeds::default(), &self.textures).texture(file)
    }

    fn part_of(&self, decoded: &Decoded, reading: Reading, node: Option<&str>) -> Result<MeshAsset> {
        match &decoded.model {
            Model::Mesh(mesh) => Ok(MeshAsset::still(mesh.clone())),
            Model::Rig { rig, warnings } => {
                let at_rest = || {
                    let part = RigPart::new(rig.clone(), node)?;
                    let mesh = Arc::new(part.mesh(rig.rest_pose(), |_| true)?.with_warnings(warnings.clone()));
                    Ok(MeshAsset { mesh, rig: Some(part), unopened_inputs: decoded.unopened_inputs.clone() })
                };
                let part = self.parts.get((reading, node.map(String::from)), |part| memory_of(&part.mesh), at_rest)?;
                Ok(MeshAsset::clone(&part))
            }
        }
    }

    fn decode_file(&self, opened: &OpenedMesh, mut decoder: Decoder) -> Result<Decoded> {
        let content = opened.file.decode(&mut decoder)?;
        decoder.warnings.extend(decoder.losses.into_warnings());
        let in_mesh_file = |warning: Problem| warning.in_file(&opened.inputs[0].path);
        let warnings = decoder.warnings.into_warnings()?.into_iter().map(in_mesh_file).collect();
        let (memory, model) = match content {
            Content::Mesh(mesh) => (memory_of(&mesh), Model::Mesh(Arc::new(mesh.with_warnings(warnings)))),
            Content::Rig(rig) => {
                (rig.memory() + texture_memory(&rig.materials), Model::Rig { rig: Arc::new(rig), warnings })
            }
        };
        Ok(Decoded {
            model,
            memory,
            left_out: Vec::from_iter(decoder.left_out),
            unopened_inputs: decoder.unopened_inputs,
        })
    }
}

fn no_faces(left_out: &[String]) -> Problem {
    let reasons = if left_out.is_empty() { String::new() } else { format!(" to draw: {}", left_out.join(", and ")) };
    Problem::error(format!("the mesh has no faces{reasons}"))
        .with_fix("export it again, with its objects selected and visible")
}

/// About four million triangles.
const HUGE_BYTES: usize = 400 << 20;

fn memory_of(mesh: &Mesh) -> usize {
    size_of_val(mesh.triangles()) + texture_memory(mesh.materials())
}

fn texture_memory(materials: &[Material]) -> usize {
    materials.iter().flat_map(Material::textures).flatten().map(|map| map.image.memory()).sum()
}

impl Mesh {
    /// Reads a mesh file as its modelling program shows it. `file.glb#Node` gives one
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
            loader.decode(&opened, node, options, &MeshNeeds::default())?.mesh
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
