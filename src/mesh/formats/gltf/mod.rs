//! glTF 2.0, as text or binary. The `gltf` crate parses; every index and length is checked here, since its readers panic.

mod accessor;
mod material;
mod rig;
mod shape;

use crate::error::{Problem, Result};
use crate::input::Blob;
use crate::mesh::format::{Content, Decoder, MeshFile, Opener};
use base64::Engine;
use gltf::json::{self, Index, validation::Checked};
use std::path::Path;
use std::sync::Arc;

/// What a file may insist on. Lights and material models change nothing that is drawn here.
const UNDERSTOOD: [&str; 5] =
    ["KHR_mesh_quantization", "KHR_texture_transform", "EXT_texture_webp", "KHR_lights_", "KHR_materials_"];

/// A glTF file with its buffers and pictures.
pub struct GltfFile {
    root: json::Root,
    buffers: Vec<Arc<Blob>>,
    /// One that cannot be had matters only if it colours a surface.
    images: Vec<Result<Arc<Blob>>>,
}

fn damaged(what: impl std::fmt::Display) -> Problem {
    Problem::error(format!("this glTF file is damaged: {what}")).with_fix("export it again")
}

fn item<T>(items: &[T], index: Index<impl Sized>) -> Result<&T, Problem> {
    items
        .get(index.value())
        .ok_or_else(|| damaged(format_args!("it refers to item {} of a list of {}", index.value(), items.len())))
}

fn valid<T: Clone>(value: &Checked<T>) -> Result<T, Problem> {
    match value {
        Checked::Valid(value) => Ok(value.clone()),
        Checked::Invalid => Err(damaged("it has a type or mode that glTF does not")),
    }
}

pub fn open(path: &Path, opener: &mut Opener) -> Result<Box<dyn MeshFile>> {
    let file = opener.read(path)?;
    Ok(Box::new(GltfFile::new(&file, opener)?))
}

impl MeshFile for GltfFile {
    fn decode(&self, decoder: &mut Decoder) -> Result<Content> {
        self.rig(decoder).map(Content::Rig)
    }
}

impl GltfFile {
    pub fn new(file: &Blob, opener: &mut Opener) -> Result<Self> {
        let (text, binary) = match file.bytes.split_first_chunk::<12>() {
            Some(([b'g', b'l', b'T', b'F', .., a, b, c, d], _)) => {
                if !(12..=file.bytes.len()).contains(&(u32::from_le_bytes([*a, *b, *c, *d]) as usize)) {
                    return Err(damaged("it is cut short").into());
                }
                let glb = gltf::Glb::from_slice(&file.bytes).map_err(damaged)?;
                (String::from_utf8_lossy(&glb.json).into_owned(), glb.bin)
            }
            _ => (file.text().into_owned(), None),
        };
        let root: json::Root = serde_json::from_str(text.trim_end_matches('\0')).map_err(damaged)?;
        if let Some(name) =
            root.extensions_required.iter().find(|name| !UNDERSTOOD.iter().any(|known| name.starts_with(known)))
        {
            return Err(Problem::error(format!("it needs the extension {name:.40}, which x7gpu cannot read"))
                .with_fix("export it without compression or instancing")
                .into());
        }

        let mut fetch = |uri: &str| -> Result<Arc<Blob>> {
            if let Some(data) = uri.strip_prefix("data:") {
                let bytes = base64::prelude::BASE64_STANDARD
                    .decode(data.split_once(',').unwrap_or_default().1)
                    .map_err(damaged)?;
                return Ok(Arc::new(Blob::new(&file.path, bytes)));
            }
            let find = |name: &str| opener.find(name, &[file.folder()]);
            let path = find(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
                .or_else(|problem| find(uri).map_err(|_| problem))?;
            opener.read(&path)
        };
        let binary = Arc::new(Blob::new(&file.path, binary.unwrap_or_default().into_owned()));
        let buffers = root
            .buffers
            .iter()
            .map(|buffer| buffer.uri.as_deref().map_or(Ok(binary.clone()), &mut fetch))
            .collect::<Result<_>>()?;
        let mut source = Self { root, buffers, images: Vec::new() };
        let colouring: Vec<usize> =
            source.root.materials.iter().filter_map(|material| source.image_of(material).ok()?).collect();
        let image = |(index, image): (usize, &json::Image)| match (&image.uri, image.buffer_view) {
            (Some(uri), _) if colouring.contains(&index) => fetch(uri),
            (None, Some(view)) if colouring.contains(&index) => {
                Ok(Arc::new(Blob::new(&file.path, source.view(view)?.0.into())))
            }
            _ => Err(damaged("an image has no content").into()),
        };
        source.images = source.root.images.iter().enumerate().map(image).collect();
        Ok(source)
    }
}
