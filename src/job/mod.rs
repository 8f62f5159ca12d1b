//! From configs to files: gather, plan, trace, quantize, write, and skip what is up to date.

mod build;
mod catalogue;
mod check;
mod design;
mod discover;
mod outcome;
mod package;
mod showcase;
mod stamp;

pub use catalogue::Shard;
pub use check::{Checked, Summary};
pub use outcome::{Built, Event, Outcome, Status};

use crate::config::Config;
use crate::error::Result;
use crate::mesh::{Blender, Loader};
use crate::palette::{Dither, Sprite};
use crate::trace::{Backend, Tracer};
use std::path::PathBuf;

/// How objects are built. The default is what `x7gpu render` does with no options.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// What traces the rays.
    pub backend: Backend,
    /// Replaces each config's `output_directory`.
    pub output: Option<PathBuf>,
    /// Replaces each config's `dither`.
    pub dither: Option<Dither>,
    /// What to do about an earlier output.
    pub mode: Mode,
    /// Also writes each sprite of a plain config as a PNG.
    pub png: bool,
    /// Also writes a game object's files beside its `.parkobj`, in `<id>/`.
    pub unpacked: bool,
    /// Builds only this share of a catalogue.
    pub shard: Option<Shard>,
    /// For `.blend` files.
    pub blender: Blender,
}

/// What a build does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// Renders what has changed.
    #[default]
    Update,
    /// Renders regardless.
    Force,
    /// Keeps the sprites of the last build, and rewrites the rest.
    SkipRender,
    /// Writes only enlarged pictures of the model, into `test/<id>/`.
    Test,
}

/// Builds objects. One backend and one cache of files serve them all, so a file that changes after it
/// was first read needs a new workshop.
pub struct Workshop {
    options: Options,
    loader: Loader,
    tracer: Tracer,
}

impl Workshop {
    /// The backend starts when there is first something to render.
    pub fn new(options: Options) -> Self {
        Self { tracer: Tracer::new(options.backend), loader: Loader::new(options.blender.clone()), options }
    }

    /// An object's sprites in order, without writing anything.
    pub fn render(&self, config: &Config) -> Result<Vec<Sprite>> {
        let design = self.design(config, self.gather(config), false)?;
        let (mut shots, _) =
            self.tracer.trace(&[&design.blueprint.plan], |_, frame| design.quantizer().sprite(frame))?;
        Ok(design.assemble(&shots.swap_remove(0)).into_iter().map(|entry| entry.sprite).collect())
    }
}
