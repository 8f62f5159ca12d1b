//! From a config and its assets to files, in memory: plan, render, encode.

mod config;
mod digest;
mod enlarged;
mod finishing;
mod load;
mod plan;
mod rendered;
mod renderer;
mod scene;
#[cfg(test)]
mod snapshots;
mod stored_warnings;
mod visibility;

pub use config::Config;
pub(crate) use load::OpenedInputs;
pub(crate) use plan::{Description, describe, plan_in_look, sources_digest};
pub use plan::{Plan, plan};
pub use rendered::{Rendered, Sprites};
pub use renderer::Renderer;
pub use scene::{Scene, SceneBuilder};
pub(crate) use stored_warnings::restore_warning;
