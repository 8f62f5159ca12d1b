//! Which keys each kind has, for reading configs and for describing them.

use super::decode::Decoder;
use super::tree::Node;
use super::*;
use schemars::{Schema, SchemaGenerator};

/// Lists each kind's structs once. They share the top level of a config with [`Common`].
macro_rules! specs {
    ($($kind:ident($($part:ident),*)),* $(,)?) => {
        #[derive(Debug)]
        pub(crate) enum Spec {
            $($kind($($part),*),)*
        }

        impl Spec {
            pub(super) fn decode(kind: Kind, decoder: &Decoder, root: &Node) -> Result<Self, Problem> {
                Ok(match kind {
                    $(Kind::$kind => Self::$kind($(decoder.decode::<$part>(root)?),*),)*
                })
            }

            pub fn schemas(kind: Kind, generator: &mut SchemaGenerator) -> Vec<Schema> {
                match kind {
                    $(Kind::$kind => vec![$(<$part as schemars::JsonSchema>::json_schema(generator)),*],)*
                }
            }
        }
    };
}

specs! {
    Sprites(SpritesSpec),
    Vehicle(VehicleSpec),
    SmallScenery(PieceSpec, SmallSpec),
    LargeScenery(PieceSpec, LargeSpec),
    Wall(PieceSpec, WallSpec),
    Banner(PieceSpec, BannerSpec),
    PathAddition(PieceSpec, PathAdditionSpec),
    SceneryGroup(GroupSpec),
    Ride(RideSpec),
    Sheet(SheetSpec),
}
