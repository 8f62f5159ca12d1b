//! A wall's row in the table of kinds.

use super::keys::WallKeys;
use super::planner::Wall;
use crate::config::ObjectType;
use crate::format::Format;
use crate::kinds::row::{Evidence, KindRow, Peer, Template, starter};
use crate::kinds::scenery::{PieceKeys, peer_conventions};
use schemars::JsonSchema;

const OBJECT_TYPE: ObjectType = ObjectType { name: "scenery_wall", dat_digit: '3' };

pub const KIND: KindRow = KindRow {
    object_type: Some(OBJECT_TYPE),
    format: Format::Parkobj,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(Wall { piece: decoder.decode()?, keys: decoder.decode()? })),
    schemas: |generator| vec![PieceKeys::json_schema(generator), WallKeys::json_schema(generator)],
    peer: Some(Peer { evidence: |root| Evidence::of_object_type(root, OBJECT_TYPE), conventions: peer_conventions }),
    starter: starter!("harbour/railing", ["railing.obj", "materials.mtl"]),
    template: Template { room: [0.5, 2.0, 1.0], keys: "price: 20 # in tens of pence\n" },
};
