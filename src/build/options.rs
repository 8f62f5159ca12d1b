//! How objects are built.

use super::shard::Shard;
use crate::look::Look;
use crate::mesh::Blender;
use crate::palette::Dither;
use crate::trace::Backend;
use std::path::PathBuf;

/// How objects are built. The default is what `x7gpu render` does with no options.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// What traces the rays.
    pub backend: Backend,
    /// Replaces each config's `output_directory`.
    pub output: Option<PathBuf>,
    /// Replaces each config's `look`.
    pub look: Option<Look>,
    /// Replaces each config's `dither`.
    pub dither: Option<Dither>,
    /// What to do about an earlier output.
    pub mode: Mode,
    /// Also writes each sprite of a plain config as a PNG.
    pub png: bool,
    /// Also writes a game object's files beside its `.parkobj`, in `<id>/`.
    pub unpacked: bool,
    /// Writes only enlarged pictures of the model, into `test/<id>/`.
    pub test: bool,
    /// Builds only this share of a catalogue.
    pub shard: Option<Shard>,
    /// For `.blend` files.
    pub blender: Blender,
}

/// What a build does about an earlier output.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// Renders what has changed.
    #[default]
    Update,
    /// Renders regardless, and replaces files that x7gpu did not write or that somebody has changed.
    Force,
    /// Keeps the sprites of the last build, and rewrites the rest.
    SkipRender,
}
