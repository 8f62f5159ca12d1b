//! Texture atlases in TexturePacker's JSON-hash form, which Phaser and PixiJS load.

mod folder;
mod packing;
mod page;

pub(crate) use folder::INDEX;
pub(super) use folder::{AtlasFolder, OPENING};
