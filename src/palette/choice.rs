//! Which colours a picture may have: the game's, one's own, or any.

use super::{Swatches, game_palette, game_swatches};
use crate::error::Problem;
use std::borrow::Cow;

/// What colours a picture may have.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Palette {
    /// The game's.
    Game,
    /// From 2 to 256 sRGB colours, of which the first stands for transparent.
    Own(Vec<[u8; 3]>),
    /// Any, with alpha.
    TrueColour,
}

impl Palette {
    /// `game` or `true_color`; `None` for any other name, which is a file's.
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        match name {
            "game" => Some(Self::Game),
            "true_color" | "true_colour" => Some(Self::TrueColour),
            _ => None,
        }
    }

    /// The sRGB colour of each index; `None` for true colour.
    pub fn entries(&self) -> Option<&[[u8; 3]]> {
        match self {
            Self::Game => Some(game_palette()),
            Self::Own(entries) => Some(entries),
            Self::TrueColour => None,
        }
    }

    pub(crate) fn check_size(&self) -> Result<(), Problem> {
        match self {
            Self::Own(entries) if !(2..=256).contains(&entries.len()) => {
                let cause = format!("a palette has 2 to 256 entries, not {}", entries.len());
                Err(Problem::error(cause).with_fix("its first stands for transparent"))
            }
            _ => Ok(()),
        }
    }

    /// What a quantizer chooses among. See [`game_swatches`] for `third_colour`.
    pub(crate) fn swatches(&self, third_colour: bool) -> Cow<'static, [Swatches]> {
        match self {
            Self::Own(entries) => vec![Swatches::new((0..=255).zip(entries.iter().copied()).skip(1))].into(),
            Self::Game | Self::TrueColour => game_swatches(third_colour).into(),
        }
    }
}
