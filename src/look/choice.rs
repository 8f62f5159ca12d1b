//! The two looks.

use crate::palette::Dither;

/// How a model's colours become a picture's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
pub enum Look {
    /// As the game's own art: a material keeps to one ramp, and a top face shows its own colour.
    #[default]
    Natural,
    /// As openrct2-x7-renderer and RCTGen draw: brighter light, and the nearest colour for each pixel.
    X7,
}

impl Look {
    /// The natural look mixes two shades half and half, which a chequer does most evenly.
    pub(crate) fn usual_dither(self) -> Dither {
        match self {
            Self::Natural => Dither::Bayer,
            Self::X7 => Dither::BlueNoise,
        }
    }
}
