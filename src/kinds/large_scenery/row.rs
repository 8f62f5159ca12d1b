//! Large scenery's row in the table of kinds.

use super::keys::LargeSceneryKeys;
use super::planner::LargeScenery;
use crate::config::ObjectType;
use crate::format::Format;
use crate::kinds::row::{Evidence, KindRow, Peer, Template, starter};
use crate::kinds::scenery::{PieceKeys, peer_conventions};
use schemars::JsonSchema;

const OBJECT_TYPE: ObjectType = ObjectType { name: "scenery_large", dat_digit: '2' };

pub const KIND: KindRow = KindRow {
    object_type: Some(OBJECT_TYPE),
    format: Format::Parkobj,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(LargeScenery { piece: decoder.decode()?, keys: decoder.decode()? })),
    schemas: |generator| vec![PieceKeys::json_schema(generator), LargeSceneryKeys::json_schema(generator)],
    peer: Some(Peer { evidence: |root| Evidence::of_object_type(root, OBJECT_TYPE), conventions: peer_conventions }),
    starter: starter!("harbour/boathouse", ["boathouse.obj", "materials.mtl"]),
    template: Template { room: [2.9, 6.0, 2.9], keys: "price: 100\n" },
};
