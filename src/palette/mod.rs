//! From linear colour to the indices of a palette: the game's, or one's own.

mod choice;
mod dither;
mod file;
mod game;
mod import;
mod mixes;
mod natural;
mod oklab;
mod quantize;
mod ramps;
mod search;
mod true_colour;

pub use choice::Palette;
pub use dither::Dither;
use game::game_swatches;
pub use game::{Colour, game_palette};
pub(crate) use game::{REMAP_WINDOWS, remap_table};
pub use import::preview_from;
pub(crate) use import::{PREVIEW_SIDE, fitted, matched, quantized};
pub(crate) use mixes::{ColourSample, Favourites, Mixes};
pub(crate) use natural::roll_off;
pub(crate) use quantize::Quantizer;
pub(crate) use ramps::{Misfits, middle_colour, shade_of};
pub(crate) use search::Swatches;
pub(crate) use true_colour::true_colour;
