//! `.blend` files, which only Blender can read: it exports them as glTF.

use super::gltf::GltfFile;
use crate::error::Result;
use crate::mesh::format::{MeshFile, Opener};
use std::path::Path;

pub fn open(path: &Path, opener: &mut Opener) -> Result<Box<dyn MeshFile>> {
    let export = opener.export_from_blender(path)?;
    Ok(Box::new(GltfFile::new(&export, opener)?))
}
