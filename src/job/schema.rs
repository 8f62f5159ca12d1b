//! A JSON Schema of every kind of config, made from the types that read them.

use crate::config::{Common, Kind, Spec};
use crate::object::{flat_ride_types, tracked_ride_types};
use clap::ValueEnum;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

/// The schema, for editors to complete and validate configs with.
pub fn config_schema() -> String {
    let mut generator = SchemaSettings::draft07().into_generator();
    let (mut cases, mut any, mut kinds) = (Vec::new(), Vec::new(), serde_json::Map::new());
    for &kind in Kind::value_variants() {
        let parts = [vec![Common::json_schema(&mut generator)], Spec::schemas(kind, &mut generator)].concat();
        let mut properties: serde_json::Map<_, _> =
            parts.iter().filter_map(|part| part.get("properties")?.as_object().cloned()).flatten().collect();
        properties.insert("$schema".into(), json!({ "type": "string" }));
        match kind {
            Kind::Vehicle => properties["ride_type"]["examples"] = json!(tracked_ride_types()),
            Kind::Ride => properties["ride_type"]["enum"] = json!(flat_ride_types()),
            _ => {}
        }
        let mut required: Vec<Value> =
            parts.iter().filter_map(|part| part.get("required")?.as_array().cloned()).flatten().collect();
        required.extend(kind.object_type().iter().flat_map(|_| [json!("id"), json!("name")]));
        required.extend((kind != Kind::SceneryGroup).then(|| json!("meshes")));
        kinds.insert(kind.to_string(), json!({ "type": "object", "properties": properties, "required": required }));

        let reference = json!({ "$ref": format!("#/definitions/{kind}") });
        cases.push(
            json!({ "if": { "properties": { "kind": { "const": kind } }, "required": ["kind"] }, "then": reference }),
        );
        any.push(reference);
    }
    cases.push(json!({ "if": { "required": ["kind"] }, "then": { "properties": { "kind": generator.subschema_for::<Kind>() } }, "else": { "anyOf": any } }));
    let mut definitions = generator.take_definitions(true);
    definitions.extend(kinds);
    for definition in definitions.values_mut().filter(|definition| definition.get("properties").is_some()) {
        definition["additionalProperties"] = false.into();
        definition["patternProperties"] = json!({ "^_": {} });
    }
    let schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "x7gpu config", "type": "object", "allOf": cases, "definitions": definitions });
    format!("{schema:#}")
}
