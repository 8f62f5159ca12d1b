//! Opens a glTF file, and all that it names.

use super::container::Container;
use super::damage::damaged;
use super::document::Document;
use super::material::textures;
use super::meshopt::is_fallback;
use super::parse::parse;
use super::rig::read_rig;
use super::texture::{Images, image_of};
use super::uri::resolve;
use crate::error::Result;
use crate::input::{Blob, MemoryFiles, check_pixel_count};
use crate::mesh::blender::Blender;
use crate::mesh::format::{Content, Decoder, MeshFile, Opener, Resource};
use crate::mesh::needs::{MeshNeeds, NodeChoice};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// A glTF file with its buffers and pictures.
pub struct GltfFile {
    document: Document,
    images: Images,
}

pub fn open(path: &Path, opener: &mut Opener) -> Result<Box<dyn MeshFile>> {
    let file = opener.read(path)?;
    Ok(Box::new(GltfFile::new(&file, opener)?))
}

impl GltfFile {
    /// For a GLB that names no other file.
    pub fn self_contained(file: &Blob) -> Result<Self> {
        let no_files = MemoryFiles::new();
        let blender = Blender::default();
        let mut opener = Opener::new(&no_files, &blender);
        let gltf = Self::new(file, &mut opener)?;
        check_pixel_count(opener.textures())?;
        Ok(gltf)
    }

    pub fn decode_with(&self, choice: &NodeChoice, decoder: &mut Decoder) -> Result<Content> {
        read_rig(&self.document, &self.images, choice, decoder).map(Content::Rig)
    }

    fn new(file: &Blob, opener: &mut Opener) -> Result<Self> {
        let container = Container::of(file)?;
        let root = parse(&container.json)?;
        let binary = Arc::new(Blob::new(&file.path, container.binary.into()));
        let mut buffers = Vec::new();
        for (index, buffer) in root.buffers.iter().enumerate() {
            buffers.push(match &buffer.uri {
                Some(uri) if !is_fallback(buffer) => {
                    opener.read_resource(resolve(uri, &format!("buffers[{index}]"), file, opener)?)?
                }
                _ => binary.clone(),
            });
        }
        let document = Document::new(root, buffers)?;
        let images = read_images(&document, file, opener);
        Ok(Self { document, images })
    }
}

impl MeshFile for GltfFile {
    fn order(&self, needs: &MeshNeeds) -> String {
        format!("{:?}", needs.choice)
    }

    fn decode(&self, decoder: &mut Decoder) -> Result<Content> {
        self.decode_with(&decoder.needs.choice, decoder)
    }
}

/// Only those that some material draws.
fn read_images(document: &Document, file: &Blob, opener: &mut Opener) -> Images {
    let root = &document.root;
    let mut wanted = HashSet::new();
    for texture in root.materials.iter().flat_map(textures) {
        // A bad index is reported when the material is used.
        if let Ok(image) = image_of(root, &texture) {
            wanted.insert(image);
        }
    }
    let mut images = Images::new();
    for index in 0..root.images.len() {
        if wanted.contains(&index) {
            images.insert(index, read_image(index, document, file, opener));
        }
    }
    images
}

fn read_image(index: usize, document: &Document, file: &Blob, opener: &mut Opener) -> Result<Arc<Blob>> {
    let image = &document.root.images[index];
    let owner = format!("images[{index}]");
    let resource = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => resolve(uri, &owner, file, opener)?,
        (None, Some(view)) => Resource::Embedded(Blob::new(&file.path, document.view(view)?.bytes.into())),
        (None, None) => return Err(damaged(format!("`{owner}` has neither a `uri` nor a `bufferView`")).into()),
    };
    opener.read_texture(resource)
}
