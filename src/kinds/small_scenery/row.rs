//! Small scenery's row in the table of kinds.

use super::keys::SmallSceneryKeys;
use super::planner::SmallScenery;
use crate::config::{Node, ObjectType};
use crate::format::Format;
use crate::kinds::row::{Evidence, KindRow, Peer, Template, starter};
use crate::kinds::scenery::{PieceKeys, peer_conventions};
use schemars::JsonSchema;

const OBJECT_TYPE: ObjectType = ObjectType { name: "scenery_small", dat_digit: '1' };

pub const KIND: KindRow = KindRow {
    object_type: Some(OBJECT_TYPE),
    format: Format::Parkobj,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(SmallScenery { piece: decoder.decode()?, keys: decoder.decode()? })),
    schemas: |generator| vec![PieceKeys::json_schema(generator), SmallSceneryKeys::json_schema(generator)],
    peer: Some(Peer { evidence, conventions: peer_conventions }),
    starter: starter!("harbour/windmill", ["tower.obj", "sails.obj", "materials.mtl"]),
    template: Template { room: [0.9, 3.0, 0.9], keys: "price: 10\n" },
};

/// Any of these makes a config with no other sign small scenery.
const HINT_KEYS: [&str; 17] = [
    "price",
    "removal_price",
    "scenery_group",
    "cursor",
    "height",
    "shape",
    "is_rotatable",
    "is_stackable",
    "requires_flat_surface",
    "prohibit_walls",
    "is_tree",
    "voffset_centre",
    "has_primary_colour",
    "has_secondary_colour",
    "has_tertiary_colour",
    "has_glass",
    "animation",
];

/// The other tool takes a config with no `object_type` for small scenery.
fn evidence(root: &Node) -> Evidence {
    let is_game_object = root.has("id") && root.has("name");
    let has_hint = is_game_object || HINT_KEYS.iter().any(|key| root.has(key));
    let hint = if has_hint { Evidence::Hint } else { Evidence::None };
    Evidence::of_object_type(root, OBJECT_TYPE).max(hint)
}
