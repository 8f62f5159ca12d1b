//! From configs to files: gather, plan, trace, quantize, write, and skip what is up to date.

mod build;
mod catalogue;
mod check;
mod design;
mod discover;
mod images;
mod outcome;
mod package;
mod prints;
mod schema;
mod sheet;
mod showcase;
mod stamp;
mod starter;

pub use catalogue::Shard;
pub use check::{Checked, Summary};
pub(crate) use design::Design;
pub(crate) use discover::discover;
pub use images::{Images, convert};
pub use outcome::{Built, Event, Outcome, Status};
pub use schema::config_schema;
pub use starter::write_starter;

use crate::config::{Config, Kind};
use crate::error::{Problem, Result};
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

/// Builds objects. One backend and one cache of files serve them all, so after a file
/// changes, call [`Self::forget_files`].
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

    /// Makes it read files afresh. What has not changed is not parsed again.
    pub fn forget_files(&mut self) {
        self.loader.forget_files();
    }

    /// The configs that `paths` name or hold, good or bad. Fails only if a path leads to none.
    pub fn find(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let exists =
            |(path, config): (PathBuf, Result<Config>)| if path.is_file() { Ok(path) } else { config.map(|_| path) };
        discover(paths).into_iter().map(exists).collect()
    }

    /// An object's sprites in order, without writing anything. A sheet's frames are not sprites: build it instead.
    pub fn render(&self, config: &Config) -> Result<Vec<Sprite>> {
        if config.kind() == Kind::Sheet {
            return Err(Problem::error("a sheet has frames, not sprites")
                .in_file(config.path())
                .with_fix("use `Workshop::build`")
                .into());
        }
        let design = self.design(config, self.gather(config), false)?;
        let (prints, _) = self.print(&[(&design, None)], || {})?;
        Ok(design.assemble(&prints[0].sprites).into_iter().map(|entry| entry.sprite).collect())
    }
}
