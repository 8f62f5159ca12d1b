//! The row of `kind: ride`.

use super::keys::RideKeys;
use super::planner;
use super::table::flat_ride_types;
use crate::config::Node;
use crate::format::Format;
use crate::kinds::row::{Evidence, KindKeys, KindRow, Peer, Template, starter};
use crate::kinds::vehicle::RIDE_OBJECT;
use crate::mesh::Conventions;
use crate::plan::{Context, Input, KindPlan};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::json;

pub const KIND: KindRow = KindRow {
    object_type: Some(RIDE_OBJECT),
    format: Format::Parkobj,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(decoder.decode::<RideKeys>()?)),
    schemas,
    peer: Some(Peer { evidence, conventions: |_, _| Conventions::X7 }),
    starter: starter!("ice_cream_stall", ["stall.obj", "materials.mtl"]),
    template: Template {
        room: [0.95, 1.5, 0.95],
        keys: "description: A stall\nride_type: food_stall\nsells: ice_cream\n",
    },
};

fn evidence(root: &Node) -> Evidence {
    if root.has("ride_type") && !root.has("vehicles") {
        return Evidence::OwnKey;
    }
    Evidence::of_object_type(root, RIDE_OBJECT)
}

fn schemas(generator: &mut SchemaGenerator) -> Vec<Schema> {
    let mut schema = RideKeys::json_schema(generator);
    schema.ensure_object()["properties"]["ride_type"]["enum"] = json!(flat_ride_types());
    vec![schema]
}

impl KindKeys for RideKeys {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        planner::plan(self, context).map(KindPlan::from)
    }
}
