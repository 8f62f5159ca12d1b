//! What the builds of one run share.

use super::options::{Mode, Options};
use super::ownership::{Replace, Writer};
use crate::error::Result;
use crate::input::Disk;
use crate::look::Look;
use crate::mesh::MeshLoader;
use crate::palette::Dither;
use crate::pipeline::{Config, OpenedInputs, Plan, Renderer, Sprites, plan_in_look};
use crate::plan::Assets;
use crate::progress::Progress;
use std::path::PathBuf;

/// The pipeline, on the disk: it builds objects as the command does.
///
/// One backend and one cache of files serve them all, so after a file changes, call [`Self::forget_files`].
pub struct Workshop {
    pub(super) options: Options,
    pub(super) writer: Writer,
    renderer: Renderer,
    disk: Disk,
    meshes: MeshLoader,
}

impl Workshop {
    /// The backend starts when there is first something to render.
    pub fn new(options: Options) -> Self {
        Self {
            writer: Writer::new(Replace::forced(options.mode == Mode::Force)),
            renderer: Renderer::unstarted(options.backend),
            disk: Disk::default(),
            meshes: MeshLoader::new(options.blender.clone()),
            options,
        }
    }

    /// Makes it read files afresh. What has not changed is not parsed again.
    pub fn forget_files(&mut self) {
        self.disk = Disk::default();
        self.meshes.forget_files();
    }

    /// Its backend, for rendering a [`Self::plan`].
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// Loads what `config` names, and plans it with the options' look and dither.
    pub fn plan(&self, config: &Config) -> Result<Plan> {
        self.plan_opened(config, self.open(config))
    }

    /// An object's sprites in order, without writing anything. A sheet has frames instead: render its plan.
    pub fn render(&self, config: &Config) -> Result<Sprites> {
        self.renderer.render(&self.plan(config)?, &Progress::new())?.into_sprites()
    }

    pub(super) fn open(&self, config: &Config) -> OpenedInputs {
        OpenedInputs::open(config, &self.disk, &self.meshes)
    }

    pub(super) fn decode(&self, config: &Config, inputs: OpenedInputs) -> Assets {
        inputs.decode(config, &self.meshes)
    }

    pub(super) fn plan_opened(&self, config: &Config, inputs: OpenedInputs) -> Result<Plan> {
        let plan = plan_in_look(config, &self.decode(config, inputs), self.look(config));
        self.meshes.trim();
        self.disk.trim();
        Ok(plan?.with_dither(self.dither(config)))
    }

    pub(super) fn look(&self, config: &Config) -> Look {
        self.options.look.unwrap_or(config.look())
    }

    pub(super) fn dither(&self, config: &Config) -> Dither {
        self.options.dither.or(config.settings().keys.dither).unwrap_or(self.look(config).usual_dither())
    }

    /// The config, those that it extends, and those of the files that it names that can be found.
    pub(crate) fn inputs(&self, config: &Config) -> Vec<PathBuf> {
        [config.document().paths(), self.open(config).sources().paths].concat()
    }
}
