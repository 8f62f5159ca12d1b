//! The table of kinds. A kind's comment here is its description in `--help` and in the schema.

use super::row::KindRow;
use std::fmt;

macro_rules! kinds {
    ($($(#[$description:meta])+ $variant:ident $name:literal => $row:expr,)+) => {
        /// What a config makes.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, schemars::JsonSchema)]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[non_exhaustive]
        pub enum Kind {
            $(
                $(#[$description])+
                #[serde(rename = $name)]
                #[cfg_attr(feature = "cli", value(name = $name))]
                $variant,
            )+
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// As a config's `kind` gives it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub(crate) fn row(self) -> &'static KindRow {
                match self {
                    $(Self::$variant => &$row,)+
                }
            }
        }
    };
}

kinds! {
    /// The four views of each frame, in an `images.dat`.
    Sprites "sprites" => super::sprites::KIND,
    /// The cars of a tracked ride.
    Vehicle "vehicle" => super::vehicle::KIND,
    /// Scenery on one tile, or on a part of one.
    SmallScenery "small_scenery" => super::small_scenery::KIND,
    /// Scenery on several tiles.
    LargeScenery "large_scenery" => super::large_scenery::KIND,
    /// A wall, fence or door.
    Wall "wall" => super::wall::KIND,
    /// A banner over a path.
    Banner "banner" => super::banner::KIND,
    /// A lamp, bin, bench or fountain.
    PathAddition "path_addition" => super::path_addition::KIND,
    /// A tab of the scenery window.
    SceneryGroup "scenery_group" => super::scenery_group::KIND,
    /// A stall or a flat ride.
    Ride "ride" => super::ride::KIND,
    /// Sprite sheets for any isometric game.
    Sheet "sheet" => super::sheet::KIND,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
