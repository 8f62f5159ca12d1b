//! A path addition's row in the table of kinds.

use super::keys::PathAdditionKeys;
use super::planner::PathAddition;
use crate::config::ObjectType;
use crate::format::Format;
use crate::kinds::row::{Evidence, KindRow, Peer, Template, starter};
use crate::kinds::scenery::{PieceKeys, peer_conventions};
use schemars::JsonSchema;

const OBJECT_TYPE: ObjectType = ObjectType { name: "footpath_item", dat_digit: '6' };

pub const KIND: KindRow = KindRow {
    object_type: Some(OBJECT_TYPE),
    format: Format::Parkobj,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(PathAddition { piece: decoder.decode()?, keys: decoder.decode()? })),
    schemas: |generator| vec![PieceKeys::json_schema(generator), PathAdditionKeys::json_schema(generator)],
    peer: Some(Peer { evidence: |root| Evidence::of_object_type(root, OBJECT_TYPE), conventions: peer_conventions }),
    starter: starter!("harbour/lantern", ["post.obj", "light.obj", "materials.mtl"]),
    template: Template {
        room: [0.25, 0.8, 0.25],
        keys: "price: 40 # in tens of pence\nrender_as: lamp # or bin, bench, fountain\n",
    },
};
