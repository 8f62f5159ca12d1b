//! From linear colour to the indices of a palette: the game's, or one's own.

mod choice;
mod dither;
mod file;
mod game;
mod import;
mod quantize;
mod search;
mod true_colour;

pub use choice::Palette;
pub use dither::Dither;
use game::game_swatches;
pub use game::{Colour, game_palette};
pub(crate) use game::{REMAP_WINDOWS, remap_table};
pub use import::preview_from;
pub(crate) use import::{PREVIEW_SIDE, fitted, matched, quantized};
pub(crate) use quantize::Quantizer;
pub(crate) use search::Swatches;
pub(crate) use true_colour::true_colour;
