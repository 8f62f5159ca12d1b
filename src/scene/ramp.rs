//! The runs of shades that the game's palette is made of.

/// What a material is drawn with, in the game's palette and the natural look.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ramp {
    /// Indices 10 to 21.
    #[serde(alias = "gray")]
    Grey,
    /// 22 to 33.
    Olive,
    /// 34 to 45.
    Tan,
    /// 46 to 57, which are also the third colour's.
    Yellow,
    /// 58 to 69.
    Bordeaux,
    /// 70 to 81.
    Moss,
    /// 82 to 93.
    OliveGreen,
    /// 94 to 105.
    BrightGreen,
    /// 106 to 117.
    Peach,
    /// 118 to 129.
    Lavender,
    /// 130 to 141.
    Blue,
    /// 142 to 153.
    DarkGreen,
    /// 154 to 165.
    Purple,
    /// 166 to 177.
    Red,
    /// 178 to 189.
    Orange,
    /// 190 to 201.
    Teal,
    /// 214 to 225.
    Brown,
    /// 230 to 234, which the game animates as waves.
    Water,
    /// 235 to 239, which the game animates as glints on water.
    Sparkle,
    /// The nearest colour of all, which suits a photograph.
    Any,
}

impl Ramp {
    pub(crate) const ALL: [Self; 20] = [
        Self::Grey,
        Self::Olive,
        Self::Tan,
        Self::Yellow,
        Self::Bordeaux,
        Self::Moss,
        Self::OliveGreen,
        Self::BrightGreen,
        Self::Peach,
        Self::Lavender,
        Self::Blue,
        Self::DarkGreen,
        Self::Purple,
        Self::Red,
        Self::Orange,
        Self::Teal,
        Self::Brown,
        Self::Water,
        Self::Sparkle,
        Self::Any,
    ];
    /// How many of the first have twelve fixed shades.
    pub(crate) const SHADED: usize = 17;

    /// As a config writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grey => "grey",
            Self::Olive => "olive",
            Self::Tan => "tan",
            Self::Yellow => "yellow",
            Self::Bordeaux => "bordeaux",
            Self::Moss => "moss",
            Self::OliveGreen => "olive_green",
            Self::BrightGreen => "bright_green",
            Self::Peach => "peach",
            Self::Lavender => "lavender",
            Self::Blue => "blue",
            Self::DarkGreen => "dark_green",
            Self::Purple => "purple",
            Self::Red => "red",
            Self::Orange => "orange",
            Self::Teal => "teal",
            Self::Brown => "brown",
            Self::Water => "water",
            Self::Sparkle => "sparkle",
            Self::Any => "any",
        }
    }
}
