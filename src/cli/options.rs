//! The options that several commands share.

use crate::build::Options;
use crate::look::Look;
use crate::mesh::Blender;
use crate::palette::Dither;
use crate::trace::Backend;
use std::path::PathBuf;

/// Those of every command that reads configs.
#[derive(clap::Args)]
pub struct Reading {
    /// Configs (JSON or YAML), mesh files, or folders to search for configs
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The Blender that reads .blend files [default: BLENDER_BIN, else the one on the path]
    #[arg(long, value_name = "PROGRAM")]
    blender: Option<PathBuf>,
    /// Replaces each config's look
    #[arg(long, value_enum)]
    look: Option<Look>,
}

impl Reading {
    pub fn options(&self) -> Options {
        let mut blender = Blender::default();
        if let Some(program) = &self.blender {
            blender.program = program.clone();
        }
        Options { blender, look: self.look, ..Options::default() }
    }
}

/// Those of every command that renders.
#[derive(clap::Args)]
pub struct Drawing {
    /// What traces the rays
    #[arg(long, value_enum, default_value_t, env = "X7GPU_BACKEND")]
    backend: Backend,
    /// Replaces each config's dither
    #[arg(long, value_enum, value_name = "MODE")]
    dither: Option<Dither>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Drawing {
    pub fn options(&self) -> Options {
        Options { backend: self.backend, dither: self.dither, ..self.reading.options() }
    }
}
