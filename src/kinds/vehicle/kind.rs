//! The row of `kind: vehicle`.

use super::keys::VehicleKeys;
use super::tables::tracked_ride_types;
use super::{dialect, planner};
use crate::config::{Node, ObjectType};
use crate::format::Format;
use crate::kinds::row::{Evidence, KindKeys, KindRow, Peer, Template, starter};
use crate::plan::{Context, Input, KindPlan};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::json;

/// To the game, a train and a stall are the same type of object.
pub const RIDE_OBJECT: ObjectType = ObjectType { name: "ride", dat_digit: '0' };

pub const KIND: KindRow = KindRow {
    object_type: Some(RIDE_OBJECT),
    format: Format::Parkobj,
    needs_meshes: true,
    decode: |decoder| Ok(Box::new(decoder.decode::<VehicleKeys>()?)),
    schemas,
    peer: Some(Peer { evidence, conventions: dialect::conventions }),
    starter: starter!("comet", ["front_car.obj", "car.obj", "lap_bar.obj", "guest.obj", "materials.mtl"]),
    template: Template { room: [0.75, 0.6, 0.45], keys: TEMPLATE_KEYS },
};

const TEMPLATE_KEYS: &str = "\
description: A train
capacity: 2 passengers per car
ride_type: looping_rc
sprites: auto
min_cars_per_train: 3
max_cars_per_train: 8
running_sound: steel
secondary_sound: scream1
default_colors: [[bright_red, white]]
vehicles:
  - model: {mesh: model} # it travels along +X
    mass: 600
    spacing: LENGTH
    draw_order: 7
    capacity: 2 # add `riders` to see them
";

fn evidence(root: &Node) -> Evidence {
    if root.has("vehicles") { Evidence::OwnKey } else { Evidence::None }
}

fn schemas(generator: &mut SchemaGenerator) -> Vec<Schema> {
    let mut schema = VehicleKeys::json_schema(generator);
    schema.ensure_object()["properties"]["ride_type"]["examples"] = json!(tracked_ride_types());
    vec![schema]
}

impl KindKeys for VehicleKeys {
    fn inputs(&self) -> Vec<Input> {
        Vec::new()
    }

    fn plan(&self, context: &mut Context) -> Option<KindPlan> {
        planner::plan(self, context).map(KindPlan::from)
    }
}
