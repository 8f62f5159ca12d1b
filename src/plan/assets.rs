//! The meshes, pictures and palettes that a config names.

use crate::error::Problems;
use crate::mesh::MeshAsset;
use crate::palette::Palette;
use crate::picture::Sprite;
use crate::scene::Mesh;
use image::RgbaImage;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// What a config names, each under the name that the config gives it.
///
/// [`Assets::load`] reads them from the disk. Anything that is added by hand replaces what has its name.
#[derive(Clone, Default)]
#[must_use]
pub struct Assets {
    pub(crate) meshes: HashMap<String, MeshAsset>,
    pub(crate) pictures: HashMap<String, Picture>,
    pub(crate) palettes: HashMap<String, Palette>,
    pub(crate) sources: Sources,
    /// Why some could not be loaded.
    pub(crate) problems: Problems,
}

/// The files that assets were read from.
#[derive(Clone, Default)]
pub(crate) struct Sources {
    pub paths: Vec<PathBuf>,
    /// Of their content. `None` if there are assets that no file accounts for.
    pub digest: Option<u128>,
}

impl Sources {
    /// For files that only Blender knew of. With those, the digest no longer covers everything.
    pub fn add_unopened(&mut self, paths: &[PathBuf]) {
        self.digest = None;
        for path in paths {
            if !self.paths.contains(path) {
                self.paths.push(path.clone());
            }
        }
    }
}

#[derive(Clone)]
pub(crate) enum Picture {
    /// In the game's palette already.
    Indexed(Sprite),
    TrueColour(Arc<RgbaImage>),
}

/// A name that a config gives, and so a file that has to be loaded for it.
pub(crate) struct Input {
    /// Where the config gives it, such as `meshes[2]`.
    pub key: String,
    pub name: String,
    pub kind: InputKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InputKind {
    Mesh,
    Picture,
    Palette,
}

impl Input {
    pub fn new(key: &str, name: &str, kind: InputKind) -> Self {
        Self { key: key.into(), name: name.into(), kind }
    }

    /// One for each item of a list of meshes.
    pub fn meshes(key: &str, names: &[String]) -> Vec<Self> {
        let input = |(index, name): (usize, &String)| Self::new(&format!("{key}[{index}]"), name, InputKind::Mesh);
        names.iter().enumerate().map(input).collect()
    }
}

impl Assets {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item of a config's `meshes`.
    pub fn mesh(mut self, name: impl Into<String>, mesh: impl Into<Arc<Mesh>>) -> Self {
        self.meshes.insert(name.into(), MeshAsset::still(mesh.into()));
        self.sources.digest = None;
        self
    }

    /// Adds a config's `preview`.
    pub fn picture(mut self, name: impl Into<String>, picture: RgbaImage) -> Self {
        self.pictures.insert(name.into(), Picture::TrueColour(Arc::new(picture)));
        self.sources.digest = None;
        self
    }

    /// Adds a sheet's `palette`.
    pub fn palette(mut self, name: impl Into<String>, palette: Palette) -> Self {
        self.palettes.insert(name.into(), palette);
        self.sources.digest = None;
        self
    }
}
