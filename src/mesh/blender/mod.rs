//! Runs Blender, to have a scene read as its final render would see it.
//!
//! The reading is done by the Python package `x7gpu_scene`, in this folder. It is written to a scratch folder with a
//! request, and answers with a GLB and a report.

mod export;
mod installed;
mod process;

pub(super) use export::{Export, SceneFiles};
pub use process::Blender;
