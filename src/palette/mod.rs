//! From linear colour to the game's 256 indices.

mod colouring;
mod dither;
mod finished;
mod picture;
mod quantize;
mod search;
mod sprite;
mod tables;

pub(crate) use colouring::Cel;
pub use colouring::Palette;
pub use dither::Dither;
pub(crate) use finished::AtlasFrame;
pub use finished::{Encoding, Entry};
pub use picture::preview_from;
pub(crate) use picture::{PREVIEW_SIDE, frame_from};
pub(crate) use quantize::Quantizer;
pub(crate) use search::Swatches;
pub use sprite::Sprite;
pub use tables::{Colour, game_palette};
pub(crate) use tables::{REMAP_WINDOWS, remap_table};
