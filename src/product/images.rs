//! The things that a kind can make.

use super::{Atlas, Entry, Manifest};
use crate::picture::Sprite;

/// An object's finished images.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Images {
    /// Numbered sprites in the game's palette, in the game's order.
    Sprites(Vec<Entry>),
    /// The named frames of a sheet.
    Atlas(Atlas),
    /// Pictures for people to look at, in the game's palette.
    Pictures(Vec<NamedPicture>),
}

/// A picture for people to look at.
#[derive(Debug, Clone)]
pub struct NamedPicture {
    /// Fit to be a file's name.
    pub name: String,
    /// Its pixels.
    pub picture: Sprite,
}

impl Images {
    /// How many there are.
    pub fn count(&self) -> usize {
        match self {
            Self::Sprites(entries) => entries.len(),
            Self::Atlas(atlas) => atlas.frames.len(),
            Self::Pictures(pictures) => pictures.len(),
        }
    }

    /// The largest width or height of a numbered sprite.
    pub(crate) fn largest_sprite_side(&self) -> usize {
        let Self::Sprites(entries) = self else { return 0 };
        entries.iter().map(|entry| entry.sprite.width().max(entry.sprite.height())).max().unwrap_or(0)
    }
}

/// What goes into an output beside its images. It can change without a ray being traced.
#[derive(Clone)]
pub(crate) enum Metadata {
    None,
    /// A game object's `object.json`.
    Manifest(Box<Manifest>),
    /// The author's own JSON text.
    Tags(String),
}
