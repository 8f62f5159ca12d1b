//! The meshes, pictures and palettes that a config names.

use crate::config::{Document, ListedMesh};
use crate::error::Problems;
use crate::mesh::MeshAsset;
use crate::palette::Palette;
use crate::picture::Sprite;
use crate::scene::{Mesh, Texture};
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
    pub(crate) meshes: Shelf<MeshAsset>,
    pub(crate) pictures: Shelf<Picture>,
    pub(crate) textures: Shelf<Arc<Texture>>,
    pub(crate) palettes: Shelf<Palette>,
    pub(crate) sources: Sources,
    /// Why some could not be loaded.
    pub(crate) problems: Problems,
}

/// The assets of one type.
#[derive(Clone)]
pub(crate) struct Shelf<T> {
    by_hand: HashMap<String, T>,
    pub loaded: HashMap<AssetId, T>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { by_hand: HashMap::new(), loaded: HashMap::new() }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct AssetId {
    name: String,
    /// The key that gives the name, if the name alone could stand for several things: it is in another folder's
    /// config, or the file is read in a way of its own.
    key: Option<String>,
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

pub(crate) enum InputKind {
    Mesh(Box<ListedMesh>),
    /// A mesh file that is read only for these animations.
    Animations(Vec<String>),
    Picture,
    Texture,
    Palette,
}

impl Input {
    pub fn new(key: &str, name: &str, kind: InputKind) -> Self {
        Self { key: key.into(), name: name.into(), kind }
    }

    pub fn mesh(listed: &ListedMesh) -> Self {
        Self::new(&listed.file_key(), &listed.keys.file, InputKind::Mesh(listed.clone().into()))
    }

    pub fn id(&self, document: &Document) -> AssetId {
        let is_plain = match &self.kind {
            InputKind::Mesh(listed) => listed.is_plain(),
            InputKind::Animations(_) => false,
            InputKind::Picture | InputKind::Texture | InputKind::Palette => true,
        };
        let is_in_own_file = std::ptr::eq(document.file_of(&self.key), document.file());
        AssetId { name: self.name.clone(), key: (!is_plain || !is_in_own_file).then(|| self.key.clone()) }
    }
}

impl Assets {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item of a config's `meshes`, by its file or by its name there. The config's changes to it still apply.
    pub fn mesh(mut self, name: impl Into<String>, mesh: impl Into<Arc<Mesh>>) -> Self {
        self.meshes.by_hand.insert(name.into(), MeshAsset::still(mesh.into()));
        self.sources.digest = None;
        self
    }

    /// Adds a config's `preview`.
    pub fn picture(mut self, name: impl Into<String>, picture: RgbaImage) -> Self {
        self.pictures.by_hand.insert(name.into(), Picture::TrueColour(Arc::new(picture)));
        self.sources.digest = None;
        self
    }

    /// Adds a `texture` of a config's `materials`.
    pub fn texture(mut self, name: impl Into<String>, texture: impl Into<Arc<Texture>>) -> Self {
        self.textures.by_hand.insert(name.into(), texture.into());
        self.sources.digest = None;
        self
    }

    /// Adds a sheet's `palette`.
    pub fn palette(mut self, name: impl Into<String>, palette: Palette) -> Self {
        self.palettes.by_hand.insert(name.into(), palette);
        self.sources.digest = None;
        self
    }
}

/// Finds the assets of one config. One that is missing is an error.
#[derive(Clone, Copy)]
pub(crate) struct Library<'a> {
    pub assets: &'a Assets,
    pub document: &'a Document,
}

impl<'a> Library<'a> {
    pub fn mesh(self, input: &Input, problems: &mut Problems) -> Option<&'a MeshAsset> {
        if let InputKind::Mesh(listed) = &input.kind
            && let Some(by_its_name) = self.assets.meshes.by_hand.get(&listed.name)
        {
            return Some(by_its_name);
        }
        self.find(&self.assets.meshes, input, problems)
    }

    pub fn picture(self, input: &Input, problems: &mut Problems) -> Option<&'a Picture> {
        self.find(&self.assets.pictures, input, problems)
    }

    pub fn texture(self, input: &Input, problems: &mut Problems) -> Option<&'a Arc<Texture>> {
        self.find(&self.assets.textures, input, problems)
    }

    pub fn palette(self, input: &Input, problems: &mut Problems) -> Option<&'a Palette> {
        self.find(&self.assets.palettes, input, problems)
    }

    fn find<T>(self, shelf: &'a Shelf<T>, input: &Input, problems: &mut Problems) -> Option<&'a T> {
        let found = shelf.by_hand.get(&input.name).or_else(|| shelf.loaded.get(&input.id(self.document)));
        // If loading failed, that has been said already, and better.
        if found.is_none() && !self.assets.problems.has_errors() {
            let cause = format!("`{:.60}` is not among the assets", input.name);
            problems.error(&input.key, cause, "add it under that name");
        }
        found
    }
}
